"""Sequences from the OEIS, with the terms near the end of bezzel's reach."""

from dataclasses import dataclass

from solving.puzzles.generated import Model
from solving.puzzles.wide import Case


@dataclass(frozen=True)
class Sequence:
    """A model with the param `n`, and its published terms."""

    title: str
    source: str
    model: Model
    start: int
    """An n up to which every term is proved within 10 s. The aim is to get past it."""
    record: int
    """The last term in a copy of the entry, which may be some years old."""
    terms: tuple[int, ...]
    """From `start` on."""
    command: str = "solve"

    @property
    def case(self) -> Case:
        """The question, for any n."""
        return Case(self.title, {"params": {"n": self.start}, **self.model}, self.command)


def fewest(board: object, piece: object, rule: str = "none") -> Model:
    """Domination by one type."""
    return {
        "board": board,
        "pieces": piece,
        "cover": "empty",
        "non_attacking": rule,
        "minimize": "pieces",
    }


TORUS = {"size": "n", "topology": "torus"}
ARMIES: Model = {
    "board": "n",
    "pieces": ["white_queen", "black_queen"],
    "non_attacking": "enemies",
    "require": ["white_queen = black_queen"],
    "maximize": "white_queen",
}
SAFE: Model = {"board": "n", "pieces": {"queen": "n"}, "non_attacking": "none", "maximize": "safe"}
CUBE = fewest(["n", "n", "n"], {"stepper": {"leap": [[0, 0, 1]]}})
KINGS = (1511548995678989691821551648635,)
# A085801 is n, n - 1 or n - 2, by a rule that Monsky proved.
TORUS_QUEENS = tuple(n - 2 if n % 3 == 0 or n % 4 == 0 else n - 1 + n % 2 for n in range(54, 69))
KNIGHTS = fewest("n", ["knight"])
NIGHTRIDERS: Model = {"board": "n", "pieces": ["nightrider"]}
QUEENS: Model = {"board": "n", "pieces": {"queen": "n"}}
ONE_MORE_QUEEN: Model = {"board": "n", "pieces": {"queen": "n + 1", "blocker": 1}}

SEQUENCES = (
    Sequence("queen domination", "A075458", fewest("n", ["queen"]), 19, 46, (10, 11, 11)),
    Sequence("knight domination", "A006075", KNIGHTS, 16, 21, (40, 46, 52)),
    Sequence(
        "grid domination", "A104519", fewest("n - 2", ["wazir"]), 19, 51, (68, 76, 84, 92, 101, 111)
    ),
    Sequence("cube grid domination", "A269706", CUBE, 5, 7, (25, 42, 65)),
    Sequence("peaceable queens", "A250000", ARMIES, 12, 15, (21, 24, 28)),
    Sequence("unattacked squares", "A001366", SAFE, 12, 16, (36, 47, 56, 72)),
    Sequence("nightriders", "A190394", NIGHTRIDERS, 23, 33, (65, 66, 68, 72, 75)),
    Sequence(
        "queens on a torus",
        "A085801",
        {"board": TORUS, "pieces": ["queen"]},
        54,
        1000,
        TORUS_QUEENS,
    ),
    Sequence("ways of n queens", "A000170", QUEENS, 18, 27, (666090624, 4968057848), "count --all"),
    Sequence(
        "ways of n + 1 queens",
        "A103330",
        ONE_MORE_QUEEN,
        16,
        22,
        (183463680, 1474699536),
        "count --all",
    ),
    Sequence("ways of knight domination", "A103315", KNIGHTS, 14, 18, (4, 504, 2, 212), "count"),
    Sequence(
        "ways of most kings",
        "A018807",
        {"board": "2*n", "pieces": ["king"]},
        14,
        26,
        KINGS,
        "count",
    ),
    Sequence(
        "independent knight domination",
        "A342576",
        fewest("n", ["knight"], "all"),
        16,
        21,
        (40, 47, 52),
    ),
    Sequence("queen domination, torus", "A279402", fewest(TORUS, ["queen"]), 18, 22, (8, 10, 10)),
)
