"""Runs one peer on one program: `python -m solving.peers MODULE PICKLED_PROGRAM SECONDS`.

Each run has a process of its own, since OR-Tools and highspy cannot be loaded into one.
"""

import json
import pickle
import sys
from importlib import import_module
from pathlib import Path

from solving.peers.program import Answer, Program


def main() -> None:
    """Prints the result as JSON, with the value worked out from the peer's own board."""
    module, path, limit = sys.argv[1:]
    program: Program = pickle.loads(Path(path).read_bytes())
    answer: Answer = import_module(f"solving.peers.{module}").solve(program, float(limit))
    value = answer.solutions
    if answer.chosen is not None:
        if not all(row.holds(answer.chosen) for row in program.rows):
            sys.exit("the solution breaks a row")
        value = sum(program.objective[index] for index in answer.chosen)
    print(json.dumps({"seconds": answer.seconds, "proven": answer.proven, "value": value}))


if __name__ == "__main__":
    main()
