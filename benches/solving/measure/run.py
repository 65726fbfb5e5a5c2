"""One measurement, and the rules for comparing and repeating measurements."""

import operator
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from solving.measure.process import Finished, execute, execute_with_memory

# Runs are repeated for about this long.
REPEAT_SECONDS = 1.0


@dataclass(frozen=True)
class Run:
    """What a solver achieved. An unproved run counts as its limit."""

    seconds: float
    proven: bool = False
    value: int | None = None
    """The value of the best board. A proof without one says that there is no board."""
    megabytes: float | None = None
    result: dict[str, Any] = field(default_factory=dict)
    """bezzel's JSON, without its boards."""
    error: str | None = None


def contradictions(runs: Mapping[str, Run], *, maximize: bool) -> Iterator[str]:
    """Where two proofs differ, or a board beats a proof."""
    proofs = ((name, run.value) for name, run in runs.items() if run.proven)
    prover, optimum = next(proofs, (None, None))
    if prover is None:
        return
    beats = operator.gt if maximize else operator.lt
    for name, run in runs.items():
        if run.proven and run.value != optimum:
            yield f"{prover} proved {optimum}, but {name} proved {run.value}"
        elif run.value is not None and (optimum is None or beats(run.value, optimum)):
            yield f"{prover} proved {optimum}, but {name} found {run.value}"


@dataclass(frozen=True)
class Job:
    """A command to time."""

    command: list[str]
    read: Callable[[Finished], Run]
    """Makes sense of a process that ended by itself with one of `statuses`."""
    limit: float
    grace: float
    """How long after the limit the process is killed."""
    statuses: tuple[int, ...] = (0,)
    most_repeats: int = 21

    def judge(self, finished: Finished) -> Run:
        """The process as a measurement."""
        if finished.status is None:
            return Run(self.limit)
        if finished.status not in self.statuses:
            message = (finished.errors or finished.output).strip()[-400:]
            return Run(self.limit, error=f"exit status {finished.status}: {message}")
        run = replace(self.read(finished), megabytes=finished.megabytes)
        if run.proven and run.seconds <= self.limit:
            return run
        return replace(run, proven=False, seconds=self.limit)

    def measure(self) -> Run:
        """The median of an odd number of runs, with the first one's memory."""
        timeout = self.limit + self.grace
        first = self.judge(execute_with_memory(self.command, timeout))
        if not first.proven or first.seconds > REPEAT_SECONDS / 2:
            return first
        repeats = min(self.most_repeats, int(REPEAT_SECONDS / max(first.seconds, 1e-3))) | 1
        runs = [first, *(self.judge(execute(self.command, timeout)) for _ in range(repeats - 1))]
        median = sorted(runs, key=lambda run: run.seconds)[repeats // 2]
        error = next((run.error for run in runs if run.error), None)
        if len({run.value for run in runs if run.proven}) > 1:
            error = "repeated runs proved different values"
        return replace(median, megabytes=first.megabytes, error=error)
