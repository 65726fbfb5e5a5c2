"""Has a modelling library write ILPs for the tests of `grade`: `write.py pulp FOLDER SIZE`.

Each file is named `MODEL.VERDICT.FORMAT`. Gurobi needs a licence, so some of its files are stored.
"""

import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations, product
from pathlib import Path

Cell = tuple[int, int]


@dataclass(frozen=True)
class Ilp:
    """The most pieces, with at most one in each group."""

    model: str
    groups: list[list[Cell]]
    verdict: str = "exact"
    exactly_one: int = 0
    size: int = 8

    def cells(self) -> list[Cell]:
        """All cells, counted from 0."""
        return list(product(range(self.size), range(self.size)))


def lines(size: int, *keys: Callable[[int, int], int]) -> list[list[Cell]]:
    """The cells on which each key is constant."""
    cells = list(product(range(size), range(size)))
    groups = [
        [cell for cell in cells if key(*cell) == k] for key in keys for k in range(-size, 2 * size)
    ]
    return [group for group in groups if len(group) > 1]


def ilps(size: int) -> Iterator[Ilp]:
    """The lecture's five, and two that are not exact."""
    straight = lines(size, lambda i, _: i, lambda _, j: j)
    slanted = lines(size, lambda i, j: i + j, lambda i, j: i - j)
    corners = product(range(size - 1), range(size - 1))
    blocks = [[(i, j), (i, j + 1), (i + 1, j), (i + 1, j + 1)] for i, j in corners]
    pairs = combinations(product(range(size), range(size)), 2)
    leaps = [[a, b] for a, b in pairs if abs((a[0] - b[0]) * (a[1] - b[1])) == 2]
    queens = Ilp("queens", straight + slanted, size=size)
    yield queens
    for model, groups in [
        ("rooks", straight),
        ("bishops", slanted),
        ("kings", blocks),
        ("knights", leaps),
    ]:
        yield Ilp(model, groups, size=size)
    yield replace(queens, verdict="optimum_only", exactly_one=size)
    corner = [(0, size - 2), (1, size - 1)]
    yield replace(queens, verdict="wrong", groups=[one for one in queens.groups if one != corner])


def pulp(ilp: Ilp, path: str) -> None:
    """With names such as `x_(3,_5)`."""
    from pulp import LpMaximize, LpProblem, lpSum

    problem = LpProblem("pieces", LpMaximize)
    x = problem.add_variable_dicts("x", ilp.cells(), 0, 1, "Integer")
    problem += lpSum(x.values())
    for place, group in enumerate(ilp.groups):
        total = lpSum(x[cell] for cell in group)
        problem += total == 1 if place < ilp.exactly_one else total <= 1
    (problem.writeLP if path.endswith(".lp") else problem.writeMPS)(path)


def pyscipopt(ilp: Ilp, path: str) -> None:
    """With the lecture's names, such as `Queen at 3,5`."""
    from pyscipopt import Model, quicksum

    model, noun = Model(), ilp.model[:-1].title()
    model.hideOutput()
    x = {(i, j): model.addVar(f"{noun} at {i + 1},{j + 1}", vtype="B") for i, j in ilp.cells()}
    for place, group in enumerate(ilp.groups):
        total = quicksum(x[cell] for cell in group)
        model.addCons(total == 1 if place < ilp.exactly_one else total <= 1, f"At most one {place}")
    model.setObjective(quicksum(x.values()), "maximize")
    model.writeProblem(path, verbose=False)


def highspy(ilp: Ilp, path: str) -> None:
    """With names such as `q_2_4`, and the objective negated."""
    from highspy import Highs, ObjSense

    highs = Highs()
    highs.silent()
    x = {(i, j): highs.addBinary(obj=-1, name=f"q_{i}_{j}") for i, j in ilp.cells()}
    for place, group in enumerate(ilp.groups):
        total = highs.qsum(x[cell] for cell in group)
        highs.addConstr(total == 1 if place < ilp.exactly_one else total <= 1)
    highs.changeObjectiveSense(ObjSense.kMinimize)
    highs.writeModel(path)


def pyomo(ilp: Ilp, path: str) -> None:
    """With the names that it makes up, such as `x17`, but for rooks with names such as `x(3_5)`."""
    import pyomo.environ as pyo

    model = pyo.ConcreteModel()
    model.x = pyo.Var(ilp.cells(), domain=pyo.Binary)
    model.count = pyo.Objective(expr=pyo.quicksum(model.x.values()) + 3, sense=pyo.maximize)
    model.lines = pyo.ConstraintList()
    for place, group in enumerate(ilp.groups):
        total = pyo.quicksum(model.x[cell] for cell in group)
        model.lines.add(total == 1 if place < ilp.exactly_one else total <= 1)
    model.write(path, io_options={"symbolic_solver_labels": ilp.model == "rooks"})


def mip(ilp: Ilp, path: str) -> None:
    """With the total in an integer that has no upper bound. An MPS file is packed with gzip."""
    from mip import BINARY, INTEGER, MAXIMIZE, Model, xsum

    model = Model(sense=MAXIMIZE, solver_name="CBC")
    model.verbose = 0
    x = {(i, j): model.add_var(f"x({i},{j})", var_type=BINARY) for i, j in ilp.cells()}
    count = model.add_var("count", var_type=INTEGER)
    model.objective = 2 * count + 1
    model += count == xsum(x.values())
    for place, group in enumerate(ilp.groups):
        total = xsum(x[cell] for cell in group)
        model += total == 1 if place < ilp.exactly_one else total <= 1
    model.write(path)
    for packed in Path(path).parent.glob("*.gz"):
        packed.replace(path)


def glpk(ilp: Ilp, path: str) -> None:
    """By way of MathProg, with names such as `x[3,5]`. An MPS file for rooks has fixed columns."""
    last = ilp.size - 1
    statements = [
        f"var x{{0..{last}, 0..{last}}} binary;",
        f"maximize pieces: 3 + sum{{i in 0..{last}, j in 0..{last}}} x[i, j];",
    ]
    for place, group in enumerate(ilp.groups):
        total = " + ".join(f"x[{i}, {j}]" for i, j in group)
        statements.append(f"s.t. c{place}: {int(place < ilp.exactly_one)} <= {total} <= 1;")
    mps_flag = "--wmps" if ilp.model == "rooks" else "--wfreemps"
    flag = "--wlp" if path.endswith(".lp") else mps_flag
    command = ["glpsol", "--check", "--math", "/dev/stdin", flag, path]
    subprocess.run(command, input="\n".join([*statements, "end;"]), text=True, check=True)


def gurobipy(ilp: Ilp, path: str) -> None:
    """With names such as `x[3,5]`."""
    from gurobipy import GRB, Model, quicksum

    model = Model()
    x = model.addVars(ilp.cells(), vtype=GRB.BINARY, name="x")
    for place, group in enumerate(ilp.groups):
        total = quicksum(x[cell] for cell in group)
        model.addRange(total, int(place < ilp.exactly_one), 1, f"line[{place}]")
    model.setObjective(x.sum(), GRB.MAXIMIZE)
    model.write(path)


if __name__ == "__main__":
    library, folder, size = sys.argv[1], Path(sys.argv[2]), int(sys.argv[3])
    writers = (pulp, pyscipopt, highspy, pyomo, mip, glpk, gurobipy)
    write = {one.__name__: one for one in writers}[library]
    for ilp, extension in product(ilps(size), ["lp", "mps"]):
        write(ilp, str(folder / f"{ilp.model}.{ilp.verdict}.{extension}"))
