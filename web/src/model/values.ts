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

/** Those of `pieces` that this model has a type and a position for. */
export function fitting(pieces: Piece[], model: Description): Piece[] {
  const positions = new Set(model.grid.flat(2).map(({ at }) => at.join()));
  const hasPlace = (piece: Piece) => !model.markup || positions.has(piece.at.join());
  return pieces.filter(
    (piece) => hasPlace(piece) && model.types.some(({ name }) => name === piece.piece),
  );
}
