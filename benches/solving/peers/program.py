"""A binary program that any peer can take, and what a peer makes of it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Row:
    """The sum of the variables `plus`, less the sum of `minus`, compared with `limit`."""

    plus: tuple[int, ...]
    minus: tuple[int, ...]
    sense: Literal["<=", ">=", "="]
    limit: int

    def terms(self) -> list[tuple[int, int]]:
        """Each variable with its coefficient."""
        return [(index, 1) for index in self.plus] + [(index, -1) for index in self.minus]

    def bounds(self) -> tuple[int, int]:
        """The least and the most that the left side may be."""
        return (
            -len(self.minus) if self.sense == "<=" else self.limit,
            len(self.plus) if self.sense == ">=" else self.limit,
        )

    def holds(self, chosen: frozenset[int]) -> bool:
        """Whether the row holds when just the variables `chosen` are 1."""
        least, most = self.bounds()
        return least <= sum(sign for index, sign in self.terms() if index in chosen) <= most


def at_most_one(variables: Iterable[int]) -> Row:
    """No two of the variables are 1."""
    return Row(tuple(sorted(variables)), (), "<=", 1)


def at_least_one(variables: Iterable[int]) -> Row:
    """One of the variables is 1."""
    return Row(tuple(sorted(variables)), (), ">=", 1)


@dataclass
class Program:
    """Binary variables, numbered from 0, with their objective coefficients and rows."""

    maximize: bool
    objective: list[int] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    counts: bool = False
    """Whether all solutions are to be counted. Only CP-SAT does that."""
    workers: int | None = None
    """The threads that CP-SAT gets, if not its usual number."""

    def variable(self, coefficient: int = 0) -> int:
        """Adds a variable."""
        self.objective.append(coefficient)
        return len(self.objective) - 1


@dataclass(frozen=True)
class Answer:
    """A peer's result. `seconds` leaves out loading the solver and building the model."""

    seconds: float
    proven: bool
    chosen: frozenset[int] | None
    """The variables that are 1 in the best solution, if there is one."""
    solutions: int | None = None


def ones(values: Iterable[float]) -> frozenset[int]:
    """The variables that are 1."""
    return frozenset(index for index, value in enumerate(values) if round(value))
