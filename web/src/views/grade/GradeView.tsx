import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { edit, replace } from "../../keeping/changes.ts";
import { isLocked } from "../../keeping/piecework.ts";
import { bare, boardInput, type Request } from "../../protocol.ts";
import { currentState } from "../../state.ts";
import { together, useWork } from "../../work/hooks.ts";
import { quick, second, side } from "../../work/runner.ts";
import type { Workspace } from "../../workspace.ts";
import { asked, held, useOffers } from "../Downloads.tsx";
import { Editor } from "../Editor.tsx";
import { Page } from "../Page.tsx";
import { FileButton, Problem, Progress, reveal } from "../parts.tsx";
import { HandIn, Task } from "./Assignment.tsx";
import { Evidence } from "./Evidence.tsx";
import { inWords, passes, rangesOf, reaches, templatesIn } from "./grading.ts";
import { ClassButtons } from "./MarksView.tsx";
import { Sizes } from "./Sizes.tsx";

const FORM = `binary x[i, j] for i in 1..n, j in 1..n
maximize sum(x[i, j] for i in 1..n, j in 1..n)
rank: sum(x[i, j] for j in 1..n) <= 1 for i in 1..n`;

export function GradeView({ quote, ...workspace }: Workspace & { quote?: string }) {
  const { work, text, model, isSetModel } = workspace;
  const { program, template, assignment } = work;
  // It is read as it is typed, but graded only when it arrives whole or the visitor asks.
  const [submitted, submit] = useState({ program, template });
  const isSubmitted = submitted.program === program && submitted.template === template;
  const isWritten = text !== null && program.trim() !== "";
  const input = { name: "Your ILP", text: program };
  const templates = templatesIn(template);
  const reading = useWork<"read_program">(
    quick,
    isWritten && !isSubmitted ? { ask: "read_program", model: text, program: input } : null,
  );
  const question: Request<"grade"> | null =
    isWritten && isSubmitted
      ? {
          ask: "grade",
          model: text,
          program: input,
          templates,
          best: isSetModel && assignment?.best ? boardInput(assignment.best) : undefined,
          view: { format: "html" },
          more_views: ["picture", "lp"].map((figure) => ({
            format: "svg",
            figure,
            look: { ...bare(), has_title: true },
          })),
        }
      : null;
  const grading = useWork<"grade">(side, question);
  const grade = grading.answer;

  // The other sizes get their turn once the model's own is passed.
  const ranges = rangesOf(workspace);
  const hasSizes = !!question && !!grade && passes(grade.verdict) && ranges.length > 0;
  const sizing = useWork<"grade_each">(
    side,
    hasSizes
      ? { ask: "grade_each", model: question.model, programs: [input], templates, ranges }
      : null,
  );
  const worst = sizing.answer?.marks[0];
  const isWorse = !!worst && worst.verdict !== "exact" && worst.verdict !== grade?.verdict;
  const result = hasSizes && (!worst || isWorse) ? worst : grade;
  const html = isWorse ? worst.feedback : grade?.shown;

  const hasAsked = useRef(quote !== undefined);
  function gradeIt() {
    hasAsked.current = true;
    const { program, template } = currentState().work;
    submit({ program, template });
    if (!grade && !grading.isBusy) grading.again();
  }
  function load(program: string) {
    hasAsked.current = true;
    replace({ program, isTouched: true });
    submit({ program, template: currentState().work.template });
  }
  const outcome = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // Unless the visitor has asked for it or the lesson quotes it, a grade leaves the editor in view.
    const isTyping = !!document.activeElement?.closest(".editor");
    if (result && (hasAsked.current || !isTyping)) reveal(outcome.current);
  }, [result]);
  useOffers([
    { label: "HTML", words: "the report on your ILP", name: "grade.html", make: held(html) },
    {
      label: "JSON",
      words: "the report, for a program",
      name: "grade.json",
      make: asked(second, question, { format: "json" }),
    },
  ]);

  const wanted = assignment?.bound;
  const isStrong = wanted === undefined || (!!grade && reaches(grade, wanted, model));
  const { tone, headline } = inWords(result?.verdict ?? "");
  return (
    <div class="document-view grade-view">
      {assignment && (
        <Task
          assignment={assignment}
          workspace={workspace}
          isMet={result?.verdict === "exact" && isStrong}
        />
      )}
      <p class="hint">
        Write a formulation, or drop in an LP or MPS file. Ctrl+Space lists the words, and
        Ctrl+Enter grades.
      </p>
      <Editor
        label="Your ILP"
        part="program"
        text={program}
        onFile={load}
        onSubmit={gradeIt}
        fault={grading.fault ?? reading.fault}
        showsFault={isSubmitted}
        blamed={grade?.excluding_lines}
        hint={FORM}
      />
      <div class="row">
        <button class="primary" disabled={!program.trim()} onClick={gradeIt}>
          Grade it
        </button>
        <Sizes {...workspace} />
      </div>
      <Problem fault={reading.fault} />
      <Progress work={together(grading, sizing)} doing="Grading" />
      <div ref={outcome} class="outcome">
        <div class={result ? `verdict ${tone}` : ""}>
          <p role="status">
            {result && (
              <>
                <strong>
                  {headline}
                  {isWorse && worst.size && ` at ${worst.size}`}
                </strong>{" "}
                <span>
                  {result.verdict === "error" ? result.reason : `Your ILP ${result.reason}`}
                  {hasSizes && !isWorse && `. It passes at all ${ranges[0][1].length} sizes`}.
                  {passes(result.verdict) && !isStrong && " But its LP bound is short of the goal."}
                </span>
              </>
            )}
          </p>
        </div>
        {result && grade && !isWorse && <Evidence grade={grade} wanted={wanted} />}
      </div>
      {isLocked(work) && <HandIn {...workspace} />}
      <div class="row">
        <FileButton onText={load}>Open a file</FileButton>
        <ClassButtons />
        <label>
          Names{" "}
          <input
            placeholder="x_{row}_{column}"
            value={template}
            onInput={(event) => edit({ template: event.currentTarget.value }, "names")}
          />
        </label>
      </div>
      {result && html && <Page title="The grade" html={html} />}
    </div>
  );
}
