"""Joins the parts of a count or a proof."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from pathlib import Path

from ._model import parse
from ._results import Count, Solution
from ._shards import Shard
from ._sweep import Table
from ._values import FilePath
from ._work import ask


def merge(shards: Iterable[Shard | FilePath]) -> Solution | Count | Table:
    """Joins all the shards of one job, or their files, into the answer of the whole.

    Raises:
        InputError: If a shard is missing, unfinished, damaged, or of another job.
    """
    inputs = [
        {"name": "a shard", "text": one.text}
        if isinstance(one, Shard)
        else {"name": os.fspath(one)}
        for one in shards
    ]
    reply = ask(None, {"question": {"ask": "merge", "shards": inputs}}, {})
    if reply.facts["kind"] == "count":
        return Count._of(reply)
    if reply.facts["kind"] == "table":
        return Table._of(None, reply)
    file = json.loads(inputs[0].get("text") or Path(inputs[0]["name"]).read_bytes())
    return Solution._of(parse(file["shard"]["job"]["solve"]["model"], **file["params"]), reply)
