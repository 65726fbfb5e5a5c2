// HiGHS's build for browsers, as the solver that the library calls.
import loadHighs from "highs";

type Problem = {
  objective: number[];
  constraints: { terms: [number, number][]; lower: number | null; upper: number | null }[];
  is_binary: boolean;
  presolve: boolean;
  seed: number;
  seconds: number | null;
  most_nodes: number | null;
};

export async function highsFrom(wasmModule: WebAssembly.Module) {
  const silent = () => {};
  const highs = await loadHighs({ wasmModule, print: silent, printErr: silent });
  const { modelStatus, variableType } = highs.constants;

  /** HiGHS minimises the negated objective, as it does in the native program. */
  function solve(problem: Problem) {
    const { objective, constraints } = problem;
    const numCols = objective.length;
    const numRows = constraints.length;
    const terms = constraints.flatMap((row) => row.terms);
    const starts = [0];
    constraints.forEach((row, place) => starts.push(starts[place] + row.terms.length));
    const data = {
      numCols,
      numRows,
      colCost: objective.map((by) => -by),
      colLower: objective.map(() => 0),
      colUpper: objective.map(() => 1),
      rowLower: constraints.map((row) => row.lower ?? -Infinity),
      rowUpper: constraints.map((row) => row.upper ?? Infinity),
      matrix: {
        format: "csr" as const,
        numRows,
        numCols,
        starts,
        indices: terms.map((term) => term[0]),
        values: terms.map((term) => term[1]),
      },
      integrality: problem.is_binary ? objective.map(() => variableType.integer) : undefined,
    };
    return highs.withModel(data, (model) => {
      model.options.set({
        output_flag: false,
        presolve: problem.presolve ? "choose" : "off",
        random_seed: problem.seed % 2 ** 31,
        mip_rel_gap: 0,
        mip_max_nodes: problem.most_nodes ?? 2 ** 31 - 1,
        time_limit: problem.seconds ?? 1e9,
      });
      const status = model.run().modelStatus;
      switch (status) {
        case modelStatus.optimal: {
          const { colValue, rowDual } = model.getSolution();
          const nodes = Math.max(0, Number(model.info.get("mip_node_count")));
          return {
            optimal: {
              objective: -model.getObjectiveValue(),
              values: [...colValue],
              duals: [...rowDual].map((dual) => -dual),
              nodes,
            },
          };
        }
        // Every variable is bounded, so the objective is too.
        case modelStatus.infeasible:
        case modelStatus.unboundedOrInfeasible:
          return "infeasible";
        // The limit on nodes has the second of these.
        case modelStatus.timeLimit:
        case modelStatus.solutionLimit: {
          const hasSolution =
            model.info.get("primal_solution_status") === highs.constants.solutionStatus.feasible;
          return { stopped: hasSolution ? [...model.getSolution().colValue] : null };
        }
        default:
          return { failed: `it ended with model status ${status}` };
      }
    });
  }

  return { solve };
}
