"""Glucose 4.1 from python-sat. It writes DRAT, whose hints we then have to find, so certifying takes longer."""

from functools import partial
from typing import Self

import pysolvers
from pysat.solvers import Glucose4

from prover_encodings.formula import Formula

from .cdcl.engine import Engine, Workload
from .cdcl.methods import solve_with
from .interface import Steps, Task


def solve(task: Task) -> Steps:
    return solve_with(Glucose, task)


class Glucose(Engine):
    @classmethod
    def start(cls, formula: Formula, seed: int, proof: bool, workload: Workload) -> Self:
        solver = Glucose4(with_proof=proof)
        return cls(formula, seed, solver, partial(pysolvers.glucose41_add_cl, solver.glucose))
