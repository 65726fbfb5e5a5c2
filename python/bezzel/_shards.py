"""Parts of a count or a proof, which any processes can work on and `merge` joins."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from ._results import Count, Solution
from ._sweep import Table
from ._values import FilePath, write_whole
from ._work import Reply, ask


@dataclass(frozen=True)
class Shard:
    """What one part of a job has found.

    Attributes:
        index: Which part it is, from 1.
        of: How many parts there are.
        complete: Whether the part has ended. Only complete ones can be merged.
        text: The file that the program's `--shard` writes.
    """

    index: int
    of: int
    complete: bool
    text: str = field(repr=False)

    @classmethod
    def _of(cls, reply: Reply) -> Shard:
        text = reply.views.text("text")
        file = json.loads(text)
        return cls(file["shard"]["index"], file["shard"]["of"], file["complete"], text)

    def save(self, path: FilePath) -> None:
        """Writes it to a file, which `merge` takes, here or in the program."""
        write_whole(path, self.text.encode())


def merge(shards: Iterable[Shard | FilePath]) -> Solution | Count | Table:
    """Joins all the shards of one job, or their files, into the answer of the whole.

    Raises:
        InputError: If a shard is missing, unfinished, damaged, or of another job.
    """
    from ._model import parse

    inputs = [
        {"name": "a shard", "text": one.text}
        if isinstance(one, Shard)
        else {"name": os.fspath(one)}
        for one in shards
    ]
    reply = ask(None, {"merge": {"shards": inputs}}, {})
    if reply.facts["kind"] == "count":
        return Count._of(reply)
    if reply.facts["kind"] == "table":
        return Table._of(None, reply)
    file = json.loads(inputs[0].get("text") or Path(inputs[0]["name"]).read_bytes())
    return Solution._of(parse(file["shard"]["job"]["solve"]["model"], **file["params"]), reply)
