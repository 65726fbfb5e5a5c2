// What the page asks of the library, and what it gets. `web/wasm/src` has the other side.

/** Row, column and layer, each counted from 1. */
export type Coordinates = [number, number, number];
export type Piece = { piece: string; at: Coordinates };
/** A checked board. Its values are exact, such as "7/3". */
export type Checked = { pieces: Piece[]; values: string[] };

export type Position = {
  at: Coordinates;
  symbol: "." | "#" | "x";
  clue: number | null;
  region: string | null;
};

export type Description = {
  title: string | null;
  fingerprint: string;
  params: [name: string, value: number][];
  isFlat: boolean;
  types: { name: string; isAddable: boolean }[];
  goals: { maximizes: boolean; sum: string }[];
  placed: Piece[];
  /** By layer, and then by rank from the top. */
  grid: Position[][][];
  /** Null if the board is too large to click on. */
  markup: string | null;
};

export type Solution = {
  status: "optimal" | "infeasible" | "feasible" | "unknown";
  best: Checked | null;
  bound: number | null;
};

export type Selection = { all: boolean; classes: boolean };
export type Formulation = "strong" | "lecture" | "pairwise";
export type Explaining = {
  formulation: Formulation;
  tree: boolean;
  cuts: boolean;
  compare: boolean;
};
export type Comparing = { pattern: string | null; param: string; from: number; to: number };
export type Compared = { svg: string; header: string[]; rows: string[][]; refusal: string | null };

/** The arguments of each question, and its answer. */
export type Questions = {
  catalogue: [
    object,
    { models: { name: string; title: string; text: string }[]; patterns: string[] },
  ];
  describe: [object, Description];
  read: [{ board: string }, Piece[]];
  check: [
    { board: string; attacks: boolean },
    { values: string[]; violations: string[]; violationCount: number; svg: string },
  ];
  draw: [{ board: string; format: "svg" | "png" | "tikz" }, string | number[]];
  solve: [object, Solution];
  count: [Selection, { count: string; classes?: string; value: number | null }];
  list: [Selection & { skip: number; take: number }, Checked[]];
  construct: [{ pattern: string | null }, Checked];
  compare: [Comparing, Compared];
  explain: [Explaining, string];
  grade: [{ program: string; template: string }, { verdict: string; reason: string; html: string }];
  export: [{ formulation: Formulation }, string];
};

export type Ask = keyof Questions;
export type Request<A extends Ask = Ask> = {
  ask: A;
  model: string;
  seconds?: number;
} & Questions[A][0];
export type Answer<A extends Ask> = Questions[A][1];
export type News = {
  best?: Checked;
  bound?: number | null;
  share?: number;
  entry?: string;
  /** The sizes of a comparison that are finished. */
  compared?: Compared;
};
export type Fault = {
  cause: string;
  remedy?: string | null;
  place?: [line: number, column: number] | null;
};

/** What a worker sends. After a `crash` it is of no more use. */
export type Message = { news: News } | { answer: unknown } | { error: Fault } | { crash: string };
export type Modules = { bezzel: WebAssembly.Module; highs: WebAssembly.Module };
