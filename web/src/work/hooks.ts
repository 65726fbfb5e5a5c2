import { useEffect, useMemo, useState } from "preact/hooks";
import type { Answer, Ask, Fault, News, Request } from "../protocol.ts";
import { Failure, type Runner } from "./runner.ts";

export type Work<T> = {
  /** The latest answer. While `isStale`, it is that of an earlier request. */
  answer?: T;
  isStale: boolean;
  isBusy: boolean;
  isStopped: boolean;
  fault?: Fault;
  news: News;
  stop: () => void;
  again: () => void;
};

export function faultOf(error: unknown): Fault {
  return error instanceof Failure
    ? error.fault
    : { cause: error instanceof Error ? error.message : String(error) };
}

/** State that is `first` again whenever one of `subjects` changes. An effect would reset it a frame too late. */
export function useStateOf<T>(first: T, subjects: unknown[]): [T, (value: T) => void] {
  const held = useMemo(() => ({ value: first }), subjects);
  const [, redraw] = useState({});
  const set = (value: T) => {
    held.value = value;
    redraw({});
  };
  return [held.value, set];
}

/** Keeps asking `request` as it changes, and stops the work on one that is out of date. */
export function useWork<A extends Ask>(
  runner: Runner,
  request: Request<A> | null,
): Work<Answer<A>> {
  const [round, setRound] = useState(0);
  const key = request && `${round} ${JSON.stringify(request)}`;
  const [answered, setAnswered] = useState<{ key: string | null; answer?: Answer<A> }>({
    key: null,
  });
  const [ended, setEnded] = useState<{ key: string | null; fault?: Fault }>({ key: null });
  const [heard, setHeard] = useState<{ key: string | null; news: News }>({ key: null, news: {} });
  const isOver = ended.key === key;

  useEffect(() => {
    if (!request || isOver) return;
    const work = new AbortController();
    runner
      .run<A>(request, work.signal, (news) => setHeard({ key, news }))
      .then((answer) => setAnswered({ key, answer }))
      .catch((error) => work.signal.aborted || setEnded({ key, fault: faultOf(error) }));
    return () => work.abort();
  }, [key, isOver]);

  const isStale = answered.key !== key;
  return {
    answer: answered.answer,
    isStale,
    isBusy: !!request && isStale && !isOver,
    isStopped: !!request && isStale && isOver && !ended.fault,
    fault: isOver ? ended.fault : undefined,
    news: heard.key === key ? heard.news : {},
    stop: () => setEnded({ key }),
    again: () => setRound(round + 1),
  };
}
