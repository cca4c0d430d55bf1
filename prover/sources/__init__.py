"""From what a user names as PROBLEM to the problems that it holds.

A PROBLEM is a file in one of the `FORMATS`, or it is written out in one of the `INLINE_FORMS`, as grid:6,3 is. Either
way it becomes a Source: a list of entries, each of which builds one Problem when it is called.
"""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, TypedDict, Unpack

from ..errors import InputError
from ..flat.problem import Problem
from ..frozen import frozen
from ..io.names import with_givens
from ..io.reading import Entry, Reading
from ..io.text import STANDARD_INPUT, located, read_bytes
from .formats import EXTENSIONS, FORMATS, GRAPH_FORMATS, INLINE_FORMS, RESTRICTED_OPTIONS, Format
from .kinds import AMBIGUOUS_EXTENSIONS, format_of_content, kind_of, name_of_file

__all__ = ["EXTENSIONS", "GRAPH_FORMATS", "Reading", "Source", "kind_of", "load", "load_all", "read_source"]


@frozen
class Source:
    name: str
    entries: list[Entry]

    def only(self) -> Problem:
        if len(self.entries) != 1:
            raise InputError(f"{self.name} holds {len(self.entries)} problems, and this takes one")
        return self.entries[0]()


class ReadingKeywords(TypedDict, total=False):
    """The fields of a Reading that `load` and `load_all` take."""

    format: str | None
    connect: str | None
    adjacency: str | None
    colours: int | None
    fix: Sequence[str]
    drop_loops: bool
    standard_rules: bool
    genre: str | None
    convention: str | Sequence[str]
    set: Sequence[str] | Mapping[str, Any]


def load_all(source: str | PathLike[str], **reading: Unpack[ReadingKeywords]) -> list[Problem]:
    """The problems in anything that the command line takes as PROBLEM, with the same options."""
    return [entry() for entry in _for_library(source, reading).entries]


def load(source: str | PathLike[str], **reading: Unpack[ReadingKeywords]) -> Problem:
    """Like `load_all`, for a source of one problem. A graph without `colours` gets as many as it could need."""
    return _for_library(source, reading).only()


def _for_library(source: str | PathLike[str], reading: ReadingKeywords) -> Source:
    return read_source(os.fspath(source), Reading(**reading, enough_colours=True))


def read_source(source: str, reading: Reading) -> Source:
    """Find the problems that a PROBLEM holds, without building any of them yet."""
    kind = _kind_for(source, reading)
    if kind in FORMATS:
        found = _read_file(source, FORMATS[kind], reading)
    else:
        _check_options(reading, INLINE_FORMS[kind].options)
        found = Source(source, [INLINE_FORMS[kind].entry(source, reading)])
    return Source(found.name, [partial(_with_colours_and_givens, entry, reading) for entry in found.entries])


def script_member(path: str, content: bytes, reading: Reading, arguments: Mapping[str, Any]) -> Problem:
    """The problem that a script states for these arguments, when its file has been read once for many of them."""
    script = FORMATS["script"]
    _check_options(reading, script.options)
    (entry,) = script.entries(content, replace(reading, path=path, set=arguments))
    return _with_colours_and_givens(entry, reading)


def may_hold_several(source: str, reading: Reading) -> bool:
    kind = _kind_for(source, reading)
    return kind in FORMATS and FORMATS[kind].may_hold_several


def _kind_for(source: str, reading: Reading) -> str:
    stated = reading.format or ("typed" if reading.genre else None)
    return kind_of(source, stated, graph_wanted=reading.colours is not None)


def _check_options(reading: Reading, taken: Sequence[str]) -> None:
    for option, meant_for in RESTRICTED_OPTIONS.items():
        if getattr(reading, option) and option not in taken:
            flag = "--" + option.replace("_", "-")
            raise InputError(f"{flag} applies only to {meant_for}")


def _read_file(path: str, supposed: Format, reading: Reading) -> Source:
    """Every error names the file, and the problems are named after it."""
    content = read_bytes(path, supposed.most_bytes)
    file_format = format_of_content(content, supposed)
    _check_options(reading, file_format.options)
    name = name_of_file(path)
    with located(path):
        if file_format.holds_graphs and reading.colours is None and not reading.enough_colours:
            raise InputError("say how many colours with --colours C")
        entries = file_format.entries(content, replace(reading, path=path))
        if not entries:
            raise InputError("it holds no problem")
    is_a_guess = not reading.format and path.lower().endswith(AMBIGUOUS_EXTENSIONS)
    if is_a_guess and file_format.name == "sudoku" and len(entries) == 1:
        entries = [partial(_taken_for_a_sudoku, entries[0])]
    return Source(name, [partial(_problem_in_file, entry, path, name) for entry in entries])


def _taken_for_a_sudoku(entry: Entry) -> Problem:
    try:
        return entry()
    except InputError as error:
        raise InputError(f"{error} (if it is no Sudoku, add --genre)") from None


def _problem_in_file(entry: Entry, path: str, name: str) -> Problem:
    with located(path):
        problem = entry()
    settings = "".join(f"-{key}-{value}" for key, value in problem.origin.arguments.items())
    is_file = path != STANDARD_INPUT
    source = problem.origin.source or (Path(path).name if is_file and problem.origin.puzzle is None else "")
    return problem.with_origin(name=name + settings, source=source)


def _with_colours_and_givens(entry: Entry, reading: Reading) -> Problem:
    """Any source takes --fix, and takes --colours if that agrees with the colours that it has."""
    problem = entry()
    if reading.colours not in (None, problem.colours):
        raise InputError(f"--colours applies to graph files; this problem has {problem.colours} colours of its own")
    return with_givens(problem, reading.fix)
