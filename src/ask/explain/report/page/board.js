// A board that the mouse, the keyboard and a screen reader can all put pieces on.

/**
 * The step that each key makes, in ranks, files and layers.
 * @type {Record<string, number[] | undefined>}
 */
const STEPS = {
  ArrowUp: [1, 0, 0],
  ArrowDown: [-1, 0, 0],
  ArrowRight: [0, 1, 0],
  ArrowLeft: [0, -1, 0],
  PageDown: [0, 0, 1],
  PageUp: [0, 0, -1],
};

export class Board {
  /**
   * @param {Element} element holds the markup of a clickable board, whose ids start with `board-`
   * @param {(cell: number) => void} onChoice is told of each cell that the reader chooses
   */
  constructor(element, onChoice) {
    const polygons = [...element.querySelectorAll("polygon")];
    this.cells = new Map(polygons.map((polygon) => [Number(polygon.dataset.cell), polygon]));
    /** Without this group, the page draws the pieces in its own way. */
    this.pieces = element.querySelector("#board-pieces");
    for (const [cell, polygon] of this.cells) {
      // The whole board is one tab stop: the cell that last had the focus.
      polygon.tabIndex = polygon === polygons[0] ? 0 : -1;
      polygon.onclick = () => {
        this.focus(polygon);
        onChoice(cell);
      };
      polygon.onkeydown = (event) => {
        const step = STEPS[event.key];
        if (event.altKey || event.ctrlKey || event.metaKey) return;
        if (step) this.focus(this.neighbour(polygon, step));
        else if (event.key === "Enter" || event.key === " ") onChoice(cell);
        else return;
        event.preventDefault();
      };
    }
  }

  /** @param {number} cell */
  name(cell) {
    return this.cells.get(cell)?.textContent ?? "";
  }

  /**
   * Draws the pieces, and marks the cells where a rule breaks.
   * @param {Map<number, {type: number, name: string}>} pieces by their cell
   * @param {number[]} broken
   */
  show(pieces, broken) {
    this.mark("broken", broken);
    let stamps = "";
    for (const [cell, polygon] of this.cells) {
      const piece = pieces.get(cell);
      const fault = polygon.classList.contains("broken") ? ", breaks a rule" : "";
      polygon.setAttribute(
        "aria-label",
        `${this.name(cell)}, ${piece?.name ?? polygon.dataset.ground}${fault}`,
      );
      if (piece)
        stamps += `<use href="#board-piece${piece.type}" x="${polygon.dataset.x}" y="${polygon.dataset.y}"/>`;
    }
    if (this.pieces) this.pieces.innerHTML = stamps;
  }

  /**
   * Gives these cells a class, and takes it from all others.
   * @param {string} name
   * @param {number[]} cells
   */
  mark(name, cells) {
    const marked = new Set(cells);
    this.cells.forEach((polygon, cell) => polygon.classList.toggle(name, marked.has(cell)));
  }

  /** @param {SVGPolygonElement} target */
  focus(target) {
    this.cells.forEach((polygon) => (polygon.tabIndex = polygon === target ? 0 : -1));
    target.focus({ preventScroll: true });
  }

  /**
   * The next cell in a direction. On a ragged board it may lie a little to one side.
   * @param {SVGPolygonElement} start
   * @param {number[]} step
   */
  neighbour(start, step) {
    const at = (/** @type {SVGPolygonElement} */ polygon) =>
      (polygon.dataset.at ?? "").split(" ").map(Number);
    const from = at(start);
    const axis = step.findIndex((by) => by !== 0);
    let nearest = start;
    let least = Infinity;
    for (const polygon of this.cells.values()) {
      const way = at(polygon).map((place, index) => place - from[index]);
      const ahead = way[axis] * step[axis];
      const aside = way.reduce((sum, by) => sum + Math.abs(by), 0) - ahead;
      const distance = ahead + aside * this.cells.size;
      if (ahead > 0 && (axis === 2 || way[2] === 0) && distance < least)
        [nearest, least] = [polygon, distance];
    }
    return nearest;
  }
}
