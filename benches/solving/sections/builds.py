"""This build of bezzel against another, such as the last release."""

from dataclasses import replace
from statistics import geometric_mean

from solving import report
from solving.measure.bench import Bench
from solving.puzzles.families import FAMILIES
from solving.puzzles.model_file import model_arguments
from solving.puzzles.variants import VARIANTS
from solving.report import Table, Verdict

LEAST_RATIO = 0.8


def builds(bench: Bench) -> Table | None:
    """The families and the variants, against the build that --against names."""
    if bench.against is None:
        return None
    other = replace(bench, program=bench.against)
    rows, verdicts, lost = [], [], []
    for title, instances in [("families", FAMILIES), ("variants", VARIANTS)]:
        ratios = []
        for instance in filter(lambda instance: bench.wants(instance.title), instances):
            solve = ["solve", *model_arguments(instance, bench.models)]
            theirs = other.bezzel(f"{instance.title}: the other build", solve)
            ours = bench.bezzel(f"{instance.title}: bezzel", solve)
            runs = {"bezzel": ours, "the other build": theirs}
            bench.compare(instance.title, runs, maximize=instance.puzzle.maximize)
            times = [report.seconds(theirs), report.seconds(ours), report.ratio(theirs, ours)]
            rows.append([instance.title, *times, ours.result.get("proved_by") or ""])
            ratios.append(theirs.seconds / ours.seconds)
            if theirs.proven and not ours.proven:
                lost.append(instance.title)
        if ratios:
            mean = geometric_mean(ratios)
            target = f"On the {title}, at least {LEAST_RATIO} times the other build's speed"
            verdicts.append(Verdict(target, mean >= LEAST_RATIO, f"{report.figure(mean)} times"))
    verdicts.append(report.no_misses("No instance is lost", lost, len(rows)))
    columns = ["instance", "the other build", "bezzel", "ratio", "proved by"]
    return Table("Against another build", columns, rows, verdicts)
