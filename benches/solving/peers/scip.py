"""SCIP, through PySCIPOpt."""

from time import perf_counter

from pyscipopt import Model, quicksum

from solving.peers.program import Answer, Program, ones


def solve(program: Program, limit: float) -> Answer:
    """Solves the program with no gap, and otherwise the default options."""
    model = Model()
    model.hideOutput()
    model.setParam("limits/gap", 0.0)
    model.setParam("limits/time", limit)
    x = [model.addVar(vtype="B", obj=coefficient) for coefficient in program.objective]
    for row in program.rows:
        total = quicksum(sign * x[index] for index, sign in row.terms())
        match row.sense:
            case "<=":
                model.addCons(total <= row.limit)
            case ">=":
                model.addCons(total >= row.limit)
            case "=":
                model.addCons(total == row.limit)
    if program.maximize:
        model.setMaximize()

    start = perf_counter()
    model.optimize()
    seconds = perf_counter() - start
    proven = model.getStatus() in {"optimal", "infeasible"}
    if model.getNSols() == 0:
        return Answer(seconds, proven, None)
    best = model.getBestSol()
    return Answer(seconds, proven, ones(best[variable] for variable in x))
