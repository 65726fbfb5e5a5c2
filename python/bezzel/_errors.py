"""The exceptions, one for each of the program's exit statuses 2, 3 and 4."""

from __future__ import annotations


class Error(Exception):
    """The base of all this package's exceptions."""


class InputError(Error, ValueError):
    """The input is wrong, or passes a limit. It prints as the program's message does.

    Attributes:
        cause: What is wrong, in one line.
        remedy: What to do about it, or None.
        line: The line of the cause, from 1, or None if it lies in no text.
        column: Its column, likewise.
    """

    def __init__(
        self,
        message: str,
        cause: str = "",
        remedy: str | None = None,
        place: tuple[int, int] | None = None,
    ) -> None:
        super().__init__(message.removeprefix("error: "))
        self.cause = cause
        self.remedy = remedy
        self.line = place[0] if place else None
        self.column = place[1] if place else None


class Stopped(Error, TimeoutError):  # noqa: N818
    """The time limit came before there was anything to return."""


class InternalError(Error, RuntimeError):
    """A fault in bezzel or its solver. Please report it, with the model."""


def refusal(cause: str, remedy: str) -> InputError:
    """An error in the form of the program's own."""
    return InputError(f"{cause}\nhelp: {remedy}", cause, remedy)
