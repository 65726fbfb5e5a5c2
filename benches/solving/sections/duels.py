"""One command of bezzel's, timed with two settings of a flag."""

from solving import report
from solving.measure.bench import Bench
from solving.measure.run import Run
from solving.report import Table, Verdict

# The slower setting gets at least this long, so that a ratio beyond the target can be seen.
LEAST_SECONDS = 20


def answer(run: Run) -> object:
    """What both settings must agree on."""
    outcomes = [(outcome["value"], outcome["ways"]) for outcome in run.result.get("outcomes", [])]
    return run.value, run.result.get("baseline"), outcomes


def duel(bench: Bench, command: str, fast_flag: str, slow_flag: str, target: int) -> Table:
    """Times both, and stops the slower once it has taken twice what the target needs."""
    fast = bench.bezzel(f"{command} {fast_flag}", f"{command} {fast_flag}".split())
    enough = min(bench.limit, max(LEAST_SECONDS, 2 * target * fast.seconds))
    limit = bench.limit if bench.every_peer else enough
    slow = bench.bezzel(f"{command} {slow_flag}", f"{command} {slow_flag}".split(), limit)
    if fast.proven and slow.proven and answer(fast) != answer(slow):
        bench.fault(f"{command}: {fast_flag} gives {answer(fast)}, {slow_flag} {answer(slow)}")
    rows = [
        [f"`{flag}`", report.seconds(run), report.megabytes(run)]
        for flag, run in [(fast_flag, fast), (slow_flag, slow)]
    ]
    verdict = Verdict(
        f"`{fast_flag}` at least {target} times faster than `{slow_flag}`",
        fast.proven and slow.error is None and slow.seconds >= target * fast.seconds,
        f"{report.ratio(slow, fast)} times",
    )
    return Table(f"`{command}`", ["with", "seconds", "MB"], rows, [verdict])


def separation(bench: Bench) -> Table:
    """Two blockers in queen domination, against `--engine highs`."""
    command = "separate queen-domination --blockers 2"
    return duel(bench, command, "--engine auto", "--engine highs", target=20)


def formulations(bench: Bench) -> Table:
    """The strong formulation against the lecture's, on mixed 12x12."""
    command = "solve mixed -D n=12 --engine highs"
    return duel(bench, command, "--formulation strong", "--formulation lecture", target=5)
