"""Parts of a count or a proof, which any processes can work on and `merge` joins."""

from __future__ import annotations

import json
from dataclasses import dataclass, field

from ._values import Facts, FilePath, write_whole
from ._work import Reply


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
        text = reply.views.text("json")
        file = json.loads(text)
        return cls(file["shard"]["index"], file["shard"]["of"], file["complete"], text)

    def save(self, path: FilePath) -> None:
        """Writes it to a file, which `merge` takes, here or in the program."""
        write_whole(path, self.text.encode())


def shard(index: int, of: int, count: Facts | None = None) -> Facts:
    """The question for a part of a solve, or of a `count` of some boards."""
    return {"ask": "shard", "index": index, "of": of, "count": count}
