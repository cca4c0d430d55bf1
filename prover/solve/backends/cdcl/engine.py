"""One of python-sat's solvers, following a growing Formula and logging its proof to disk."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import IO, Any, Self

import pysolvers

from prover_encodings.formula import Clause, Formula

from ....proof.hints import with_hints
from ....proof.lemmas import TrimmedProof
from ....proof.solver_files import text_steps
from ....proof.trim import trim_from_cadical
from ....run.files import TEMPORARY_FILES, needing_room_for
from ....run.streams import require_written

PROBE_CONFLICTS = 20


class Workload(Enum):
    """What an engine is started for. It may tune itself to that."""

    WITNESS = auto()
    PLAIN = auto()
    LAZY_CUTS = auto()
    LISTING = auto()
    CUBE = auto()


class Engine(ABC):
    logs_hints = False
    """Is its log LRAT? If not, it is DRAT, as text."""
    can_probe = False
    """Does its solver take a budget of decisions, and a propagator?"""

    @classmethod
    @abstractmethod
    def start(cls, formula: Formula, seed: int, proof: bool, workload: Workload) -> Self:
        """A new solver for the formula. With `proof`, it logs one to its `prfile`."""

    def __init__(self, formula: Formula, seed: int, solver: Any, add_clause: Callable[[Clause], object]) -> None:
        """`add_clause` is best the solver's bare C function, which saves a Python call for each clause."""
        self.formula = formula
        self._solver = solver
        self._add_clause = add_clause
        self._positions = list(range(len(formula.clauses)))
        """Where in the formula each of the solver's clauses stands. A seed shuffles the first ones."""
        self._added = 0
        if seed:
            random.Random(seed).shuffle(self._positions)

    def solve(self, conflicts: int, assumptions: Sequence[int] = ()) -> bool | None:
        """Take in the formula's new clauses, and say whether it is satisfiable. None if the budget runs out first."""
        clauses, add_clause = self.formula.clauses, self._add_clause
        self._positions += range(len(self._positions), len(clauses))
        for clause in map(clauses.__getitem__, self._positions[self._added :]):
            add_clause(clause)
        self._added = len(clauses)
        self._solver.conf_budget(conflicts)
        satisfiable: bool | None = self._solver.solve_limited(assumptions)
        return satisfiable

    def fails_at_once(self, literal: int) -> bool:
        """Is the literal refuted with next to no search? Then the solver has learnt its negation."""
        self._solver.dec_budget(1)
        return self.solve(PROBE_CONFLICTS, [literal]) is False

    def solve_guided(self, conflicts: int, guide: object, variables: Sequence[int]) -> None:
        """The guide is one of python-sat's propagators, and is told when these variables get their values."""
        self.solve(1)
        self._solver.connect_propagator(guide)
        for variable in variables:
            self._solver.observe(variable)
        self.solve(conflicts)
        self._solver.disconnect_propagator()

    def model(self) -> list[int]:
        model: list[int] = self._solver.get_model()
        return model

    def failed_assumptions(self) -> list[int]:
        """Those of the last call that were enough to make the formula unsatisfiable."""
        return list(self._solver.get_core() or ())

    def conflicts(self) -> int:
        return int(self._solver.accum_stats()["conflicts"])

    def propagations(self) -> int:
        return int(self._solver.accum_stats()["propagations"])

    def trimmed(self) -> TrimmedProof:
        """The refutation, with its core as positions in the formula. This is the end of the solver."""
        with needing_room_for(TEMPORARY_FILES):
            proof = trim_from_cadical(self._log()) if self.logs_hints else self._with_hints()
        return replace(proof, core={name: self._positions[number] for name, number in proof.core.items()})

    def _log(self) -> IO[bytes]:
        pysolvers.flushpr(self._solver.prfp)
        log: IO[bytes] = self._solver.prfile
        require_written(self._solver.prfp, log.fileno())
        return log

    def _with_hints(self) -> TrimmedProof:
        drat = self._log()
        drat.seek(0)
        clauses = [self.formula.clauses[each] for each in self._positions]
        return with_hints(self.formula.variables, clauses, text_steps(drat))
