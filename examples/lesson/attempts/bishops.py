"""Non-attacking bishops: a first attempt, which the lesson grades."""

from itertools import product

from pulp import LpMaximize, LpProblem, lpSum

n = 8
ilp = LpProblem("bishops", LpMaximize)
x = {(i, j): ilp.add_variable(f"x_{i}_{j}", 0, 1) for i, j in product(range(n), repeat=2)}
ilp += lpSum(x.values())
for k in range(2 * n - 1):
    ilp += lpSum(x[i, j] for i, j in x if i + j == k) <= 1, f"falling_{k}"
    ilp += lpSum(x[i, j] for i, j in x if i - j == k - (n - 1)) <= 1, f"rising_{k}"
ilp.writeLP("bishops.lp")
