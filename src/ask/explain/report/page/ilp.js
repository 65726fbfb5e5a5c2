// Evaluates the rows of an ILP on a board, and traces those that break to their causes.

/**
 * @typedef {[variable: number, factor: number][]} Terms
 * @typedef {{terms: Terms, constant: number}} Sum
 * @typedef {[terms: Terms, relation: "<=" | "=" | ">=", limit: number]} Row
 * @typedef {{cause: "pieces" | "cells" | "rule" | "implied", words: string, rows: Row[], subjects: number[] | null}} Family
 * @typedef {{words: string, cells: number[]}} Cause
 *
 * @typedef {object} Data
 * @property {string[]} types
 * @property {{letter: string, subscript: string, cells: number[], type: number | null}[]} variables
 *   those of the pieces, and then one for each gate
 * @property {{least: number, signals: Sum[]}[]} gates each is 1 if enough of its signals are positive
 * @property {Family[]} families
 * @property {{text: string, cells: number[]}[]} rules
 * @property {Sum} score more is better, and the value is `constant + unit * score`
 * @property {number} unit
 * @property {number} constant
 * @property {number[]} placed
 * @property {number[] | null} best
 * @property {boolean} isOptimal
 * @property {boolean} hasLaterObjectives
 */

/** A longer list of cells is cut short. */
const MOST_NAMES = 12;

export class Evaluation {
  /**
   * @param {Data} ilp
   * @param {Iterable<number>} slots the variables of the pieces on the board
   */
  constructor(ilp, slots) {
    this.ilp = ilp;
    this.slotCount = ilp.variables.length - ilp.gates.length;
    /** @type {number[]} */
    this.values = new Array(this.slotCount).fill(0);
    for (const slot of slots) this.values[slot] = 1;
    for (const gate of ilp.gates)
      this.values.push(Number(this.setSignals(gate).length >= gate.least));
    this.score = ilp.score.constant + this.total(ilp.score.terms);
    this.value = this.worth(this.score, ilp.constant);
    /** For each family, the places of the rows that break. */
    this.broken = ilp.families.map(({ rows }) =>
      rows.flatMap((row, place) => (this.holds(row) ? [] : [place])),
    );
  }

  /** @param {Terms} terms */
  total(terms) {
    return terms.reduce((sum, [variable, by]) => sum + by * this.values[variable], 0);
  }

  /** @param {{signals: Sum[]}} gate */
  setSignals({ signals }) {
    return signals.filter(({ terms, constant }) => constant + this.total(terms) > 0);
  }

  /** @param {Row} row */
  holds([terms, relation, limit]) {
    const left = this.total(terms);
    return { "<=": left <= limit, "=": left === limit, ">=": left >= limit }[relation];
  }

  /**
   * A score in the model's terms.
   * @param {number} score
   */
  worth(score, constant = 0) {
    return Number((constant + this.ilp.unit * score).toPrecision(14));
  }

  /**
   * The pieces that make these terms positive, directly or through gates.
   * @param {Terms} terms
   * @returns {number[]}
   */
  piecesBehind(terms) {
    const behind = (/** @type {number} */ variable) =>
      variable < this.slotCount
        ? [variable]
        : this.setSignals(this.ilp.gates[variable - this.slotCount]).flatMap(({ terms }) =>
            this.piecesBehind(terms),
          );
    return terms.flatMap(([variable, by]) =>
      by > 0 && this.values[variable] ? behind(variable) : [],
    );
  }

  /**
   * Each thing that is wrong, once, however many rows it breaks.
   * @param {(cell: number) => string} name
   * @returns {Cause[]}
   */
  causes(name) {
    const { families, rules, types, variables } = this.ilp;
    const distinct = (/** @type {number[]} */ numbers) =>
      [...new Set(numbers)].sort((a, b) => a - b);
    const list = (/** @type {string[]} */ names) =>
      names.slice(0, MOST_NAMES).join(", ") +
      (names.length > MOST_NAMES ? ` and ${names.length - MOST_NAMES} more` : "");
    const piece = (/** @type {number} */ slot) =>
      `${types[variables[slot].type ?? 0]} on ${name(variables[slot].cells[0])}`;

    /** @type {Map<string, Cause>} */
    const attacks = new Map();
    /** @type {Record<"cells" | "rule" | "implied", Cause[]>} */
    const others = { cells: [], rule: [], implied: [] };
    families.forEach(({ cause, words, rows, subjects }, family) => {
      const places = this.broken[family];
      const about = (/** @type {number} */ place) =>
        subjects
          ? [subjects[place]]
          : rows[place][0].flatMap(([variable]) => variables[variable].cells);
      if (cause === "pieces") {
        for (const place of places) {
          // A row that names a sum has that sum on its negative side.
          const [terms, relation] = rows[place];
          const slots = distinct(
            this.piecesBehind(relation === "=" ? terms.map(([variable]) => [variable, 1]) : terms),
          );
          attacks.set(slots.join(), {
            words: `${words}: ${list(slots.map(piece))}.`,
            cells: slots.map((slot) => variables[slot].cells[0]),
          });
        }
      } else if (cause === "rule") {
        const broken = distinct(places.flatMap(about)).map((place) => rules[place]);
        others.rule.push(
          ...broken.map(({ text, cells }) => ({ words: `${words}: ${text}.`, cells })),
        );
      } else if (places.length) {
        const cells = distinct(places.flatMap(about));
        others[cause].push({ words: `${words}: ${list(cells.map(name))}.`, cells });
      }
    });
    const isPartOf = (/** @type {Cause} */ part, /** @type {Cause} */ whole) =>
      part.cells.length < whole.cells.length &&
      part.cells.every((cell) => whole.cells.includes(cell));
    const large = [...attacks.values()].filter(({ cells }) => cells.length > 2);
    const widest = [...attacks.values()].filter(
      (part) => !large.some((whole) => isPartOf(part, whole)),
    );
    const causes = [...widest, ...others.cells, ...others.rule];
    return causes.length ? causes : others.implied;
  }

  /** How a valid board stands to the best one. */
  standing() {
    const { best, isOptimal, hasLaterObjectives } = this.ilp;
    const opening = `The board is valid, with the value ${this.value}.`;
    if (!best) return `${opening} The optimum is not known.`;
    const rival = new Evaluation(this.ilp, best);
    if (!isOptimal)
      return `${opening} The optimum is not known, and the best board found has ${rival.value}.`;
    if (rival.score === this.score)
      return `${opening} It is optimal${hasLaterObjectives ? " by the first objective" : ""}.`;
    const gap = this.worth(rival.score - this.score);
    return `${opening} That is ${Math.abs(gap)} ${gap > 0 ? "below" : "above"} the optimum, ${rival.value}.`;
  }
}
