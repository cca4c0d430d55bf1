"""One run of CP-SAT, as a generator of what it finds.

CP-SAT reports through callbacks, so it runs in a thread. That thread and its caller take turns: a callback returns
only when the caller asks for more, or closes the generator, which ends the run.
"""

from collections.abc import Generator
from concurrent.futures import Future
from queue import SimpleQueue
from threading import Lock, Thread

from ortools.sat.python import cp_model

from ....errors import ProverError
from ....flat.problem import Colouring
from ....frozen import frozen
from ..interface import Task
from .model import CpModel


@frozen
class Bound:
    """CP-SAT's objective is at least this in every model."""

    value: float


def new_solver(task: Task, model: CpModel, *, enumerating: bool, after_cuts: bool = False) -> cp_model.CpSolver:
    solver = cp_model.CpSolver()
    parameters = solver.parameters
    parameters.random_seed = task.options.seed
    parameters.catch_sigint_signal = False
    parameters.absolute_gap_limit = 0  # the gap is a float, in which large costs that differ can look the same
    parameters.enumerate_all_solutions = enumerating
    parameters.num_workers = 1 if enumerating else task.options.workers  # more miss and repeat solutions
    parameters.cp_model_presolve = model.can_be_presolved
    if after_cuts:  # hundreds of short runs may follow, and each would spend most of its time on getting ready
        parameters.linearization_level = parameters.symmetry_level = parameters.cp_model_probing_level = 0
        parameters.cp_model_presolve = False
    elif not enumerating:
        parameters.linearization_level = 2  # on one worker, it otherwise uses little of its linear relaxation
    return solver


def run(
    task: Task, model: CpModel, solver: cp_model.CpSolver, *, may_give_up: bool = False
) -> Generator[Colouring | Bound, None, None]:
    """It ends only when the search is complete, unless it `may_give_up`. The model must not change meanwhile."""
    figures = task.meter.figures
    figures |= model.figures()
    figures["runs"] = figures.get("runs", 0) + 1
    turns = _Turns(model, solver)
    thread = Thread(target=turns.solve, daemon=True)
    thread.start()
    try:
        while (report := turns.reports.get()) is not None:
            yield report
            turns.go_on.put(True)
    finally:
        turns.stop()
        thread.join()
    status = turns.status.result()
    if status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE) and not may_give_up:
        raise ProverError(f"CP-SAT stopped without an answer ({solver.status_name(status)})")


def has_finished(solver: cp_model.CpSolver) -> bool:
    """Was its last run a complete search?"""
    return solver.response_proto.status in (cp_model.OPTIMAL, cp_model.INFEASIBLE)


class _Turns(cp_model.CpSolverSolutionCallback):
    """The solver's side of a run."""

    def __init__(self, model: CpModel, solver: cp_model.CpSolver) -> None:
        super().__init__()
        self._model, self._solver = model, solver
        self.reports: SimpleQueue[Colouring | Bound | None] = SimpleQueue()
        """None comes last."""
        self.go_on: SimpleQueue[bool] = SimpleQueue()
        self.status: Future[cp_model.CpSolverStatus] = Future()
        self._one_at_a_time = Lock()
        self._stopped = False

    def solve(self) -> None:
        self._solver.best_bound_callback = lambda value: self._report(Bound(value))
        try:
            self.status.set_result(self._solver.solve(self._model.model, self))
        except BaseException as error:
            self.status.set_exception(error)
        finally:
            self._solver.best_bound_callback = None
            self.reports.put(None)

    def on_solution_callback(self) -> None:
        self._report(self._model.variables.decode(list(self.response_proto.solution)))

    def _report(self, report: Colouring | Bound) -> None:
        with self._one_at_a_time:
            if not self._stopped:
                self.reports.put(report)
                self.go_on.get()
            if self._stopped:
                self._solver.stop_search()

    def stop(self) -> None:
        self._stopped = True
        self._solver.stop_search()
        self.go_on.put(False)
