"""OR-Tools' CP-SAT."""

import os
from time import perf_counter

from ortools.sat.python import cp_model

from solving.peers.program import Answer, Program, ones

# With fewer workers, CP-SAT leaves out the searches that prove bounds.
LEAST_WORKERS = 8
PROVEN = {cp_model.OPTIMAL, cp_model.INFEASIBLE}


def solve(program: Program, limit: float) -> Answer:
    """Solves the program, with at-most-one constraints and clauses wherever a row is one."""
    model = cp_model.CpModel()
    x = [model.new_bool_var(f"x{index}") for index in range(len(program.objective))]
    for row in program.rows:
        literals = [x[index] for index in row.plus] + [~x[index] for index in row.minus]
        true_literals = row.limit + len(row.minus)
        if (row.sense, true_literals) == ("<=", 1):
            model.add_at_most_one(literals)
        elif (row.sense, true_literals) == (">=", 1):
            model.add_bool_or(literals)
        else:
            total = sum(sign * x[index] for index, sign in row.terms())
            model.add_linear_constraint(total, *row.bounds())
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = limit
    if program.counts:
        return count(solver, model)
    objective = cp_model.LinearExpr.weighted_sum(x, program.objective)
    (model.maximize if program.maximize else model.minimize)(objective)
    solver.parameters.num_workers = program.workers or max(LEAST_WORKERS, os.cpu_count() or 1)
    start = perf_counter()
    status = solver.solve(model)
    seconds = perf_counter() - start
    if status == cp_model.MODEL_INVALID:
        raise ValueError(model.validate())
    found = status in {cp_model.OPTIMAL, cp_model.FEASIBLE}
    return Answer(seconds, status in PROVEN, ones(map(solver.value, x)) if found else None)


class Counter(cp_model.CpSolverSolutionCallback):  # type: ignore[misc, unused-ignore]
    """Counts the solutions that it is shown."""

    solutions = 0

    def on_solution_callback(self) -> None:
        """Takes one more."""
        self.solutions += 1


def count(solver: cp_model.CpSolver, model: cp_model.CpModel) -> Answer:
    """CP-SAT lists solutions only on one worker."""
    solver.parameters.num_workers = 1
    solver.parameters.enumerate_all_solutions = True
    counter = Counter()
    start = perf_counter()
    status = solver.solve(model, counter)
    return Answer(perf_counter() - start, status in PROVEN, None, counter.solutions)
