"""Settle colouring questions on grids and graphs, with certificates that anyone can check.

    >>> import prover
    >>> prover.prove(prover.balanced_grid(6, 3)).verdict
    'impossible'

The names in `__all__` are the whole public API, and keep working from release to release.
Everything else may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .errors import CertificationError, InputError, ProverError
from .families.grid import balanced_grid
from .families.sources import load, load_all
from .problem import Connected, Count, Differ, Problem
from .questions.answer import Answer
from .questions.api import chromatic, count, maximise, minimise, prove, solutions, unique, verify
from .questions.checking import Check, check
from .questions.exporting import export
from .system.process import Stopped
from .version import VERSION as __version__

minimize, maximize = minimise, maximise

__all__ = [  # noqa: RUF022 (grouped by purpose)
    # Problems
    "Problem", "Count", "Differ", "Connected", "Board", "Model", "Fact",
    "balanced_grid", "graph_colouring", "sudoku", "puzzle", "load", "load_all",
    # Questions
    "prove", "solutions", "count", "unique", "verify", "chromatic", "minimise", "maximise", "minimize", "maximize",
    # Proofs
    "check", "export", "to_lean", "to_explanation",
    # Results
    "Answer", "Check", "ProverError", "InputError", "CertificationError", "Stopped", "__version__",
]  # fmt: skip

if TYPE_CHECKING:
    from .explain import explain as to_explanation
    from .families.board import Board
    from .families.graph import graph_colouring
    from .families.model import Fact, Model
    from .families.puzzles import puzzle
    from .families.sudoku_text import sudoku
    from .lean import to_lean
else:  # these are imported when first used, to keep the command's start-up short
    _LATER = {
        "to_explanation": ("explain", "explain"),
        "to_lean": ("lean", "to_lean"),
        "Board": ("families.board", "Board"),
        "Fact": ("families.model", "Fact"),
        "Model": ("families.model", "Model"),
        "graph_colouring": ("families.graph", "graph_colouring"),
        "puzzle": ("families.puzzles", "puzzle"),
        "sudoku": ("families.sudoku_text", "sudoku"),
    }

    def __getattr__(name: str) -> object:
        if name not in _LATER:
            raise AttributeError(f"module 'prover' has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_LATER[name][0]}"), _LATER[name][1])

    def __dir__() -> list[str]:
        return __all__
