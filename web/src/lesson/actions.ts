// What the playground does in place of a command of the lesson.
import attempts from "virtual:attempts";
import { latestWork, open, replace } from "../keeping/changes.ts";
import type { Piecework } from "../keeping/piecework.ts";
import type { Settings } from "../keeping/settings.ts";
import { withParam } from "../model/params.ts";
import { boardText } from "../model/values.ts";
import { checked, patternInput, type Formulation } from "../protocol.ts";
import { update } from "../state.ts";
import { Failure, quick } from "../work/runner.ts";
import { lessonFile } from "./files.ts";

/** Goes on with the exercise where it was left, or else begins it. */
export function doExercise(key: string, task: string) {
  const model = lessonFile(`exercises/${key}.yaml`)!;
  const begun = latestWork(({ exercise }) => exercise?.key === key);
  if (begun) replace(begun);
  else open({ text: model, board: { pieces: [] }, exercise: { key, task, model } });
  update({ view: "Board" });
}

export type Action = {
  label: string;
  /** What the visitor must agree to first. */
  question?: string;
  run: () => Promise<void>;
};

async function modelNamed(name: string): Promise<string> {
  const file = lessonFile(name);
  if (file) return file;
  const { models } = await quick.run<"catalogue">({ ask: "catalogue", model: "" });
  return models.find((one) => one.name === name)!.text;
}

/** A board of the lesson's, in any form that `check` reads. */
const given = (unread: string) => ({ board: { pieces: [], unread, isBorrowed: true } });

/** `null` for a command that only a terminal can run. */
export function actionFor(line: string, work: Piecework): Action | null {
  const words = [
    ...(/(?:^|&& )bezzel ([^|]*)/.exec(line)?.[1] ?? "").matchAll(/'([^']*)'|\S+/g),
  ].map((word) => word[1] ?? word[0]);
  const [command, name, operand] = words;
  const flag = (flag: string) =>
    words.includes(flag) ? words[words.indexOf(flag) + 1] : undefined;
  const [param, list] = flag("-D")?.split("=") ?? [];
  const values = list?.split(",").map(Number) ?? [];
  const pattern = lessonFile(flag("--pattern") ?? "") ?? null;

  const action = (
    label: string,
    settings: Partial<Settings>,
    more?: (model: string) => Promise<Partial<Piecework>> | Partial<Piecework>,
  ): Action => ({
    label,
    async run() {
      const file = await modelNamed(name);
      const text = values.length === 1 ? withParam(file, param, values[0]) : file;
      const view = settings.view ?? "Board";
      if (work.exercise && name.startsWith("exercises/")) {
        update({ ...settings, view: "Board", hint: { text, view } });
        return;
      }
      open({ text, ...(await more?.(text)) });
      update({ ...settings, view });
    },
  });
  switch (flag("-o") ? "" : command) {
    case "solve":
      return action("Solve it", {});
    case "check":
      return action("Check this board", {}, () => given(operand));
    case "list":
      return action("Step through them", {
        view: "Count",
        selection: { all: false, classes: words.includes("--classes") },
      });
    case "pattern":
      return action("Show the construction", {}, async (model) => {
        const question = { model, pattern: patternInput(pattern) };
        const built = checked(await quick.run<"construct">({ ask: "construct", ...question }));
        if (built) return given(boardText(built.pieces));
        throw new Failure({
          cause: "no construction gives a valid board for this model",
          remedy: "solve it, or try another size",
        });
      });
    case "compare":
      return action("Compare them", {
        view: "Compare",
        comparing: { pattern, param, from: values[0], to: values[values.length - 1] },
      });
    case "explain":
      return action("Explain it", {
        view: "Explain",
        explaining: {
          formulation: (flag("--formulation") ?? "strong") as Formulation,
          tree: words.includes("--tree"),
          cuts: words.includes("--cuts"),
          compare: words.includes("--compare"),
        },
      });
    case "grade": {
      const attempt = { program: attempts[line], template: "" };
      const grading = action("Grade this ILP", { view: "Grade" }, () => attempt);
      if (work.program.trim() && !Object.values(attempts).includes(work.program)) {
        grading.question =
          "Replace the ILP that you have written with that of the lesson? Undo brings yours back.";
      }
      return grading;
    }
    default:
      return null;
  }
}
