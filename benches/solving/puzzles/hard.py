"""Models that lie just beyond a method, or that need one of their own."""

from solving.puzzles.generated import Model
from solving.puzzles.sequences import fewest
from solving.puzzles.wide import Case

CHESSMEN = ["king", "queen", "rook", "bishop", "knight", "pawn"]
WITH_BOTH_PAWNS = ["queen", "rook", "bishop", "knight", "white_pawn", "black_pawn"]


def mixed(board: object, pieces: list[str]) -> Model:
    """The most pieces of at least two types."""
    return {"board": board, "pieces": pieces, "mixed": True}


def attacking_at_most(piece: str, most: int, board: object) -> Model:
    """The most pieces of which none attacks more than so many others."""
    return {"board": board, "pieces": {piece: {"attacks": {"max": most}}}, "non_attacking": "none"}


# Each has its answer, where a publication or a formula gives one.
HARD: tuple[tuple[Case, int | None], ...] = (
    (Case("mixed, 13 x 9", mixed([13, 9], CHESSMEN)), None),
    (Case("mixed, 30 x 13", mixed([30, 13], CHESSMEN)), None),
    (Case("both pawn colours, 90 x 61", mixed([90, 61], WITH_BOTH_PAWNS)), 3662),
    (Case("mixed, cylinder, n = 11", mixed({"size": 11, "topology": "cylinder"}, CHESSMEN)), None),
    (Case("mixed, torus, n = 11", mixed({"size": 11, "topology": "torus"}, CHESSMEN)), None),
    (Case("ways of 22 rooks", {"board": 22, "pieces": ["rook"]}, "count"), 1124000727777607680000),
    # A047659.
    (Case("ways of 3 queens, n = 33", {"board": 33, "pieces": {"queen": 3}}, "count"), 157388960),
    (
        Case("ways of 20 bishops, n = 30", {"board": 30, "pieces": {"bishop": 20}}, "count"),
        2879711615835219380886226912466020352,
    ),
    # A260113, A101201, A068940 and A104519.
    (Case("queens that attack at most 1, n = 18", attacking_at_most("queen", 1, 18)), 24),
    (
        Case(
            "kings that attack at most 4, torus, n = 8",
            attacking_at_most("king", 4, {"size": 8, "topology": "torus"}),
        ),
        37,
    ),
    (Case("queens, cube, n = 13", {"board": [13, 13, 13], "pieces": ["queen"]}), 169),
    (Case("grid domination, n = 40", fewest(40, ["wazir"])), 348),
)

SMALL_TORUS = Case(
    "an amazon, a nightrider and guarded pawns cover a torus of 3 x 5",
    fewest(
        {"size": [3, 5], "topology": "torus"},
        {"amazon": 1, "nightrider": 1, "pawn": {"attacked_by": 2}},
    ),
    "solve --engine highs",
)
