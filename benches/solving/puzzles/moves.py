"""How the pieces move, written from the rules of the model format."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product

from solving.puzzles.puzzle import Cell, Puzzle

Step = tuple[int, ...]


@dataclass(frozen=True)
class Moves:
    """The steps that a piece takes once, and those that it repeats."""

    leaps: tuple[Step, ...] = ()
    rides: tuple[Step, ...] = ()


def opposite(step: Step) -> Step:
    """The same step backwards."""
    return tuple(-distance for distance in step)


def images(*distances: int) -> tuple[Step, ...]:
    """Every step with these distances along the axes, in any order and direction."""
    reach = range(-max(distances), max(distances) + 1)
    steps = product(reach, repeat=len(distances))
    return tuple(step for step in steps if sorted(map(abs, step)) == sorted(distances))


ROOK = images(0, 1)
BISHOP = images(1, 1)
KNIGHT = images(1, 2)
HEX_LINES = ((0, 1), (1, 0), (1, 1), (1, 2), (2, 1), (1, -1))

ON_SQUARES = {
    "king": Moves(leaps=ROOK + BISHOP),
    "queen": Moves(rides=ROOK + BISHOP),
    "rook": Moves(rides=ROOK),
    "bishop": Moves(rides=BISHOP),
    "knight": Moves(leaps=KNIGHT),
    "pawn": Moves(leaps=((1, 1), (1, -1))),
    "amazon": Moves(leaps=KNIGHT, rides=ROOK + BISHOP),
    "nightrider": Moves(rides=KNIGHT),
    "camel": Moves(leaps=images(1, 3)),
    "zebra": Moves(leaps=images(2, 3)),
}
ON_HEXAGONS = {"queen": Moves(rides=HEX_LINES + tuple(map(opposite, HEX_LINES)))}
IN_A_CUBE = {"queen": Moves(rides=images(0, 0, 1) + images(0, 1, 1) + images(1, 1, 1))}


@cache
def turned(moves: Moves) -> Moves:
    """The moves of the black twin."""
    return Moves(tuple(map(opposite, moves.leaps)), tuple(map(opposite, moves.rides)))


def moves_of(puzzle: Puzzle, piece: str) -> Moves:
    """The moves of `piece` on the puzzle's lattice."""
    table = ON_HEXAGONS if puzzle.hexagons else ON_SQUARES if puzzle.dimensions == 2 else IN_A_CUBE
    colour, _, kind = piece.rpartition("_")
    return turned(table[kind]) if colour == "black" else table[kind]


def landing(puzzle: Puzzle, cell: Cell, step: Step) -> Cell | None:
    """The cell one step away, if there is one."""
    target = tuple(start + distance for start, distance in zip(cell, step, strict=True))
    if puzzle.torus:
        target = tuple(coordinate % puzzle.side for coordinate in target)
    on_board = min(target) >= 0 and max(target) < puzzle.side
    return target if on_board and target not in puzzle.holes else None


def ray(puzzle: Puzzle, start: Cell, step: Step) -> Iterator[Cell]:
    """The cells that a rider passes on an empty board."""
    cell = landing(puzzle, start, step)
    while cell is not None and cell != start:
        yield cell
        cell = landing(puzzle, cell, step)


def leaps_from(puzzle: Puzzle, piece: str, cell: Cell) -> set[Cell]:
    """The cells that `piece` attacks by leaping."""
    targets = (landing(puzzle, cell, step) for step in moves_of(puzzle, piece).leaps)
    return {target for target in targets if target is not None and target != cell}


def attacks_from(puzzle: Puzzle, piece: str, cell: Cell) -> set[Cell]:
    """The cells that `piece` attacks on an empty board."""
    rays = (ray(puzzle, cell, step) for step in moves_of(puzzle, piece).rides)
    return leaps_from(puzzle, piece, cell).union(*rays)


def lines(puzzle: Puzzle, piece: str) -> Iterator[list[Cell]]:
    """Every longest run of cells along which `piece` rides."""
    for step in moves_of(puzzle, piece).rides:
        if step < opposite(step):
            continue
        seen: set[Cell] = set()
        for cell in puzzle.cells():
            if cell not in seen:
                line = {cell, *ray(puzzle, cell, step), *ray(puzzle, cell, opposite(step))}
                seen |= line
                yield sorted(line)
