"""What the questions about one model return."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import Any

from ._board import Board, Cell
from ._bound import BoundModel
from ._picture import Picture
from ._values import Facts, Number, integer, number, optional
from ._work import Reply


@dataclass(frozen=True)
class Result:
    """What all results have. Each prints as the program's text, and can be pickled.

    Every field of the program's JSON is an attribute. Those that a class does not list are as
    `to_dict` has them.
    """

    _reply: Reply = field(repr=False, compare=False)

    @property
    def interrupted(self) -> bool:
        """Whether an interrupt stopped the work, so that a loop around it may want to end too."""
        return self._reply.interrupted

    def to_dict(self) -> dict[str, Any]:
        """The JSON that the program prints."""
        return dict(json.loads(self._reply.views.text("json")))

    def __getattr__(self, name: str) -> Any:
        # Pickling and notebooks look for private names, even before there is a reply.
        fields = {} if name.startswith("_") else self.to_dict()
        if name not in fields:
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
        return fields[name]

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self.to_dict()})

    def __str__(self) -> str:
        return self._reply.views.text("text").rstrip()

    def _repr_pretty_(self, printer: Any, _: bool) -> None:
        printer.text(str(self))


@dataclass(frozen=True)
class Drawn(Result):
    """A result that shows itself as a picture."""

    def picture(self) -> Picture:
        """Its boards, with their captions."""
        return Picture(self._reply.views)

    def _repr_svg_(self) -> str | None:
        return self.picture()._repr_svg_()


def board_of(
    model: BoundModel, placement: list[Facts] | None, *, exists: bool = True
) -> Board | None:
    return Board(model, placement) if exists and placement is not None else None


@dataclass(frozen=True)
class Solution(Result):
    """The answer of `Model.solve`.

    Attributes:
        status: "optimal" or "infeasible". Stopped work gives "feasible", or else "unknown".
        value: The value of the best board, or None.
        bound: No board has a better value than this. None if nothing is proved.
        board: The best board, which has passed the checker, or None.
        values: Its value by each of the model's objectives.
        complete: Whether all that was asked for is proved.
        proved_by: The engine that closed the gap.
        cross_checked_by: The engine that proved it again, if that was asked for.
        certified_by: The argument of the certificate, if one was written.
        seconds: The time taken.
    """

    status: str
    value: Number | None
    bound: Number | None
    board: Board | None
    values: tuple[Number, ...] = field(repr=False)
    complete: bool = field(repr=False)
    proved_by: str | None = field(repr=False)
    cross_checked_by: str | None = field(repr=False)
    certified_by: str | None = field(repr=False)
    seconds: float = field(repr=False, compare=False)

    @classmethod
    def _of(cls, model: BoundModel, reply: Reply) -> Solution:
        facts = reply.facts
        values = tuple(map(number, facts["values"]))
        return cls(
            reply,
            facts["status"],
            values[0] if values else None,
            optional(facts["bound"]),
            board_of(model, facts["placement"], exists=facts["verified"]),
            values,
            facts["complete"],
            facts["proved_by"],
            facts.get("cross_checked_by"),
            facts.get("certified_by"),
            facts["seconds"],
        )

    def pattern(self) -> str:
        """The board as the text of a pattern file."""
        return self._reply.views.text("yaml")


@dataclass(frozen=True)
class Count(Result):
    """The answer of `Model.count`.

    Attributes:
        count: How many placements there are. If it is not `complete`, there are at least so many.
        value: The value that they have, or None if all valid ones were counted.
        complete: Whether the count has ended.
        classes: How many there are up to symmetry, if that was asked for.
        by_symmetry: How many of those classes have each stabiliser.
        cross_checked_by: The engine that counted them again, if that was asked for.
        seconds: The time taken.
        limit_reached: Whether it has stopped at its `limit`, and is not `complete` for that reason.
        other_valid_boards: Whether the default objective has left out valid boards with fewer
            pieces. It is None if the model has an objective or is a puzzle, or if that is unknown.
    """

    count: int
    value: Number | None
    complete: bool
    classes: int | None
    by_symmetry: dict[str, int] = field(repr=False)
    cross_checked_by: str | None = field(repr=False)
    seconds: float = field(repr=False, compare=False)
    limit_reached: bool = field(repr=False)
    other_valid_boards: bool | None

    @classmethod
    def _of(cls, reply: Reply) -> Count:
        facts = reply.facts
        return cls(
            reply,
            integer(facts["count"]),
            optional(facts["value"]),
            facts["complete"],
            integer(facts["classes"]) if facts.get("classes") else None,
            {name: integer(count) for name, count in (facts.get("by_symmetry") or {}).items()},
            facts.get("cross_checked_by"),
            facts["seconds"],
            facts.get("limit_reached", False),
            facts.get("other_valid_boards"),
        )


@dataclass(frozen=True)
class Violation:
    """A rule that a board breaks.

    Attributes:
        kind: The sort of rule, such as "attack" or "cover".
        message: What is wrong, in words.
    """

    kind: str
    message: str

    def __str__(self) -> str:
        return self.message


def violations(facts: Facts) -> list[Violation]:
    return [Violation(one["kind"], one["message"]) for one in facts["violations"]]


@dataclass(frozen=True)
class Check(Drawn):
    """The answer of `Model.check`. It is true if the board is valid.

    Attributes:
        valid: Whether the board obeys every rule.
        value: Its value, valid or not.
        violations: The rules that it breaks.
        values: Its value by each of the model's objectives.
        optimal: Whether it is valid and optimal. None if the optimum would have to be known.
        optimum: The model's optimum, if that was asked for and proved.
        gap: How far a valid board is from that.
    """

    valid: bool
    value: Number
    violations: list[Violation]
    values: tuple[Number, ...] = field(repr=False)
    optimal: bool | None = field(repr=False)
    optimum: Number | None = field(repr=False)
    gap: Number | None = field(repr=False)

    @classmethod
    def _of(cls, reply: Reply) -> Check:
        facts = reply.facts
        values = tuple(map(number, facts["values"]))
        standing = facts["optimal"], optional(facts["optimum"]), optional(facts["gap"])
        return cls(reply, facts["valid"], values[0], violations(facts), values, *standing)

    def __bool__(self) -> bool:
        return self.valid


@dataclass(frozen=True)
class Construction(Drawn):
    """The answer of `Model.construct`.

    Attributes:
        status: "holds", "fails" if the board is not as its pattern claims, or "none".
        pattern: The name of the pattern, if there is one.
        value: The value of its board.
        board: That board, if it is valid.
        violations: What is wrong with it otherwise.
    """

    status: str
    pattern: str | None
    value: Number | None
    board: Board | None
    violations: list[Violation]

    @classmethod
    def _of(cls, model: BoundModel, reply: Reply) -> Construction:
        facts = reply.facts
        board = board_of(model, facts.get("placement"), exists=facts["verified"])
        return cls(
            reply,
            facts["status"],
            facts["pattern"],
            optional(facts["value"]),
            board,
            violations(facts),
        )


@dataclass(frozen=True)
class Strip(Result):
    """The answer of `Model.strip`.

    Attributes:
        proven: Whether the optimum is proved for every length.
        formula: That optimum in words, or None.
        period: The number of lengths after which its growth repeats, or None.
        complete: Whether the work has ended.
    """

    proven: bool
    formula: str | None
    period: int | None
    complete: bool

    @classmethod
    def _of(cls, reply: Reply) -> Strip:
        facts = reply.facts
        return cls(
            reply, facts["proven"], facts.get("formula"), facts.get("period"), facts["complete"]
        )

    def value_at(self, length: int) -> Number | None:
        """The optimum at any length. None if no board is valid there, or if nothing is proved."""
        if not (self.proven and self.period and length > 0):
            return None
        values = self._reply.facts["values"]
        periods = max(0, -((len(values) - length) // self.period))
        place = length - periods * self.period - 1
        if not periods or values[place] is None:
            return optional(values[place])
        last = number(values[place])
        before = number(values[place - self.period])
        return number(str(last + periods * (last - before)))

    def pattern(self) -> str:
        """The boards for every length, as the text of a pattern file."""
        return self._reply.views.text("yaml")


@dataclass(frozen=True)
class Outcome:
    """An optimum that some ways to fix blockers lead to.

    Attributes:
        value: That optimum, or None if no board is then valid.
        ways: How many ways lead to it.
        blockers: The cells of one such way.
        board: A best board with those blockers.
    """

    value: Number | None
    ways: int
    blockers: list[Cell]
    board: Board | None


@dataclass(frozen=True)
class Separation(Drawn):
    """The answer of `Model.separate`.

    Attributes:
        baseline: The optimum with no blockers.
        outcomes: Each optimum that occurs with them.
        complete: Whether every way was solved.
    """

    baseline: Number | None
    outcomes: list[Outcome]
    complete: bool

    @classmethod
    def _of(cls, model: BoundModel, reply: Reply) -> Separation:
        facts = reply.facts
        outcomes = [
            Outcome(
                optional(value),
                int(one["ways"]),
                list(map(tuple, one["blockers"])),
                board_of(model, one["placement"], exists=value is not None),
            )
            for one, value in zip(facts["outcomes"], facts["values"], strict=True)
        ]
        return cls(reply, optional(facts["baseline"]), outcomes, facts["complete"])


@dataclass(frozen=True)
class Blockers(Drawn):
    """The answer of `Model.fewest_blockers` and `Model.most_blockers`.

    Attributes:
        status: As in a `Solution`, for the number of blockers.
        count: How many blockers were found to reach the target, or None.
        cells: Where they stand.
        board: A best board with them.
    """

    status: str
    count: int | None
    cells: list[Cell]
    board: Board | None

    @classmethod
    def _of(cls, model: BoundModel, reply: Reply) -> Blockers:
        facts = reply.facts
        board = board_of(model, facts["placement"], exists=facts["blockers"] is not None)
        return cls(reply, facts["status"], facts["blockers"], list(map(tuple, facts["at"])), board)


@dataclass(frozen=True)
class Verification(Result):
    """The answer of `verify`. It is true if every certificate holds.

    Attributes:
        verified: Whether they all do.
        proves: What each one that holds has proved, in words.
        failures: Why each other one does not hold.
    """

    verified: bool
    proves: list[str]
    failures: list[str]

    @classmethod
    def _of(cls, reply: Reply) -> Verification:
        results = reply.facts["results"]
        proves, failures = (
            [one[key] for one in results if key in one] for key in ("proves", "reason")
        )
        return cls(reply, reply.facts["verified"], proves, failures)

    def __bool__(self) -> bool:
        return self.verified
