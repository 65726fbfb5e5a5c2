"""The results file: one JSON line for each measurement, written as soon as it is taken."""

import json
from dataclasses import asdict
from pathlib import Path

from solving.measure.run import Run


class Journal:
    """Measurements by a key that holds all that they depend on."""

    def __init__(self, path: Path) -> None:
        """Starts a file, or carries on with one."""
        self.path = path
        self.earlier: dict[str, Run] = {}
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
        for line in path.read_text(encoding="utf-8").splitlines():
            record = json.loads(line)
            run = Run(**record["run"])
            if run.error is None:
                self.earlier[record["key"]] = run

    def add(self, key: str, label: str, run: Run) -> None:
        """Appends a measurement."""
        with self.path.open("a", encoding="utf-8") as file:
            file.write(json.dumps({"label": label, "run": asdict(run), "key": key}) + "\n")
