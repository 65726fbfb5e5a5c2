"""Non-attacking knights: a first attempt, which the lesson grades."""

from itertools import product

from pulp import LpProblem, lpSum

n = 8
ilp = LpProblem("knights")
x = {(i, j): ilp.add_variable(f"x_{i}_{j}", cat="Binary") for i, j in product(range(n), repeat=2)}
ilp += lpSum(x.values())
for (r, c), (i, j) in product(x, x):
    if abs((r - i) * (c - j)) == 2:
        ilp += x[r, c] + x[i, j] <= 1, f"leap_{r}_{c}_{i}_{j}"
ilp.writeLP("knights.lp")
