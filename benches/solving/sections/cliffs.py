"""Where one more line of the board costs far more time."""

from collections.abc import Iterator
from pathlib import Path

from solving import report
from solving.measure.bench import Bench
from solving.puzzles.generated import Model
from solving.puzzles.hard import attacking_at_most
from solving.puzzles.sequences import SAFE, fewest
from solving.puzzles.wide import Case
from solving.report import Table

LIMIT = 2
STEEPEST = 30
SHORTEST = 0.02
"""A shorter run counts as so many seconds, since most of it is the start of the program."""
SIDES = (*range(4, 41), *range(44, 101, 4))

BUNDLED = Path(__file__).parents[3] / "models"
WAZIRS = fewest("n", ["wazir"])
RULES: dict[str, tuple[str, Model]] = {
    "a double cover": ("solve", WAZIRS | {"cover": {"cells": "empty", "min": 2}}),
    "an independent cover": ("solve", fewest("n", ["king"], "all")),
    "counts of a rider's attacks": ("solve", attacking_at_most("rook", 1, "n")),
    "counts of a leaper's attacks": ("solve", attacking_at_most("king", 2, "n")),
    "safe cells": ("solve", SAFE),
    "a symmetry": ("solve", {"board": "n", "pieces": ["knight"], "symmetric": "half_turn"}),
    "a torus": ("solve", {"board": {"size": "n", "topology": "torus"}, "pieces": ["queen"]}),
    "a limit in each row": (
        "solve",
        {"board": "n", "pieces": ["king"], "require": ["king <= 2 in each row"]},
    ),
    "ways of three queens": ("count", {"board": "n", "pieces": {"queen": 3}}),
    "ways of three knights": ("count", {"board": "n", "pieces": {"knight": 3}}),
    "ways of the most rooks": ("count", {"board": "n", "pieces": ["rook"]}),
    "ways of the most bishops": ("count", {"board": "n", "pieces": ["bishop"]}),
}


def questions(bench: Bench) -> Iterator[tuple[str, list[str]]]:
    """Each has the param `n`."""
    for path in sorted(BUNDLED.glob("*.yaml")):
        if "params: {n:" in path.read_text(encoding="utf-8"):
            yield path.stem, ["solve", path.stem]
    for title, (command, model) in RULES.items():
        yield title, Case(title, {"params": {"n": 4}, **model}, command).arguments(bench.models)


def cliffs(bench: Bench) -> Table:
    """Raises each model's side until it is slow, and lists the steep steps."""
    rows = []
    for title, arguments in questions(bench):
        if not bench.wants(title):
            continue
        reached = "none"
        steps = []
        before = SHORTEST
        for side in SIDES:
            label = f"{title}, n = {side}"
            # A run that is stopped has had the time to show that its step is steep.
            limit = max(LIMIT, STEEPEST * before)
            run = bench.bezzel(label, [*arguments, "-D", f"n={side}"], limit, once=True)
            if not run.proven or run.seconds > STEEPEST * before:
                steps.append(f"{side}: {report.figure(before)} to {report.seconds(run)}")
            if not run.proven or run.seconds > LIMIT:
                break
            reached = str(side)
            before = max(run.seconds, SHORTEST)
        rows.append([title, reached, "; ".join(steps)])
    columns = ["model", f"settled in {LIMIT} s up to", f"steps of over {STEEPEST} times"]
    return Table("Cliffs", columns, rows, [])
