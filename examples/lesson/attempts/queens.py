"""Non-attacking queens: a first attempt, which the lesson grades."""

from itertools import product

from pulp import LpMaximize, LpProblem, lpSum

n = 8
ilp = LpProblem("queens", LpMaximize)
x = {(i, j): ilp.add_variable(f"x_{i}_{j}", cat="Binary") for i, j in product(range(n), repeat=2)}
ilp += lpSum(x.values())
for k in range(n):
    ilp += lpSum(x[k, j] for j in range(n)) <= 1, f"rank_{k}"
    ilp += lpSum(x[i, k] for i in range(n)) <= 1, f"file_{k}"
for k in range(1, 2 * n - 2):
    ilp += lpSum(x[i, j] for i, j in x if i + j == k) <= 1, f"falling_{k}"
for k in range(2 - n, n - 2):
    ilp += lpSum(x[i, j] for i, j in x if j - i == k) <= 1, f"rising_{k + n}"
ilp.writeLP("queens.lp")
