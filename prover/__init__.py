"""Settle colouring questions on grids and graphs, with certificates that anyone can check.

    >>> import prover
    >>> prover.prove(prover.balanced_grid(6, 3)).verdict
    'impossible'

The names in `__all__` are the whole public API. Everything else may change.
"""

from .errors import CertificationError, InputError, ProverError
from .families.graph import graph_colouring
from .families.grid import balanced_grid
from .families.sources import load, load_all
from .families.sudoku_text import sudoku
from .problem import Connected, Count, Differ, Problem
from .process import Stopped
from .questions.answer import Answer
from .questions.api import chromatic, count, maximise, minimise, prove, solutions, unique, verify
from .questions.checking import Check, check
from .questions.exporting import export
from .version import VERSION as __version__

minimize, maximize = minimise, maximise

__all__ = [
    "Answer",
    "CertificationError",
    "Check",
    "Connected",
    "Count",
    "Differ",
    "InputError",
    "Problem",
    "ProverError",
    "Stopped",
    "__version__",
    "balanced_grid",
    "check",
    "chromatic",
    "count",
    "export",
    "graph_colouring",
    "load",
    "load_all",
    "maximise",
    "maximize",
    "minimise",
    "minimize",
    "prove",
    "solutions",
    "sudoku",
    "unique",
    "verify",
]
