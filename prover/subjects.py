"""What a question may be asked of: a Problem, a builder of one, or anything that `load` takes."""

import os
import warnings
from functools import partial
from os import PathLike
from typing import Protocol, runtime_checkable

from .errors import InputError
from .flat.problem import Problem
from .io.reading import Reading, Warn
from .solve.posing import Posing, Unbuilt, from_entry
from .sources import GRAPH_FORMATS, kind_of, read_source


@runtime_checkable
class Builder(Protocol):
    """A Model or a Board."""

    def problem(self) -> Problem: ...


Subject = Problem | Builder | str | PathLike[str]


def posing_of(subject: Subject | Unbuilt, *, graph_wanted: bool = False) -> Posing:
    if isinstance(subject, Problem | Unbuilt):
        return subject
    if isinstance(subject, Builder) and callable(subject.problem):  # an Answer has a `problem` too
        return subject.problem()
    if isinstance(subject, str | PathLike):
        source = os.fsdecode(subject)
        kind = format_for_graph(source, None) if graph_wanted else None
        return from_source(source, Reading(format=kind, enough_colours=True), warnings.warn)
    advice = "; for a graph, use prover.graph_colouring" if hasattr(subject, "edges") else ""
    kinds = "a Problem, a Model, a Board or what load takes"
    raise InputError(f"a question is asked of {kinds}, not of a {type(subject).__name__}{advice}")


def format_for_graph(source: str, stated: str | None) -> str | None:
    """For a question about a graph, a .txt or .csv file is read as one."""
    kind = kind_of(source, stated, graph_wanted=True)
    return kind if kind in GRAPH_FORMATS else stated


def problem_of(subject: Subject, *, graph_wanted: bool = False) -> Problem:
    posing = posing_of(subject, graph_wanted=graph_wanted)
    return posing if isinstance(posing, Problem) else posing.build(warnings.warn)


def from_source(source: str, reading: Reading, warn: Warn) -> Posing:
    """For a source of one problem. A pipe is read here and now, because no other process may be able to."""
    if os.path.isfile(source) and not source.startswith("/dev/"):
        return Unbuilt(partial(_read_one, source, reading))
    found = read_source(source, reading, warn)
    return from_entry(found.entries[0] if len(found.entries) == 1 else found.only)


def _read_one(source: str, reading: Reading, warn: Warn) -> Problem:
    return read_source(source, reading, warn).only()
