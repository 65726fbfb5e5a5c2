"""The families as users change them: four instances for each kind of change.

Each side was chosen by the peers' times alone, so that the best peer takes a few seconds at most.
"""

from dataclasses import replace

from solving.puzzles import families
from solving.puzzles.changes import with_fixed, with_holes, with_weights
from solving.puzzles.families import Family
from solving.puzzles.puzzle import Instance


def holes(family: Family, side: int, favourite: str) -> Instance:
    """The family with holes."""
    return Instance(f"{family.name}, holes", with_holes(family.at(side)), favourite)


def fixed(family: Family, side: int, favourite: str, *pieces: str) -> Instance:
    """The family with these pieces placed beforehand."""
    puzzle = with_fixed(family.at(side), *pieces)
    return Instance(f"{family.name}, {len(pieces)} fixed", puzzle, favourite)


def weights(family: Family, side: int, favourite: str) -> Instance:
    """The family with a weight on each cell."""
    return Instance(f"{family.name}, weights", with_weights(family.at(side)), favourite)


def other_pieces(family: Family, side: int, favourite: str, *pieces: str) -> Instance:
    """The family with these types for its own."""
    name = f"{family.name}, with {' + '.join(pieces)} instead"
    return Instance(name, replace(family.at(side), pieces=pieces), favourite)


def quick(instance: Instance) -> Instance:
    """Puts the instance in the quick subset."""
    return replace(instance, quick=True)


VARIANTS = (
    holes(families.MIXED, 9, "CP-SAT"),
    quick(holes(families.QUEENS, 16, "HiGHS")),
    holes(families.QUEEN_DOMINATION, 11, "CP-SAT"),
    holes(families.NIGHTRIDERS, 15, "CP-SAT"),
    fixed(families.TWO_PAWNS, 12, "CP-SAT", "knight", "bishop"),
    fixed(families.CUBE_QUEENS, 6, "CP-SAT", "queen", "queen"),
    fixed(families.KNIGHT_DOMINATION, 13, "HiGHS", "knight", "knight", "knight"),
    quick(fixed(families.PEACEABLE, 7, "CP-SAT", "white_queen", "black_queen")),
    weights(families.MIXED, 8, "CP-SAT"),
    weights(families.HEX_QUEENS, 13, "CP-SAT"),
    quick(weights(families.TORUS_QUEENS, 14, "CP-SAT")),
    weights(families.QUEEN_DOMINATION, 14, "HiGHS"),
    other_pieces(families.MIXED, 7, "HiGHS", "king", "bishop", "knight", "camel"),
    other_pieces(families.MIXED_TORUS, 6, "HiGHS", "rook", "bishop", "knight"),
    quick(other_pieces(families.KNIGHT_DOMINATION, 12, "HiGHS", "zebra")),
    other_pieces(families.PEACEABLE, 7, "CP-SAT", "white_amazon", "black_amazon"),
)
