import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { Lesson } from "../lesson/Lesson.tsx";
import { isLink, sharedIn } from "../link.ts";
import { fitting } from "../model/values.ts";
import type { Description, Piece } from "../protocol.ts";
import { isStored, open, report, update, useStored, VIEWS, type State } from "../state.ts";
import { useWork } from "../work/hooks.ts";
import { quick } from "../work/runner.ts";
import { useSolving, type Solving } from "../work/solving.ts";
import { BoardView } from "./BoardView.tsx";
import { CompareView } from "./CompareView.tsx";
import { CountView } from "./CountView.tsx";
import { ExplainView } from "./ExplainView.tsx";
import { GradeView } from "./GradeView.tsx";
import { Dialog, Downloads, Picker, Share } from "./Header.tsx";
import { ModelPanel, Params } from "./ModelPanel.tsx";
import { Choice, Problem } from "./parts.tsx";

/** What each view works on. `text` is the latest that was a valid model. */
export type Workspace = {
  state: State;
  text: string;
  /** False if the text in the editor is not valid. */
  isCurrent: boolean;
  model: Description;
  solving: Solving;
  pieces: Piece[];
  patterns: string[];
};

const COMPONENTS = {
  Board: BoardView,
  Count: CountView,
  Compare: CompareView,
  Explain: ExplainView,
  Grade: GradeView,
};

async function followLink() {
  const { hash } = location;
  if (!isLink(hash)) return;
  // Otherwise a reload would undo all that is done from here on.
  history.replaceState(null, "", location.pathname + location.search);
  const { model, board, task } = await sharedIn(hash);
  const exercise = task === undefined ? null : { task };
  open({ text: model, own: exercise && [], exercise, view: "Board", side: "Model" });
  if (board) update({ own: await quick.run<"read">({ ask: "read", model, board }) });
}

export function App() {
  const state = useStored();
  const [visit, setVisit] = useState(0);
  useEffect(() => {
    const follow = () => followLink().catch(report);
    follow();
    addEventListener("hashchange", follow);
  }, []);

  const catalogue = useWork<"catalogue">(quick, { ask: "catalogue", model: "" }).answer;
  const reading = useWork<"describe">(quick, { ask: "describe", model: state.text });
  const good = useRef<{ text: string; model: Description }>(null);
  if (reading.answer && !reading.isStale)
    good.current = { text: state.text, model: reading.answer };
  const { text = "", model } = good.current ?? {};

  const solving = useSolving(state, text, model);
  const best = solving.solution?.best?.pieces;
  const pieces = useMemo(() => {
    if (!model || !state.own) return best ?? model?.placed ?? [];
    const taken = new Set(model.placed.map(({ at }) => at.join()));
    return [
      ...model.placed,
      ...fitting(state.own, model).filter(({ at }) => !taken.has(at.join())),
    ];
  }, [model, state.own, best]);
  const workspace = model && {
    state,
    text,
    model,
    solving,
    pieces,
    isCurrent: !reading.fault,
    patterns: catalogue?.patterns ?? [],
  };

  const main = useRef<HTMLElement>(null);
  /** For a step of the lesson that has changed what the view shows. */
  function showView() {
    setVisit(visit + 1);
    main.current!.focus({ preventScroll: true });
    main.current!.scrollIntoView({ block: "nearest" });
  }
  const View = COMPONENTS[state.view] ?? BoardView;
  return (
    <>
      <header>
        <h1>
          <img src="icon.svg" alt="" /> bezzel
        </h1>
        <p>Place chess pieces, and prove that no board is better.</p>
        <Picker state={state} models={catalogue?.models ?? []} />
        <Dialog name="Share">
          <Share state={state} workspace={workspace} />
        </Dialog>
        <Dialog name="Download">
          <Downloads state={state} workspace={workspace} />
        </Dialog>
      </header>
      <main ref={main} tabIndex={-1}>
        <Choice
          label="View"
          class="tabs"
          options={VIEWS}
          value={state.view}
          onChange={(view) => update({ view })}
        />
        <Problem fault={state.notice ?? undefined}>
          <button onClick={() => update({ notice: null })}>Dismiss</button>
        </Problem>
        {!isStored() && (
          <p class="problem">
            This browser does not store your work. Share or download it before you leave.
          </p>
        )}
        {reading.fault && (
          <p class="problem">
            The model cannot be read{model && ", so this is the last one that could"}.{" "}
            {state.side === "Lesson" && (
              <button onClick={() => update({ side: "Model" })}>Show why</button>
            )}
            {!reading.fault.place && <button onClick={reading.again}>Try again</button>}
          </p>
        )}
        {workspace ? (
          <>
            <div class="heading">
              <h2>{model.title ?? "Your model"}</h2>
              {!state.exercise && <Params model={model} />}
            </div>
            <View key={visit} {...workspace} />
          </>
        ) : (
          reading.isBusy && (
            <p class="progress">
              <span class="spinner" /> Loading the solver…
            </p>
          )
        )}
      </main>
      <aside aria-label="The model and the lesson">
        <Choice
          label="Panel"
          class="tabs"
          options={["Model", "Lesson"] as const}
          value={state.side}
          onChange={(side) => update({ side })}
        />
        {state.side === "Lesson" ? (
          <Lesson state={state} onRun={showView} />
        ) : (
          <ModelPanel state={state} fault={reading.fault} />
        )}
      </aside>
    </>
  );
}
