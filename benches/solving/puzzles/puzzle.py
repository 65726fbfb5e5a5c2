"""What an instance asks, with no word of how to solve it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import product

Cell = tuple[int, ...]
"""Row, column and perhaps layer, from 0, with row 0 at the bottom."""


class Rule(Enum):
    """The question asked."""

    INDEPENDENCE = auto()
    """The most pieces with none attacking another. Of several types, at least two appear."""
    DOMINATION = auto()
    """The fewest pieces of one type that occupy or attack every cell."""
    ARMIES = auto()
    """The largest equal armies, of a white type and its black twin, that are at peace."""


@dataclass(frozen=True)
class Puzzle:
    """A board of equal sides, its pieces and a rule."""

    side: int
    pieces: tuple[str, ...]
    rule: Rule = Rule.INDEPENDENCE
    dimensions: int = 2
    torus: bool = False
    hexagons: bool = False
    holes: frozenset[Cell] = frozenset()
    """Walls: they stop riders and need no cover."""
    fixed: Mapping[Cell, str] = field(default_factory=dict)
    weights: Mapping[Cell, int] = field(default_factory=dict)
    """If given, the objective is the weight of the occupied cells."""

    def cells(self) -> Iterator[Cell]:
        """Every cell but the holes."""
        grid = product(range(self.side), repeat=self.dimensions)
        return (cell for cell in grid if cell not in self.holes)

    @property
    def maximize(self) -> bool:
        """Whether a greater value is better."""
        return self.rule is not Rule.DOMINATION


@dataclass(frozen=True)
class Instance:
    """A puzzle in the benchmark."""

    name: str
    puzzle: Puzzle
    favourite: str
    """The peer that runs first, as the likeliest to win."""
    bundled: str | None = None
    """The bundled model that states the puzzle, with `n` for its side."""
    optimum: int | None = None
    """The optimum, where it is known beforehand."""
    quick: bool = False

    @property
    def title(self) -> str:
        """The name and the side."""
        return f"{self.name}, n = {self.puzzle.side}"
