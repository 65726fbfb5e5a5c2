"""The default team against its own engines, and one thread against two."""

import json
import subprocess
from collections.abc import Iterator
from statistics import geometric_mean

from solving import report
from solving.measure.bench import STOPPED_EARLY, Bench
from solving.measure.process import execute
from solving.puzzles.families import FAMILIES
from solving.puzzles.model_file import model_arguments
from solving.puzzles.variants import VARIANTS
from solving.puzzles.wide import wide_cases
from solving.report import Table, Verdict

LIMIT = 10
ALLOWANCE = 0.05
MOST_MEAN = 3
MOST_FACTOR = 10
LEAST_SPEEDUP = 1.7
LONG_PROOF = "solve peaceable-queens -D n=14"


def instances(bench: Bench) -> Iterator[tuple[str, list[str]]]:
    """The title and the command line of each family, variant and wide case."""
    first = [
        (one.title, ["solve", *model_arguments(one, bench.models)])
        for one in (*FAMILIES, *VARIANTS)
    ]
    wide = [(case.title, case.arguments(bench.models)) for case in wide_cases()]
    return (instance for instance in first + wide if bench.wants(instance[0]))


def engines(bench: Bench) -> list[dict[str, list[str]]]:
    """What `bezzel engines` lists."""
    listing = subprocess.run(
        [bench.program, "engines", "--format", "json"], check=True, capture_output=True
    )
    found: list[dict[str, list[str]]] = json.loads(listing.stdout)["engines"]
    return found


def seconds(bench: Bench, arguments: list[str], limit: float) -> float | None:
    """The time of one run to its proof. An engine that does not suit has none."""
    finished = execute([str(bench.program), *arguments, "--time-limit", f"{limit:.3f}"], limit + 2)
    if finished.status not in {0, 2, STOPPED_EARLY, None}:
        bench.fault(f"{' '.join(arguments)}: {finished.errors}")
    return finished.seconds if finished.status == 0 else None


def single_engines(bench: Bench) -> Table:
    """The default team against the best single engine, on one thread and on two."""
    rows = {title: [title] for title, _ in instances(bench)}
    verdicts = []
    for threads in ("1", "2"):
        ratios = []
        misses = []
        for title, command in instances(bench):
            arguments = [*command, "--threads", threads]
            needs = "bounds" if command[0] == "solve" else "counts"
            team = seconds(bench, arguments, LIMIT) or LIMIT
            # An engine that is slower than the team leaves the ratio at 1.
            best = team
            winner = ""
            for name in (
                str(engine["name"]) for engine in engines(bench) if needs in engine["gives"]
            ):
                alone = (
                    seconds(bench, [*arguments, "--engine", name], best)
                    if best > ALLOWANCE / 4
                    else None
                )
                if alone is not None and alone < best:
                    best = alone
                    winner = name
            ratios.append(team / best)
            misses += [title] * (team > MOST_FACTOR * best + ALLOWANCE)
            rows[title] += [report.figure(team), report.figure(best) * bool(winner), winner]
        mean = geometric_mean(ratios or [1])
        on = f"With `--threads {threads}`"
        evidence = (
            f"{report.figure(mean)} times, and {report.figure(max(ratios, default=1))} at worst"
        )
        verdicts += [
            Verdict(
                f"{on}, at most {MOST_MEAN} times the best engine's time",
                mean <= MOST_MEAN,
                evidence,
            ),
            report.no_misses(
                f"{on}, never over {MOST_FACTOR} times, plus 50 ms", misses, len(ratios)
            ),
        ]
    columns = ["instance", *["the team", "a quicker engine", "which"] * 2]
    return Table("Against single engines", columns, list(rows.values()), verdicts)


def two_threads(bench: Bench) -> Table:
    """A long proof on one thread and on two."""
    runs = [
        bench.bezzel(
            f"{LONG_PROOF} --threads {n}", [*LONG_PROOF.split(), "--threads", n], 10 * bench.limit
        )
        for n in "12"
    ]
    speedup = runs[0].seconds / runs[1].seconds
    verdict = Verdict(
        f"Two threads are {LEAST_SPEEDUP} times as fast",
        runs[1].proven and speedup >= LEAST_SPEEDUP,
        f"{report.figure(speedup)} times",
    )
    rows = [[str(threads), report.seconds(run)] for threads, run in enumerate(runs, 1)]
    return Table(f"`{LONG_PROOF}`", ["threads", "seconds"], rows, [verdict])
