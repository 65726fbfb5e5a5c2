// How the board that is shown stands, in words.
import { counted, decimal, shown, valueText } from "../model/values.ts";
import type { Answer, Description } from "../protocol.ts";
import type { Solving } from "../work/solving.ts";

export type Verdict = { tone: "best" | "plain" | "wrong"; headline: string; detail: string };

export const UNCHECKED: Verdict = { tone: "plain", headline: "Not checked yet", detail: "" };

export function ofSearch({ solution, isBusy }: Solving, model: Description): Verdict {
  const { maximizes, sum } = model.goals[0];
  const value = solution?.best && valueText(solution.best.values);
  if (solution?.status === "infeasible")
    return {
      tone: "wrong",
      headline: "No board is valid",
      detail: "That is proved. Explain says why.",
    };
  if (solution?.status === "optimal") {
    const headline =
      sum === "pieces" && model.goals.length === 1
        ? counted(Number(value), "piece")
        : `A value of ${value}`;
    return {
      tone: "best",
      headline: `${headline}: optimal`,
      detail: "This board is checked, and it is proved that none is better.",
    };
  }
  const bound =
    typeof solution?.bound === "number"
      ? `No board has ${maximizes ? "more" : "less"} than ${shown(solution.bound)}.`
      : "";
  const headline = value
    ? `${isBusy ? "Best so far" : "Best found"}: ${value}`
    : isBusy
      ? "Solving"
      : "No board yet";
  return {
    tone: "plain",
    headline,
    detail: `${bound} ${isBusy ? "" : "The search has stopped, so the optimum is open."}`,
  };
}

export function ofOwnBoard(
  { values, violationCount }: Answer<"check">,
  { solution, isBusy }: Solving,
  model: Description,
): Verdict {
  if (violationCount)
    return {
      tone: "wrong",
      headline: "Not valid",
      detail: `The checker finds ${counted(violationCount, "violation")}.`,
    };
  const [headline, best] = [`Valid, with a value of ${valueText(values)}`, solution?.best];
  if (solution?.status !== "optimal" || !best) {
    const rival = best ? `The best board found has ${valueText(best.values)}, and the` : "The";
    return {
      tone: "plain",
      headline,
      detail: `${rival} optimum is ${isBusy ? "still being sought" : "open"}.`,
    };
  }
  if (best.values.join() === values.join())
    return {
      tone: "best",
      headline: "Optimal!",
      detail: `Your board has a value of ${valueText(values)}, and none is better.`,
    };
  const gap = shown(Math.abs(decimal(best.values[0]) - decimal(values[0])));
  const standing =
    best.values[0] === values[0]
      ? "short of"
      : `${gap} ${model.goals[0].maximizes ? "below" : "above"}`;
  return {
    tone: "plain",
    headline,
    detail: `That is ${standing} the optimum, ${valueText(best.values)}.`,
  };
}
