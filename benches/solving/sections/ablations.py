"""What each engine earns: a question that goes worse without it."""

from collections.abc import Callable
from random import Random

from solving import report
from solving.measure.bench import Bench
from solving.measure.run import Run
from solving.puzzles.generated import star_battle
from solving.puzzles.hard import attacking_at_most
from solving.puzzles.wide import Case, attacking
from solving.report import Table
from solving.sections.teamwork import engines

LIMIT = 2
LEAST_SLOWDOWN = 2


def weighted(title: str, piece: str, side: int, weight: Callable[[int], int]) -> Case:
    """The heaviest placement, where `weight` is asked for each cell and is given its row."""
    weights = [[weight(row) for _ in range(side)] for row in range(1, side + 1)]
    model = {"board": {"size": side, "weights": weights}, "pieces": [piece], "maximize": "weight"}
    return Case(f"{piece}s, {title}, n = {side}", model)


def questions() -> dict[str, str | Case]:
    """For each engine, a command line or a case."""
    random = Random(0)
    torus = {"board": {"size": 30, "topology": "torus"}, "pieces": ["queen"]}
    pairs = attacking("queen", 1, 7)
    return {
        "counts": "solve queen-domination -D n=80",
        "lines": weighted("weights by row", "queen", 120, lambda row: row),
        "remainders": Case("queens, torus, n = 30", torus),
        "repair": "solve hex-queens -D n=300 --without pattern",
        "tabu": Case("nightriders, n = 40", {"board": 40, "pieces": ["nightrider"]}),
        "weighting": "solve knight-domination -D n=30",
        "annealing": "solve peaceable-queens -D n=80",
        "greedy": "solve queen-domination -D n=400",
        "pattern": "solve n-plus-k-queens -D n=500 -D k=4",
        "violations": Case(
            "queens that attack at most 1, n = 15", attacking_at_most("queen", 1, 15)
        ),
        "lattice": Case("queens, cube, n = 13", {"board": [13, 13, 13], "pieces": ["queen"]}),
        "stretching": "solve mixed-two-pawns -D m=90 -D n=61",
        "symmetric": Case(
            "queens that attack at most 1, n = 30", attacking_at_most("queen", 1, 30)
        ),
        "border": "solve grid-domination -D n=40",
        "window": "solve crowded-chessboard -D n=20",
        "parts": attacking("bishop", 1, 10),
        "armies": "solve peaceable-queens -D n=10",
        "crossings": "solve queen-domination -D n=16",
        "packing": Case("queens, cube, n = 6", {"board": [6, 6, 6], "pieces": ["queen"]}),
        "domination": "count queen-domination -D n=10",
        "cliques": "count queens -D n=11",
        "halves": "count queens -D n=16",
        "blockers": "count n-plus-k-queens -D n=13",
        "frontier": "count kings -D n=12",
        "tiling": "solve mixed -D n=12",
        "cases": "solve mixed-torus -D n=8",
        "lp": Case("nightriders, n = 21", {"board": 21, "pieces": ["nightrider"]}),
        "sat": Case("Star Battle, n = 14", star_battle(14, 3, 1), "count --all"),
        "highs": "solve knight-domination -D n=45",
        "safe": weighted("large weights", "rook", 60, lambda _: 10**6 + random.randrange(10**6)),
        "propagation": Case(f"every board of {pairs.title}", pairs.model, "count --all"),
    }


def gap(run: Run) -> float:
    """How far an unfinished run is from its end."""
    bound = run.result.get("bound")
    return float("inf") if run.value is None or bound is None else abs(bound - run.value)


def outcome(run: Run) -> str:
    """The time to the answer, or the board and the bound that were reached."""
    if run.proven or "bound" not in run.result:
        return f"{report.seconds(run)} s"
    return "..".join("?" if end is None else str(end) for end in (run.value, run.result["bound"]))


def ablations(bench: Bench) -> Table:
    """For each engine, a question with it and without it."""
    rows = []
    idle = []
    asked = questions()
    for name in filter(bench.wants, (str(engine["name"]) for engine in engines(bench))):
        question = asked[name]
        if isinstance(question, Case):
            title = question.title
            arguments = question.arguments(bench.models)
        else:
            title = f"`{question}`"
            arguments = question.split()
        whole = bench.bezzel(f"{title}: all engines", arguments, LIMIT)
        less = bench.bezzel(f"{title}: no {name}", [*arguments, "--without", name], LIMIT)
        is_slower = whole.proven and (
            not less.proven or less.seconds >= LEAST_SLOWDOWN * whole.seconds
        )
        idle += [name] * (not is_slower and gap(less) <= gap(whole))
        rows.append([f"`{name}`", title, outcome(whole), outcome(less)])
    verdict = report.no_misses("Each engine halves a time or narrows a gap", idle, len(rows))
    return Table("Without each engine", ["engine", "on", "with it", "without"], rows, [verdict])
