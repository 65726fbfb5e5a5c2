"""Models at the edge of bezzel's reach."""

from solving import report
from solving.measure.bench import Bench
from solving.measure.run import Run
from solving.puzzles.hard import HARD, SMALL_TORUS
from solving.report import Table, Verdict
from solving.sections.ablations import outcome
from solving.sections.certificates import certify

LIMIT = 10
LEAST_SETTLED = 10
HIGHS_LIMIT = 1
LARGEST_PROVED = 20
ALL_PROVED_LIMIT = 20 * 60
LARGEST_CERTIFIED = 17
CERTIFICATE_LIMIT = 5 * 60


def hard(bench: Bench) -> Table | None:
    """Twelve hard models, and one that is hard for HiGHS alone."""
    rows = []
    settled = 0
    for case, answer in HARD:
        if not bench.wants(case.title):
            continue
        run = bench.bezzel(case.title, case.arguments(bench.models), LIMIT)
        if answer is not None:
            runs = {"the literature": Run(0, proven=True, value=answer), "bezzel": run}
            bench.compare(case.title, runs, maximize="minimize" not in case.model)
        settled += run.proven
        engine = run.result.get("proved_by") or run.result.get("counted_by") or ""
        rows.append([case.title, report.optimum(run), outcome(run), engine])
    target = f"{LEAST_SETTLED} are settled in {LIMIT} s each"
    verdicts = [Verdict(target, settled >= LEAST_SETTLED, f"{settled} of {len(rows)}")]
    if bench.wants(SMALL_TORUS.title):
        run = bench.bezzel(SMALL_TORUS.title, SMALL_TORUS.arguments(bench.models), LIMIT)
        rows.append([SMALL_TORUS.title, report.optimum(run), outcome(run), "HiGHS alone"])
        is_quick = run.proven and run.seconds <= HIGHS_LIMIT
        verdicts.append(Verdict(f"HiGHS alone within {HIGHS_LIMIT} s", is_quick, outcome(run)))
    return Table("Hard models", ["model", "answer", "time", "by"], rows, verdicts) if rows else None


def rectangles(bench: Bench, largest: int) -> dict[str, list[str]]:
    """The mixed model on each board up to that side, by its title."""
    sides = range(1, largest + 1)
    models = {f"mixed, {m} x {n}": ["mixed", f"-Dm={m}", f"-Dn={n}"] for m in sides for n in sides}
    return {title: model for title, model in models.items() if bench.wants(title)}


def slowest(seconds: dict[str, float]) -> list[list[str]]:
    """The rows of the five that took longest."""
    titles = sorted(seconds, key=lambda title: -seconds[title])[:5]
    return [[title, report.figure(seconds[title])] for title in titles]


def mixed_rectangles(bench: Bench) -> Table:
    """Mixed m x n, for all sides up to 20."""
    runs = {
        title: bench.bezzel(title, ["solve", *model], once=True)
        for title, model in rectangles(bench, LARGEST_PROVED).items()
    }
    total = sum(run.seconds for run in runs.values())
    verdicts = [
        report.no_misses(
            "Each is proved", [one for one in runs if not runs[one].proven], len(runs)
        ),
        Verdict(f"All within {ALL_PROVED_LIMIT} s", total <= ALL_PROVED_LIMIT, f"{total:.0f} s"),
    ]
    rows = slowest({title: run.seconds for title, run in runs.items()})
    return Table("The slowest mixed rectangles", ["board", "seconds"], rows, verdicts)


def certified_rectangles(bench: Bench) -> Table:
    """Certificates for mixed m x n, for all sides up to 17."""
    runs = {
        title: certify(bench, title, model, CERTIFICATE_LIMIT)
        for title, model in rectangles(bench, LARGEST_CERTIFIED).items()
    }
    misses = [title for title, one in runs.items() if not one.proven]
    total = sum(one.seconds for one in runs.values())
    verdict = report.no_misses(f"Each is verified, in {total:.0f} s together", misses, len(runs))
    rows = slowest({title: one.seconds for title, one in runs.items()})
    return Table("The slowest certificates for mixed", ["board", "seconds"], rows, [verdict])
