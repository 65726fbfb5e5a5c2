"""This build of bezzel against another, such as the last release."""

from dataclasses import replace
from statistics import geometric_mean

from solving import report
from solving.measure.bench import Bench
from solving.puzzles.families import FAMILIES
from solving.puzzles.model_file import model_arguments
from solving.puzzles.variants import VARIANTS
from solving.report import Table, Verdict

LEAST_RATIO = 1


def builds(bench: Bench) -> Table | None:
    """The families and the variants, against the build that --against names."""
    if bench.against is None:
        return None
    other = replace(bench, program=bench.against)
    rows, verdicts, lost = [], [], []
    for title, instances in [("families", FAMILIES), ("variants", VARIANTS)]:
        ratios, bare_ratios = [], []
        for instance in filter(lambda instance: bench.wants(instance.title), instances):
            solve = ["solve", *model_arguments(instance, bench.models)]
            theirs = other.bezzel(f"{instance.title}: the other build", solve)
            ours = bench.bezzel(f"{instance.title}: bezzel", solve)
            runs = {"bezzel": ours, "the other build": theirs}
            bench.compare(instance.title, runs, maximize=instance.puzzle.maximize)
            bare = bench.bezzel(f"{instance.title}: no patterns", [*solve, "--without", "pattern"])
            times = [
                report.seconds(theirs),
                report.seconds(ours),
                report.ratio(theirs, ours),
                report.seconds(bare),
            ]
            bare_ratios.append(theirs.seconds / bare.seconds)
            rows.append([instance.title, *times, ours.result.get("proved_by") or ""])
            ratios.append(theirs.seconds / ours.seconds)
            if theirs.proven and not ours.proven:
                lost.append(instance.title)
        if ratios:
            mean = geometric_mean(ratios)
            target = f"On the {title}, at least {LEAST_RATIO} times the other build's speed"
            bare_mean = report.figure(geometric_mean(bare_ratios))
            evidence = f"{report.figure(mean)} times, and {bare_mean} without patterns"
            verdicts.append(Verdict(target, mean >= LEAST_RATIO, evidence))
    verdicts.append(report.no_misses("No instance is lost", lost, len(rows)))
    columns = ["instance", "the other build", "bezzel", "ratio", "without patterns", "proved by"]
    return Table("Against another build", columns, rows, verdicts)
