import { useState } from "preact/hooks";
import { update } from "../state.ts";
import { useWork } from "../work/hooks.ts";
import { side } from "../work/runner.ts";
import type { Workspace } from "./App.tsx";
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

export function GradeView({ state: { program, template }, text }: Workspace) {
  // It is graded when it arrives whole or the visitor asks, and not as it is typed.
  const [submitted, submit] = useState({ program, template });
  const work = useWork<"grade">(
    side,
    submitted.program.trim() ? { ask: "grade", model: text, ...submitted } : null,
  );
  const load = (program: string) => {
    update({ program });
    submit({ program, template });
  };
  const result = work.isStale ? undefined : work.answer;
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
        text={program}
        onChange={(program) => update({ program })}
        fault={program === submitted.program ? work.fault : undefined}
        hint={FORM}
      />
      <div class="row">
        <button class="primary" disabled={!program.trim()} onClick={() => load(program)}>
          Grade it
        </button>
        <FileButton onText={load}>Open a file</FileButton>
        <label>
          Names{" "}
          <input
            placeholder="x_{row}_{column}"
            value={template}
            onInput={(event) => update({ template: event.currentTarget.value })}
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
      {result && <Page title="The grade" html={result.html} />}
    </div>
  );
}
