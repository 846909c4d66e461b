"""Pictures, which Jupyter shows inline."""

import os
from functools import cached_property
from pathlib import Path

from . import _native
from ._errors import InputError


class Picture:
    """The answer of `Game.plot`."""

    def __init__(self, native: _native.Picture) -> None:
        self._native = native
        #: The width and the height in pixels.
        self.size: tuple[int, int] = native.size()

    @cached_property
    def _png(self) -> bytes:
        return self._native.png()

    @cached_property
    def _svg(self) -> str:
        return self._native.svg()

    def to_png(self) -> bytes:
        """The bytes of a PNG file."""
        return self._png

    def to_svg(self) -> str:
        """An SVG file that refers to no other."""
        return self._svg

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a .png or .svg file, which appears whole or not at all."""
        ending = Path(path).suffix.lower()
        if ending not in (".png", ".svg"):
            raise InputError(f"the name `{os.fspath(path)}` must end in .png or .svg")
        content = self._png if ending == ".png" else self._svg.encode()
        _native.save(path, content, is_certificate=False)

    def __getstate__(self) -> dict[str, object]:
        return {"size": self.size, "_png": self._png, "_svg": self._svg}

    def __repr__(self) -> str:
        return f"<Picture of {self.size[0]} by {self.size[1]} pixels>"

    def _repr_png_(self) -> bytes:
        return self._png
