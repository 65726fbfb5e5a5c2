// Taking work away as a file.
import { useState } from "preact/hooks";
import { boardText } from "../model/values.ts";
import { boardInput, type Fault, type Piece } from "../protocol.ts";
import type { State } from "../state.ts";
import { faultOf } from "../work/hooks.ts";
import { quick } from "../work/runner.ts";
import type { Workspace } from "../workspace.ts";
import { Problem } from "./parts.tsx";

type Content = string | number[];

function save(name: string, content: Content) {
  const href = URL.createObjectURL(
    new Blob([typeof content === "string" ? content : new Uint8Array(content)]),
  );
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

type Props = { state: State; workspace?: Workspace; pieces: Piece[] | null };

/** What the visitor has written can be saved even when it cannot be read. */
export function Downloads({ state, workspace, pieces }: Props) {
  const [fault, setFault] = useState<Fault>();
  const work = workspace?.work ?? state.work;
  const model = workspace?.text;
  const { formulation } = state.explaining;

  function drawing(format: "svg" | "png" | "tikz") {
    if (!model) return null;
    const board = boardInput(boardText(pieces ?? workspace.model.placed));
    return async () =>
      (await quick.run<"draw">({ ask: "draw", model, board, view: { format } })).shown;
  }
  async function ownProgram(model: string) {
    const question = { ask: "export", format: "lp", numbered: false } as const;
    const view = { format: "text" } as const;
    return (await quick.run<"export">({ ...question, model, formulation, view })).shown;
  }
  const exported = model ? () => ownProgram(model) : null;

  function file(label: string, words: string, name: string, make: (() => Promise<Content>) | null) {
    async function download() {
      setFault(undefined);
      try {
        save(name, await make!());
      } catch (error) {
        setFault(faultOf(error));
      }
    }
    return (
      <button disabled={!make} onClick={download}>
        <strong>{label}</strong> <span>{words}</span>
      </button>
    );
  }

  const { program } = state.work;
  const programName = /^ROWS\s*$/m.test(program) ? "mine.mps" : "mine.lp";
  return (
    <>
      <div class="files">
        {file("SVG", "the board, at any size", "board.svg", drawing("svg"))}
        {file("PNG", "the board, for a slide", "board.png", drawing("png"))}
        {file("TikZ", "the board, for LaTeX", "board.tikz", drawing("tikz"))}
        {file("LP", `the ${formulation} ILP, for another solver`, "model.lp", exported)}
        {file("Model", "its text, for the bezzel program", "model.yaml", async () => work.text)}
        {program.trim() &&
          file("Yours", "the ILP that you wrote", programName, async () => program)}
      </div>
      <Problem fault={fault} />
    </>
  );
}
