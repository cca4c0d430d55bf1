"""Any incremental solver of python-sat as an Engine. The shared code then gives it encodings, cuts and certificates."""

import copyreg
import tempfile
from abc import ABCMeta
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self, cast

import pysolvers
from pysat import solvers

from prover_encodings.formula import Formula

from ..errors import InputError
from ..run.registration.blame import blaming
from ..run.registration.table import title_of
from ..solve.backends.cdcl.engine import Engine, Workload
from ..solve.backends.cdcl.methods import solve_with
from ..solve.backends.interface import Steps, Task
from ..solve.backends.registry import BACKENDS, CDCL_OPTIONS, Backend

LRAT_TRACERS = {solvers.Cadical195: "cadical195_tracepr", solvers.Cadical300: "cadical300_tracepr"}
ONLY_BINARY_PROOFS = (solvers.Cadical103, solvers.Cadical153)


def backend_on(name: str, make: Callable[..., Any]) -> Backend:
    """One solver is made now, to find out what it can do."""
    sample = make()
    if not _works_in_slices(sample):
        raise InputError(
            f"{type(sample).__name__} is no python-sat solver that takes new clauses and a budget of conflicts; "
            "register its program with command= instead"
        )
    tracer = next((tracer for kind, tracer in LRAT_TRACERS.items() if isinstance(sample, kind)), None)
    certifies = tracer is not None or (not isinstance(sample, ONLY_BINARY_PROOFS) and _logs_a_proof(make))
    takes = tuple(option for option in CDCL_OPTIONS if option != "cluster")
    return Backend(name, __name__, certifies, takes, solver=_Solver(name, make, certifies, tracer))


def _works_in_slices(sample: Any) -> bool:
    if isinstance(sample, solvers.Kissat404):  # it takes a budget, but aborts the process on a second call
        return False
    try:
        sample.conf_budget(1)
    except (NotImplementedError, AttributeError):
        return False
    return True


def _logs_a_proof(make: Callable[..., Any]) -> bool:
    try:
        return getattr(make(with_proof=True), "prfile", None) is not None
    except (NotImplementedError, TypeError):
        return False


@dataclass(frozen=True)
class _Solver:
    name: str
    make: Callable[..., Any]
    certifies: bool
    lrat_tracer: str | None

    def solve(self, task: Task) -> Steps:
        if self.certifies:
            return (yield from solve_with(_engine_called(self.name), task))
        without_proof = replace(task.options, certificate=False)
        yield from solve_with(_engine_called(self.name), replace(task, options=without_proof))
        return None

    def new(self, proof: bool) -> Any:
        if not proof:
            return self.make()
        if self.lrat_tracer is None:
            return self.make(with_proof=True)
        solver = self.make()  # with_proof=True would start tracing before LRAT can be switched on
        solver.configure({"lrat": 1, "binary": 0})
        solver.prfile = tempfile.TemporaryFile()  # noqa: SIM115 (trimming closes it)
        solver.prfp = getattr(pysolvers, self.lrat_tracer)(solver.cadical, solver.prfile)
        return solver


class _PickledByName(ABCMeta):
    """A worker is sent the class of an engine, and cannot import one that is made while prover runs."""

    name: str


def _engine_called(backend: str) -> type[Engine]:
    plugin = cast(_Solver, BACKENDS[backend].solver)

    class PluginEngine(Engine, metaclass=_PickledByName):
        name: ClassVar[str] = backend
        logs_hints = plugin.lrat_tracer is not None

        @classmethod
        def start(cls, formula: Formula, seed: int, proof: bool, workload: Workload) -> Self:
            with blaming(title_of("backend", backend)):
                solver = plugin.new(proof)
            return cls(formula, seed, solver, solver.add_clause)

    return PluginEngine


copyreg.pickle(_PickledByName, lambda engine: (_engine_called, (engine.name,)))  # type: ignore[arg-type,return-value]
