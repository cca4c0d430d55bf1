"""CaDiCaL and Glucose from python-sat, each following a growing Formula and logging its proof to disk."""

import random
import tempfile
from collections.abc import Mapping
from dataclasses import replace
from typing import IO, Any

import pysolvers
from pysat.solvers import Cadical195, Glucose4

from prover_encodings.formula import Formula

from ..proofs.hints import add_hints
from ..proofs.trim import Trimmed, trim


class Engine:
    solver: Any

    def __init__(self, formula: Formula, seed: int) -> None:
        self.formula, self.fed = formula, 0
        self.order = list(range(len(formula.clauses)))
        """Where in the formula each clause given to the solver stands. A seed shuffles the first ones."""
        if seed:
            random.Random(seed).shuffle(self.order)

    def solve(self, conflicts: int) -> bool | None:
        """Take in the formula's new clauses and search. None if the budget runs out first."""
        clauses, add = self.formula.clauses, self.solver.add_clause
        self.order += range(len(self.order), len(clauses))
        for position in self.order[self.fed :]:
            add(clauses[position])
        self.fed = len(clauses)
        self.solver.conf_budget(conflicts)
        result: bool | None = self.solver.solve_limited()
        return result

    def model(self) -> list[int]:
        model: list[int] = self.solver.get_model()
        return model

    def conflicts(self) -> int:
        return int(self.solver.accum_stats()["conflicts"])

    def trimmed(self) -> Trimmed:
        """The refutation, with its core as positions in the formula. This is the end of the solver."""
        with self._trace() as trace:
            found = trim(trace)
        return replace(found, core={name: self.order[place] for name, place in found.core.items()})

    def _trace(self) -> IO[bytes]:
        raise NotImplementedError


class Cadical(Engine):
    def __init__(self, formula: Formula, seed: int, proof: bool, settings: Mapping[str, int]) -> None:
        super().__init__(formula, seed)
        self.solver = Cadical195()
        self.solver.configure({"seed": seed, "lrat": int(proof), "binary": 0, **settings})
        if proof:  # with_proof=True would start tracing before LRAT can be switched on
            self.file = tempfile.TemporaryFile()  # noqa: SIM115
            self.stream = pysolvers.cadical195_tracepr(self.solver.cadical, self.file)
            self.solver.prfile, self.solver.prfp = self.file, self.stream

    def _trace(self) -> IO[bytes]:
        pysolvers.flushpr(self.stream)
        return self.file


class Glucose(Engine):
    def __init__(self, formula: Formula, seed: int, proof: bool) -> None:
        super().__init__(formula, seed)
        self.solver = Glucose4(with_proof=proof)

    def _trace(self) -> IO[bytes]:
        pysolvers.flushpr(self.solver.prfp)
        self.solver.prfile.seek(0)
        trace = tempfile.TemporaryFile()  # noqa: SIM115
        add_hints(self.formula.variables, [self.formula.clauses[i] for i in self.order], self.solver.prfile, trace)
        return trace
