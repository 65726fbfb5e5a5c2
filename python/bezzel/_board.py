"""Pieces on cells, and the other forms that those have in Python."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, reduce
from itertools import product
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

from ._bound import AnyModel, BoundModel
from ._errors import refusal
from ._picture import Picture
from ._values import Facts, to_json
from ._work import Reply

if TYPE_CHECKING:
    import chess
    import numpy
    from numpy.typing import NDArray

Cell: TypeAlias = tuple[int, ...]
"""`(row, column)` or `(row, column, layer)`, counted from 1, with row 1 at the bottom."""


class Array(Protocol):
    """A numpy array, or the like."""

    def tolist(self) -> Any: ...


class ChessBoard(Protocol):
    """A board of python-chess."""

    def board_fen(self) -> str: ...


BoardLike: TypeAlias = (
    str | os.PathLike[str] | Mapping[Any, str] | Sequence[Any] | Array | ChessBoard
)
"""What `Model.board` takes."""


class Board(Mapping[Cell, str]):
    """Pieces on the cells of a model, as a mapping from each occupied cell to its type's name.

    A cell may also be looked up by its name, as in `board["e4"]`. A board prints as a diagram, and
    draws itself in a notebook. Questions return boards, and `Model.board` makes any other.
    Even an empty board is true, so that `if found.board:` asks whether there is a board.

    Attributes:
        model: The model whose board it is.
    """

    def __init__(self, model: BoundModel, placement: list[Facts]) -> None:
        self.model: AnyModel = model
        self._placement = placement

    @cached_property
    def _pieces(self) -> dict[Cell, str]:
        return {tuple(one["at"]): one["piece"] for one in self._placement}

    def __getitem__(self, cell: Cell | str) -> str:
        if isinstance(cell, str) and not CELL_NAME.fullmatch(cell):
            raise KeyError(cell)
        return self._pieces[coordinates(cell)]

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._pieces)

    def __len__(self) -> int:
        return len(self._pieces)

    def __bool__(self) -> bool:
        return True

    def __hash__(self) -> int:
        return hash(frozenset(self._pieces.items()))

    def __str__(self) -> str:
        return self._drawn().views.text("text").rstrip()

    def __repr__(self) -> str:
        letters = self.model._letters
        cells = list(self)[:20]
        pieces = [f"{letters.get(self[cell], 'o')}{cell_name(cell)}" for cell in cells]
        return f"<Board {' '.join(pieces) or 'with no piece'}{' ...' * (len(self) > len(cells))}>"

    def _repr_svg_(self) -> str | None:
        return self.picture().styled(title=False)._repr_svg_()

    def _drawn(self) -> Reply:
        model: BoundModel = self.model
        return model._ask({"ask": "draw", "board": as_input(model, self)}, {})

    def picture(self) -> Picture:
        """The board as a picture, to style and save."""
        return Picture(self._drawn().views)

    def fen(self) -> str:
        """The board in FEN, if it is flat and of squares."""
        return self._drawn().views.text("picture.fen").strip()

    def to_dict(self, *, names: bool = False) -> dict[Any, str]:
        """The type on each occupied cell. With `names`, a cell is `"e4"` in place of `(4, 5)`."""
        return {cell_name(cell) if names else cell: piece for cell, piece in self.items()}

    def to_numpy(self) -> NDArray[numpy.int64]:
        """An array with the top row first, and in three dimensions the layer as its first axis.

        An empty cell is 0, and a piece is the place of its type in `Model.types`, counted from 1.
        A blocker that is not among those is -1.
        """
        import numpy

        array = numpy.zeros(_shape(self.model), dtype=numpy.int64)
        numbers = {name: place for place, name in enumerate(self.model.types, 1)}
        for cell, piece in self.items():
            if not all(1 <= at <= size for at, size in zip(cell, self.model.size, strict=True)):
                raise refusal(f"{cell_name(cell)} is off the board", "`check` names such pieces")
            row, column, *layer = cell
            place = (*[one - 1 for one in layer], self.model.size[0] - row, column - 1)
            array[place] = numbers.get(piece, -1)
        return array

    def to_chess(self) -> chess.Board:
        """As a board of python-chess. That takes 8 by 8 cells, and the six chessmen alone."""
        import chess

        men = {piece.removeprefix("black_").removeprefix("white_") for piece in self.values()}
        if self.model.size != (8, 8) or not men <= set(chess.PIECE_NAMES):
            cause = "python-chess holds only the six chessmen on 8 by 8 cells"
            raise refusal(cause, "use `to_dict` or `to_numpy`")
        board = chess.Board(None)
        board.set_board_fen(self.fen().split()[0])
        return board


CELL_NAME = re.compile(r"([a-z]+)(\d+)")


def coordinates(cell: Any) -> Cell:
    """A cell that is given by its name or its coordinates."""
    if not isinstance(cell, str):
        return tuple(cell)
    if not (name := CELL_NAME.fullmatch(cell.lower())):
        raise refusal(f"{cell!r} is no cell", "write a name such as 'e4', or (row, column)")
    return int(name[2]), reduce(lambda number, letter: 26 * number + ord(letter) - 96, name[1], 0)


def cell_name(cell: Cell) -> str:
    """`e4`, or `[1, 2, 3]` in three dimensions."""
    if len(cell) > 2 or min(cell) < 1:
        return str(list(cell))
    letters = ""
    column = cell[1]
    while column:
        column, place = divmod(column - 1, 26)
        letters = chr(97 + place) + letters
    return f"{letters}{cell[0]}"


def _shape(model: BoundModel) -> tuple[int, ...]:
    rows, columns, *layers = model.size
    return (*layers, rows, columns)


def as_input(model: BoundModel, board: Any) -> Facts:
    """The native form of any `BoardLike`."""
    if isinstance(board, os.PathLike):
        return {"name": os.fspath(board)}
    if isinstance(board, str):
        text = board
    elif isinstance(board, Board):
        text = to_json(board._placement)
    elif hasattr(board, "board_fen"):
        text = board.board_fen()
    else:
        board = board.to_numpy() if hasattr(board, "to_numpy") else board
        board = board.tolist() if hasattr(board, "tolist") else board
        pieces = board if isinstance(board, Mapping) else _from_array(model, board)
        if pieces is None:
            text = to_json(board)
        else:
            lines = (to_json({"piece": one, "at": coordinates(at)}) for at, one in pieces.items())
            text = "[" + ",\n".join(lines) + "]"
    return {"name": "the board", "text": text}


def _from_array(model: BoundModel, rows: Any) -> dict[Cell, str] | None:
    """The pieces of an array as `to_numpy` makes it. Anything else is left to the reader."""
    shape = _shape(model)
    entries = [rows]
    for size in shape:
        if not all(isinstance(entry, list | tuple) and len(entry) == size for entry in entries):
            return None
        entries = [inner for entry in entries for inner in entry]
    names: dict[Any, str] = {-1: "blocker", **dict(enumerate(model.types, 1))}
    pieces = {}
    for (*layer, row, column), entry in zip(product(*map(range, shape)), entries, strict=True):
        # A solver's values are whole only to within its tolerance.
        number = round(entry, 4) if isinstance(entry, int | float) else None
        if number in names:
            cell = (model.size[0] - row, column + 1, *[one + 1 for one in layer])
            pieces[cell] = names[number]
        elif number != 0:
            return None
    return pieces
