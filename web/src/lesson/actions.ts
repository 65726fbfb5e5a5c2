// What the playground does in place of a command of the lesson.
import attempts from "virtual:attempts";
import { withParam } from "../model/edit.ts";
import type { Formulation } from "../protocol.ts";
import { open, type State } from "../state.ts";
import { quick } from "../work/runner.ts";

const FOLDER = "../../../examples/lesson/";
const FILES = import.meta.glob<string>("../../../examples/lesson/**/*.yaml", {
  query: "?raw",
  import: "default",
  eager: true,
});

export const lessonFile = (name: string): string | undefined => FILES[FOLDER + name];

export type Action = { label: string; run: () => Promise<void> };

/** `null` for a command that only a terminal can run. */
export function actionFor(line: string, state: State): Action | null {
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
    more: (model: string) => Promise<Partial<State>> | Partial<State>,
  ): Action => ({
    label,
    async run() {
      const bundled = async () =>
        (await quick.run<"catalogue">({ ask: "catalogue", model: "" })).models.find(
          (one) => one.name === name,
        )!.text;
      const file = lessonFile(name) ?? (await bundled());
      const text = values.length === 1 ? withParam(file, param, values[0]) : file;
      open({ text, view: "Board", ...(await more(text)) });
    },
  });
  switch (flag("-o") ? "" : command) {
    case "solve":
      return action("Solve it", () => ({}));
    case "check":
      return action("Check this board", async (model) => ({
        own: await quick.run<"read">({ ask: "read", model, board: operand }),
      }));
    case "list":
      return action("Step through them", () => ({
        view: "Count",
        selection: { all: false, classes: words.includes("--classes") },
      }));
    case "pattern":
      return action("Show the construction", async (model) => ({
        own: (await quick.run<"construct">({ ask: "construct", model, pattern })).pieces,
      }));
    case "compare":
      return action("Compare them", () => ({
        view: "Compare",
        comparing: { pattern, param, from: values[0], to: values[values.length - 1] },
      }));
    case "explain": {
      const [tree, cuts, compare] = ["--tree", "--cuts", "--compare"].map((one) =>
        words.includes(one),
      );
      const formulation = (flag("--formulation") ?? "strong") as Formulation;
      return action("Explain it", () => ({
        view: "Explain",
        explaining: { formulation, tree, cuts, compare },
      }));
    }
    case "grade":
      return action("Grade this ILP", () => {
        const isOwn = state.program.trim() && !Object.values(attempts).includes(state.program);
        const mayReplace =
          !isOwn || confirm("Replace the ILP that you have written with that of the lesson?");
        return mayReplace
          ? { view: "Grade", program: attempts[line], template: "" }
          : { view: "Grade" };
      });
    default:
      return null;
  }
}
