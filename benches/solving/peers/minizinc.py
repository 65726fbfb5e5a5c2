"""MiniZinc, with Gecode."""

import json
import math
import os
import subprocess

from solving.peers.program import Answer, Program, ones


def model_text(program: Program) -> str:
    """The program in MiniZinc. The search branches where it has failed most, placing a piece."""

    def total(terms: list[tuple[int, int]]) -> str:
        return f"sum([{', '.join(f'{factor} * x[{index + 1}]' for index, factor in terms)}])"

    goal = "maximize" if program.maximize else "minimize"
    objective = total(list(enumerate(program.objective)))
    return "\n".join(
        [
            # Integers, because with Booleans Gecode can return a board that breaks a row.
            f"array[1..{len(program.objective)}] of var 0..1: x;",
            *(f"constraint {total(row.terms())} {row.sense} {row.limit};" for row in program.rows),
            f"solve :: int_search(x, dom_w_deg, indomain_max) {goal} {objective};",
        ]
    )


def solve(program: Program, limit: float) -> Answer:
    """Solves the program on all cores. Flattening is not charged."""
    command = ["minizinc", "--solver", "gecode", "--input-from-stdin", "--statistics"]
    command += ["--json-stream", "--output-mode", "json", "--parallel", str(os.cpu_count() or 1)]
    command += ["--fzn-flags", f"-time {math.ceil(limit * 1000)}"]
    output = subprocess.run(
        command, input=model_text(program), stdout=subprocess.PIPE, text=True, check=True
    ).stdout

    seconds = None
    proven = False
    chosen = None
    decoder = json.JSONDecoder()
    while output := output.lstrip():
        # A message may span lines.
        message, end = decoder.raw_decode(output)
        output = output[end:]
        match message:
            case {"type": "solution", "output": {"json": {"x": values}}}:
                chosen = ones(values)
            case {"type": "status", "status": "OPTIMAL_SOLUTION" | "UNSATISFIABLE"}:
                proven = True
            case {"type": "statistics", "statistics": {"solveTime": solve_time}}:
                seconds = float(solve_time)
    if seconds is None:
        raise ValueError("Gecode reported no solving time")
    return Answer(seconds, proven, chosen)
