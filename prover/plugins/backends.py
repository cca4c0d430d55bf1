"""Registering a back end: a function that yields solutions, a DIMACS program, or one of python-sat's solvers."""

import dataclasses
from collections.abc import Callable, Iterable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from operator import index
from typing import Any

from ..errors import InputError
from ..flat.problem import Colouring, Problem
from ..run.registration.blame import blaming
from ..run.registration.table import title_of
from ..solve.backends.interface import Steps, Task
from ..solve.backends.registry import BACKENDS, Backend, outside_solver

Solve = Callable[[Problem], Iterable[Sequence[int]]]


def register_backend(
    name: str,
    solve: Solve | None = None,
    *,
    command: str | None = None,
    pysat: Callable[..., Any] | None = None,
    replace: bool = False,
) -> None:
    """Give just one of these.

    - `solve(problem)` yields every solution, as a colour for each vertex. It proves nothing by ending.
    - `command` runs a DIMACS solver, and is written as for `--solver`.
    - `pysat` is a class of `pysat.solvers`, such as `Glucose3`, or a subclass of one.
    """
    match solve, command, pysat:
        case _, None, None if callable(solve):
            backend = Backend(name, __name__, solver=_Function(title_of("backend", name), solve))
        case None, str(), None:
            backend = dataclasses.replace(
                outside_solver(command), name=name, described_as=Backend.described_as, solver=_Program(command)
            )
        case None, None, _ if callable(pysat):
            from .engines import backend_on

            backend = backend_on(name, pysat)
        case _:
            raise InputError("a back end is one of: a function, command='PROGRAM {formula}', or pysat=a solver's class")
    BACKENDS.register(name, backend, replace)


@dataclass(frozen=True)
class _Program:
    command: str

    def solve(self, task: Task) -> Steps:
        from ..solve.backends import outside

        options = dataclasses.replace(task.options, solver=self.command)
        return outside.solve(dataclasses.replace(task, options=options))


@dataclass(frozen=True)
class _Function:
    title: str
    function: Solve

    def solve(self, task: Task) -> Steps:
        """Colourings that differ only on helpers are one solution, so only the first of them is passed on."""
        problem = task.problem
        with blaming(self.title):
            given = self.function(deepcopy(problem))  # so that it cannot change the question
            if not isinstance(given, Iterable):
                raise InputError(f"it must yield solutions or return a list of them, not {given!r:.60}")
            colourings = map(_colouring, given)
        seen = set()
        while True:
            with blaming(self.title):
                colouring = next(colourings, None)
            if colouring is None:
                return None
            if colouring[: problem.visible] not in seen:
                seen.add(colouring[: problem.visible])
                yield colouring


def _colouring(given: Sequence[int]) -> Colouring:
    if not isinstance(given, dict | set):
        try:
            return tuple([int(index(colour)) for colour in given])
        except TypeError:
            pass
    raise InputError(f"each solution must be a list with a colour for every vertex, not {given!r:.60}")
