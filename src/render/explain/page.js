"use strict";
// Evaluates the ILP's rows on the board that the reader builds.
const ilp = JSON.parse(document.getElementById("ilp").textContent);
const slotCount = ilp.variables.length - ilp.gates.length;
const ROWS_AT_ONCE = 100;
const all = (selector) => [...document.querySelectorAll(selector)];
const cells = new Map(all("#board [data-cell]").map((cell) => [Number(cell.dataset.cell), cell]));
const typeButtons = all("#types button");

// The variable that is 1 on each occupied cell.
let board = new Map();
let brokenRows = new Set();
let chosenType;

const rowOf = (id) => {
  const [family, place] = id.split(" ");
  return ilp.families[family].rows[place];
};
const cellsOf = (id) => rowOf(id)[0].flatMap(([variable]) => ilp.variables[variable].cells);
const total = (terms, values) => terms.reduce((sum, [variable, by]) => sum + by * values[variable], 0);
const valueOf = (sum, values) => sum.constant + total(sum.terms, values);

// The other variables follow from the board, each from those before it.
function variableValues() {
  const values = new Array(slotCount).fill(0);
  board.forEach((slot) => (values[slot] = 1));
  for (const gate of ilp.gates) {
    const isSet = (signal) => valueOf(signal, values) > 0;
    values.push(Number(gate.signals.filter(isSet).length >= gate.least));
  }
  return values;
}

function holds([terms, relation, limit], values) {
  const left = total(terms, values);
  return { "<=": left <= limit, "=": left === limit, ">=": left >= limit }[relation];
}

// With `values`, the terms that are 0 are left out.
function rowElement(id, tag, values) {
  const [allTerms, relation, limit] = rowOf(id);
  const terms = allTerms.filter(([variable]) => !values || values[variable]);
  const term = ([variable, by], place) => {
    const { letter, subscript } = ilp.variables[variable];
    const sign = by < 0 ? "<mo>−</mo>" : place > 0 ? "<mo>+</mo>" : "";
    const factor = Math.abs(by) === 1 ? "" : `<mn>${Math.abs(by)}</mn>`;
    return `${sign}${factor}<msub><mi>${letter}</mi><mtext>${subscript}</mtext></msub>`;
  };
  const addedFirst = [...terms].sort((a, b) => (a[1] < 0) - (b[1] < 0));
  const gap = terms.length < allTerms.length ? "<mo>+</mo><mo>⋯</mo>" : "";
  const left = (addedFirst.map(term).join("") || "<mn>0</mn>") + gap;
  const sign = { "<=": "≤", "=": "=", ">=": "≥" }[relation];
  const item = document.createElement("li");
  item.dataset.row = id;
  item.tabIndex = 0;
  item.classList.toggle("broken", brokenRows.has(id));
  item.innerHTML = `<span class="tag">${tag}</span><math>${left}<mo>${sign}</mo><mn>${limit}</mn></math>`;
  return item;
}

function markCells(name, indices) {
  const marked = new Set(indices);
  cells.forEach((cell, index) => cell.classList.toggle(name, marked.has(index)));
}

function update() {
  const values = variableValues();
  brokenRows = new Set();
  ilp.families.forEach(({ rows }, family) => {
    const before = brokenRows.size;
    rows.forEach((row, place) => holds(row, values) || brokenRows.add(`${family} ${place}`));
    const heading = document.querySelector(`[data-family="${family}"]`);
    if (brokenRows.size > before) heading.dataset.broken = brokenRows.size - before;
    else delete heading.dataset.broken;
  });
  const broken = [...brokenRows];

  const stamp = ([cell, slot]) => {
    const { x, y } = cells.get(cell).dataset;
    return `<use href="#board-piece${ilp.variables[slot].type}" x="${x}" y="${y}"/>`;
  };
  document.getElementById("board-pieces").innerHTML = [...board].map(stamp).join("");
  // A row that asks for more pieces would colour most of an empty board.
  markCells("broken", broken.filter((id) => rowOf(id)[1] === "<=").flatMap(cellsOf));
  const named = (id) => rowElement(id, ilp.families[parseInt(id)].name, values);
  const listed = broken.slice(0, ROWS_AT_ONCE).map(named);
  document.getElementById("broken").replaceChildren(...listed);
  all("[data-row]").forEach((item) => item.classList.toggle("broken", brokenRows.has(item.dataset.row)));

  const value = Number((ilp.constant + ilp.unit * valueOf(ilp.score, values)).toPrecision(14));
  const count = broken.length === 1 ? "1 row breaks." : `${broken.length} rows break.`;
  say(broken.length ? count : `Every row holds. The value is ${value}.`);
}

function say(text) {
  document.getElementById("verdict").textContent = text;
}

function setBoard(slots) {
  board = new Map(slots.map((slot) => [ilp.variables[slot].cells[0], slot]));
  update();
}

function toggle(cell) {
  const slot = ilp.variables.findIndex((v) => v.type === chosenType && v.cells[0] === cell);
  if (board.has(cell) && (slot < 0 || board.get(cell) === slot)) board.delete(cell);
  else if (slot >= 0) board.set(cell, slot);
  else return say("There is no variable for that: this piece may not stand there.");
  update();
}

function choose(button) {
  chosenType = Number(button.dataset.type);
  typeButtons.forEach((other) => other.setAttribute("aria-pressed", other === button));
}

// A list of all the family's rows, which is filled as the reader asks for them.
function addRowList(heading) {
  const family = heading.dataset.family;
  const count = ilp.families[family].rows.length;
  const details = document.createElement("details");
  details.innerHTML = '<summary>Every row of this family</summary><ul class="rows"></ul><button>More</button>';
  const [summary, list, more] = details.children;
  more.onclick = () => {
    const end = Math.min(count, list.children.length + ROWS_AT_ONCE);
    for (let place = list.children.length; place < end; place++) {
      list.append(rowElement(`${family} ${place}`, place + 1));
    }
    more.hidden = end === count;
  };
  summary.addEventListener("click", more.onclick, { once: true });
  let next = heading.nextElementSibling;
  while (!next.matches("h2, h3")) next = next.nextElementSibling;
  next.before(details);
}

for (const event of ["mouseover", "focusin"]) {
  document.addEventListener(event, ({ target }) => {
    const item = target.closest?.("[data-row]");
    markCells("pointed", item ? cellsOf(item.dataset.row) : []);
  });
}
cells.forEach((cell, index) => {
  cell.onclick = () => toggle(index);
  cell.onkeydown = ({ key }) => {
    if (key === "Enter") toggle(index);
  };
});
typeButtons.forEach((button) => (button.onclick = () => choose(button)));
typeButtons.slice(0, 1).forEach(choose);
all("[data-family]").forEach(addRowList);
document.getElementById("clear").onclick = () => setBoard(ilp.placed);
document.getElementById("best").onclick = () => setBoard(ilp.best);
document.getElementById("best").hidden = !ilp.best;
setBoard(ilp.placed);
