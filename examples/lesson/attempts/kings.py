"""Non-attacking kings: a first attempt, which the lesson grades."""

from itertools import product

from pulp import LpMaximize, LpProblem, lpSum

n = 8
ilp = LpProblem("kings", LpMaximize)
x = {(i, j): ilp.add_variable(f"x_{i}_{j}", cat="Binary") for i, j in product(range(n), repeat=2)}
ilp += lpSum(x.values())
for r, c in x:
    near = [x[i, j] for i, j in x if r - 1 <= i <= r + 1 and c - 1 <= j <= c + 1]
    ilp += lpSum(near) <= 1, f"near_{r}_{c}"
ilp.writeLP("kings.lp")
