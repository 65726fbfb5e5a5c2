"""Boards, figures and plots as pictures."""

from __future__ import annotations

import re
from hashlib import sha256
from pathlib import Path

from ._errors import InputError, refusal
from ._values import FilePath, write_whole
from ._views import USUAL, Look, Views

FORMATS = {".svg": "svg", ".png": "png", ".pdf": "pdf", ".tikz": "tikz", ".tex": "tikz"}


class Picture:
    """A drawing, which shows itself in a notebook. Boards and results make these."""

    def __init__(self, views: Views, name: str = "picture", look: Look = USUAL) -> None:
        self._views = views
        self._name = name
        self._look = look

    def styled(self, *, title: bool = True, attacks: bool = False, grey: bool = False) -> Picture:
        """The same drawing, with or without its words, its attacked cells shaded, or in grey."""
        return Picture(self._views, self._name, (title, attacks, grey))

    def svg(self) -> str:
        """As the text of an SVG file."""
        return self._bytes("svg").decode()

    def tikz(self) -> str:
        """As LaTeX that draws it with TikZ."""
        return self._bytes("tikz").decode()

    def png(self) -> bytes:
        """As a PNG file."""
        return self._bytes("png")

    def pdf(self) -> bytes:
        """As a PDF file of one page."""
        return self._bytes("pdf")

    def save(self, path: FilePath) -> None:
        """Writes it to a file whose name ends in `.svg`, `.png`, `.pdf`, `.tikz` or `.tex`."""
        extension = Path(path).suffix.lower()
        if extension not in FORMATS:
            raise refusal(f"{path} names no format of a picture", f"end it in {', '.join(FORMATS)}")
        write_whole(path, self._bytes(FORMATS[extension]))

    def _bytes(self, extension: str) -> bytes:
        return self._views.get(f"{self._name}.{extension}", self._look)

    def _repr_svg_(self) -> str | None:
        try:
            svg = self.svg()
        except InputError:
            return None
        # Some notebooks put all their pictures in one page, where ids must not clash.
        prefix = "p" + sha256(svg.encode()).hexdigest()[:8]
        return re.sub(r'<\w+ (?:id="|xlink:href="#)', rf"\g<0>{prefix}", svg)
