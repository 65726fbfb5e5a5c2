"""Models of other libraries, graded as they stand."""

import pickle
from itertools import product

import highspy
import pulp
import pyscipopt
import pytest

import bezzel

N = 5
CELLS = list(product(range(N), repeat=2))
KEYS = [lambda i, j: i, lambda i, j: j, lambda i, j: i + j, lambda i, j: i - j]
LINES = [[cell for cell in CELLS if key(*cell) == k] for key in KEYS for k in range(-N, 2 * N)]
CORNER = [(0, N - 2), (1, N - 1)]
QUEENS = bezzel.Model(board=N, pieces=["queen"], maximize="pieces + 2")


# Each has names that say nothing, an auxiliary variable for the total, and a constant.
def with_pulp(lines):
    ilp = pulp.LpProblem("queens", pulp.LpMaximize)
    x = {cell: ilp.add_variable(f"v{-place}", cat="Binary") for place, cell in enumerate(CELLS)}
    total = ilp.add_variable("x_1_1")
    ilp += total + 2
    ilp += total == pulp.lpSum(x.values())
    for line in filter(None, lines):
        ilp += pulp.lpSum(x[cell] for cell in line) <= 1
    return ilp, x


def with_pyscipopt(lines):
    ilp = pyscipopt.Model()
    x, total = {cell: ilp.addVar("the same", vtype="B") for cell in CELLS}, ilp.addVar(lb=None)
    ilp.setObjective(total + 2, "maximize")
    ilp.addCons(total == pyscipopt.quicksum(x.values()))
    for line in filter(None, lines):
        ilp.addCons(0 <= (pyscipopt.quicksum(x[cell] for cell in line) <= 1), "a line")  # noqa: SIM300
    ilp.hideOutput()
    ilp.optimize()
    return ilp, x


def with_highspy(lines):
    ilp = highspy.Highs()
    ilp.silent()
    x, total = ilp.addBinaries(N, N), ilp.addIntegral(0, 99)
    ilp.addConstr(total == x.sum())
    for line in filter(None, lines):
        ilp.addConstr(ilp.qsum(x[cell] for cell in line) <= 1)
    ilp.minimize(-total - 2)
    return ilp, x


@pytest.mark.parametrize("build", [with_pulp, with_pyscipopt, with_highspy])
def test_each_library(build):
    right = QUEENS.grade(*build(LINES))
    assert (right.verdict, right.lp_bound) == ("exact", N + 2)
    wrong = pickle.loads(
        pickle.dumps(QUEENS.grade(*build([line for line in LINES if line != CORNER])))
    )
    assert (wrong.verdict, wrong.allows_invalid.to_dict(names=True)) == (
        "wrong",
        {"d1": "queen", "e2": "queen"},
    )
    assert "attacks" in wrong._repr_html_() and wrong.picture().pdf().startswith(b"%PDF")


@pytest.mark.parametrize(
    "rekeyed",
    [
        lambda x: {(i + 1, j + 1): x[i, j] for i, j in x},
        lambda x: {f"{'abcde'[j]}{i + 1}": x[i, j] for i, j in x},
        lambda x: {("queen", cell): x[cell] for cell in x},
        lambda x: {"Q": {i: {j: x[i, j] for j in range(N)} for i in range(N)}},
        lambda x: [[x[i, j] for j in range(N)] for i in range(N)],
        lambda x: list(x.values()),
    ],
)
def test_each_form_of_key(rekeyed):
    ilp, x = with_pulp([line for line in LINES if line != CORNER])
    assert set(QUEENS.grade(ilp, rekeyed(x)).allows_invalid) == {(1, 4), (2, 5)}


def test_names_serve_where_there_is_no_dict():
    ilp, model = (
        pulp.LpProblem("rooks", pulp.LpMaximize),
        bezzel.Model(board=[1, 2], pieces=["rook"]),
    )
    first, second = (ilp.add_variable(f"x_1_{j}", cat="Binary") for j in (1, 2))
    ilp += first + second
    ilp += first + second == 1, "just one"
    for graded in [model.grade(ilp), model.grade(ilp, "x_{row}_{column}")]:
        assert (graded.verdict, len(graded.excludes_valid), graded.excluded_by) == (
            "optimum_only",
            0,
            ["just_one"],
        )


def test_what_is_not_linear_is_refused():
    ilp = pyscipopt.Model()
    x = {cell: ilp.addVar(vtype="B") for cell in CELLS}
    ilp.addCons(x[0, 0] * x[0, 1] <= 0)
    with pytest.raises(bezzel.InputError, match="linear"):
        QUEENS.grade(ilp, x)
    with pytest.raises(TypeError, match="PuLP"):
        QUEENS.grade({}, x)
