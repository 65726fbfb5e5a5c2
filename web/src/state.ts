// All that the visitor has made or chosen. It is stored as it changes, so that a reload loses nothing.
import { useEffect, useState } from "preact/hooks";
import firstModel from "../../models/queens.yaml?raw";
import type { Comparing, Explaining, Fault, Piece, Selection, Solution } from "./protocol.ts";
import { faultOf } from "./work/hooks.ts";

export const VIEWS = ["Board", "Count", "Compare", "Explain", "Grade"] as const;

/** `key` is that of one in the lesson. */
export type Exercise = { task: string; key?: string };

/** A model with the work on it. */
export type Piecework = {
  text: string;
  /** The visitor's own board. Without one, the best board is shown. */
  own: Piece[] | null;
  exercise: Exercise | null;
  /** Whether the visitor has changed the text or the board since it was opened. */
  isTouched: boolean;
};

export type State = Piecework & {
  solved: { fingerprint: string; solution: Solution } | null;
  /** Work that another model has taken the place of, the latest first. */
  earlier: (Piecework & { name: string })[];
  view: (typeof VIEWS)[number];
  side: "Model" | "Lesson";
  attacks: boolean;
  selection: Selection;
  comparing: Comparing;
  explaining: Explaining;
  program: string;
  template: string;
  step: number;
  /** The keys of the exercises that are solved. */
  done: string[];
  /** What has gone wrong outside any view. */
  notice: Fault | null;
};

const KEY = "bezzel-playground-1";
const MOST_EARLIER = 20;

const FIRST: State = {
  text: firstModel,
  own: null,
  exercise: null,
  isTouched: false,
  solved: null,
  earlier: [],
  view: "Board",
  side: "Model",
  attacks: false,
  selection: { all: false, classes: false },
  comparing: { pattern: null, param: "n", from: 2, to: 8 },
  explaining: { formulation: "strong", tree: false, cuts: false, compare: false },
  program: "",
  template: "",
  step: 0,
  done: [],
  notice: null,
};

/** A tab that is reloaded has its own. A new one goes on from the tab that was last changed. */
function stored(): State {
  try {
    return {
      ...FIRST,
      ...JSON.parse(sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY) ?? "{}"),
      notice: null,
    };
  } catch {
    return FIRST;
  }
}

let state = stored();
let saving: ReturnType<typeof setTimeout> | undefined;
let isKept = true;
const listeners = new Set<(state: State) => void>();

function save() {
  if (saving === undefined) return;
  saving = void clearTimeout(saving);
  const wasKept = isKept;
  try {
    const text = JSON.stringify(state);
    for (const storage of [sessionStorage, localStorage]) storage.setItem(KEY, text);
    isKept = true;
  } catch {
    isKept = false;
  }
  if (isKept !== wasKept) listeners.forEach((listener) => listener({ ...state }));
}
addEventListener("pagehide", save);

/** False if the browser refuses to store the state. */
export const isStored = () => isKept;

export function update(change: Partial<State> | ((state: State) => Partial<State>)) {
  state = { ...state, ...(typeof change === "function" ? change(state) : change) };
  saving ??= setTimeout(save, 200);
  listeners.forEach((listener) => listener(state));
}

/** Goes to another model, and keeps the work on this one among the earlier. */
export function open(next: Partial<State> & { text: string }) {
  update(({ text, own, exercise, isTouched, earlier }) => {
    const title = /^title: *(.+)$/m.exec(text)?.[1] ?? "A model";
    const name = `${title}, ${new Date().toLocaleString(undefined, { dateStyle: "short", timeStyle: "short" })}`;
    const left = isTouched ? [{ text, own, exercise, isTouched, name }] : [];
    const kept = [...left, ...(next.earlier ?? earlier)].slice(0, MOST_EARLIER);
    return { own: null, exercise: null, isTouched: false, notice: null, ...next, earlier: kept };
  });
}

export const report = (error: unknown) => update({ notice: faultOf(error) });

/** Changes the model's text for the visitor, or says why that cannot be done. */
export function edit(change: (text: string) => string) {
  try {
    update({ text: change(state.text), isTouched: true });
  } catch (error) {
    report(error);
  }
}

export function useStored(): State {
  const [current, setCurrent] = useState(state);
  useEffect(() => {
    listeners.add(setCurrent);
    setCurrent(state);
    return () => void listeners.delete(setCurrent);
  }, []);
  return current;
}
