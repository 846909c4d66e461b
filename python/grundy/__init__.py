"""A workbench for impartial combinatorial games: rules in, theorem out.

>>> import grundy
>>> game = grundy.load("amalgamation")
>>> game.value(0, 2, 4).grundy
7
>>> game.prove("conjecture1").proved
True
"""

from . import _native, minimog
from ._certificate import Certificate, Verification
from ._claims import Check, Claim, Discovery, Proof, Report
from ._design import Design, DesignAnalysis
from ._errors import CertificateError, Error, InputError, LimitError
from ._game import Game, games, load
from ._picture import Picture
from ._sweep import Sweep, sweep
from ._table import Table
from ._values import Classification, Genus, Move, Periodicity, Stats, Value, Witness

__version__ = _native.VERSION

__all__ = [
    "Certificate",
    "CertificateError",
    "Check",
    "Claim",
    "Classification",
    "Design",
    "DesignAnalysis",
    "Discovery",
    "Error",
    "Game",
    "Genus",
    "InputError",
    "LimitError",
    "Move",
    "Periodicity",
    "Picture",
    "Proof",
    "Report",
    "Stats",
    "Sweep",
    "Table",
    "Value",
    "Verification",
    "Witness",
    "games",
    "load",
    "minimog",
    "sweep",
]

# Tracebacks and pickles then name `grundy.Game`, and not the private module that it is in today.
for _name in __all__:
    if callable(globals()[_name]):
        globals()[_name].__module__ = __name__
