"""How far bezzel gets along published sequences."""

from solving import report
from solving.measure.bench import Bench
from solving.measure.run import Run
from solving.puzzles.sequences import SEQUENCES, Sequence
from solving.report import Table, Verdict

LIMIT = 10
LEAST_GAINS = 10


def reach(bench: Bench, sequence: Sequence) -> tuple[int, Run | None]:
    """The last n up to which every listed term is proved in time, and its run."""
    last: tuple[int, Run | None] = (sequence.start - 1, None)
    for n, term in enumerate(sequence.terms, sequence.start):
        title = f"{sequence.title}, n = {n}"
        run = bench.bezzel(title, [*sequence.case.arguments(bench.models), "-D", f"n={n}"], LIMIT)
        maximize = "minimize" not in sequence.model or sequence.command != "solve"
        bench.compare(
            title,
            {sequence.source: Run(0, proven=True, value=term), "bezzel": run},
            maximize=maximize,
        )
        if not run.proven:
            break
        last = (n, run)
    return last


def records(bench: Bench) -> Table | None:
    """The largest size of each published sequence that is proved in 10 s."""
    rows = []
    gains = 0
    for sequence in filter(lambda sequence: bench.wants(sequence.title), SEQUENCES):
        n, run = reach(bench, sequence)
        gains += n > sequence.start
        reached = [str(n), report.seconds(run)] if run else [f"< {sequence.start}", ""]
        rows.append(
            [
                f"{sequence.title}, {sequence.source}",
                str(sequence.start),
                *reached,
                str(sequence.record),
            ]
        )
    verdict = Verdict(
        f"Past the start on {LEAST_GAINS} sequences",
        gains >= LEAST_GAINS,
        f"{gains} of {len(rows)}",
    )
    columns = ["sequence", "the start", "bezzel", "seconds", "the record"]
    return Table("Published sequences", columns, rows, [verdict]) if rows else None
