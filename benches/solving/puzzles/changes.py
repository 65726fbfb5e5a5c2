"""Seeded changes to a puzzle: holes, fixed pieces and weights."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, islice
from random import Random

from solving.puzzles.moves import attacks_from
from solving.puzzles.puzzle import Cell, Puzzle

SEED = 1848


def draws() -> Iterator[float]:
    """The same numbers each time. Only `random()` is promised not to change with Python."""
    return iter(Random(SEED).random, None)


def random_cells(puzzle: Puzzle) -> Iterator[Cell]:
    """Cells without end, and with repeats."""
    numbers = draws()
    while True:
        yield tuple(int(number * puzzle.side) for number in islice(numbers, puzzle.dimensions))


def with_holes(puzzle: Puzzle) -> Puzzle:
    """A tenth of the cells become holes."""
    holes: set[Cell] = set()
    cells = random_cells(puzzle)
    while len(holes) < puzzle.side**puzzle.dimensions // 10:
        holes.add(next(cells))
    return replace(puzzle, holes=frozenset(holes))


def with_weights(puzzle: Puzzle) -> Puzzle:
    """Each cell gets a weight from 1 to 9."""
    pairs = zip(puzzle.cells(), draws(), strict=False)
    return replace(puzzle, weights={cell: 1 + int(number * 9) for cell, number in pairs})


def scatter(puzzle: Puzzle, pieces: tuple[str, ...], cells: Iterator[Cell]) -> dict[Cell, str]:
    """Puts `pieces` in order, each on the next of `cells` where no attack results."""
    placed: dict[Cell, str] = {}
    barred: set[Cell] = set()
    for cell in cells:
        if cell in barred:
            continue
        piece = pieces[len(placed)]
        targets = attacks_from(puzzle, piece, cell)
        if targets.isdisjoint(placed):
            placed[cell] = piece
            barred |= targets | {cell}
            if len(placed) == len(pieces):
                break
    return placed


def with_fixed(puzzle: Puzzle, *pieces: str) -> Puzzle:
    """These pieces stand on random cells, with none attacking another."""
    return replace(puzzle, fixed=scatter(puzzle, pieces, random_cells(puzzle)))


def greedy_board(puzzle: Puzzle) -> dict[Cell, str]:
    """Non-attacking pieces, taking the types in turn. With one type, they also dominate."""
    supply = tuple(islice(cycle(puzzle.pieces), puzzle.side**puzzle.dimensions))
    return scatter(puzzle, supply, puzzle.cells())
