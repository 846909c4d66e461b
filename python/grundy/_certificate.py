"""Proofs as files."""

import os
import warnings
from typing import Any, Literal, Self, Unpack

from . import _native
from ._arguments import Limits
from ._result import Result


class Verification(Result):
    """`claims` has the name and the condition of each claim that a valid certificate proves.

    `for_all` has the conditions of those that are about a family, and `methods` how each is proved.
    """

    _verdict = "valid"

    def _read(self, fields: dict[str, Any]) -> None:
        self.status: Literal["valid", "invalid", "undecided"] = fields["status"]
        self.valid: bool = self.status == "valid"
        self.claims: dict[str, str] = {c["name"]: c["condition"] for c in fields["claims"]}
        self.for_all: dict[str, str] = {
            c["name"]: c["for_all"] for c in fields["claims"] if c["for_all"]
        }
        self.methods: dict[str, str] = {c["name"]: c["method"] for c in fields["claims"]}
        self.reason: str | None = fields["reason"]


class Certificate:
    """The record of a proof, from its JSON. Reading one does not verify it."""

    def __init__(self, json: str | bytes) -> None:
        self._native = _native.Certificate(json.encode() if isinstance(json, str) else json)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Reads a file that `save`, `grundy prove -o` or `grundy discover -o` wrote."""
        return cls._of(_native.Certificate.open(path))

    @classmethod
    def _of(cls, native: _native.Certificate) -> Self:
        certificate = cls.__new__(cls)
        certificate._native = native
        return certificate

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the file, which appears whole or not at all."""
        _native.save(path, self._native.json(), is_certificate=True)

    def save_lean(self, directory: str | os.PathLike[str], **limits: Unpack[Limits]) -> list[str]:
        """Writes a Lake project, which `lake build` checks. Only an earlier export is written over.

        Returns a note for each claim of which Lean gets less than the certificate has, and warns
        of it. A proof that the export does not cover raises `LimitError`.
        """
        notes = self._native.save_lean(directory, _native.Limits(**limits))
        for note in notes:
            warnings.warn(note, stacklevel=2)
        return notes

    def verify(self, **limits: Unpack[Limits]) -> Verification:
        """Derives everything again from the rules in the certificate."""
        return Verification(self._native.verify(_native.Limits(**limits)))

    def __reduce__(self) -> tuple[type[Self], tuple[bytes]]:
        return type(self), (self._native.json(),)

    def __repr__(self) -> str:
        return f"<Certificate for {self._native.heading()}>"
