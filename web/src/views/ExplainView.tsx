import type { Explaining } from "../protocol.ts";
import { update } from "../state.ts";
import { useWork } from "../work/hooks.ts";
import { side } from "../work/runner.ts";
import type { Workspace } from "../workspace.ts";
import { Choice, Page, Progress, Tick } from "./parts.tsx";

/** After so many seconds, the document says what was left open. */
const LIMIT = 30;

export function ExplainView({ state: { explaining }, text }: Workspace) {
  const set = (change: Partial<Explaining>) => update({ explaining: { ...explaining, ...change } });
  const work = useWork<"explain">(
    side,
    text === null
      ? null
      : { ask: "explain", model: text, seconds: LIMIT, view: { format: "html" }, ...explaining },
  );
  return (
    <div class="document-view">
      <div class="row">
        <Choice
          label="Formulation"
          options={["pairwise", "lecture", "strong"] as const}
          value={explaining.formulation}
          onChange={(formulation) => set({ formulation })}
        />
        <Tick checked={explaining.tree} onChange={(tree) => set({ tree })}>
          Search tree
        </Tick>
        <Tick checked={explaining.cuts} onChange={(cuts) => set({ cuts })}>
          Cuts
        </Tick>
        <Tick checked={explaining.compare} onChange={(compare) => set({ compare })}>
          Compare all three
        </Tick>
      </div>
      <Progress work={work} doing="Writing" />
      {/* Its place is kept, so that what stands below does not jump. */}
      {work.answer ? (
        <Page title="The explanation" html={work.answer.shown} />
      ) : (
        <div class="page" />
      )}
    </div>
  );
}
