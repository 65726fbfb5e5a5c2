import { boardText, shown, valueText } from "../model/values.ts";
import { update } from "../state.ts";
import { useStateOf, useWork } from "../work/hooks.ts";
import { quick, side } from "../work/runner.ts";
import type { Workspace } from "./App.tsx";
import { Picture, Progress, Tick } from "./parts.tsx";

/** So many boards are listed at a time. */
const PAGE = 50;

const grouped = (count: string) => BigInt(count).toLocaleString("en");

export function CountView({ state: { selection }, text, model }: Workspace) {
  const [place, setPlace] = useStateOf(0, [model.fingerprint, selection]);
  const skip = place - (place % PAGE);
  // One more than a page shows whether there is a next board.
  const list = useWork<"list">(side, {
    ask: "list",
    model: text,
    ...selection,
    skip,
    take: PAGE + 1,
  });
  // The first boards come before the count, which may take far longer.
  const count = useWork<"count">(side, { ask: "count", model: text, ...selection });
  const boards = list.isStale ? [] : (list.answer ?? []);
  const board = boards[place - skip];
  const drawn = useWork<"check">(
    quick,
    board ? { ask: "check", model: text, board: boardText(board.pieces), attacks: false } : null,
  );
  const counted = count.isStale ? undefined : count.answer;
  const total = counted && (selection.classes ? counted.classes : counted.count);

  return (
    <div class="count-view">
      <div class="row">
        <Tick
          checked={selection.all}
          onChange={(all) => update({ selection: { ...selection, all } })}
        >
          All valid boards, not just the best
        </Tick>
        <Tick
          checked={selection.classes}
          onChange={(classes) => update({ selection: { ...selection, classes } })}
        >
          Up to symmetry
        </Tick>
      </div>
      <p class="figure" role="status">
        {counted && (
          <>
            <strong>{grouped(counted.count)}</strong> {selection.all ? "valid" : "optimal"}{" "}
            {counted.count === "1" ? "board" : "boards"}
            {counted.value !== null && ` with a value of ${shown(counted.value)}`}
            {counted.classes &&
              `, in ${grouped(counted.classes)} ${counted.classes === "1" ? "class" : "classes"}`}
          </>
        )}
      </p>
      <Progress work={count} doing="Counting" />
      {!count.isBusy && !count.fault && <Progress work={list} doing="Listing" />}
      {(board || place > 0) && (
        <>
          <div class="row pager">
            <button disabled={place === 0} onClick={() => setPlace(place - 1)}>
              ← Previous
            </button>
            <span aria-live="polite">
              {selection.classes ? "Class" : "Board"} {place + 1}
              {total && ` of ${grouped(total)}`}
              {selection.all && board && `, value ${valueText(board.values)}`}
            </span>
            <button
              disabled={!list.isStale && !boards[place - skip + 1]}
              onClick={() => board && setPlace(place + 1)}
            >
              Next →
            </button>
          </div>
          {drawn.answer && <Picture svg={drawn.answer.svg} />}
          <div class="row pager">
            <button disabled={!board} onClick={() => update({ own: board.pieces, view: "Board" })}>
              Play on from this board
            </button>
          </div>
        </>
      )}
    </div>
  );
}
