"""The benchmark: bezzel beside hand-written models on other solvers. Run it with `just bench`."""
