"""Numbers, files and arrays, as they cross to and from the native part."""

from __future__ import annotations

import json
import operator
import os
import tempfile
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Any, TypeAlias

from ._errors import refusal

Number: TypeAlias = int | Fraction
"""An exact value. It is a `Fraction` only if it is not whole."""

FilePath: TypeAlias = str | os.PathLike[str]
Facts: TypeAlias = dict[str, Any]


def number(text: str) -> Number:
    """The number that is written `7` or `7/3`."""
    return Fraction(text) if "/" in text else integer(text)


def optional(text: str | None) -> Number | None:
    """The same, where there may be none."""
    return None if text is None else number(text)


def integer(text: str) -> int:
    """An integer of any size. `int` alone refuses a few thousand digits."""
    return int(text) if len(text) < 600 else int(Decimal(text))


def to_json(value: object) -> str:
    """As JSON, with arrays and other collections as lists, and fractions and paths as text."""
    return json.dumps(value, default=_plain, ensure_ascii=False, allow_nan=False)


def _plain(value: Any) -> object:
    if hasattr(value, "to_numpy"):
        value = value.to_numpy()
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Fraction | Decimal):
        return str(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Iterable):
        return sorted(value) if isinstance(value, set | frozenset) else list(value)
    raise TypeError(f"bezzel cannot take a {type(value).__name__} here")


def file_or_text(source: FilePath, name: str) -> Facts:
    """The native form of an input. A string with a line break is the text itself."""
    is_text = isinstance(source, str) and "\n" in source
    return {"name": name, "text": source} if is_text else {"name": os.fspath(source)}


def selection(all: bool, classes: bool, limit: int | None = None) -> Facts:
    """The native form of the boards that a count or a list is after."""
    if limit is not None and not 1 <= operator.index(limit) < 2**64:
        raise refusal(f"the limit is {limit}", "give a whole number from 1, such as 2")
    return {"all": all, "classes": classes, "limit": limit}


def write_whole(path: FilePath, content: bytes) -> None:
    """Writes a file whole, or not at all."""
    target = Path(path).resolve()
    with tempfile.TemporaryDirectory(prefix=".bezzel-", dir=target.parent) as folder:
        draft = Path(folder, "draft")
        draft.write_bytes(content)
        draft.replace(target)
