"""Games, and the questions that can be put to them."""

import json
import os
from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple, SupportsIndex, Unpack

from . import _arguments, _native
from ._arguments import Conditions, Coordinates, Directory, Limits, Max, Parameter, query
from ._certificate import Certificate
from ._claims import Check, Discovery, Proof, Report
from ._design import Design
from ._errors import InputError
from ._picture import Picture
from ._result import Answer, to_html
from ._table import Question, Table
from ._values import Classification, Genus, Periodicity, Stats, Value


class Source(NamedTuple):
    """All that is needed to make a game again, on a machine without its file."""

    name: str
    text: str
    set: tuple[tuple[str, str], ...]
    misere: bool


class Game:
    """An impartial game, from the text of its rules. Keywords replace the values of `param`s.

    With `misere`, whoever moves last loses.

    Every question takes the limits `timeout` (seconds), `memory` (bytes, or such as "4G"),
    `threads` and `engine`. Those about a range take `max` (a bound for all coordinates, or a
    dictionary of bounds by name), `total` (a bound on their sum) and `start` (a position, for all
    that play from it can reach). With `checkpoint`, a directory, an interrupted call can go on.
    """

    def __init__(self, text: str, /, *, misere: bool = False, **params: Parameter) -> None:
        self._parse(Source("rules", text, _settings(params), misere))

    def _parse(self, source: Source) -> None:
        self._source = source
        self._native = _native.Game(*source)
        fields = json.loads(self._native.describe())
        self._heading: str = fields["heading"]
        self.title: str | None = fields["title"]
        self.text: str = fields["rules"]
        self.coordinates: tuple[str, ...] = tuple(fields["coordinates"])
        #: The value in force of each `param`, as the rules would write it.
        self.parameters: dict[str, str] = fields["parameters"]
        self.claims: tuple[str, ...] = tuple(fields["claims"])
        self.is_misere: bool = fields["misere"]

    def value(
        self,
        *position: Coordinates,
        moves: SupportsIndex = 1000,
        fastest: bool = False,
        solution: Certificate | None = None,
        **limits: Unpack[Limits],
    ) -> Value:
        """Who wins `value(4, 6)`, or the sum `value((4, 6), (1, 2))`, and by which moves.

        At most `moves` are listed. `fastest` finds the remoteness too. With `solution`, that
        certificate is verified and gives the answer.
        """
        if fastest and solution is not None:
            raise InputError("`fastest` needs a search, so it cannot be used with `solution`")
        if solution is not None and not isinstance(solution, Certificate):
            raise TypeError("`solution` is a Certificate, such as `Certificate.load(path)`")
        parts, most = _arguments.position(position), _arguments.bound(moves)
        asked = query("value", position=parts, moves=most, fastest=bool(fastest))
        certificate = None if solution is None else solution._native
        return Value(self._native.ask(asked, certificate, _native.Limits(**limits))[0])

    def table(
        self,
        max: Max = None,
        *,
        where: str | None = None,
        by: str | None = None,
        outcomes: bool = False,
        total: SupportsIndex | None = None,
        start: Coordinates | None = None,
        checkpoint: Directory = None,
        **limits: Unpack[Limits],
    ) -> Table:
        """The values of the positions that meet the condition `where`.

        The expression `by` takes the place of the value. `outcomes` lists the P-positions alone.
        """
        if outcomes and by is not None:
            raise InputError("`outcomes` has no column of values, so it cannot be used with `by`")
        scope = _arguments.scope(max, total, start)
        return Table(Question(self, by, where, outcomes, scope, limits), checkpoint)

    def stats(
        self,
        by: str = "grundy",
        *,
        max: Max = None,
        where: str | None = None,
        sum: str | None = None,
        total: SupportsIndex | None = None,
        start: Coordinates | None = None,
        checkpoint: Directory = None,
        **limits: Unpack[Limits],
    ) -> Stats:
        """Counts the positions that meet `where` by the expression `by`, and adds up `sum`."""
        asked = query("stats", by=by, sum=sum, where=where, max=max, total=total, start=start)
        return Stats(self._send(asked, limits, checkpoint)[0])

    def check(
        self,
        *claims: str,
        for_all: Conditions = (),
        max: Max = None,
        total: SupportsIndex | None = None,
        start: Coordinates | None = None,
        checkpoint: Directory = None,
        **limits: Unpack[Limits],
    ) -> Check:
        """Tests claims on a range: the file's, or those given by name or as conditions.

        With `for_all`, such as "n >= 1", it tests them in the small members of that family.
        """
        asked = query("check", claims=claims, for_all=for_all, max=max, total=total, start=start)
        return Check(self._send(asked, limits, checkpoint)[0])

    def prove(self, *claims: str, for_all: Conditions = (), **limits: Unpack[Limits]) -> Proof:
        """Decides claims for every position. By default it stops at 120 seconds or 4 GiB.

        The parameters that `for_all` names range over all natural numbers that meet it.
        """
        return Proof(*self._send(query("prove", claims=claims, for_all=for_all), limits))

    def discover(
        self, *, outcomes: bool = False, for_all: Conditions = (), **limits: Unpack[Limits]
    ) -> Discovery:
        """Finds the solution from the rules alone and proves it, with the limits of `prove`.

        With `outcomes` it looks for the P-positions alone. With `for_all`, such as "n >= 1", it
        looks for one formula for that whole family.
        """
        asked = query("discover", for_all=for_all, outcomes=bool(outcomes))
        return Discovery(*self._send(asked, limits))

    def period(
        self,
        max: SupportsIndex | None = None,
        *,
        at: Mapping[str, SupportsIndex] | None = None,
        checkpoint: Directory = None,
        **limits: Unpack[Limits],
    ) -> Periodicity:
        """The period of a game on one heap, looking at no heap above `max`.

        `at={"y": 3}` fixes all coordinates but one, which is then the heap.
        """
        return Periodicity(self._send(query("period", max=max, at=at), limits, checkpoint)[0])

    def genus(self, *position: Coordinates, **limits: Unpack[Limits]) -> Genus:
        """The genus of a position or a sum, given as for `value`."""
        return Genus(self._send(query("genus", position=position), limits)[0])

    def classify(
        self,
        max: Max = None,
        *,
        total: SupportsIndex | None = None,
        start: Coordinates | None = None,
        **limits: Unpack[Limits],
    ) -> Classification:
        """Whether the game is domestic, tame, miserable, pet, forced or returnable on a range."""
        asked = query("classify", max=max, total=total, start=start)
        return Classification(self._send(asked, limits)[0])

    def ask(self, command: str, /, *, against: "Game | None" = None, **keywords: Any) -> Report:
        """Puts any command that `sweep` takes to this game, with its keywords and the limits.

        `check` and `prove` compare it with the game `against`, or with `outcomes` only who wins.
        """
        limits: Any = {key: keywords.pop(key) for key in Limits.__annotations__ if key in keywords}
        if against is not None:
            if not isinstance(against, Game):
                raise TypeError("`against` is a Game, such as `grundy.load(name)`")
            keywords["against"] = against._source._asdict()
        return Report(*self._send(query(command, **keywords), limits))

    def _send(
        self, asked: str, limits: Limits, checkpoint: Directory = None
    ) -> tuple[Answer, _native.Certificate | None]:
        return self._native.ask(asked, None, _native.Limits(checkpoint, **limits))

    def plot(
        self,
        max: Max = None,
        *,
        by: str | None = None,
        where: str | None = None,
        at: Mapping[str, SupportsIndex | Iterable[SupportsIndex]] | None = None,
        kind: Literal["sequence", "heatmap", "scatter", "histogram"] | None = None,
        size: tuple[int, int] | None = None,
        title: str | None = None,
        total: SupportsIndex | None = None,
        start: Coordinates | None = None,
        **limits: Unpack[Limits],
    ) -> Picture:
        """Draws the values, or the expression `by`. `where="P"` gives a scatter.

        `at={"z": [5, 6]}` fixes a coordinate, with a slice for each value. `size` is in pixels.
        """
        choices: dict[str, object] = {
            "by": by,
            "filter": where,
            "at": [(name, _arguments.slices(values)) for name, values in (at or {}).items()],
            "kind": kind,
            "size": None if size is None else _arguments.size(size),
            "title": title,
        }
        scope = _arguments.scope(max, total, start)
        return Picture(_native.Picture(self._native, choices, scope, _native.Limits(**limits)))

    def design(self, **limits: Unpack[Limits]) -> Design:
        """The design whose blocks are the P-positions of a finite game on distinct coordinates."""
        return Design._of(_native.Design.of(self._native, _native.Limits(**limits)), self)

    def __getstate__(self) -> tuple[object, ...]:
        return tuple(self._source)

    def __setstate__(self, state: tuple[object, ...]) -> None:
        self._parse(Source._make(state))

    def __repr__(self) -> str:
        return f"<Game: {self._heading}>"

    def _repr_html_(self) -> str:
        return to_html(f"{self._heading}\n\n{self.text.strip()}")


def load(
    name_or_path: str | os.PathLike[str], /, *, misere: bool = False, **params: Parameter
) -> Game:
    """The game in this file, or else the built-in game of this name or of a code such as "0.77".

    The keywords are those of `Game`.
    """
    settings = _settings(params)
    fields = json.loads(_native.find(name_or_path, settings).describe())
    game = Game.__new__(Game)
    game._parse(Source(fields["name"], fields["rules"], settings, misere))
    return game


def games() -> list[str]:
    """The names of the built-in games."""
    return _native.catalogue()


def _settings(params: dict[str, Parameter]) -> tuple[tuple[str, str], ...]:
    return tuple((name, _arguments.parameter(value)) for name, value in params.items())
