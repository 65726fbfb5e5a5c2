"""The model that a capable user would write for each rule.

No row needs to know that pieces block each other: where a piece stands between two others, the
nearer attack breaks the same rule, or covers the same cell.
"""

from collections.abc import Iterator

from solving.peers.program import Program, Row, at_least_one, at_most_one
from solving.puzzles.moves import attacks_from, leaps_from, lines
from solving.puzzles.puzzle import Cell, Puzzle, Rule

Variables = dict[tuple[str, Cell], int]


def formulate(puzzle: Puzzle) -> Program:
    """The puzzle as a binary program, with a variable for each type on each cell."""
    program = Program(puzzle.maximize)
    x = {
        (piece, cell): program.variable(worth(puzzle, piece, cell))
        for cell in puzzle.cells()
        for piece in puzzle.pieces
    }
    match puzzle.rule:
        case Rule.INDEPENDENCE:
            rows = line_rows(puzzle, x) if len(puzzle.pieces) == 1 else attack_rows(puzzle, x)
        case Rule.DOMINATION:
            rows = covering_rows(puzzle, x)
        case Rule.ARMIES:
            rows = army_rows(puzzle, x, program)
    program.rows += dict.fromkeys(rows)
    program.rows += [at_least_one([x[piece, cell]]) for cell, piece in puzzle.fixed.items()]
    return program


def worth(puzzle: Puzzle, piece: str, cell: Cell) -> int:
    """What a piece adds to the objective. Without weights, one army counts for both."""
    if puzzle.weights:
        return puzzle.weights[cell]
    return int(puzzle.rule is not Rule.ARMIES or piece == puzzle.pieces[0])


def line_rows(puzzle: Puzzle, x: Variables) -> Iterator[Row]:
    """One type: at most one piece on each line, and on each pair of cells a leap apart."""
    (piece,) = puzzle.pieces
    for line in lines(puzzle, piece):
        if len(line) > 1:
            yield at_most_one(x[piece, cell] for cell in line)
    for cell in puzzle.cells():
        for target in sorted(leaps_from(puzzle, piece, cell)):
            yield at_most_one([x[piece, cell], x[piece, target]])


def attack_rows(puzzle: Puzzle, x: Variables) -> Iterator[Row]:
    """Several types: those on a cell that attack a target, and all on the target, sum to 1 at most.

    Two types appear just when, for each type, there is a piece of another.
    """
    for cell in puzzle.cells():
        yield at_most_one(x[piece, cell] for piece in puzzle.pieces)
        attackers: dict[Cell, list[int]] = {}
        for piece in puzzle.pieces:
            for target in sorted(attacks_from(puzzle, piece, cell)):
                attackers.setdefault(target, []).append(x[piece, cell])
        for target, variables in attackers.items():
            yield at_most_one(variables + [x[piece, target] for piece in puzzle.pieces])
    for piece in puzzle.pieces:
        yield at_least_one(index for (other, _), index in x.items() if other != piece)


def covering_rows(puzzle: Puzzle, x: Variables) -> Iterator[Row]:
    """Each cell holds a piece or is attacked by one."""
    (piece,) = puzzle.pieces
    coverers = {cell: [x[piece, cell]] for cell in puzzle.cells()}
    for cell in puzzle.cells():
        for target in attacks_from(puzzle, piece, cell):
            coverers[target].append(x[piece, cell])
    return map(at_least_one, coverers.values())


def army_rows(puzzle: Puzzle, x: Variables, program: Program) -> Iterator[Row]:
    """An indicator gives each line to one army, no leap joins enemies, and the armies are equal."""
    white, black = puzzle.pieces
    for line in lines(puzzle, white):
        is_white = program.variable()
        for cell in line:
            yield Row((x[white, cell],), (is_white,), "<=", 0)
            yield at_most_one([x[black, cell], is_white])
    for cell in puzzle.cells():
        for target in sorted(leaps_from(puzzle, white, cell)):
            yield at_most_one([x[white, cell], x[black, target]])
    whites, blacks = (tuple(x[army, cell] for cell in puzzle.cells()) for army in puzzle.pieces)
    yield Row(whites, blacks, "=", 0)
