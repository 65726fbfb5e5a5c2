import { useLayoutEffect } from "preact/hooks";
import { decimal } from "../model/values.ts";
import type { Description, Fault, Solution } from "../protocol.ts";
import { update, type State } from "../state.ts";
import { faultOf, useStateOf } from "./hooks.ts";
import { solver } from "./runner.ts";

/** Each new model is solved for so many seconds without being asked. */
const FIRST_TRY = 10;

type Run = { isBusy: boolean; seconds?: number; fault?: Fault };
const IDLE: Run = { isBusy: false };

export type Solving = {
  solution?: Solution;
  isBusy: boolean;
  fault?: Fault;
  start: () => void;
  stop: () => void;
};

export const isProven = (solution?: Solution) =>
  solution?.status === "optimal" || solution?.status === "infeasible";

/** What is known after `news`. A search that starts afresh first finds what an earlier one has beaten. */
function joined(
  known: Solution | undefined,
  news: Partial<Solution>,
  maximizes: boolean,
): Solution {
  if (isProven(news as Solution)) return news as Solution;
  const sign = maximizes ? 1 : -1;
  const [old, found] = [known?.best, news.best];
  const best =
    (found && (!old || sign * decimal(found.values[0]) >= sign * decimal(old.values[0]))
      ? found
      : old) ?? null;
  const bounds = [known?.bound, news.bound].filter((bound) => typeof bound === "number");
  const bound = bounds.length ? sign * Math.min(...bounds.map((bound) => sign * bound)) : null;
  return { status: best ? "feasible" : "unknown", best, bound };
}

/** Seeks the optimum of `model`, whose file is `text`. What it finds is kept in the state. */
export function useSolving(state: State, text: string, model?: Description): Solving {
  const fingerprint = model?.fingerprint;
  const solution = state.solved?.fingerprint === fingerprint ? state.solved?.solution : undefined;
  const first = model && !isProven(solution) ? { isBusy: true, seconds: FIRST_TRY } : IDLE;
  const [run, setRun] = useStateOf<Run>(first, [fingerprint]);

  // The search of the last model must end at once, or its news would replace what is known of this one.
  useLayoutEffect(() => {
    if (!model || !run.isBusy) return;
    const work = new AbortController();
    let known = solution;
    const learn = (news: Partial<Solution>) => {
      known = joined(known, news, model.goals[0].maximizes);
      update({ solved: { fingerprint: model.fingerprint, solution: known } });
    };
    solver
      .run<"solve">({ ask: "solve", model: text, seconds: run.seconds }, work.signal, learn)
      .then((last) => {
        learn(last);
        setRun(IDLE);
      })
      .catch((error) => work.signal.aborted || setRun({ isBusy: false, fault: faultOf(error) }));
    return () => work.abort();
  }, [run]);

  const { isBusy, fault } = run;
  const start = () => setRun({ isBusy: true });
  return { solution, isBusy, fault, start, stop: () => setRun(IDLE) };
}
