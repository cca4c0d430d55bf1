"""One run: a fresh process asks the question, as a command would, and the rest of its row says how that went."""

import math
import time
from functools import partial

from ..errors import OUT_OF_MEMORY, ProverError, is_lack_of_memory
from ..flat.problem import Problem
from ..run.child import DIED, OUT_OF_TIME
from ..run.files import temporary_folder
from ..run.measuring import Limits, measured
from ..solve.context import Query
from ..solve.options import Options
from ..solve.supervisor import ask
from .rows import AXES, PHASE_SECONDS, SIZES, UNSOLVED, Row, solvers_in

OVERRUN = 5  # seconds past its own time limit before a run is ended from outside
AS_ANSWERED = ("verdict", "certified", "reason", "argument", "count", "total", "lower", "upper")
REASONS = {
    "time": OUT_OF_TIME,
    "cpu": "the CPU limit of {cpu_limit:g} s was reached",
    "memory": "the memory limit of {memory_limit:g} MB was reached",
}


def carry_out(run: Row, query: Query, problem: Problem) -> Row:
    """`run` has the columns that are known before it starts. Returns the others."""
    limits = Limits(run["time_limit"] and run["time_limit"] + OVERRUN, run["cpu_limit"], run["memory_limit"])
    cost = measured(partial(_answer, run, query, problem), limits)
    answer, figures = cost.value or ({"verdict": "unknown", "reason": DIED}, {})
    if cost.limit_reached is not None:  # bounds that were reached in time stand, but no answer after the limit does
        answer = answer if answer["verdict"] in UNSOLVED else {}
        answer |= {"verdict": "unknown", "reason": REASONS[cost.limit_reached].format_map(run)}
    cpu_seconds = cost.cpu_seconds
    if math.isnan(cpu_seconds):  # the run's own account is the next best
        cpu_seconds = sum(figures.get(phase) or 0.0 for phase in PHASE_SECONDS)
    return {
        "solution_found": False,
        **answer,
        **figures,
        "limit_reached": cost.limit_reached,
        "megabytes": round(cost.megabytes, 1),
        "cpu_seconds": round(cpu_seconds, 3),
        "wall_seconds": round(cost.wall_seconds, 3),
    }


def _answer(run: Row, query: Query, problem: Problem) -> tuple[Row, Row]:
    """This is what the run's process does. Returns the columns of the answer, and those of its statistics."""
    start_up = time.process_time()
    chosen = {axis: run[axis] for axis in AXES if run[axis] is not None}
    for command in solvers_in([run]):
        chosen |= {"backend": Options.backend, "solver": command}
    chosen["memory_limit"] = run["memory_limit"] or Options.memory_limit
    time_limit = run["time_limit"] or math.inf  # only under a time limit does an optimum report its bounds
    try:
        with temporary_folder() as folder:
            chosen |= {"seed": run["seed"], "time_limit": time_limit, "out": folder / "certificate"}
            answer = ask(query, problem, Options(**chosen, construction=False, warn=lambda text: None))
    except Exception as error:
        if is_lack_of_memory(error):
            return {"verdict": "unknown", "reason": OUT_OF_MEMORY}, {}
        reason = str(error) if isinstance(error, ProverError) else f"{type(error).__name__}: {error}"
        return {"verdict": "error", "reason": " ".join(reason.split())}, {}
    said = answer.with_import_time(start_up).to_json()
    columns = {column: said.get(column) for column in AS_ANSWERED}
    columns["value"] = said.get("value", said.get("colours"))
    columns["solution_found"] = bool(said["solutions"] or said.get("count"))
    return columns, {figure: said["statistics"].get(figure) for figure in (*SIZES, *PHASE_SECONDS)}
