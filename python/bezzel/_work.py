"""Asks the native part a question, and waits for it with an ear for interrupts."""

from __future__ import annotations

import atexit
import json
import math
import os
import sys
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypedDict

from . import _native, _program  # noqa: F401
from ._errors import Stopped
from ._values import Facts, to_json
from ._views import Views

SPELL = 0.05
"""The seconds between two looks at signals and progress."""
GRACE = 0.8
"""How long interrupted work may take to hand over what it has."""
PROOF_GRACE = 20.0
QUIET_START = 0.5
"""A notebook shows no progress before this."""

atexit.register(_native.stop_all, 2.0)


@dataclass(frozen=True)
class Progress:
    """How far work has come. A field is None where there is no news of it.

    Attributes:
        seconds: The time since the work began.
        value: The value of the best checked board.
        bound: The tightest proven bound.
        share: About how much of the work is done, from 0 to 1.
        entry: The entry of a sweep that is being worked on, from 1.
        entries: How many entries it has.
    """

    seconds: float
    value: float | None = None
    bound: float | None = None
    share: float | None = None
    entry: int | None = None
    entries: int | None = None

    def __str__(self) -> str:
        parts = [
            (self.seconds, f"{self.seconds:.0f} s"),
            (self.entry, f"entry {self.entry} of {self.entries}"),
            (self.value, f"best {self.value or 0:g}"),
            (self.bound, f"bound {self.bound or 0:g}"),
            (self.share, f"about {self.share or 0:.0%} done"),
        ]
        return ", ".join(words for known, words in parts if known is not None)


class Options(TypedDict, total=False):
    """The keywords that every question takes.

    Attributes:
        time_limit: Stop after so many seconds, with the best result so far. In a sweep it is for
            each entry.
        threads: The most threads to use. The default is one for each core.
        seed: The seed of every random choice.
        formulation: The ILP: "strong", "lecture" or "pairwise".
        engine: Run only this one of `engines()`.
        without: Leave out these engines.
        cross_check: Prove the answer again, by another engine.
        journal: A file in which long work keeps its progress, and from which it resumes.
        progress: A function to call with each `Progress`, or False for none. By default a
            notebook shows it.
    """

    time_limit: float | None
    threads: int | None
    seed: int
    formulation: str
    engine: str
    without: Sequence[str]
    cross_check: bool
    journal: str | os.PathLike[str] | None
    progress: Callable[[Progress], object] | bool | None


class Reply(NamedTuple):
    """A native answer."""

    facts: Facts
    views: Views
    interrupted: bool = False


class NotebookLine:
    """A line of progress that is replaced as it changes, and then cleared."""

    def __init__(self) -> None:
        self._handle: Any = None
        self._text = ""

    def __call__(self, progress: Progress) -> None:
        if progress.seconds < QUIET_START or str(progress) == self._text:
            return
        self._text = str(progress)
        if self._handle is None:
            self._handle = sys.modules["IPython.display"].DisplayHandle()
            self._handle.display({"text/plain": self._text}, raw=True)
        else:
            self._handle.update({"text/plain": self._text}, raw=True)

    def clear(self) -> None:
        if self._handle is not None:
            self._handle.update({"text/plain": ""}, raw=True)


def _watcher(
    choice: Callable[[Progress], object] | bool | None,
) -> Callable[[Progress], object] | None:
    if callable(choice):
        return choice
    shell = sys.modules["IPython"].get_ipython() if "IPython.display" in sys.modules else None
    return NotebookLine() if choice is not False and hasattr(shell, "kernel") else None


def finite(limit: float | None) -> float | None:
    """An endless time limit is none."""
    return None if limit == math.inf else limit


def _start(
    source: _native.Source | None, request: Facts, options: Options, is_watched: bool
) -> _native.Task:
    if unknown := options.keys() - Options.__optional_keys__:
        known = ", ".join(Options.__annotations__)
        raise TypeError(f"there is no keyword {min(unknown)!r}; the options are {known}")
    settings = {key: value for key, value in options.items() if key != "progress"}
    settings["time_limit"] = finite(options.get("time_limit"))
    if isinstance(settings.get("without"), str):
        settings["without"] = [settings["without"]]
    return _native.Task(source, to_json([request, {**settings, "is_watched": is_watched}]))


def ask(source: _native.Source | None, request: Facts, options: Options) -> Reply:
    """The answer to a question. An interrupt stops the work, and gives what it has if anything."""
    watcher = _watcher(options.get("progress"))
    start = time.monotonic()
    task = _start(source, request, options, watcher is not None)
    interrupted = False
    try:
        while True:
            answer = task.wait(SPELL)
            if watcher:
                watcher(Progress(time.monotonic() - start, **json.loads(task.news())))
            if answer:
                break
    except KeyboardInterrupt:
        interrupted = True
        answer = _last_words(task, PROOF_GRACE if request.get("proof") else GRACE)
        if not answer:
            raise
    finally:
        task.cancel()
        if isinstance(watcher, NotebookLine):
            watcher.clear()
    facts = json.loads(answer.facts())
    if facts.get("warning"):
        warnings.warn(facts["warning"], stacklevel=4)
    return Reply(facts, Views(answer), interrupted)


def _last_words(task: _native.Task, seconds: float) -> _native.Answer | None:
    task.cancel()
    deadline = time.monotonic() + seconds
    try:
        while time.monotonic() < deadline:
            if answer := task.wait(SPELL):
                return answer
    except Stopped:
        pass
    return None


def stream(source: _native.Source, request: Facts, options: Options) -> Iterator[Facts]:
    """Each answer to a question that has many. The work ends with the iterator."""
    task = _start(source, request, options, is_watched=False)
    try:
        while True:
            if answer := task.wait(SPELL):
                if (facts := json.loads(answer.facts())) is None:
                    return
                yield facts
    finally:
        task.cancel()
