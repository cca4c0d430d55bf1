"""A study: its problems, its question, and carrying out those of its runs that a file does not hold already."""

import hashlib
import json
import time
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import product
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import InputError, Stopped, check_choice
from ..flat.problem import Problem
from ..frozen import frozen
from ..integers import plain
from ..io.names import chosen_objective
from ..io.reading import Reading
from ..io.text import located
from ..loading import Loader, load_in_time, loader_of
from ..solve.backends.registry import warnings_about
from ..solve.context import Query
from ..solve.options import Options
from ..sources import may_hold_several, read_source
from .provenance import provenance_of
from .results_file import ResultsFile
from .rows import RUN, Row, completed, key, solvers_in
from .running import carry_out

if TYPE_CHECKING:
    from ..model.facts import Expression

OPTIMA = ("minimise", "maximise")
QUESTIONS = ("prove", "count", "unique", "chromatic", *OPTIMA)
SPELLINGS = {"minimize": "minimise", "maximize": "maximise"}
START_UP = 1.0  # seconds for the process that loads a problem to start, which the time limit leaves out


@frozen
class Question:
    name: str = "prove"
    colour: "int | str | Expression | None" = None
    up_to_symmetry: bool = False
    up_to_renaming: bool = False

    def __post_init__(self) -> None:
        check_choice("question", self.name, [*QUESTIONS, *SPELLINGS])
        object.__setattr__(self, "name", SPELLINGS.get(self.name, self.name))
        if self.colour is not None and self.name not in OPTIMA:
            raise InputError("--colour applies only to --question minimise and maximise")
        if (self.up_to_symmetry or self.up_to_renaming) and self.name != "count":
            raise InputError("--up-to-symmetry and --up-to-renaming apply only to --question count")

    def columns(self) -> Row:
        return {
            "question": self.name,
            "colour": str(self.colour) if isinstance(self.colour, Integral | str) else None,
            "up_to_symmetry": bool(self.up_to_symmetry),
            "up_to_renaming": bool(self.up_to_renaming),
        }

    def query(self) -> Query:
        from ..solve.questions import chromatic, count, decide, optimise

        colour = plain(self.colour) if isinstance(self.colour, Integral | str) else None  # a sum is the objective
        queries: dict[str, Query] = {
            "prove": decide.prove,
            "unique": decide.unique,
            "count": partial(count.count, up_to_symmetry=self.up_to_symmetry, up_to_renaming=self.up_to_renaming),
            "chromatic": chromatic.chromatic,
            "minimise": partial(optimise.optimise, sense="minimum", colour=colour),
            "maximise": partial(optimise.optimise, sense="maximum", colour=colour),
        }
        return queries[self.name]


Loaded = Problem | Row
"""A problem or, if it could not be loaded within the limits, the columns that say so in each of its runs."""


def problems_in(name: str, source: str, reading: Reading, time_limit: float | None) -> dict[str, Loaded]:
    """Each has the time limit for being loaded. Those of a file that holds several are numbered."""
    if may_hold_several(source, reading):
        loaders = list(map(Loader, read_source(source, reading).entries))
    else:
        loaders = [loader_of(source, reading)]
    options = Options(time_limit=None if time_limit is None else time_limit + START_UP)
    if len(loaders) == 1:
        return {name: _loaded(loaders[0], options)}
    return {f"{name}#{number}": _loaded(loader, options) for number, loader in enumerate(loaders, 1)}


def _loaded(loader: Loader, options: Options) -> Loaded:
    started = time.monotonic()
    try:
        problem, _ = load_in_time(loader, options)
    except Stopped as stop:
        cost = {"cpu_seconds": 0.0, "wall_seconds": round(time.monotonic() - started, 3)}
        return {"verdict": "unknown", "reason": str(stop), "solution_found": False} | cost
    return problem


class Study:
    def __init__(
        self,
        problems: Mapping[str, Loaded],
        question: Question,
        configurations: Sequence[Row],
        seeds: Sequence[int],
        repeats: int,
    ) -> None:
        """All that can be refused is refused here, before the first run."""
        self.repeats = plain(repeats)
        if not isinstance(self.repeats, int) or self.repeats < 1:
            raise InputError(f"repeats must be a whole number, at least 1, not {repeats!r:.40}")
        if not (problems and seeds):
            raise InputError(f"there is nothing to compare, as there is no {'seed' if problems else 'problem'}")
        self.seeds = list(dict.fromkeys(Options(seed=seed).seed for seed in seeds))  # Options refuses a wrong one
        self._question, self._configurations = question, configurations
        self._instances = [_instance(name, problem, question) for name, problem in problems.items()]

    def rows(
        self, out: Path | None, *, resume: bool, command: str, progress: Callable[[str], None] | None
    ) -> Iterator[Row]:
        """A row for each run, as it ends. It is in the file `out` by then, so an interruption loses none."""
        if resume and out is None:
            raise InputError("--resume needs --out, the file to go on with")
        for solver in solvers_in(self._configurations):
            for text in warnings_about(Options(solver=solver)):
                warnings.warn(text, stacklevel=2)
        results = None if out is None else ResultsFile(out, provenance_of(self._configurations, command), resume=resume)
        done = {key(row, RUN): row for row in (results.rows if results else [])}
        _keep_earlier_names([columns for columns, _ in self._instances], list(done.values()))
        runs = list(product(self._instances, self._configurations, self.seeds, range(1, self.repeats + 1)))
        for number, ((columns, problem), configuration, seed, repeat) in enumerate(runs, 1):
            run = columns | configuration | {"seed": seed, "repeat": repeat}
            row = done.get(key(run, RUN))
            if row is None:
                outcome = carry_out(run, self._question.query(), problem) if isinstance(problem, Problem) else problem
                row = completed(run | outcome)
                if results:
                    results.add(row)
            yield row
            if progress:
                progress(f"{number} of {len(runs)} runs done")


def _instance(name: str, problem: Loaded, question: Question) -> tuple[Row, Loaded]:
    """The columns that say what is asked, and the problem of which it is asked."""
    from ..model.facts import Expression
    from ..model.finishing import with_objective

    columns = {"problem": name} | question.columns()
    if not isinstance(problem, Problem):  # it has no content to be known by
        return columns | {"problem_sha256": hashlib.sha256(name.encode(errors="replace")).hexdigest()}, problem
    colours = None
    with located(name):
        if isinstance(question.colour, Expression):
            problem = with_objective(problem, question.colour)
        elif question.name in OPTIMA:
            _, colours = chosen_objective(problem, question.colour, vertices=())
    content = {part: value for part, value in problem.to_json().items() if part != "names"}
    return columns | {
        "vertices": problem.vertices,
        "set": ", ".join(f"{argument}={value}" for argument, value in problem.origin.arguments.items()),
        "problem_sha256": hashlib.sha256(json.dumps([content, colours], sort_keys=True).encode()).hexdigest(),
    }, problem


def _keep_earlier_names(instances: Sequence[Row], earlier: Sequence[Row]) -> None:
    """A problem is known by its content. If it has been renamed or moved, it takes the name that its rows have."""
    identity = ("problem_sha256", "problem")
    current = {key(instance, identity) for instance in instances}
    saved = dict.fromkeys(key(row, identity) for row in earlier)
    unclaimed: dict[str, list[str]] = {}
    for sha256, name in saved:
        if (sha256, name) not in current:
            unclaimed.setdefault(sha256, []).append(name)
    for instance in instances:
        if key(instance, identity) not in saved and unclaimed.get(instance["problem_sha256"]):
            instance["problem"] = unclaimed[instance["problem_sha256"]].pop(0)
