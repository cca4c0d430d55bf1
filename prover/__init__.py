"""Settle colouring questions on grids and graphs, with certificates that anyone can check.

    >>> import prover
    >>> prover.prove(prover.balanced_grid(6, 3)).verdict
    'impossible'

The names in `__all__` are the whole public API, and keep working from release to release.
Everything else may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .errors import CertificationError, FalseLemma, InputError, Interrupted, ProverError, Stopped
from .version import VERSION as __version__

__all__ = [  # noqa: RUF022 (grouped by purpose)
    # Problems
    "Problem", "Count", "Differ", "Connected", "Board", "Model", "Fact", "pentominoes",
    "balanced_grid", "graph_colouring", "sudoku", "puzzle", "load", "load_all", "family", "Family",
    # Questions
    "prove", "solutions", "count", "unique", "verify", "clues", "core", "chromatic",
    "minimise", "maximise", "minimize", "maximize",
    # Proofs
    "check", "export", "certify", "to_lean", "to_explanation",
    # Comparisons
    "compare", "load_runs", "summarise_runs", "plot_runs", "tabulate_runs",
    # Results
    "Answer", "Formula", "Check", "ProverError", "InputError", "CertificationError", "Stopped", "__version__",
    "FalseLemma", "Interrupted",
]  # fmt: skip

if TYPE_CHECKING:
    from .api import (
        certify,
        check,
        chromatic,
        clues,
        core,
        count,
        export,
        maximise,
        minimise,
        prove,
        solutions,
        unique,
        verify,
    )
    from .api import maximise as maximize
    from .api import minimise as minimize
    from .compare.api import compare, load_runs, plot_runs, summarise_runs, tabulate_runs
    from .explain import explain as to_explanation
    from .families.formula import Formula
    from .families.source import family
    from .flat.constraints import Connected, Count, Differ
    from .flat.problem import Problem
    from .io.sudoku_text import sudoku
    from .lean.theorem import to_lean
    from .model.board import Board
    from .model.builder import Model
    from .model.facts import Fact
    from .model.polyominoes import pentominoes
    from .model.standard.balanced import balanced_grid
    from .model.standard.graph import graph_colouring
    from .proof.checking import Check
    from .puzzles.stating import puzzle
    from .solve.answer import Answer
    from .sources import load, load_all
    from .sources.family import Family
else:  # these are imported when first used, to keep the command's start-up short
    _HOMES = {
        "api": "certify check chromatic clues core count export maximise minimise prove solutions unique verify",
        "compare.api": "compare load_runs plot_runs summarise_runs tabulate_runs",
        "explain": "explain",
        "families.formula": "Formula",
        "families.source": "family",
        "flat.constraints": "Connected Count Differ",
        "flat.problem": "Problem",
        "io.sudoku_text": "sudoku",
        "lean.theorem": "to_lean",
        "model.board": "Board",
        "model.builder": "Model",
        "model.facts": "Fact",
        "model.polyominoes": "pentominoes",
        "model.standard.balanced": "balanced_grid",
        "model.standard.graph": "graph_colouring",
        "proof.checking": "Check",
        "puzzles.stating": "puzzle",
        "solve.answer": "Answer",
        "sources": "load load_all",
        "sources.family": "Family",
    }
    _ALIASES = {"minimize": "minimise", "maximize": "maximise", "to_explanation": "explain"}

    # Python binds a package's name here when it is first imported, and this one would then hide the function.
    import_module(f"{__name__}.compare")
    del globals()["compare"]

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'prover' has no attribute {name!r}")
        own_name = _ALIASES.get(name, name)
        home = next(module for module, names in _HOMES.items() if own_name in names.split())
        globals()[name] = getattr(import_module(f"{__name__}.{home}"), own_name)
        return globals()[name]

    def __dir__() -> list[str]:
        return __all__
