"""Holding an encoding or a back end against brute force, on the whole solution sets of many small problems."""

import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from functools import partial

from ..errors import InputError, ProverError, Stopped
from ..flat.problem import Problem
from ..run.child import run_in_child
from ..run.work import Send
from ..solve.backends.registry import backend_for
from ..solve.options import Options
from .cases import as_python, cases_for


@dataclass(frozen=True)
class Agreement:
    """The outcome if every case has come out right."""

    kind: str
    name: str
    cases: int
    certified: bool
    """Has every clause a reason or, for a back end, every count a certificate? The checker accepted all there were."""

    def __str__(self) -> str:
        proofs = "it is certified" if self.certified else "it is not certified"
        return f"{self.kind} {self.name}: agrees with brute force on {self.cases} cases, and {proofs}"


class Mismatch(ProverError, AssertionError):
    """A case has come out wrong."""

    def __init__(self, message: str, problem: Problem) -> None:
        super().__init__(message, problem)
        self.problem = problem
        """The smallest such case."""

    def __str__(self) -> str:
        return str(self.args[0])


def crosscheck(
    *,
    cardinality: str | None = None,
    connectivity: str | None = None,
    backend: str | None = None,
    cases: int = 200,
    seed: int = 0,
    patience: float = 60,
) -> Agreement:
    """Test the one encoding or back end that is named, or raise Mismatch.

    It gets all the tiniest cases, and so many more that are drawn from the seed. It has `patience` seconds for each.
    """
    named = {"cardinality": cardinality, "connectivity": connectivity, "backend": backend}
    chosen = {kind: name for kind, name in named.items() if name is not None}
    if len(chosen) != 1:
        raise InputError("name one thing to test, with cardinality=, connectivity= or backend=")
    if not isinstance(cases, int) or cases < 0:
        raise InputError(f"the number of cases must be a whole number, at least 0, not {cases!r:.40}")
    ((kind, name),) = chosen.items()
    options = Options(time_limit=patience, seed=seed, **chosen)  # type: ignore[arg-type]
    backend_for(options)  # it refuses a name that there is not
    problems = cases_for(kind, cases, options.seed)
    outcomes: list[bool] = []
    try:
        _follow(partial(_try_each, kind, problems, options), patience, outcomes)
    except ProverError as fault:
        problem = problems[len(outcomes)]
        message = f"{kind} {name}: {fault}. The smallest case that fails is {as_python(problem)}"
        raise Mismatch(message, problem) from None
    return Agreement(kind, name, len(problems), all(outcomes))


def _follow(work: Callable[[Send], None], patience: float, outcomes: list[bool]) -> None:
    """The work runs in a child process, so that even a crash or an endless loop is put down to its case."""
    last_heard = time.monotonic()
    with closing(run_in_child(work)) as messages:
        for certified in messages:
            if certified is not None:
                outcomes.append(certified)
                last_heard = time.monotonic()
            elif time.monotonic() > last_heard + patience:
                raise Stopped(f"it has not finished after {patience:g} seconds")


def _try_each(kind: str, problems: list[Problem], options: Options, send: Send) -> None:
    from .trials import try_backend, try_encoding

    trial = try_backend if kind == "backend" else try_encoding
    for problem in problems:
        send(trial(problem, options))
