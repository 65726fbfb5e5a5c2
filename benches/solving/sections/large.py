"""Boards too large for the peers."""

from solving import report
from solving.measure.bench import Bench
from solving.measure.run import Run
from solving.peers.formulation import formulate
from solving.puzzles.families import QUEENS
from solving.puzzles.model_file import model_arguments
from solving.puzzles.variants import fixed
from solving.report import Table, Verdict

LARGEST_MIXED = 21
MISSES_BEFORE_GIVING_UP = 2
MOST_MEGABYTES = 200


def mixed(bench: Bench) -> Table:
    """Mixed n x n, for every n up to 21."""
    sides = range(1, LARGEST_MIXED + 1)
    rows = []
    misses = list[str]()
    for side in sides:
        if len(misses) >= MISSES_BEFORE_GIVING_UP and not bench.every_peer:
            rows.append([str(side), "", "not run", "", ""])
            misses.append(str(side))
            continue
        run = bench.bezzel(f"mixed, n = {side}: alone", ["solve", "mixed", "-D", f"n={side}"])
        prover = (run.result.get("proved_by") or "") if run.proven else ""
        rows.append(
            [str(side), report.optimum(run), report.seconds(run), report.megabytes(run), prover]
        )
        if not run.proven:
            misses.append(str(side))
    target = f"Proven for every n up to {LARGEST_MIXED} within {bench.limit:g} s"
    columns = ["n", "optimum", "seconds", "MB", "proved by"]
    return Table("Mixed n x n", columns, rows, [report.no_misses(target, misses, len(sides))])


def thousand_queens(bench: Bench) -> Table:
    """1000 queens with 10 placed beforehand, against CP-SAT on 100 queens."""
    instance = fixed(QUEENS, 1000, "CP-SAT", *["queen"] * 10)
    solve = ["solve", *model_arguments(instance, bench.models)]
    ours = bench.bezzel(f"{instance.title}: bezzel", solve)
    theirs = bench.peer("queens, n = 100", "CP-SAT", formulate(QUEENS.at(100)), bench.limit)
    # A board with a queen in every row is the best there can be.
    bench.compare(instance.title, {"bezzel": ours, "the rows": Run(0, proven=True, value=1000)})
    rows = [
        [name, report.optimum(run), report.seconds(run), report.megabytes(run)]
        for name, run in [("bezzel, 1000 queens, 10 placed", ours), ("CP-SAT, 100 queens", theirs)]
    ]
    checked = ours.proven and ours.result.get("verified") is True
    verdicts = [
        Verdict(
            "A checked optimum in less time than CP-SAT takes for 100 queens",
            checked and ours.seconds < theirs.seconds,
            f"{report.ratio(theirs, ours)} times faster",
        ),
        Verdict(
            f"Under {MOST_MEGABYTES} MB",
            checked and ours.megabytes is not None and ours.megabytes < MOST_MEGABYTES,
            f"{report.megabytes(ours) or 'unknown'} MB",
        ),
    ]
    return Table("A thousand queens", ["run", "optimum", "seconds", "MB"], rows, verdicts)
