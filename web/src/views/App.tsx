import { useEffect, useRef, useState } from "preact/hooks";
import { open } from "../keeping/changes.ts";
import { outlastsReload } from "../keeping/record.ts";
import { VIEWS, type View } from "../keeping/settings.ts";
import { Lesson } from "../lesson/Lesson.tsx";
import { isLink, sharedIn } from "../link.ts";
import type { Piece } from "../protocol.ts";
import { currentState, report, saveNow, update, useStored } from "../state.ts";
import { useWork } from "../work/hooks.ts";
import { quick } from "../work/runner.ts";
import { useWorkspace, type Workspace } from "../workspace.ts";
import { BoardView } from "./BoardView.tsx";
import { CompareView } from "./CompareView.tsx";
import { CountView } from "./CountView.tsx";
import { Downloads } from "./Downloads.tsx";
import { HintBanner } from "./Exercise.tsx";
import { ExplainView } from "./ExplainView.tsx";
import { GradeView } from "./GradeView.tsx";
import { Picker, StorageWarning, UndoRedo } from "./Keeping.tsx";
import { ModelPanel, Params } from "./ModelPanel.tsx";
import { Choice, Dialog, Problem } from "./parts.tsx";
import { Share } from "./Share.tsx";

async function followLink() {
  const { hash } = location;
  if (!isLink(hash)) return;
  const { model, board, task, optimum } = await sharedIn(hash);
  const exercise = task === undefined ? null : { task, model, optimum };
  // The board is stored as its text, so that it outlasts a library that fails to load.
  const own = board ? { pieces: [], unread: board } : exercise && { pieces: [] };
  update({ view: "Board", side: "Model" });
  open({ text: model, board: own, exercise, isTouched: true });
  saveNow();
  // Otherwise a reload would open the link again. With no storage, that is better than nothing.
  if (outlastsReload(currentState().work)) {
    history.replaceState(null, "", location.pathname + location.search);
  }
}

/** A hint may be explained. Any other view is of the visitor's own work. */
function chooseView(view: View) {
  const { hint } = currentState();
  if (hint && view === "Explain") update({ hint: { ...hint, view } });
  else update({ view, hint: null });
}

export function App() {
  const state = useStored();
  const [visit, setVisit] = useState(0);
  useEffect(() => {
    const follow = () => followLink().catch(report);
    follow();
    addEventListener("hashchange", follow);
  }, []);

  const catalogue = useWork<"catalogue">(quick, { ask: "catalogue", model: "" });
  const { workspace, modelReading, boardReading } = useWorkspace(state);
  // A library that has failed to load has failed this question too.
  useEffect(() => {
    if (catalogue.fault && modelReading.answer) catalogue.again();
  }, [modelReading.answer]);

  const view = state.hint?.view ?? state.view;
  const [listed, setListed] = useState<Piece[] | null>(null);
  const shownBoard = view === "Count" ? listed : workspace ? boardOf(workspace) : null;

  const main = useRef<HTMLElement>(null);
  /** For a step of the lesson that has changed what the view shows. */
  function showView() {
    setVisit(visit + 1);
    main.current!.focus({ preventScroll: true });
    main.current!.scrollIntoView({ block: "nearest" });
  }

  function openView(workspace: Workspace) {
    switch (view) {
      case "Count":
        return <CountView key={visit} {...workspace} onBoard={setListed} />;
      case "Compare":
        return (
          <CompareView key={visit} {...workspace} patterns={catalogue.answer?.patterns ?? []} />
        );
      case "Explain":
        return <ExplainView key={visit} {...workspace} />;
      case "Grade":
        return <GradeView key={visit} {...workspace} />;
      default:
        return <BoardView key={visit} {...workspace} />;
    }
  }

  const { fault } = modelReading;
  return (
    <>
      <header>
        <h1>
          <img src="icon.svg" alt="" /> bezzel
        </h1>
        <p>Place chess pieces, and prove that no board is better.</p>
        <UndoRedo state={state} />
        <Picker state={state} models={catalogue.answer?.models ?? []} />
        <Dialog name="Share">
          <Share state={state} workspace={workspace} fault={fault} pieces={shownBoard} />
        </Dialog>
        <Dialog name="Download">
          <Downloads state={state} workspace={workspace} pieces={shownBoard} />
        </Dialog>
      </header>
      <main ref={main} tabIndex={-1}>
        <Choice label="View" class="tabs" options={VIEWS} value={view} onChange={chooseView} />
        <Problem fault={state.notice ?? undefined}>
          <button onClick={() => update({ notice: null })}>Dismiss</button>
        </Problem>
        <StorageWarning state={state} />
        {fault && (
          <p class="problem">
            The model cannot be read
            {workspace && view === "Board" && ", so this is the last one that could"}.{" "}
            {state.side === "Lesson" && (
              <button onClick={() => update({ side: "Model", hint: null })}>Show why</button>
            )}
            {!fault.place && <button onClick={modelReading.again}>Try again</button>}
          </p>
        )}
        <Problem fault={boardReading.fault}>
          <button onClick={boardReading.again}>Try again</button>
        </Problem>
        <HintBanner state={state} />
        <div class="heading">
          {workspace && <h2>{workspace.model.title ?? "Your model"}</h2>}
          {!state.work.exercise && <Params text={state.work.text} reading={modelReading} />}
        </div>
        {workspace && openView(workspace)}
        {!workspace && modelReading.isBusy && (
          <p class="progress">
            <span class="spinner" /> Loading the solver…
          </p>
        )}
      </main>
      <aside aria-label="The model and the lesson">
        <Choice
          label="Panel"
          class="tabs"
          options={["Model", "Lesson"] as const}
          value={state.side}
          onChange={(side) => update({ side, hint: null })}
        />
        {state.side === "Lesson" ? (
          <Lesson state={state} onRun={showView} />
        ) : (
          <ModelPanel text={state.work.text} fault={fault} />
        )}
      </aside>
    </>
  );
}

/** The Board view has none while the solver has found none, or while a link's is not yet read. */
function boardOf({ work, solving, pieces }: Workspace): Piece[] | null {
  const hasBoard = work.board ? !work.board.unread : !!solving.solution?.best;
  return hasBoard ? pieces : null;
}
