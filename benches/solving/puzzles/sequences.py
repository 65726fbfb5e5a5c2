"""Sequences from the OEIS, with the terms from just below bezzel's reach on."""

from dataclasses import dataclass

from solving.puzzles.generated import Model
from solving.puzzles.wide import Case


@dataclass(frozen=True)
class Sequence:
    """A model with the param `n`, and its published terms."""

    title: str
    source: str
    model: Model
    released: int
    """The largest n up to which the first release proves every term within 10 s."""
    record: int
    """The last term in a copy of the entry, which may be some years old."""
    terms: tuple[int, ...]
    """From `released` on."""
    command: str = "solve"

    @property
    def case(self) -> Case:
        """The question, for any n."""
        return Case(self.title, {"params": {"n": self.released}, **self.model}, self.command)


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
KINGS = (2588716234142991968960920692, 1511548995678989691821551648635)
# A085801 is n, n - 1 or n - 2, by a rule that Monsky proved.
TORUS_QUEENS = tuple(n - 2 if n % 3 == 0 or n % 4 == 0 else n - 1 + n % 2 for n in range(19, 41))

SEQUENCES = (
    Sequence(
        "queen domination", "A075458", fewest("n", ["queen"]), 14, 46, (8, 9, 9, 9, 9, 10, 11)
    ),
    Sequence("knight domination", "A006075", fewest("n", ["knight"]), 16, 21, (40, 46, 52)),
    Sequence(
        "grid domination", "A104519", fewest("n - 2", ["wazir"]), 15, 51, (40, 47, 53, 60, 68, 76)
    ),
    Sequence("cube grid domination", "A269706", CUBE, 5, 7, (25, 42, 65)),
    Sequence("peaceable queens", "A250000", ARMIES, 9, 15, (12, 14, 17, 21, 24, 28)),
    Sequence("unattacked squares", "A001366", SAFE, 8, 16, (11, 18, 22, 30, 36, 47, 56, 72)),
    Sequence(
        "nightriders",
        "A190394",
        {"board": "n", "pieces": ["nightrider"]},
        23,
        33,
        (65, 66, 68, 72, 75),
    ),
    Sequence(
        "queens on a torus",
        "A085801",
        {"board": TORUS, "pieces": ["queen"]},
        19,
        1000,
        TORUS_QUEENS,
    ),
    Sequence(
        "ways of n queens",
        "A000170",
        {"board": "n", "pieces": {"queen": "n"}},
        17,
        27,
        (95815104, 666090624, 4968057848),
        "count --all",
    ),
    Sequence(
        "ways of n + 1 queens",
        "A103330",
        {"board": "n", "pieces": {"queen": "n + 1", "blocker": 1}},
        16,
        22,
        (183463680, 1474699536),
        "count --all",
    ),
    Sequence(
        "ways of knight domination",
        "A103315",
        fewest("n", ["knight"]),
        10,
        18,
        (4, 800, 2, 152, 4, 504, 2),
        "count",
    ),
    Sequence(
        "ways of most kings",
        "A018807",
        {"board": "2*n", "pieces": ["king"]},
        13,
        26,
        KINGS,
        "count",
    ),
)
