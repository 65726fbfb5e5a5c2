import { useEffect, useState } from "preact/hooks";
import { decimal } from "../model/values.ts";
import type { Description, Fault, Solution } from "../protocol.ts";
import { update, type State } from "../state.ts";
import { faultOf } from "./hooks.ts";
import { solver } from "./runner.ts";

/** Each new model is solved for so many seconds without being asked. */
const FIRST_TRY = 10;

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
  const [run, setRun] = useState<{ fingerprint?: string; seconds?: number } | null>(null);
  const [fault, setFault] = useState<Fault>();

  useEffect(() => {
    setFault(undefined);
    setRun(fingerprint && !isProven(solution) ? { fingerprint, seconds: FIRST_TRY } : null);
  }, [fingerprint]);

  useEffect(() => {
    if (!model || !run || run.fingerprint !== fingerprint) return;
    const work = new AbortController();
    let known = solution;
    const learn = (news: Partial<Solution>) => {
      known = joined(known, news, model.goals[0].maximizes);
      update({ solved: { fingerprint: model.fingerprint, solution: known } });
    };
    solver
      .run<"solve">({ ask: "solve", model: text, seconds: run.seconds }, work.signal, learn)
      .then(learn, (error) => work.signal.aborted || setFault(faultOf(error)))
      .finally(() => work.signal.aborted || setRun(null));
    return () => work.abort();
  }, [run, fingerprint]);

  const start = () => {
    setFault(undefined);
    setRun({ fingerprint });
  };
  return { solution, isBusy: !!run, fault, start, stop: () => setRun(null) };
}
