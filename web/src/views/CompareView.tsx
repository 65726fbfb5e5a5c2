import { patternInput, type Comparing, type Request } from "../protocol.ts";
import { update } from "../state.ts";
import { useWork } from "../work/hooks.ts";
import { side } from "../work/runner.ts";
import type { Workspace } from "../workspace.ts";
import { Picture, Progress, Stepper } from "./parts.tsx";

/** The seconds for each size. */
const EACH = 5;
const MOST_SIZES = 1000;

function request(model: string, { pattern, param, from, to }: Comparing): Request<"compare"> {
  const sizes = Array.from(
    { length: Math.min(to - from + 1, MOST_SIZES) },
    (_, step) => from + step,
  );
  return {
    ask: "compare",
    model,
    pattern: patternInput(pattern),
    ranges: [[param, sizes]],
    seconds: EACH,
    view: { format: "svg" },
  };
}

export function CompareView({ state, text, model, patterns }: Workspace & { patterns: string[] }) {
  const names = model.params.map(([name]) => name);
  const comparing = {
    ...state.comparing,
    param: names.includes(state.comparing.param) ? state.comparing.param : names[0],
  };
  const { pattern, param, from, to } = comparing;
  const set = (change: Partial<Comparing>) => update({ comparing: { ...comparing, ...change } });
  const work = useWork<"compare">(side, param && text !== null ? request(text, comparing) : null);
  if (!param) {
    return (
      <p class="hint">
        A comparison goes over many sizes, so it needs a param. Write{" "}
        <code>{"params: {n: 8}"}</code> and <code>board: n</code> in the model.
      </p>
    );
  }
  // The sizes that are finished stay, also after a Stop or a fault.
  const result = work.answer ?? work.news.compared;
  return (
    <div class="document-view">
      <p class="hint">
        A construction gives a board at every size. Where it meets a bound, it is optimal. Each size
        gets {EACH} seconds.
      </p>
      <div class="row">
        <label>
          Construction{" "}
          <select
            value={pattern ?? ""}
            onChange={(event) => set({ pattern: event.currentTarget.value || null })}
          >
            <option value="">the best bundled one</option>
            {pattern && !patterns.includes(pattern) && (
              <option value={pattern}>that of the lesson</option>
            )}
            {patterns.map((name) => (
              <option>{name}</option>
            ))}
          </select>
        </label>
        <label>
          Param{" "}
          <select value={param} onChange={(event) => set({ param: event.currentTarget.value })}>
            {names.map((name) => (
              <option>{name}</option>
            ))}
          </select>
        </label>
        <Stepper
          label="from"
          value={from}
          onChange={(from) => set({ from, to: Math.max(from, to) })}
        />
        <Stepper label="to" value={to} onChange={(to) => set({ to, from: Math.min(from, to) })} />
      </div>
      <Progress work={work} doing="Comparing" />
      {result && (
        <>
          <div class="plot">
            <Picture svg={result.shown} />
          </div>
          <div class="table" tabIndex={0} role="group" aria-label="The comparison">
            <table>
              <thead>
                <tr>
                  {result.header.map((heading) => (
                    <th>{heading}</th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {result.cells.map((row) => (
                  <tr>
                    {row.map((cell) => (
                      <td>{cell}</td>
                    ))}
                  </tr>
                ))}
              </tbody>
            </table>
          </div>
          {result.warning && <p class="hint">It ends {result.warning}</p>}
        </>
      )}
    </div>
  );
}
