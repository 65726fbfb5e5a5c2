// Changes to a model's text, which keep its comments. The text is all that the page has of a model.
import { isMap, isScalar, isSeq, parseDocument, Scalar, type Document } from "yaml";
import type { Coordinates, Description, Position } from "../protocol.ts";
import { isAt } from "./values.ts";

/** A rule is added with the first region, so that painting has an effect. */
const REGION_RULE = "pieces <= 1 in each region";

const written = (file: Document) => file.toString({ flowCollectionPadding: false, lineWidth: 0 });

/** The library also reads files that are not quite YAML, and keys in any case. */
function parsed(text: string, key: string): Document {
  const file = parseDocument(text);
  if (!file.errors.length && file.has(key)) return file;
  throw new Error(
    `the page can edit only plain YAML with the key \`${key}\`, so make that change in the text`,
  );
}

export function withParam(text: string, name: string, value: number): string {
  const file = parsed(text, "params");
  const old = file.getIn(["params", name], true);
  if (isScalar(old) && old.range && old.range[0] < old.range[1]) {
    return text.slice(0, old.range[0]) + value + text.slice(old.range[1]);
  }
  file.setIn(["params", name], value);
  return written(file);
}

/** A wall, or else the name of a region. */
export type Brush = { wall: true } | { region: string };

/** The text after a click on a position, which paints it or takes the same paint off. */
export function painted(text: string, model: Description, at: Coordinates, brush: Brush): string {
  const isTarget = isAt(at);
  const paint = (position: Position): Position => {
    if (!isTarget(position)) return position;
    if ("wall" in brush)
      return { ...position, symbol: position.symbol === "#" ? "." : "#", clue: null, region: null };
    return {
      ...position,
      region: position.region === brush.region || position.symbol === "#" ? null : brush.region,
    };
  };
  const grid = model.grid.map((layer) => layer.map((rank) => rank.map(paint)));
  const file = parsed(text, "board");
  if (!isMap(file.get("board")))
    file.set("board", file.createNode({ size: file.get("board", true) }));
  const board = file.get("board");
  if (!isMap(board) || !isMap(file.contents)) return text;
  board.flow = file.contents.flow = false;

  /** Writes a grid under `key`, or removes that if it would be all dots. */
  const draw = (key: string, symbol: (position: Position) => string) => {
    const layers = grid.map((layer) =>
      layer.map((rank) => rank.map(symbol).join(" ") + "\n").join(""),
    );
    const picture = Object.assign(new Scalar(layers.join("\n")), { type: Scalar.BLOCK_LITERAL });
    const isNeeded = /[^.\s]/.test(layers.join("")) || (key === "map" && !board.has("size"));
    return isNeeded ? (board.set(key, picture), true) : (board.delete(key), false);
  };
  if ("wall" in brush || !(board.has("size") || board.has("map"))) {
    // The old map may have held clues and pieces too.
    draw("map", ({ symbol }) => symbol);
    draw("clues", ({ clue }) => String(clue ?? "."));
    const placed = model.placed.filter((piece) => !("wall" in brush && isTarget(piece)));
    const place: Record<string, number[][]> = Object.create(null);
    for (const { piece, at } of placed)
      (place[piece] ??= []).push(model.isFlat ? at.slice(0, 2) : at);
    if (placed.length) board.set("place", file.createNode({ ...place }, { flow: true }));
    else board.delete("place");
  }
  if ("region" in brush || board.has("regions")) {
    setRegionRule(
      file,
      draw("regions", ({ region }) => region ?? "."),
    );
  }
  return written(file);
}

function setRegionRule(file: Document, hasRegions: boolean) {
  const old = file.get("require");
  const rules: unknown[] = isSeq(old) ? old.toJSON() : old ? [old] : [];
  const mentionsRegions = /\bregion\b/.test(
    JSON.stringify({ ...file.toJSON(), title: "", description: "" }),
  );
  if (hasRegions ? mentionsRegions : !rules.includes(REGION_RULE)) return;
  const kept = hasRegions ? [...rules, REGION_RULE] : rules.filter((rule) => rule !== REGION_RULE);
  if (hasRegions && isSeq(old)) old.add(REGION_RULE);
  else if (kept.length) file.set("require", file.createNode(kept));
  else file.delete("require");
}
