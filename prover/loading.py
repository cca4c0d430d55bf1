"""Loading a problem from its source, within the time limit of the question that is to be asked of it.

A script may never return, and a large file takes long to read. So under a time limit, a child process does the loading.
"""

import os
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from os import PathLike
from typing import Protocol, runtime_checkable

from .errors import InputError, Stopped, needing_memory
from .flat.problem import Problem
from .frozen import frozen
from .io.reading import Entry, Reading
from .run.child import Report, call_with_reports
from .solve.answer import Answer
from .solve.options import Options
from .sources import GRAPH_FORMATS, kind_of, read_source
from .sources.family import Family

SHORTEST_LIMIT = 0.001  # seconds


@runtime_checkable
class Builder(Protocol):
    """A Model or a Board."""

    def problem(self) -> Problem: ...


@frozen
class Loader:
    """A problem that is still to be read and built."""

    load: Entry
    """It must be fit to pickle."""


ProblemSource = Problem | Builder | Loader | str | PathLike[str]
"""What a question may be asked of. Text or a path is anything that `prover.load` takes."""


def load_and_answer(source: ProblemSource, options: Options, answer: Callable[[Problem, Options], Answer]) -> Answer:
    """Call `answer` with the problem, and with the time that is left once it is loaded."""
    started = time.monotonic()
    try:
        problem, options = load_in_time(source, options)
    except Stopped as stop:
        result = Answer("unknown", reason=str(stop))
    else:
        result = answer(problem, options)
    return replace(result, seconds=round(time.monotonic() - started, 3))


def load_in_time(source: ProblemSource, options: Options) -> tuple[Problem, Options]:
    """The problem, and the options with the time that is left. Raises Stopped if time or memory runs out."""
    try:
        with needing_memory():
            found = opened(source)
            if isinstance(found, Problem):
                return found, options
            if options.time_limit is None:
                return found.load(), options
            deadline = time.monotonic() + options.time_limit
            problem = call_with_reports(partial(_built, found), deadline, options.progress)
    except Stopped as stop:
        raise Stopped(f"{stop} while the problem was being built") from None
    return problem, replace(options, time_limit=max(deadline - time.monotonic(), SHORTEST_LIMIT))


def _built(loader: Loader, report: Report) -> Problem:
    report("building the problem")
    return loader.load()


def load_problem(source: ProblemSource, *, graph_wanted: bool = False) -> Problem:
    """Load it in this process, however long that takes."""
    found = opened(source, graph_wanted=graph_wanted)
    return found if isinstance(found, Problem) else found.load()


def opened(source: ProblemSource, *, graph_wanted: bool = False) -> Problem | Loader:
    """The problem if it is at hand, and otherwise its loader."""
    if isinstance(source, Problem | Loader):
        return source
    if isinstance(source, Builder) and callable(source.problem):  # an Answer has a `problem` too
        return source.problem()
    if isinstance(source, str | PathLike):
        name = os.fsdecode(source)
        kind = format_for_graph(name, None) if graph_wanted else None
        return loader_of(name, Reading(format=kind, enough_colours=True))
    advice = "; for a graph, use prover.graph_colouring" if hasattr(source, "edges") else ""
    if isinstance(source, Family):
        advice = "; only prove, count, minimise and maximise answer for every n"
    kinds = "a Problem, a Model, a Board or what load takes"
    raise InputError(f"a question is asked of {kinds}, not of a {type(source).__name__}{advice}")


def format_for_graph(source: str, stated: str | None) -> str | None:
    """For a question about a graph, a .txt or .csv file is read as one."""
    kind = kind_of(source, stated, graph_wanted=True)
    return kind if kind in GRAPH_FORMATS else stated


def loader_of(source: str, reading: Reading) -> Loader:
    """The source must hold one problem. A pipe is read here and now, because no other process may be able to."""
    if os.path.isfile(source) and not source.startswith("/dev/"):
        return Loader(partial(_read_one, source, reading))
    found = read_source(source, reading)
    return Loader(found.entries[0] if len(found.entries) == 1 else found.only)


def _read_one(source: str, reading: Reading) -> Problem:
    return read_source(source, reading).only()
