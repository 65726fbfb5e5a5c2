// Values and boards, as the page shows and passes them.
import type { Coordinates, Description, Piece } from "../protocol.ts";

/** The number that is written `7` or `7/3`. */
export function decimal(exact: string): number {
  const [above, below = "1"] = exact.split("/");
  return Number(above) / Number(below);
}

export const shown = (value: number) => String(Number(value.toPrecision(12)));

/** `8`, or `8, then 2` where there are several objectives. */
export const valueText = (values: string[]) =>
  values.map((value) => shown(decimal(value))).join(", then ");

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const boardText = (pieces: Piece[]) => JSON.stringify(pieces);

/** Gives the test of whether a piece or a position is at `at`. */
export const isAt = (at: Coordinates) => (one: { at: Coordinates }) => one.at.join() === at.join();

/** Whether the values `one` beat the values `other`, by the model's objectives in their order. */
export function isBetter(one: string[], other: string[], model: Description): boolean {
  for (const [place, { maximizes }] of model.goals.entries()) {
    const gain = decimal(one[place]) - decimal(other[place]);
    if (gain !== 0) return maximizes ? gain > 0 : gain < 0;
  }
  return false;
}

export function isSameBoard(one: Piece[], other: Piece[]): boolean {
  const sorted = (pieces: Piece[]) => pieces.map(({ piece, at }) => `${piece} ${at}`).sort();
  return sorted(one).join() === sorted(other).join();
}

/** Those of `pieces` that stand where the model places none. */
export function withoutPlaced(pieces: Piece[], model: Description): Piece[] {
  const taken = new Set(model.placed.map(({ at }) => at.join()));
  return pieces.filter(({ at }) => !taken.has(at.join()));
}

/** The model's placed pieces, and those of `own` that it has a type and a position for. */
export function wholeBoard(own: Piece[], model: Description): Piece[] {
  const positions = new Set(model.grid.flat(2).map(({ at }) => at.join()));
  const hasPlace = (piece: Piece) => !model.markup || positions.has(piece.at.join());
  const fitting = own.filter(
    (piece) => hasPlace(piece) && model.types.some(({ name }) => name === piece.piece),
  );
  return [...model.placed, ...withoutPlaced(fitting, model)];
}
