"""OR-Tools' CP-SAT."""

import os
from time import perf_counter

from ortools.sat.python import cp_model

from solving.peers.program import Answer, Program, ones

# With fewer workers, CP-SAT leaves out the searches that prove bounds.
LEAST_WORKERS = 8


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
    objective = cp_model.LinearExpr.weighted_sum(x, program.objective)
    (model.maximize if program.maximize else model.minimize)(objective)

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = max(LEAST_WORKERS, os.cpu_count() or 1)
    solver.parameters.max_time_in_seconds = limit
    start = perf_counter()
    status = solver.solve(model)
    seconds = perf_counter() - start
    if status == cp_model.MODEL_INVALID:
        raise ValueError(model.validate())
    found = status in {cp_model.OPTIMAL, cp_model.FEASIBLE}
    proven = status in {cp_model.OPTIMAL, cp_model.INFEASIBLE}
    return Answer(seconds, proven, ones(map(solver.value, x)) if found else None)
