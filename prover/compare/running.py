"""One run: its command line, and the row that says how it went."""

import json
import math
import sys
from dataclasses import dataclass
from pathlib import Path

from ..run.measuring import Limits, Measurement, measured
from ..run.registration.inheritance import plugin_arguments
from .instances import Instance, NotBuilt
from .rows import PHASE_SECONDS, SIZES, TIME_LIMIT_REACHED, UNSOLVED, Row, completed
from .settings import Setting

OVERRUN = 5  # seconds past its own time limit before a run is ended from outside
ANSWERED, UNKNOWN = 0, 3  # the exit statuses that come with an answer


@dataclass(frozen=True)
class Run:
    instance: Instance
    setting: Setting
    seed: int
    repeat: int
    limits: Limits

    def columns(self) -> Row:
        """Those that are known before it starts."""
        limits = {"time_limit": self.limits.time, "cpu_limit": self.limits.cpu, "memory_limit": self.limits.memory}
        row = self.instance.columns() | self.setting.columns() | {"seed": self.seed, "repeat": self.repeat}
        return row | limits


def command_line(run: Run, file: Path) -> list[str]:
    """`file` holds the problem. There is always a time limit, because only then does an optimum report its bounds."""
    return [
        *(sys.executable, "-m", "prover", run.instance.question.name, str(file)),
        *run.instance.flags(),
        *run.setting.flags(),
        *(plugin_arguments(file.parent) if run.setting.plugins() else []),
        "--json",
        "--no-construction",
        f"--out={file.with_name('certificate')}",
        f"--seed={run.seed}",
        f"--time-limit={run.limits.time or math.inf}",
    ]


def carry_out(run: Run, file: Path) -> Row:
    limits, problem = run.limits, run.instance.problem
    if isinstance(problem, NotBuilt):
        outcome = {"verdict": "unknown", "reason": problem.reason, "solution_found": False}
        return completed(run.columns() | outcome | {"cpu_seconds": 0.0, "wall_seconds": round(problem.seconds, 3)})
    time_limit = None if limits.time is None else limits.time + OVERRUN
    cost = measured(command_line(run, file), time_limit, cpu_limit=limits.cpu, memory_limit=limits.memory)
    answer = _answer_of(cost)
    statistics = answer.get("statistics", {})
    if cost.limit_reached is not None:
        answer = _cut_short(answer) | {"reason": _reason_for(cost.limit_reached, limits)}
    cpu_seconds = cost.cpu_seconds
    if math.isnan(cpu_seconds):  # the run's own account is the next best
        cpu_seconds = sum(statistics.get(phase, 0.0) for phase in PHASE_SECONDS)
    as_answered = ("verdict", "certified", "reason", "argument", "count", "total", "lower", "upper")
    return completed(
        run.columns()
        | {column: answer.get(column) for column in as_answered}
        | {figure: statistics.get(figure) for figure in (*SIZES, *PHASE_SECONDS)}
        | {
            "value": answer.get("value", answer.get("colours")),
            "solution_found": bool(answer.get("solutions") or answer.get("count")),
            "limit_reached": cost.limit_reached,
            "megabytes": round(cost.megabytes, 1),
            "cpu_seconds": round(cpu_seconds, 3),
            "wall_seconds": round(cost.wall_seconds, 3),
        }
    )


def _answer_of(cost: Measurement) -> Row:
    if cost.status in (ANSWERED, UNKNOWN):
        try:
            return dict(json.loads(cost.stdout.splitlines()[-1]))
        except (IndexError, TypeError, ValueError):
            return {"verdict": "error", "reason": "the run printed no answer that can be read"}
    complaint = cost.stderr.strip() or f"exit status {cost.status}"
    return {"verdict": "error", "reason": complaint.splitlines()[-1]}


def _cut_short(answer: Row) -> Row:
    """Bounds that were reached in time stand. An answer that came after the limit does not."""
    return (answer if answer["verdict"] in UNSOLVED else {}) | {"verdict": "unknown"}


def _reason_for(limit: str, limits: Limits) -> str:
    if limit == "cpu":
        return f"the CPU limit of {limits.cpu:g} s was reached"
    if limit == "memory":
        return f"the memory limit of {limits.memory:g} MB was reached"
    return TIME_LIMIT_REACHED
