"""Whether compiling and checking grow no faster than the ILP.

At the usual side, starting the process is nearly all of the cost, so any larger board would look
good beside it. Ten times the side is therefore also held against five times.
"""

import json
from dataclasses import dataclass
from pathlib import Path

from solving import report
from solving.measure.bench import Bench
from solving.measure.process import execute
from solving.measure.run import Run
from solving.puzzles import families
from solving.puzzles.changes import greedy_board
from solving.puzzles.families import Family
from solving.puzzles.model_file import coordinates
from solving.report import Table

MODELS = (
    families.QUEENS,
    families.HEX_QUEENS,
    families.MIXED,
    families.QUEEN_DOMINATION,
    families.KNIGHT_DOMINATION,
)
MULTIPLES = (1, 5, 10)
# Twice the side has at least four times the nonzeros, so a quadratic cost would show as 4 or more.
MOST_GROWTH = 1.5


@dataclass(frozen=True)
class Sample:
    """One model at one side."""

    side: int
    nonzeros: int
    export: Run
    check: Run

    def unit_costs(self) -> list[float]:
        """Nanoseconds and bytes for each nonzero, of `export` and then of `check`."""
        return [
            cost / self.nonzeros
            for run in (self.export, self.check)
            for cost in (run.seconds * 1e9, (run.megabytes or 0) * 1e6)
        ]


def count_nonzeros(path: Path) -> int:
    """The variables named in the rows of an LP file."""
    count = 0
    in_rows = False
    with path.open(encoding="utf-8") as file:
        for line in file:
            if not line[0].isspace() and line[0] != "\\":
                in_rows = line.startswith("Subject To")
            elif in_rows and not line.lstrip().startswith("\\"):
                count += sum(word[0].isalpha() and word[-1] != ":" for word in line.split())
    return count


def sample(bench: Bench, family: Family, side: int) -> Sample | None:
    """Exports the model, and checks a valid board. None if either does not finish."""
    title = f"{family.name}, n = {side}"
    model = [str(family.bundled), "-D", f"n={side}"]
    ilp = bench.scratch / "scaling.lp"
    board = bench.scratch / "board.json"
    pieces = greedy_board(family.at(side)).items()
    placement = [{"piece": piece, "at": coordinates(cell)} for cell, piece in pieces]
    board.write_text(json.dumps({"placement": placement}), encoding="utf-8")

    arguments = ["export", *model, "-o", str(ilp)]
    ilp.unlink(missing_ok=True)
    export = bench.bezzel(f"{title}: export", arguments)
    check = bench.bezzel(f"{title}: check", ["check", *model, str(board)])
    if not (export.proven and check.proven):
        return None
    if not ilp.exists():  # The time came from the results file.
        execute([str(bench.program), *arguments], 2 * bench.limit)
    return Sample(side, count_nonzeros(ilp), export, check)


def is_linear(samples: list[Sample]) -> bool:
    """Whether a nonzero costs little more on the largest board than on any other."""
    return all(
        large <= MOST_GROWTH * small
        for smaller in samples[:-1]
        for small, large in zip(smaller.unit_costs(), samples[-1].unit_costs(), strict=True)
    )


def scaling(bench: Bench) -> Table | None:
    """The time and memory of `export` and `check` for each nonzero, up to ten times the side."""
    models = [family for family in MODELS if bench.wants(family.name)]
    if not models:
        return None
    rows = []
    misses = []
    for family in models:
        sides = [multiple * family.template.side for multiple in MULTIPLES]
        samples = [taken for side in sides if (taken := sample(bench, family, side))]
        for taken in samples:
            size = [family.name, str(taken.side), f"{taken.nonzeros:,}"]
            times = [report.seconds(taken.export), report.seconds(taken.check)]
            rows.append([*size, *times, *map(report.figure, taken.unit_costs())])
        if len(samples) < len(sides):
            misses.append(f"{family.name}, which did not finish at every side")
        elif not is_linear(samples):
            misses.append(family.name)
    columns = ["model", "n", "nonzeros", "export, s", "check, s"]
    columns += [f"{job}, {unit} each" for job in ("export", "check") for unit in ("ns", "bytes")]
    target = f"At ten times the side, a nonzero costs at most {MOST_GROWTH} times as much as below"
    verdict = report.no_misses(target, misses, len(models))
    return Table("Compiling and checking", columns, rows, [verdict])
