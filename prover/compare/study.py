"""A study: which runs there are to be, and carrying out those that a file does not hold already."""

import json
import math
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from numbers import Real
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..flat.problem import Problem
from ..integers import plain
from ..run.files import temporary_folder, write_whole
from ..run.measuring import Limits, check_enforceable
from ..solve.backends.registry import warnings_about
from ..solve.options import Options
from .instances import Instance, NotBuilt, Question, instance_of
from .provenance import provenance_now
from .results_file import ResultsFile
from .rows import RUN, Row, key
from .running import Run, carry_out
from .settings import Setting

DEFAULT_TIME_LIMIT = 60.0  # seconds


@dataclass(frozen=True)
class Study:
    instances: Sequence[Instance]
    settings: Sequence[Setting]
    seeds: Sequence[int]
    repeats: int
    limits: Limits

    @property
    def size(self) -> int:
        return len(self.instances) * len(self.settings) * len(self.seeds) * self.repeats

    @property
    def solvers(self) -> list[str]:
        return list(dict.fromkeys(setting.solver for setting in self.settings if setting.solver is not None))

    @property
    def plugins(self) -> list[tuple[str, str]]:
        return list(dict.fromkeys(plugin for setting in self.settings for plugin in setting.plugins()))

    def runs_of(self, instance: Instance) -> Iterator[Run]:
        for setting, seed, repeat in product(self.settings, self.seeds, range(1, self.repeats + 1)):
            yield Run(instance, setting, seed, repeat, self.limits)


def limits_of(time_limit: float | None, cpu_limit: float | None, memory_limit: float | None) -> Limits:
    """Infinity is no limit. The default time limit leaves room for the CPU limit to be reached."""
    cpu, memory = _limit("CPU limit", cpu_limit), _limit("memory limit", memory_limit)
    time = max(DEFAULT_TIME_LIMIT, 2 * (cpu or 0)) if time_limit is None else _limit("time limit", time_limit)
    limits = Limits(time, cpu, memory)
    check_enforceable(limits)
    return limits


def _limit(what: str, given: Any) -> float | None:
    if given is None:
        return None
    if not (isinstance(given, Real) and float(given) > 0):
        raise InputError(f"the {what} must be a number above 0, not {given!r:.40}")
    return None if math.isinf(given) else float(given)


def study_of(
    problems: Mapping[str, Problem | NotBuilt],
    question: Question,
    settings: Sequence[Setting],
    seeds: Sequence[int],
    repeats: int,
    limits: Limits,
) -> Study:
    """All that can be refused is refused here, before the first run."""
    repeats = plain(repeats)
    if not isinstance(repeats, int) or repeats < 1:
        raise InputError(f"repeats must be a whole number, at least 1, not {repeats!r:.40}")
    if not (problems and seeds):
        raise InputError(f"there is nothing to compare, as there is no {'seed' if problems else 'problem'}")
    seeds = list(dict.fromkeys(Options(seed=seed).seed for seed in seeds))  # Options refuses one that is out of range
    instances = [instance_of(name, problem, question) for name, problem in problems.items()]
    return Study(instances, settings, seeds, repeats, limits)


def rows_of(study: Study, out: Path | None, *, resume: bool, command: str) -> Iterator[Row]:
    """A row for each run, as it ends. It is in the file `out` by then, so an interruption loses none."""
    if resume and out is None:
        raise InputError("--resume needs --out, the file to go on with")
    for solver in study.solvers:
        for text in warnings_about(Options(solver=solver)):
            warnings.warn(text, stacklevel=2)
    results = None
    if out is not None:
        results = ResultsFile(out, provenance_now(study.solvers, study.plugins, command), resume=resume)
    earlier = list(results.rows) if results else []
    done = {key(row, RUN): row for row in earlier}
    for instance in _named_as_before(study.instances, earlier):
        with temporary_folder() as scratch:
            file = scratch / "problem.json"
            for run in study.runs_of(instance):
                row = done.get(key(run.columns(), RUN))
                if row is None:
                    if isinstance(instance.problem, Problem) and not file.exists():
                        write_whole(file, json.dumps(instance.problem.to_json()).encode())
                    row = carry_out(run, file)
                    if results:
                        results.add(row)
                yield row


def _named_as_before(instances: Sequence[Instance], earlier: Sequence[Row]) -> Iterator[Instance]:
    """A problem is known by its content. If it has been renamed or moved, it keeps the name that its rows have."""
    current = {(instance.sha256, instance.name) for instance in instances}
    saved = dict.fromkeys((row["problem_sha256"], row["problem"]) for row in earlier)
    unclaimed: dict[str, list[str]] = {}
    for sha256, name in saved:
        if (sha256, name) not in current:
            unclaimed.setdefault(sha256, []).append(name)
    for instance in instances:
        if (instance.sha256, instance.name) not in saved and unclaimed.get(instance.sha256):
            yield replace(instance, name=unclaimed[instance.sha256].pop(0))
        else:
            yield instance
