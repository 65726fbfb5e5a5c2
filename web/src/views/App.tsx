import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { dropped, isOneFile } from "../files.ts";
import { open, takeUp } from "../keeping/changes.ts";
import { isLocked } from "../keeping/piecework.ts";
import { outlastsReload } from "../keeping/record.ts";
import { VIEWS, type View } from "../keeping/settings.ts";
import { Lesson, type Visit } from "../lesson/Lesson.tsx";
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
import { GradeView } from "./grade/GradeView.tsx";
import { mark, MarksView } from "./grade/MarksView.tsx";
import { Picker, StorageWarning, UndoRedo } from "./Keeping.tsx";
import { ModelPanel, Params } from "./ModelPanel.tsx";
import { Choice, Dialog, Problem } from "./parts.tsx";
import { Share } from "./Share.tsx";

async function followLink() {
  const { hash } = location;
  if (!isLink(hash)) return;
  const { model, board, task, optimum, program, formulation } = await sharedIn(hash);
  update({ view: formulation || program ? "Grade" : "Board", side: "Model", handedIn: null });
  if (formulation) {
    takeUp({ task: task ?? "", model, optimum, start: program, ...formulation });
  } else {
    const exercise = task === undefined ? null : { task, model, optimum };
    // The board is stored as its text, so that it outlasts a library that fails to load.
    const own = board ? { pieces: [], unread: board } : exercise && { pieces: [] };
    open({ text: model, board: own, exercise, isTouched: true, ...(program && { program }) });
  }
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

/** A folder, or several files, are the work of a class. */
function onDrop({ dataTransfer }: DragEvent) {
  if (dataTransfer?.files.length && !isOneFile(dataTransfer)) mark(dropped(dataTransfer));
}

/** Takes the reader back to the button of the lesson that they pressed. */
function goBack({ button }: Visit) {
  button.focus({ preventScroll: true });
  button.scrollIntoView({ block: "center" });
}

export function App() {
  const state = useStored();
  const [visit, setVisit] = useState<Visit & { number: number }>();
  useEffect(() => {
    const follow = () => followLink().catch(report);
    follow();
    addEventListener("hashchange", follow);
    addEventListener("drop", onDrop);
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
  const isVisiting = visit?.button.isConnected && state.side === "Lesson";
  // Where the view stands beside the lesson, the focus stays in the lesson unless there is something to type.
  useLayoutEffect(() => {
    if (!visit) return;
    const box = main.current!;
    const isBeside = visit.button.getBoundingClientRect().left > box.getBoundingClientRect().right;
    box.scrollTop = 0;
    if (!isBeside) box.scrollIntoView({ block: "start" });
    if (visit.isForTyping)
      box.querySelector<HTMLElement>(".cm-content")?.focus({ preventScroll: true });
    else if (!isBeside) box.focus({ preventScroll: true });
  }, [visit]);
  function onKeyDown({ key, defaultPrevented }: KeyboardEvent) {
    if (key === "Escape" && isVisiting && !defaultPrevented) goBack(visit);
  }

  function openView(workspace: Workspace) {
    const key = visit?.number;
    switch (view) {
      case "Count":
        return <CountView key={key} {...workspace} onBoard={setListed} />;
      case "Compare":
        return <CompareView key={key} {...workspace} quote={visit?.quote} />;
      case "Explain":
        return <ExplainView key={key} {...workspace} quote={visit?.quote} />;
      case "Grade":
        if (state.handedIn) return <MarksView {...workspace} programs={state.handedIn} />;
        return <GradeView key={key} {...workspace} quote={visit?.quote} />;
      default:
        return <BoardView key={key} {...workspace} quote={visit?.quote} />;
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
          <Downloads state={state} workspace={workspace} />
        </Dialog>
      </header>
      <main ref={main} tabIndex={-1} onKeyDown={onKeyDown}>
        {isVisiting && (
          <button class="back" onClick={() => goBack(visit)}>
            Back to the lesson <kbd>Esc</kbd>
          </button>
        )}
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
          {!state.work.exercise && !isLocked(state.work) && (
            <Params text={state.work.text} reading={modelReading} />
          )}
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
          <Lesson
            state={state}
            onVisit={(next) => setVisit(next && { ...next, number: Date.now() })}
          />
        ) : (
          <ModelPanel work={state.work} fault={fault} />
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
