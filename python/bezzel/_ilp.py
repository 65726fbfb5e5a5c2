"""A model's ILP as arrays, for another solver."""

from __future__ import annotations

from array import array
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ._board import Board, Cell
from ._bound import AnyModel, BoundModel
from ._errors import refusal
from ._values import Number, number
from ._work import Reply

if TYPE_CHECKING:
    from scipy.sparse import csr_array


@dataclass(frozen=True)
class Ilp:
    """A binary program: optimise `objective @ x + constant`, with `lower <= A @ x <= upper`.

    Its solutions match the valid boards one to one. The arrays are those of the standard library,
    which `numpy.asarray` takes without a copy.

    Attributes:
        sense: "maximize" or "minimize".
        shape: The number of constraints, and of variables.
        objective: The factor of each variable.
        constant: The objective's constant.
        indptr: Where each row of A starts in `indices` and `data`, and where the last one ends.
        indices: The column of each nonzero.
        data: Its value.
        lower: The least value of each row, or minus infinity.
        upper: Its greatest, or infinity.
        names: The name of each variable, as in an exported file.
        pieces: The type and the cell that each of the first variables stands for.
        model: The model that it is of.
    """

    sense: str
    shape: tuple[int, int]
    objective: array[float] = field(repr=False)
    constant: Number = field(repr=False)
    indptr: array[int] = field(repr=False)
    indices: array[int] = field(repr=False)
    data: array[int] = field(repr=False)
    lower: array[float] = field(repr=False)
    upper: array[float] = field(repr=False)
    names: list[str] = field(repr=False)
    pieces: list[tuple[str, Cell]] = field(repr=False)
    model: AnyModel = field(repr=False)

    @classmethod
    def _of(cls, model: BoundModel, reply: Reply) -> Ilp:
        facts = reply.facts
        view = reply.views.get
        lower = array("d", view("lower"))
        return cls(
            facts["sense"],
            (len(lower), len(facts["names"])),
            array("d", (float(number(factor)) for factor in facts["objective"])),
            number(facts["constant"]),
            array("q", view("indptr")),
            array("q", view("indices")),
            array("q", view("data")),
            lower,
            array("d", view("upper")),
            facts["names"],
            [(one["piece"], tuple(one["at"])) for one in facts["pieces"]],
            model,
        )

    def to_scipy(self) -> csr_array:
        """The matrix A, as a sparse array of SciPy."""
        from scipy.sparse import csr_array

        return csr_array((self.data, self.indices, self.indptr), shape=self.shape)

    def board(self, values: Iterable[float]) -> Board:
        """The board of a solver's solution, which `Model.check` can then judge."""
        values = list(values)
        if len(values) != len(self.names):
            cause = f"there are {len(values)} values for {len(self.names)} variables"
            raise refusal(cause, "give the value of each variable, in their order")
        chosen = (one for one, value in zip(self.pieces, values, strict=False) if value > 0.5)
        return Board(self.model, [{"piece": piece, "at": cell} for piece, cell in chosen])
