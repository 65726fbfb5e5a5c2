"""This build of bezzel against another, such as the last release."""

from collections.abc import Iterable
from dataclasses import replace
from statistics import geometric_mean
from typing import NamedTuple

from solving import report
from solving.measure.bench import Bench
from solving.puzzles.families import FAMILIES
from solving.puzzles.model_file import model_arguments
from solving.puzzles.puzzle import Instance
from solving.puzzles.variants import VARIANTS
from solving.puzzles.wide import wide_cases
from solving.report import Table, Verdict

LEAST_RATIO = 1


class Question(NamedTuple):
    """One case, as a command line."""

    title: str
    arguments: list[str]
    maximize: bool


def groups(bench: Bench) -> dict[str, list[Question]]:
    """The cases behind each of the benchmark's geometric means."""

    def solves(instances: Iterable[Instance]) -> list[Question]:
        return [
            Question(one.title, ["solve", *model_arguments(one, bench.models)], one.puzzle.maximize)
            for one in instances
        ]

    wide = [
        Question(case.title, case.arguments(bench.models), "minimize" not in case.model)
        for case in wide_cases()
    ]
    queens = ["count", "queens", "-Dn=18", "--threads=1"]
    return {
        "families": solves(FAMILIES),
        "variants": solves(VARIANTS),
        "wide cases": wide,
        "count of queens": [Question("ways of 18 queens, one thread", queens, maximize=True)],
    }


def builds(bench: Bench) -> Table | None:
    """The families, the variants and the wide cases, against the build that --against names."""
    if bench.against is None:
        return None
    other = replace(bench, program=bench.against)
    rows = []
    verdicts = []
    lost = []
    for group, questions in groups(bench).items():
        ratios = []
        for title, arguments, maximize in questions:
            if not bench.wants(title):
                continue
            theirs = other.bezzel(f"{title}: the other build", arguments)
            ours = bench.bezzel(f"{title}: bezzel", arguments)
            bench.compare(title, {"bezzel": ours, "the other build": theirs}, maximize=maximize)
            times = [report.seconds(theirs), report.seconds(ours), report.ratio(theirs, ours)]
            engine = ours.result.get("proved_by") or ours.result.get("counted_by") or ""
            rows.append([title, *times, engine])
            ratios.append(theirs.seconds / ours.seconds)
            if theirs.proven and not ours.proven:
                lost.append(title)
        if ratios:
            mean = geometric_mean(ratios)
            target = f"On the {group}, at least {LEAST_RATIO} times the other build's speed"
            verdicts.append(Verdict(target, mean >= LEAST_RATIO, f"{report.figure(mean)} times"))
    verdicts.append(report.no_misses("No instance is lost", lost, len(rows)))
    columns = ["instance", "the other build", "bezzel", "ratio", "by"]
    return Table("Against another build", columns, rows, verdicts)
