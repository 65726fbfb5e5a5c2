// The lesson's page as steps, with each command that the playground can carry out.
import { Marked, type Token } from "marked";

export type Command = { line: string; output: string };
export type Part = { html: string } | { commands: Command[] } | { exercise: string; task: string };
export type Step = { title: string; parts: Part[] };

// The other pages of the manual are not in the site.
const markdown = new Marked({
  renderer: {
    link(token) {
      return this.parser.parseInline(token.tokens);
    },
  },
});

export function commandsIn(block: string): Command[] {
  return block
    .split(/^\$ /m)
    .slice(1)
    .map((text) => {
      const [line, ...output] = text.trimEnd().split("\n");
      return { line, output: output.join("\n") };
    });
}

function partsOf(token: Token): Part[] {
  if (token.type === "code") return [{ commands: commandsIn(token.text) }];
  const html = markdown.parser([token]);
  const [, exercise, task] = /^\*\*(\d+)\.\*\* ([^.]+\.)/.exec(token.raw) ?? [];
  return exercise ? [{ html }, { exercise, task }] : [{ html }];
}

/** Each heading starts one. What stands between `<!-- shell -->` and `<!-- end -->` is only for a terminal. */
export function stepsOf(page: string): Step[] {
  const steps: Step[] = [];
  for (const token of markdown.lexer(page.replace(/<!-- shell -->.*?<!-- end -->/gs, ""))) {
    if (token.type === "heading") steps.push({ title: token.text, parts: [] });
    else if (token.type !== "space") steps[steps.length - 1].parts.push(...partsOf(token));
  }
  return steps.filter(({ parts }) => parts.length);
}
