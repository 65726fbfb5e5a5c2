"""The results that are documents: an explanation and a grade."""

from __future__ import annotations

from dataclasses import dataclass, field
from html import escape

from ._board import Board
from ._bound import BoundModel
from ._picture import Picture
from ._results import Result, Violation, board_of, violations
from ._values import Number, optional
from ._work import Reply


@dataclass(frozen=True)
class Document(Result):
    """A result that shows itself as a page."""

    def markdown(self) -> str:
        """As Markdown."""
        return self._reply.views.text("markdown")

    def latex(self) -> str:
        """As a whole LaTeX document."""
        return self._reply.views.text("latex")

    def html(self) -> str:
        """As one HTML file."""
        return self._reply.views.text("html")

    def _repr_html_(self) -> str:
        # In a frame, its style and its script stay apart from the notebook's.
        style = "width: 100%; height: 44rem; border: 1px solid #cbbb9d; resize: vertical"
        page = escape(self.html())
        attributes = f'title="bezzel" sandbox="allow-scripts" style="{style}"'
        return f'<iframe {attributes} srcdoc="{page}"></iframe>'


@dataclass(frozen=True)
class Explanation(Document):
    """The answer of `Model.explain`. `to_dict` also has the proof, the tree and the cuts.

    Attributes:
        status: As in a `Solution`.
        value: The value of the best board.
        lp_bound: The bound of the LP relaxation, or None if that has no solution.
        has_proof: Whether a sum of constraints proves the optimum, with no search.
        board: The best board.
        variables: How many variables the ILP has.
        families: How many constraints each of its families has.
        figures: Each figure of the document, by its name.
        complete: Whether no step was stopped.
    """

    status: str
    value: Number | None
    lp_bound: float | None
    has_proof: bool
    board: Board | None = field(repr=False)
    variables: int = field(repr=False)
    families: dict[str, int] = field(repr=False)
    figures: dict[str, Picture] = field(repr=False, compare=False)
    complete: bool = field(repr=False)

    @classmethod
    def _of(cls, model: BoundModel, reply: Reply) -> Explanation:
        facts = reply.facts
        bound = optional(facts["lp_bound"])
        return cls(
            reply,
            facts["status"],
            optional(facts["value"]),
            None if bound is None else float(bound),
            facts["has_proof"],
            board_of(model, facts["placement"]),
            facts["variables"],
            dict(facts["families"]),
            {name: Picture(reply.views, name) for name in facts["figures"]},
            facts["complete"],
        )

    def beamer(self) -> str:
        """As a whole LaTeX document of slides."""
        return self._reply.views.text("beamer")


@dataclass(frozen=True)
class Grade(Document):
    """The answer of `Model.grade`. It is true just if the verdict is "exact" or "optimum_only".

    Each board in it is a smallest one of its kind, or None.

    Attributes:
        verdict: "exact", "optimum_only", "wrong" or "undecided".
        reason: Its grounds, in words.
        allows_invalid: An invalid board that the ILP allows.
        excludes_valid: A valid board that it excludes.
        excludes_optimum: An optimal board, if it excludes them all.
        keeps_every_optimum: Whether it allows every optimal board. None if the work was stopped.
        objective_differs: A board to which it gives the wrong value.
        violations: The rules that the invalid board breaks.
        excluded_by: The names of a smallest set of constraints that exclude the valid one.
        lp_bound: The bound of the ILP's relaxation, in the model's units.
        lp_bounds: That of each of bezzel's own formulations.
        redundant: The names of the constraints that the others imply.
        complete: Whether the search for evidence has ended.
    """

    verdict: str
    reason: str
    allows_invalid: Board | None
    excludes_valid: Board | None
    objective_differs: Board | None
    violations: list[Violation] = field(repr=False)
    excluded_by: list[str] = field(repr=False)
    lp_bound: float | None = field(repr=False)
    lp_bounds: dict[str, float | None] = field(repr=False)
    redundant: list[str] = field(repr=False)
    complete: bool = field(repr=False)
    excludes_optimum: Board | None = field(repr=False)
    keeps_every_optimum: bool | None = field(repr=False)

    @classmethod
    def _of(cls, model: BoundModel, reply: Reply) -> Grade:
        facts = reply.facts
        return cls(
            reply,
            facts["verdict"],
            facts["reason"],
            board_of(model, facts["allows_invalid"]),
            board_of(model, facts["excludes_valid"]),
            board_of(model, facts["objective_differs"]),
            violations(facts),
            facts["excluded_by"],
            facts["lp_bound"],
            facts["lp_bounds"],
            facts["redundant"],
            facts["complete"],
            board_of(model, facts["excludes_optimum"]),
            facts["keeps_every_optimum"],
        )

    def __bool__(self) -> bool:
        return self.verdict in ("exact", "optimum_only")

    def picture(self) -> Picture:
        """The boards that are evidence, side by side."""
        return Picture(self._reply.views)
