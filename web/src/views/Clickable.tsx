// The board of `explain`'s page, over the library's own picture of the pieces and what they break.
import { useLayoutEffect, useRef } from "preact/hooks";
import { Board } from "../../../src/ask/explain/report/page/board.js";
import type { Coordinates, Description, Piece } from "../protocol.ts";

type Props = {
  model: Description;
  markup: string;
  pieces: Piece[];
  svg?: string;
  onChoice: (at: Coordinates) => void;
};

export function Clickable({ model, markup, pieces, svg, onChoice }: Props) {
  const element = useRef<HTMLDivElement>(null);
  const board = useRef<Board>(null);
  const latest = useRef(onChoice);
  latest.current = onChoice;

  useLayoutEffect(() => {
    const parent = element.current!;
    const focused = parent.querySelector<SVGElement>("polygon:focus")?.dataset.at;
    parent.innerHTML = markup;
    parent.querySelector("#board-pieces")!.remove();
    const [empty, grid] = parent.children;
    empty.after(
      Object.assign(document.createElement("div"), { ariaHidden: "true", className: "drawn" }),
    );
    const { width, height } = (grid as SVGSVGElement).viewBox.baseVal;
    parent.style.setProperty("--ratio", String(width / height));
    const made = new Board(parent, (cell) =>
      latest.current(made.cells.get(cell)!.dataset.at!.split(" ").map(Number) as Coordinates),
    );
    made.cells.forEach((polygon) => polygon.dataset.at === focused && made.focus(polygon));
    board.current = made;
  }, [markup]);

  useLayoutEffect(() => {
    element.current!.querySelector(".drawn")!.innerHTML = svg ?? "";
  }, [markup, svg]);

  useLayoutEffect(() => {
    const cells = new Map(
      [...board.current!.cells].map(([cell, polygon]) => [polygon.dataset.at, cell]),
    );
    const type = (name: string) => model.types.findIndex((one) => one.name === name);
    board.current!.show(
      new Map(
        pieces.map(({ piece, at }) => [
          cells.get(at.join(" "))!,
          { name: piece, type: type(piece) },
        ]),
      ),
      [],
    );
  }, [markup, pieces]);

  return <div class="board" ref={element} />;
}
