"""The forms in which a result can be written."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from ._errors import InputError, refusal
from ._native import Answer

Look = tuple[bool, bool, bool]
"""Whether a picture has its title, shades attacks, and is grey."""
USUAL: Look = (True, False, False)


class Views:
    """Each is made when it is asked for. A pickle holds all, with pictures in the usual look."""

    def __init__(self, source: Answer | dict[str, bytes]) -> None:
        self._source = source

    def get(self, name: str, look: Look = USUAL) -> bytes:
        if isinstance(self._source, Answer):
            return self._source.view(name, look)
        if name not in self._source or look != USUAL:
            cause = f"this result was pickled without that {name.rpartition('.')[2]}"
            raise refusal(cause, "ask the question again")
        return self._source[name]

    def text(self, name: str) -> str:
        return self.get(name).decode()

    def __reduce__(self) -> tuple[Any, ...]:
        stored = {}
        for name in self._source.names() if isinstance(self._source, Answer) else self._source:
            with suppress(InputError):
                stored[name] = self.get(name)
        return Views, (stored,)
