"""A puzzle as bezzel's model file."""

import re
from pathlib import Path

from solving.puzzles.puzzle import Cell, Instance, Puzzle, Rule


def coordinates(cell: Cell) -> list[int]:
    """A cell as bezzel counts it, from 1."""
    return [coordinate + 1 for coordinate in cell]


def board_lines(puzzle: Puzzle) -> list[str]:
    """The keys under `board`. Holes and weights are written for flat boards only."""
    columns = range(puzzle.side)
    top_down = columns[::-1]
    lines = [f"size: {[puzzle.side] * puzzle.dimensions}"]
    if puzzle.torus:
        lines.append("topology: torus")
    if puzzle.hexagons:
        lines.append("cells: hex")
    if puzzle.holes:
        lines.append("map: |")
        for row in top_down:
            marks = ("#" if (row, column) in puzzle.holes else "." for column in columns)
            lines.append("  " + " ".join(marks))
    if puzzle.fixed:
        lines.append("place:")
        for piece in sorted(set(puzzle.fixed.values())):
            cells = [coordinates(cell) for cell, other in puzzle.fixed.items() if other == piece]
            lines.append(f"  {piece}: {cells}")
    if puzzle.weights:
        lines.append("weights:")
        lines += [f"  - {[puzzle.weights[row, column] for column in columns]}" for row in top_down]
    return lines


def rule_lines(puzzle: Puzzle) -> list[str]:
    """The keys that state the rule and the objective."""
    objective = "weight" if puzzle.weights else "pieces"
    match puzzle.rule:
        case Rule.INDEPENDENCE:
            mixed = ["mixed: true"] if len(puzzle.pieces) > 1 else []
            return [*mixed, f"maximize: {objective}"]
        case Rule.DOMINATION:
            return ["non_attacking: none", "cover: empty", f"minimize: {objective}"]
        case Rule.ARMIES:
            white, black = puzzle.pieces
            return [
                "non_attacking: enemies",
                f"require: [{white} = {black}]",
                f"maximize: {objective if puzzle.weights else white}",
            ]


def model_text(puzzle: Puzzle) -> str:
    """The whole file."""
    board = ["  " + line for line in board_lines(puzzle)]
    pieces = f"pieces: [{', '.join(puzzle.pieces)}]"
    return "\n".join(["board:", *board, pieces, *rule_lines(puzzle), ""])


def save_model(directory: Path, title: str, text: str) -> str:
    """Writes a model file named after `title`, and returns its path."""
    directory.mkdir(parents=True, exist_ok=True)
    path = directory / (re.sub(r"\W+", "-", title.replace("n = ", "")).strip("-") + ".yaml")
    path.write_text(text, encoding="utf-8")
    return str(path)


def model_arguments(instance: Instance, directory: Path) -> list[str]:
    """The arguments that name the instance to bezzel. A file, if needed, goes in `directory`."""
    if instance.bundled:
        return [instance.bundled, "-D", f"n={instance.puzzle.side}"]
    return [save_model(directory, instance.title, model_text(instance.puzzle))]
