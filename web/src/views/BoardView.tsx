import { useEffect, useRef, useState } from "preact/hooks";
import { painted } from "../model/edit.ts";
import { boardText, isAt } from "../model/values.ts";
import type { Coordinates, Piece } from "../protocol.ts";
import { edit, update } from "../state.ts";
import { useWork } from "../work/hooks.ts";
import { quick } from "../work/runner.ts";
import { isProven } from "../work/solving.ts";
import type { Workspace } from "./App.tsx";
import { Clickable } from "./Clickable.tsx";
import { Picture, Problem, Tick } from "./parts.tsx";
import { Tools, type Tool } from "./Tools.tsx";
import { ofOwnBoard, ofSearch, UNCHECKED } from "./verdict.ts";

export function BoardView({ state, text, model, solving, pieces, isCurrent }: Workspace) {
  const { own, exercise } = state;
  const [chosen, setTool] = useState<Tool>({ piece: "" });
  const addable = model.types.filter(({ isAddable }) => isAddable).map(({ name }) => name);
  const mayPaint = isCurrent && !exercise;
  const isUsable = "piece" in chosen ? addable.includes(chosen.piece) : mayPaint;
  const tool = isUsable ? chosen : { piece: addable[0] };

  const check = useWork<"check">(quick, {
    ask: "check",
    model: text,
    board: boardText(pieces),
    attacks: state.attacks,
  });
  const judged = own && check.answer;
  const isChecked = !!judged && !check.isStale;
  // The last verdict stands while a board is being checked, so that the page does not flicker.
  const last = useRef(UNCHECKED);
  if (!own) last.current = ofSearch(solving, model);
  else if (check.fault) last.current = UNCHECKED;
  else if (isChecked) last.current = ofOwnBoard(judged, solving, model);
  const verdict = last.current;
  const isSolved = isChecked && verdict.tone === "best";
  useEffect(() => {
    const key = exercise?.key;
    if (key && isSolved) update(({ done }) => ({ done: [...new Set([...done, key])] }));
  }, [isSolved, exercise?.key]);

  // Clicks may come faster than the model is read again.
  const [strokes, setStrokes] = useState<Coordinates[]>([]);
  useEffect(() => {
    if (!strokes.length || text !== state.text || "piece" in tool) return;
    setStrokes((strokes) => strokes.slice(1));
    edit((text) => painted(text, model, strokes[0], tool));
  }, [strokes, text, state.text]);

  const setOwn = (own: Piece[] | null) => update({ own, isTouched: !!own || state.isTouched });
  function choose(at: Coordinates) {
    if (!("piece" in tool)) return setStrokes((strokes) => [...strokes, at]);
    const there = pieces.find(isAt(at));
    const others = pieces.filter((piece) => piece !== there);
    const isPlaced = model.placed.filter(isAt(at)).some(({ piece }) => piece === there?.piece);
    if (!isPlaced)
      setOwn(there?.piece === tool.piece ? others : [...others, { piece: tool.piece, at }]);
  }
  function solve() {
    setOwn(null);
    if (!isProven(solving.solution)) solving.start();
  }

  return (
    <div class="board-view">
      {exercise && (
        <p class="task">
          <strong>{isSolved ? "Solved ✓" : "Exercise"}</strong> {exercise.task}
        </p>
      )}
      <div class={`verdict ${verdict.tone}`}>
        <p role="status" aria-busy={solving.isBusy && !own}>
          <strong>
            {solving.isBusy && !own && <span class="spinner" />} {verdict.headline}
          </strong>{" "}
          <span>{verdict.detail}</span>
        </p>
        <div class="actions">
          {solving.isBusy && !own && <button onClick={solving.stop}>Stop</button>}
          {!exercise && (own || !(solving.isBusy || isProven(solving.solution))) && (
            <button class={own ? "" : "primary"} onClick={solve}>
              {own ? "Solve" : "Keep solving"}
            </button>
          )}
          {model.markup && (
            <button
              class={!own && isProven(solving.solution) ? "primary" : ""}
              onClick={() => setOwn(model.placed)}
            >
              {own ? "Clear" : "Try it yourself"}
            </button>
          )}
          {exercise && <button onClick={() => update({ exercise: null })}>Leave</button>}
        </div>
      </div>
      <Problem fault={solving.fault ?? check.fault} />
      {model.markup ? (
        <Clickable
          model={model}
          markup={model.markup}
          pieces={pieces}
          svg={check.answer?.svg}
          onChoice={choose}
        />
      ) : (
        check.answer && <Picture svg={check.answer.svg} />
      )}
      <div class="below">
        {model.markup ? (
          <Tools model={model} tool={tool} mayPaint={mayPaint} onChange={setTool} />
        ) : (
          <p>This board is too large to play on.</p>
        )}
        <Tick checked={state.attacks} onChange={(attacks) => update({ attacks })}>
          Shade attacked cells
        </Tick>
      </div>
      {judged && judged.violationCount > 0 ? (
        <ul class="violations" tabIndex={0} aria-label="Violations">
          {judged.violations.map((violation) => (
            <li>{violation.replaceAll("`", "")}</li>
          ))}
          {judged.violationCount > judged.violations.length && (
            <li>and {judged.violationCount - judged.violations.length} more</li>
          )}
        </ul>
      ) : (
        model.markup && <p class="hint">Click or tap a cell, or use the arrow keys and Space.</p>
      )}
    </div>
  );
}
