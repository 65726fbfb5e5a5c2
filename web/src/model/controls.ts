// The edits that the page's controls make in the model's text, which is all that it has of a model.
import { edit } from "../keeping/changes.ts";
import type { Coordinates } from "../protocol.ts";
import { currentState, report } from "../state.ts";
import { quick } from "../work/runner.ts";
import { outlineOf, painted, resized, type Brush, type Painting } from "./paint.ts";

let queue = Promise.resolve();

/** Clicks may come faster than the model is read, so each waits for those before it. */
function inTurn(change: (before: Painting) => Promise<Painting>) {
  async function apply() {
    const { text, covered } = currentState().work;
    const after = await change({ text, covered });
    // The visitor may have typed meanwhile, or gone to another model.
    if (currentState().work.text === text) edit(after);
  }
  queue = queue.then(apply).catch(report);
}

const describe = (model: string) => quick.run<"describe">({ ask: "describe", model });

export function paint(at: Coordinates, brush: Brush) {
  inTurn(async (before) => painted(before, await describe(before.text), at, brush));
}

/** Changes a param. If that resizes the board, its walls and regions are fitted to the new size. */
export function changeParam(change: (text: string) => string) {
  inTurn(async (before) => {
    const plain = { ...before, text: change(before.text) };
    const outline = outlineOf(plain);
    if (!outline) return plain;
    try {
      const fitted = resized(plain, await describe(before.text), await describe(outline));
      await describe(fitted.text);
      return fitted;
    } catch {
      // The grids stay as they are. The page then says what is wrong, and the way back is open.
      return plain;
    }
  });
}
