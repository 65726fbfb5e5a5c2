"""The hand-written models and the solvers that they run on. Nothing here reads bezzel's ILP."""
