import { useEffect, useMemo, useState } from "preact/hooks";
import type { Answer, Ask, Fault, News, Request } from "../protocol.ts";
import { Failure, type Runner } from "./runner.ts";

/** All of it is about the present request. Nothing that was said of an earlier one can be had. */
export type Work<T> = {
  answer?: T;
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

/** Keeps asking `request` as it changes, and stops the work on one that is out of date. Null asks nothing. */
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
    if (!request || isOver || answered.key === key) return;
    const work = new AbortController();
    let news: News = {};
    const hear = (more: News) => {
      news = { ...news, ...more };
      setHeard({ key, news });
    };
    runner
      .run<A>(request, work.signal, hear)
      .then((answer) => setAnswered({ key, answer }))
      .catch((error) => work.signal.aborted || setEnded({ key, fault: faultOf(error) }));
    return () => work.abort();
  }, [key, isOver]);

  const isOpen = !!request && answered.key !== key;
  return {
    answer: answered.key === key ? answered.answer : undefined,
    isBusy: isOpen && !isOver,
    isStopped: isOpen && isOver && !ended.fault,
    fault: isOver ? ended.fault : undefined,
    news: heard.key === key ? heard.news : {},
    stop: () => setEnded({ key }),
    again: () => setRound(round + 1),
  };
}

/** Two works as one, which one Stop ends. */
export function together(first: Work<unknown>, second: Work<unknown>): Work<unknown> {
  const both = [first, second];
  const isBusy = first.isBusy || second.isBusy;
  return {
    isBusy,
    isStopped: !isBusy && (first.isStopped || second.isStopped),
    fault: first.fault ?? second.fault,
    news: first.isBusy ? first.news : second.news,
    stop() {
      for (const work of both) {
        if (work.isBusy) work.stop();
      }
    },
    again() {
      for (const work of both) {
        if (work.isStopped || work.fault) work.again();
      }
    },
  };
}
