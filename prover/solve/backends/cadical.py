"""CaDiCaL 1.9.5 from python-sat, the default back end. It writes LRAT, so its proofs come with their hints."""

import tempfile
from collections.abc import Mapping
from functools import partial
from typing import Self

import pysolvers
from pysat.solvers import Cadical195

from prover_encodings.formula import Formula

from .cdcl.engine import Engine, Workload
from .cdcl.methods import solve_with
from .interface import Steps, Task

STEADY = {"stabilizeonly": 1, "rephase": 0, "lucky": 0}
SETTINGS: Mapping[Workload, Mapping[str, int]] = {
    Workload.WITNESS: {},
    Workload.PLAIN: {"lucky": 0},
    Workload.LAZY_CUTS: {**STEADY, "bumpreason": 0, "chrono": 0, "shrink": 1, "reluctant": 32, "inprocessing": 0},
    Workload.LISTING: STEADY,  # stays near the last solution
    Workload.CUBE: {**STEADY, "target": 0, "reluctant": 256, "reducetarget": 50},
}


def solve(task: Task) -> Steps:
    return solve_with(Cadical, task)


class Cadical(Engine):
    logs_hints = True
    can_probe = True

    def __init__(self, formula: Formula, seed: int, proof: bool, settings: Mapping[str, int]) -> None:
        solver = Cadical195()
        solver.configure({"seed": seed, "lrat": int(proof), "binary": 0, **settings})
        if proof:  # with_proof=True would start tracing before LRAT can be switched on
            solver.prfile = tempfile.TemporaryFile()  # noqa: SIM115 (trimming closes it)
            solver.prfp = pysolvers.cadical195_tracepr(solver.cadical, solver.prfile)
        super().__init__(formula, seed, solver, partial(pysolvers.cadical195_add_cl, solver.cadical))

    @classmethod
    def start(cls, formula: Formula, seed: int, proof: bool, workload: Workload) -> Self:
        return cls(formula, seed, proof, SETTINGS[workload])
