import { useState } from "preact/hooks";
import { edit, replace } from "../keeping/changes.ts";
import { currentState } from "../state.ts";
import { useWork } from "../work/hooks.ts";
import { side } from "../work/runner.ts";
import type { Workspace } from "../workspace.ts";
import { Editor } from "./Editor.tsx";
import { FileButton, Page, Progress } from "./parts.tsx";

const FORM = `Maximize
 x_1_1 + x_1_2 + …
Subject To
 rank_1: x_1_1 + x_1_2 + … <= 1
Binaries
 x_1_1 x_1_2 …
End`;

const VERDICTS: Record<string, [tone: string, headline: string] | undefined> = {
  exact: ["best", "Exact"],
  optimum_only: ["plain", "Right for the optimum only"],
  wrong: ["wrong", "Wrong"],
};

export function GradeView({ work: { program, template }, text }: Workspace) {
  // It is graded when it arrives whole or the visitor asks, and not as it is typed.
  const [submitted, submit] = useState({ program, template });
  const isSubmitted = submitted.program === program && submitted.template === template;
  const isAsked = isSubmitted && text !== null && program.trim() !== "";
  const question = {
    program: { name: "Your ILP", text: program },
    templates: template.split(/\s+/).filter((word) => word !== ""),
  };
  const work = useWork<"grade">(
    side,
    isAsked ? { ask: "grade", model: text, view: { format: "html" }, ...question } : null,
  );
  function grade() {
    submit({ program, template });
    if (!work.answer && !work.isBusy) work.again();
  }
  function load(program: string) {
    replace({ program, isTouched: true });
    submit({ program, template: currentState().work.template });
  }
  const result = work.answer;
  const [tone, headline] = VERDICTS[result?.verdict ?? ""] ?? ["plain", "Undecided"];
  return (
    <div class="document-view">
      <p class="hint">
        Type an ILP for this model, or drop in an LP or MPS file. Name the piece on rank 3 and file
        5 like <code>x_3_5</code>.
      </p>
      <Editor
        label="Your ILP"
        onFile={load}
        part="program"
        text={program}
        fault={work.fault}
        hint={FORM}
      />
      <div class="row">
        <button class="primary" disabled={!program.trim()} onClick={grade}>
          Grade it
        </button>
        <FileButton onText={load}>Open a file</FileButton>
        <label>
          Names{" "}
          <input
            placeholder="x_{row}_{column}"
            value={template}
            onInput={(event) => edit({ template: event.currentTarget.value }, "names")}
          />
        </label>
      </div>
      <Progress work={work} doing="Grading" />
      <div class={result ? `verdict ${tone}` : ""}>
        <p role="status">
          {result && (
            <>
              <strong>{headline}</strong> <span>Your ILP {result.reason}.</span>
            </>
          )}
        </p>
      </div>
      {result && <Page title="The grade" html={result.shown} />}
    </div>
  );
}
