"""What bezzel has after a few seconds, and the memory that it takes on large boards."""

from solving import report
from solving.measure.bench import Bench
from solving.puzzles.wide import Case
from solving.report import Table

BLOCKERS = Case("queens with 4 blockers", {"board": 60, "pieces": {"queen": None, "blocker": 4}})
MOST_MEGABYTES = 2000


def first_answers(bench: Bench) -> Table:
    """Boards and bounds within 2 s on large boards, and two proofs on wrapped ones."""
    # Each has a limit, a field of the result, and the range that it must be in.
    goals = [
        ("crowded-chessboard -D n=20", 2, "value", (155, 400)),
        ("peaceable-queens -D n=80", 2, "value", (536, 6400)),
        ("queen-domination -D n=80", 2, "bound", (20, 80)),
        (str(BLOCKERS.write(bench.models)), 2, "bound", (60, 64)),
        ("mixed-torus -D n=8", 5, "bound", (30, 30)),
        ("mixed-cylinder -D n=9", 10, "bound", (43, 43)),
    ]
    rows = []
    misses = []
    for model, limit, key, (least, most) in goals:
        title = BLOCKERS.title if model.endswith(".yaml") else f"`{model}`"
        run = bench.bezzel(title, ["solve", *model.split()], limit)
        rows.append([title, report.seconds(run), str(run.value), str(run.result.get("bound"))])
        is_met = least <= (run.result.get(key) or 0) <= most and (run.proven or least < most)
        misses += [title] * (not is_met)
    verdict = report.no_misses("Each reaches its goal in time", misses, len(goals))
    return Table("First answers", ["model", "seconds", "value", "bound"], rows, [verdict])


def memory(bench: Bench) -> Table:
    """The peak memory in 10 s, at ten times the usual side."""
    models = [
        "queens",
        "kings",
        "mixed",
        "queen-domination",
        "knight-domination",
        "peaceable-queens",
        "crowded-chessboard",
        "n-plus-k-queens",
    ]
    rows = []
    misses = []
    for command, model in (
        (command, model) for model in models for command in ("solve", "count --all")
    ):
        title = f"{command} {model} -D n=80"
        if bench.wants(title):
            run = bench.bezzel(title, title.split(), 10)
            rows.append([f"`{title}`", report.megabytes(run)])
            misses += [title] * ((run.megabytes or 0) > MOST_MEGABYTES)
    verdict = report.no_misses(f"Within {MOST_MEGABYTES} MB", misses, len(rows))
    return Table("Memory", ["command", "MB"], rows, [verdict])
