"""CPMpy's interface to a solver. Each call states the whole model afresh, and puts one of prover's questions to it."""

import time
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

from cpmpy.exceptions import NotSupportedError
from cpmpy.expressions.core import Expression
from cpmpy.expressions.utils import argval
from cpmpy.solvers.solver_interface import ExitStatus, SolverInterface, SolverStatus
from cpmpy.transformations.get_variables import get_variables
from cpmpy.transformations.normalize import toplevel_list
from cpmpy.transformations.safening import safen_objective

from .. import api
from ..errors import CertificationError, Stopped
from ..flat.problem import Problem
from ..loading import SHORTEST_LIMIT
from ..model.builder import Model
from ..solve.answer import Answer
from ..version import VERSION
from .translation import Translation

LONGEST_LABEL = 120


class CPM_prover(SolverInterface):  # type: ignore[misc]
    """`solve` and `solveAll` take prover's options as keywords. After either, `answer` is prover's own."""

    supported_global_constraints = frozenset({
        "alldifferent", "circuit", "table", "short_table", "negative_table", "regular", "no_overlap", "cumulative",
        "xor", "min", "max", "abs", "mul", "div", "mod", "pow", "element",
    })  # fmt: skip

    @staticmethod
    def supported() -> bool:
        return True

    @classmethod
    def version(cls) -> str:
        return VERSION

    def __init__(self, cpm_model: Any = None, subsolver: None = None) -> None:
        self.answer: Answer | None = None
        self._constraints: list[Any] = []
        self._variables: dict[Any, None] = {}  # a set that keeps its order
        self.objective_: Any = None
        self.objective_is_min = True
        self._assumptions: list[Any] | None = None
        self._options: Mapping[str, Any] = {}
        super().__init__("prover", cpm_model, subsolver)

    # Stating

    def transform(self, cpm_expr: Any) -> list[Any]:
        return list(toplevel_list(cpm_expr, merge_and=False))

    def add(self, cpm_expr: Any) -> Self:
        constraints = self.transform(cpm_expr)
        self._meet(constraints)
        self._constraints += constraints
        return self

    __add__ = add

    def objective(self, expr: Any, minimize: bool) -> None:
        if not isinstance(expr, Expression) and not isinstance(expr, int):
            raise NotSupportedError("prover's objective is a sum of whole numbers")
        self._meet(expr)
        self.objective_, self.objective_is_min = expr, minimize

    def has_objective(self) -> bool:
        return self.objective_ is not None

    def solver_var(self, cpm_var: Any) -> Any:
        """The model is stated afresh for each question, so CPMpy's variable stands for prover's."""
        return cpm_var

    def _meet(self, expressions: Any) -> None:
        variables = get_variables(expressions)
        self.user_vars.update(variables)
        self._variables |= dict.fromkeys(variables)

    @property
    def native_model(self) -> Model[int]:
        """The constraints so far and the objective, as a new prover Model."""
        return self._translation(()).model

    def _translation(self, assumptions: Sequence[Any], with_objective: bool = True) -> Translation:
        """Each of the user's constraints is a rule, in its own words."""
        self._variables |= dict.fromkeys(sorted(self.user_vars - self._variables.keys(), key=str))
        translation = Translation(self._variables)
        model = translation.model
        for constraint in self._constraints:
            with model.rule(_words(constraint)):
                translation.state(constraint)
        for position, assumption in enumerate(assumptions):
            with model.rule(_assumed(position, assumption)):
                translation.state(assumption)
        if self.has_objective() and with_objective:
            total, definitions = safen_objective(self.objective_)
            for each in definitions:
                translation.state(each)
            model.objective(translation.number(total), label=_words(self.objective_))
        return translation

    # Solving

    def solve(self, time_limit: float | None = None, assumptions: Iterable[Any] | None = None, **options: Any) -> bool:
        started = _start(time_limit)
        self._assumptions = None if assumptions is None else list(assumptions)
        self._options = options
        self._meet(self._assumptions or [])
        translation = self._translation(self._assumptions or ())
        problem = translation.model.problem()
        self.answer = answer = self._asked(problem, _left_of(time_limit, started), options)
        self._take(translation, answer.solutions[0] if answer.solutions else None)
        if answer.solutions:
            status = ExitStatus.OPTIMAL if answer.verdict == "optimal" else ExitStatus.FEASIBLE
        else:
            status = ExitStatus.UNSATISFIABLE if answer.verdict == "impossible" else ExitStatus.UNKNOWN
        self._report(status, started)
        return bool(answer.solutions)

    def _asked(self, problem: Problem, time_limit: float | None, options: Mapping[str, Any]) -> Answer:
        if not self.has_objective():
            return api.prove(problem, time_limit=time_limit, **options)
        return (api.minimise if self.objective_is_min else api.maximise)(problem, time_limit=time_limit, **options)

    def solveAll(
        self,
        display: Any = None,
        time_limit: float | None = None,
        solution_limit: int | None = None,
        call_from_model: bool = False,
        **options: Any,
    ) -> int:
        """With an objective, it lists the optimal solutions."""
        started, self._assumptions = _start(time_limit), None
        extra = []
        if self.has_objective():
            if not self.solve(time_limit, **options) or self.status().exitstatus != ExitStatus.OPTIMAL:
                return 0
            extra = [self.objective_ == self.objective_value()]
        translation = self._translation(extra, with_objective=False)
        settings: dict[str, Any] = {"certificate": True, **options, "time_limit": _left_of(time_limit, started)}
        listing, found = api.solutions(translation.model.problem(), limit=solution_limit, **settings), 0
        try:
            for solution in listing:
                self._take(translation, solution)
                self.print_display(display)
                found += 1
        except Stopped:
            pass
        finally:
            listing.close()
        self.answer = answer = listing.answer or Answer("unknown")
        if found:
            self._report(ExitStatus.OPTIMAL if answer.extra.get("complete") else ExitStatus.FEASIBLE, started)
        else:
            self._take(translation, None)
            self._report(ExitStatus.UNSATISFIABLE if answer.verdict == "impossible" else ExitStatus.UNKNOWN, started)
        return found

    def _take(self, translation: Translation, solution: Any) -> None:
        """Give the variables their values, and have CPMpy itself test them."""
        for variable, name in translation.names.items():
            value = None if solution is None else solution[name]
            variable._value = bool(value) if value is not None and variable.is_bool() else value
        self.objective_value_ = None
        if solution is None:
            return
        for constraint in [*self._constraints, *(self._assumptions or ())]:
            if not _holds(constraint):
                raise CertificationError(f"by CPMpy's own evaluation, prover's solution breaks {_words(constraint)}")
        if self.has_objective():
            self.objective_value_ = int(argval(self.objective_))

    def _report(self, status: Any, started: float) -> None:
        self.cpm_status = SolverStatus(self.name)
        self.cpm_status.exitstatus = status
        self.cpm_status.runtime = self.cpm_status.solve_time = time.monotonic() - started

    def get_core(self) -> list[Any]:
        """Assumptions of the last `solve` that cannot all hold, none of which can go. `answer` then proves that."""
        if self._assumptions is None or self.cpm_status.exitstatus != ExitStatus.UNSATISFIABLE:
            raise NotSupportedError("get_core needs a call of solve, with assumptions, that found no solution")
        by_name = {_assumed(position, each): each for position, each in enumerate(self._assumptions)}
        problem = self._translation(self._assumptions).model.problem()
        stated = {rule.words for rule in problem.rules()}  # an assumption that always holds has no constraints
        self.answer = api.core(problem, among=[name for name in by_name if name in stated], **self._options)
        return [by_name[name] for name in self.answer.extra["core"]]


def _holds(constraint: Any) -> bool:
    """A user's own global constraint may have only a decomposition, and then there is nothing to test it by."""
    try:
        return bool(argval(constraint))
    except NotImplementedError:
        return True


def _start(time_limit: float | None) -> float:
    if time_limit is not None and time_limit <= 0:
        raise ValueError("the time limit must be above 0 seconds")
    return time.monotonic()


def _left_of(time_limit: float | None, started: float) -> float | None:
    return None if time_limit is None else max(time_limit - (time.monotonic() - started), SHORTEST_LIMIT)


def _words(expression: Any) -> str:
    text = " ".join(str(expression).split())
    return text if len(text) <= LONGEST_LABEL else f"{text[:LONGEST_LABEL]}…"


def _assumed(position: int, assumption: Any) -> str:
    return f"assumption {position + 1}: {_words(assumption)}"
