"""Models from the whole rule language, which no engine was made for."""

import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from solving.puzzles.generated import Model, akari, blocked_queens, star_battle, with_walls


@dataclass(frozen=True)
class Case:
    """A model, and a question about it."""

    title: str
    model: Model
    command: str = "solve"
    hints: tuple[str, ...] = ()
    """Constraints that follow from the others, and that whoever wrote a script would add."""

    def arguments(self, folder: Path) -> list[str]:
        """The command line for bezzel."""
        return [*self.command.split(), str(self.write(folder))]

    def write(self, folder: Path, *, hinted: bool = False) -> Path:
        """Writes the model, as JSON since that is YAML too."""
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / f"{re.sub(r'[^a-z0-9]+', '-', self.title.lower())}{'-hinted' * hinted}.yaml"
        hints = {"require": self.hints} if hinted and self.hints else {}
        path.write_text(json.dumps(self.model | hints), encoding="utf-8")
        return path


def attacking(piece: str, others: int, side: int) -> Case:
    """The most pieces of which each attacks just so many others."""
    model = {"board": side, "pieces": {piece: {"attacks": others}}, "non_attacking": "none"}
    return Case(f"{piece}s that each attack {others}, n = {side}", model)


def equal(side: int, pieces: Model, rule: str) -> Model:
    """The most pieces of the first type, with as many of each other."""
    first, *others = pieces
    require = [f"{first} = {other}" for other in others]
    return {
        "board": side,
        "pieces": pieces,
        "non_attacking": rule,
        "require": require,
        "maximize": first,
    }


@cache
def wide_cases() -> tuple[Case, ...]:
    """Each is of a size that takes CP-SAT up to about 20 s."""
    free = {"non_attacking": "none"}
    armies = {"queen": None, "black_queen": None, "red": {"like": "queen", "army": "red"}}
    chessmen = ("king", "queen", "rook", "bishop", "knight")
    crowd = {"queen": 8, "rook": 8, "bishop": 14, "knight": None}
    two_knights = {
        "lone": {"like": "knight", "attacks": 0},
        "paired": {"like": "knight", "attacks": 1},
    }
    models: dict[str, Model] = {
        "crowded chessboard, n = 8": {
            "board": 8,
            "pieces": crowd,
            "non_attacking": "same_type",
            "blocking": False,
            "maximize": "knight",
        },
        "lone and paired knights, n = 8": {"board": 8, "pieces": two_knights, **free},
        "safe cells beside 8 queens, n = 8": {
            "board": 8,
            "pieces": {"queen": 8},
            "maximize": "safe",
            **free,
        },
        "three armies, n = 6": equal(6, armies, "enemies"),
        "peaceable knights, n = 7": equal(7, {"knight": None, "black_knight": None}, "enemies"),
        "queens and knights, n = 10": equal(10, {"queen": None, "knight": None}, "all"),
        "3 queens and fewest rooks cover, n = 8": {
            "board": 8,
            "pieces": {"queen": 3, "rook": None},
            "cover": "all",
            "minimize": "rook",
            **free,
        },
        "fewest blockers for 12 queens, n = 8": {
            "board": 8,
            "pieces": {"queen": 12, "blocker": None},
            "minimize": "blocker",
        },
        "queen domination with a cap, n = 12": {
            "board": 12,
            "pieces": {"queen": {"max": 12}},
            "cover": "empty",
            "minimize": "pieces",
            **free,
        },
        "one of each type at least, n = 7": {
            "board": 7,
            "pieces": {piece: {"min": 1} for piece in chessmen},
        },
        "knights, torus, n = 11": {
            "board": {"size": 11, "topology": "torus"},
            "pieces": ["knight"],
        },
        "both pawn colours, 2 fixed, n = 12": {
            "board": {"size": 12, "place": {"knight": ["e6"], "bishop": ["i3"]}},
            "pieces": [*chessmen[1:], "white_pawn", "black_pawn"],
            "mixed": True,
        },
        "queens among 24 walls, n = 20": {
            "board": {"map": with_walls(20, 24, 1)},
            "pieces": ["queen"],
        },
    }
    one_each = ("queen = 1 in each row", "queen = 1 in each column")
    return (
        attacking("knight", 2, 8),
        attacking("queen", 1, 7),
        attacking("rook", 2, 6),
        attacking("bishop", 1, 8),
        *(Case(title, model) for title, model in models.items()),
        Case("blocked queens, n = 48", blocked_queens(48, 280, 1), hints=one_each),
        Case("Star Battle, n = 14", star_battle(14, 3, 1), "count --all"),
        Case("Akari, n = 100", akari(100, 1), "count --all"),
    )
