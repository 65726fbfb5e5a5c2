"""The cases of tests/data/published.yaml that are too slow for CI."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import yaml

from solving import report
from solving.measure.bench import Bench
from solving.puzzles.model_file import save_model
from solving.report import Table

PUBLISHED = Path(__file__).parents[3] / "tests" / "data" / "published.yaml"


@dataclass(frozen=True)
class Case:
    """A command on a model, and the fields that its JSON must have."""

    source: str
    command: str
    model: str
    params: str
    expected: object

    def arguments(self, folder: Path, name: str) -> list[str]:
        """Its params, and its model as a file of this name."""
        defines = [f"--define={param}" for param in self.params.split() if param != "-"]
        return [save_model(folder, name, self.model), *defines]


def cases(*, slow: bool) -> Iterator[Case]:
    """Every case that is marked slow, or else every other one."""
    for entry in yaml.safe_load(PUBLISHED.read_text(encoding="utf-8")):
        for line in entry["cases"].splitlines():
            if ("| slow" in line) == slow:
                params, expected, *_ = line.split(" | ")
                fields = json.loads(expected)
                yield Case(entry["source"], entry["command"], entry["model"], params, fields)


def agrees(found: object, expected: object) -> bool:
    """Whether `found` has every field of `expected`. A list must have no more items."""
    if isinstance(found, dict) and isinstance(expected, dict):
        return all(agrees(found.get(key), value) for key, value in expected.items())
    if isinstance(found, list) and isinstance(expected, list):
        return len(found) == len(expected) and all(map(agrees, found, expected))
    return found == expected


def reproduce(bench: Bench, title: str, commands: tuple[str, ...]) -> Table | None:
    """Times the slow cases of these commands."""
    rows = []
    misses = []
    for number, case in enumerate(cases(slow=True), start=1):
        label = f"{case.source}, {case.command}, {case.params}"
        if not case.command.startswith(commands) or not bench.wants(label):
            continue
        arguments = case.arguments(bench.models, f"published {number}")
        run = bench.bezzel(label, [*case.command.split(), *arguments])
        if not run.proven:
            misses.append(f"{case.source}, {case.params}")
        elif not agrees(run.result, case.expected):
            bench.fault(f"{label}: expected {case.expected}, found {run.result}")
        cost = [report.seconds(run), report.megabytes(run)]
        rows.append([case.source, f"`{case.command}`", case.params, *cost])
    if not rows:
        return None
    verdict = report.no_misses(f"Each within {bench.limit:g} s", misses, len(rows))
    return Table(title, ["source", "command", "params", "seconds", "MB"], rows, [verdict])


def slow_optima(bench: Bench) -> Table | None:
    """The slow published cases of `solve` and `separate`."""
    return reproduce(bench, "Slow published cases", ("solve", "separate"))


def slow_counts(bench: Bench) -> Table | None:
    """The slow published counts."""
    return reproduce(bench, "Slow published counts", ("count",))
