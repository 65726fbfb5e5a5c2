"""HiGHS, through highspy."""

from time import perf_counter

import highspy

from solving.peers.program import Answer, Program, ones


def solve(program: Program, limit: float) -> Answer:
    """Solves the program with no gap, and otherwise the default options."""
    solver = highspy.Highs()
    solver.silent()
    solver.setOptionValue("mip_rel_gap", 0.0)
    solver.setOptionValue("time_limit", limit)
    for coefficient in program.objective:
        solver.addBinary(obj=coefficient)
    for row in program.rows:
        indices, signs = zip(*row.terms(), strict=True)
        lower = -highspy.kHighsInf if row.sense == "<=" else row.limit
        upper = highspy.kHighsInf if row.sense == ">=" else row.limit
        solver.addRow(lower, upper, len(indices), indices, signs)
    if program.maximize:
        solver.changeObjectiveSense(highspy.ObjSense.kMaximize)

    start = perf_counter()
    solver.run()
    seconds = perf_counter() - start
    statuses = highspy.HighsModelStatus
    proven = solver.getModelStatus() in {statuses.kOptimal, statuses.kInfeasible}
    found = solver.getInfo().primal_solution_status == highspy.kSolutionStatusFeasible
    return Answer(seconds, proven, ones(solver.getSolution().col_value) if found else None)
