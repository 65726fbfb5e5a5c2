"""bezzel against the best peer on each instance, and against its own `--engine highs`."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import geometric_mean

from solving import report
from solving.measure.bench import PEERS, Bench
from solving.measure.run import Run
from solving.peers.formulation import formulate
from solving.puzzles.families import FAMILIES
from solving.puzzles.model_file import model_arguments
from solving.puzzles.puzzle import Instance
from solving.puzzles.variants import VARIANTS
from solving.report import Table, Verdict

# `--engine auto` may take this many times the time of `--engine highs`, plus these seconds.
HIGHS_FACTOR = 1.5
HIGHS_ALLOWANCE = 0.05


@dataclass(frozen=True)
class Race:
    """All runs on one instance."""

    instance: Instance
    auto: Run
    highs: Run | None
    """None if `auto` is within the allowance, so that HiGHS need not run."""
    peers: dict[str, Run]
    best: Run
    """The fastest proof by a peer, or else an unproved run of the whole limit."""

    @property
    def keeps_up_with_highs(self) -> bool:
        """Whether `auto` takes no longer than `--engine highs` allows it."""
        if self.highs is None or not self.highs.proven:
            return True
        return self.auto.seconds <= HIGHS_FACTOR * self.highs.seconds + HIGHS_ALLOWANCE

    def row(self) -> list[str]:
        """The instance's line in the table."""
        return [
            self.instance.name,
            str(self.instance.puzzle.side),
            report.optimum(self.auto, self.best),
            next((peer for peer, run in self.peers.items() if run is self.best), "none"),
            report.seconds(self.best),
            report.seconds(self.auto),
            report.ratio(self.best, self.auto),
        ]


def run_peers(bench: Bench, instance: Instance) -> tuple[dict[str, Run], Run]:
    """Each peer's run, and the best. A peer is stopped once it can no longer be the best."""
    program = formulate(instance.puzzle)
    order = sorted(PEERS, key=lambda peer: peer != instance.favourite)
    runs: dict[str, Run] = {}
    best = Run(bench.limit)
    for peer in order[:1] if bench.quick and not bench.every_peer else order:
        limit = min(best.seconds, bench.minizinc_limit) if peer == "MiniZinc" else best.seconds
        run = bench.peer(instance.title, peer, program, bench.limit if bench.every_peer else limit)
        runs[peer] = run
        if run.proven and run.seconds <= best.seconds:
            best = run
    return runs, best


def race(bench: Bench, instance: Instance) -> Race:
    """Runs everything on the instance, and compares the values."""
    solve = ["solve", *model_arguments(instance, bench.models)]
    auto = bench.bezzel(f"{instance.title}: bezzel", solve)
    enough = (auto.seconds - HIGHS_ALLOWANCE) / HIGHS_FACTOR
    highs = None
    if enough > 0:
        label = f"{instance.title}: --engine highs"
        limit = bench.limit if bench.every_peer else max(enough, 0.001)
        highs = bench.bezzel(label, [*solve, "--engine", "highs"], limit)
    peers, best = run_peers(bench, instance)

    runs = {"bezzel": auto, **peers}
    if highs:
        runs["--engine highs"] = highs
    if instance.optimum is not None:
        runs["earlier work"] = Run(0, proven=True, value=instance.optimum)
    bench.compare(instance.title, runs, maximize=instance.puzzle.maximize)
    return Race(instance, auto, highs, peers, best)


def race_all(bench: Bench, title: str, instances: Sequence[Instance], target: int) -> Table | None:
    """The table for the instances that the settings pick."""
    races = [
        race(bench, instance)
        for instance in instances
        if bench.wants(instance.title) and (instance.quick or not bench.quick)
    ]
    if not races:
        return None
    mean = geometric_mean(race.best.seconds / race.auto.seconds for race in races)
    losses = sum(race.auto.seconds > race.best.seconds for race in races)
    verdicts = [
        Verdict(
            f"Geometric mean at least {target} times faster than the best peer",
            mean >= target,
            f"{report.figure(mean)} times; slower on {losses} of {len(races)}",
        ),
        report.no_misses(
            f"Never over {HIGHS_FACTOR} times `--engine highs`, plus {HIGHS_ALLOWANCE * 1000:g} ms",
            [race.instance.title for race in races if not race.keeps_up_with_highs],
            len(races),
        ),
    ]
    columns = ["instance", "n", "optimum", "best peer", "its time", "bezzel", "ratio"]
    return Table(title, columns, [race.row() for race in races], verdicts)


def families(bench: Bench) -> Table | None:
    """The families against the best peer."""
    return race_all(bench, "The families", FAMILIES, target=10)


def variants(bench: Bench) -> Table | None:
    """The families with holes, fixed pieces, weights or other piece sets."""
    return race_all(bench, "The variants", VARIANTS, target=2)
