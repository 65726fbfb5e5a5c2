"""Models from the whole rule language, against CP-SAT."""

import subprocess
from dataclasses import replace
from statistics import geometric_mean

from solving import report
from solving.measure.bench import Bench
from solving.measure.run import Run
from solving.peers.exported import read_lp
from solving.puzzles.wide import Case, wide_cases
from solving.report import Table, Verdict

LIMIT = 20
LEAST_CHARGE = 0.05
"""A peer is charged only its solver's time, but at least so many seconds."""
LEAST_MEAN = 10
LEAST_RATIO = 0.8


def cp_sat(bench: Bench, case: Case, limit: float) -> dict[str, Run]:
    """CP-SAT on each encoding. One is stopped once it can no longer be the best."""
    runs = dict[str, Run]()
    model = case.write(bench.models, hinted=True)
    ways = [("strong", 1)] * bool(case.hints) + [("strong", None), ("pairwise", None)]
    for formulation, workers in ways:
        export = [
            str(bench.program),
            "export",
            str(model),
            "--format",
            "lp",
            "--formulation",
            formulation,
        ]
        text = subprocess.run(export, check=True, capture_output=True, text=True).stdout
        program = replace(read_lp(text, counts=case.command != "solve"), workers=workers)
        name = formulation + ", one worker" * bool(workers)
        best = min((run.seconds for run in runs.values()), default=limit)
        runs[name] = bench.peer(
            f"{case.title}, {name}", "CP-SAT", program, limit if bench.every_peer else best
        )
    return runs


def wide(bench: Bench) -> Table | None:
    """Models from the whole rule language, and puzzles, against CP-SAT."""
    rows = []
    ratios = {}
    limit = min(LIMIT, bench.limit)
    for case in filter(lambda case: bench.wants(case.title), wide_cases()):
        ours = bench.bezzel(f"{case.title}: bezzel", case.arguments(bench.models), limit)
        peers = cp_sat(bench, case, limit)
        bench.compare(case.title, {"bezzel": ours, **peers}, maximize="minimize" not in case.model)
        best = min(
            (run for run in peers.values() if run.proven),
            key=lambda run: run.seconds,
            default=Run(limit),
        )
        best = replace(best, seconds=max(best.seconds, LEAST_CHARGE))
        ratios[case.title] = best.seconds / ours.seconds
        engine = ours.result.get("proved_by") or ours.result.get("counted_by") or ""
        times = [report.seconds(best), report.seconds(ours), report.ratio(best, ours)]
        rows.append([case.title, report.optimum(ours, best), *times, engine])
    if not rows:
        return None
    mean = geometric_mean(ratios.values())
    slow = [title for title, ratio in ratios.items() if ratio < LEAST_RATIO]
    verdicts = [
        Verdict(
            f"Geometric mean at least {LEAST_MEAN} times CP-SAT's speed",
            mean >= LEAST_MEAN,
            f"{report.figure(mean)} times",
        ),
        report.no_misses(f"None below {LEAST_RATIO} times its speed", slow, len(rows)),
    ]
    return Table(
        "The wide cases", ["model", "answer", "CP-SAT", "bezzel", "ratio", "by"], rows, verdicts
    )
