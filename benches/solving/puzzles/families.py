"""The benchmark's families, and the sizes at which they are measured."""

from dataclasses import dataclass, replace

from solving.puzzles.puzzle import Instance, Puzzle, Rule


@dataclass(frozen=True)
class Family:
    """A puzzle at any size."""

    name: str
    bundled: str | None
    template: Puzzle

    def at(self, side: int) -> Puzzle:
        """The puzzle of this side."""
        return replace(self.template, side=side)

    def instance(self, side: int, optimum: int, favourite: str, *, quick: bool = False) -> Instance:
        """The puzzle of this side, unchanged, as an instance."""
        return Instance(self.name, self.at(side), favourite, self.bundled, optimum, quick)


CHESSMEN = ("king", "queen", "rook", "bishop", "knight", "pawn")
WITH_BOTH_PAWNS = ("queen", "rook", "bishop", "knight", "white_pawn", "black_pawn")

MIXED = Family("mixed", "mixed", Puzzle(8, CHESSMEN))
TWO_PAWNS = Family("mixed, both pawn colours", "mixed-two-pawns", Puzzle(8, WITH_BOTH_PAWNS))
MIXED_TORUS = Family("mixed, torus", "mixed-torus", Puzzle(8, CHESSMEN, torus=True))
QUEENS = Family("queens", "queens", Puzzle(8, ("queen",)))
HEX_QUEENS = Family("hex queens", "hex-queens", Puzzle(7, ("queen",), hexagons=True))
TORUS_QUEENS = Family("queens, torus", None, Puzzle(8, ("queen",), torus=True))
CUBE_QUEENS = Family("queens, cube", None, Puzzle(4, ("queen",), dimensions=3))
NIGHTRIDERS = Family("nightriders", None, Puzzle(8, ("nightrider",)))
QUEEN_DOMINATION = Family(
    "queen domination", "queen-domination", Puzzle(8, ("queen",), Rule.DOMINATION)
)
KNIGHT_DOMINATION = Family(
    "knight domination", "knight-domination", Puzzle(8, ("knight",), Rule.DOMINATION)
)
PEACEABLE = Family(
    "peaceable queens", "peaceable-queens", Puzzle(6, ("white_queen", "black_queen"), Rule.ARMIES)
)

FAMILIES = (
    MIXED.instance(9, 45, "HiGHS"),
    MIXED.instance(12, 78, "SCIP"),
    TWO_PAWNS.instance(9, 56, "CP-SAT"),
    TWO_PAWNS.instance(12, 96, "CP-SAT"),
    MIXED_TORUS.instance(7, 19, "SCIP"),
    MIXED_TORUS.instance(9, 34, "SCIP"),
    QUEENS.instance(100, 100, "HiGHS", quick=True),
    HEX_QUEENS.instance(50, 50, "HiGHS", quick=True),
    TORUS_QUEENS.instance(12, 10, "HiGHS", quick=True),
    CUBE_QUEENS.instance(5, 13, "SCIP", quick=True),
    CUBE_QUEENS.instance(6, 21, "CP-SAT"),
    NIGHTRIDERS.instance(13, 33, "CP-SAT", quick=True),
    QUEEN_DOMINATION.instance(9, 5, "CP-SAT", quick=True),
    QUEEN_DOMINATION.instance(12, 6, "HiGHS"),
    KNIGHT_DOMINATION.instance(11, 21, "HiGHS", quick=True),
    KNIGHT_DOMINATION.instance(14, 32, "SCIP"),
    PEACEABLE.instance(7, 7, "CP-SAT"),
    PEACEABLE.instance(9, 12, "CP-SAT"),
)
