"""Results about claims. "Holds" is about a range; "proved" is about every position."""

from dataclasses import dataclass
from typing import Any, Literal

from . import _native
from ._certificate import Certificate
from ._result import Answer, Position, Result, bounds, integer


@dataclass(frozen=True)
class Claim:
    """What a check or a proof found about one claim. `reason` says why it is undecided.

    `assumes` is the order of unordered coordinates that it is read in, such as "x ≤ y".
    A `vacuous` claim is true only because no position meets its premise.
    """

    name: str
    condition: str
    status: Literal["holds", "fails", "proved", "refuted", "undecided"]
    counterexample: Position | None
    reason: str | None
    assumes: str | None = None
    vacuous: bool = False

    def __bool__(self) -> bool:
        raise TypeError("a Claim is neither true nor false: test its `.status`")


def _claims(fields: dict[str, Any]) -> dict[str, Claim]:
    claims = {}
    for claim in fields["claims"]:
        found = claim["counterexample"]
        claims[claim["name"]] = Claim(
            claim["name"],
            claim["condition"],
            claim["status"],
            None if found is None else tuple(map(integer, found)),
            claim.get("reason"),
            claim.get("assumes"),
            claim.get("vacuous", False),
        )
    return claims


class Check(Result):
    """Claims tested on a range. That they hold is evidence, and no proof."""

    _verdict = "holds"

    def _read(self, fields: dict[str, Any]) -> None:
        self.status: Literal["holds", "fails", "undecided"] = self._status
        self.holds: bool = self.status == "holds"
        self.claims: dict[str, Claim] = _claims(fields)
        self.positions: int = integer(fields["positions"])
        self.max: dict[str, int] = bounds(fields)
        self.exhaustive: bool = fields["exhaustive"]


class _Certified(Result):
    _verdict = "proved"

    def __init__(self, answer: Answer, certificate: _native.Certificate | None) -> None:
        super().__init__(answer)
        self.certificate: Certificate | None = (
            None if certificate is None else Certificate._of(certificate)
        )


class Report(_Certified):
    """The answer of `Game.ask`. `status` is the word that the row of a sweep would have."""

    _verdict = "status"

    def _read(self, fields: dict[str, Any]) -> None:
        self.status: str = self._status


class Proof(_Certified):
    """Claims decided for every position. `certificate` covers those that are proved."""

    def _read(self, fields: dict[str, Any]) -> None:
        self.status: Literal["proved", "refuted", "undecided"] = self._status
        self.proved: bool = self.status == "proved"
        self.claims: dict[str, Claim] = _claims(fields)


class Discovery(_Certified):
    """A solution found from the rules alone, and proved.

    `formula` is the `E` of `grundy == E`, or where `solved` is "outcome", the `C` of `P iff C`.
    """

    def _read(self, fields: dict[str, Any]) -> None:
        self.status: Literal["proved", "undecided"] = fields["status"]
        self.proved: bool = self.status == "proved"
        self.solved: Literal["grundy", "outcome"] | None = fields["solved"]
        self.formula: str | None = fields["formula"]
        self.assumes: str | None = fields.get("assumes")
        self.reason: str | None = fields["reason"]
