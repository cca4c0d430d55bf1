"""From what a user names as PROBLEM to the problems that it holds.

A PROBLEM is a file in one of the `FORMATS`, or it is written out in one of the `INLINE_FORMS`, as grid:6,3 is. Either
way it becomes a Source: a list of entries, each of which builds one Problem when it is called.
"""

import os
import re
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import Any, TypedDict, Unpack

from .checker.statement import plural
from .errors import InputError
from .flat.problem import Problem
from .io.givens import with_givens
from .io.problem_json import read_problem_file
from .io.reading import Entry, Reader, Reading, Warn
from .io.text import STANDARD_INPUT, decode, located, read_bytes, whole_number
from .model.standard.balanced import balanced_grid
from .puzzles.formats.other_sites import other_site
from .puzzles.formats.pzprv3 import is_saved_file

__all__ = ["EXTENSIONS", "FORMATS", "GRAPH_FORMATS", "Reading", "Source", "kind_of", "load", "load_all", "read_source"]

RESTRICTED_OPTIONS = {
    "connect": "grid:N,K",
    "adjacency": "grid:N,K",
    "drop_loops": "graph files",
    "set": "scripts",
    "convention": "puzzles",
    "genre": "typed grids",
}
"""The fields of a Reading that only some sources take, each with the words for those sources."""
GRID_OPTIONS = ("connect", "adjacency")
GRAPH_OPTIONS = ("drop_loops",)
PUZZLE_OPTIONS = ("convention",)


# Files


@dataclass(frozen=True)
class Format:
    name: str
    """What --format calls it."""
    extensions: tuple[str, ...]
    reader: Reader
    holds_graphs: bool = False
    """A graph has no colours of its own, so the user or the question must say how many there are."""
    options: tuple[str, ...] = ()
    """Those of the restricted options that it takes."""
    may_hold_several: bool = False
    """Then its reader only finds the problems, quickly. The rest is for their entries, which a time limit covers."""


def _reader(module: str) -> Reader:
    """The `entries` of a module in `formats`. It is imported only when used, to keep start-up short."""

    def entries(content: bytes, reading: Reading, warn: Warn) -> list[Entry]:
        reader: Reader = import_module(f".io.{module}", __package__).entries
        return reader(content, reading, warn)

    return entries


def _graph_format(name: str, extensions: tuple[str, ...], module: str, function: str = "read") -> Format:
    """A format for one graph. This function of a module in `formats.graphs` takes a file's bytes to a Graph."""

    def entries(content: bytes, reading: Reading, warn: Warn) -> list[Entry]:
        from .io.graphs.graph import check_lines, colouring_problem

        if name in LINE_BY_LINE:
            check_lines(content)
        read = getattr(import_module(f".io.graphs.{module}", __package__), function)
        return [partial(colouring_problem, read(content), reading)]

    return Format(name, extensions, entries, holds_graphs=True, options=GRAPH_OPTIONS)


def _nautys_format(name: str, extensions: tuple[str, ...]) -> Format:
    reader = _reader("graphs.graph6")
    return Format(name, extensions, reader, holds_graphs=True, options=GRAPH_OPTIONS, may_hold_several=True)


def _json_reader(content: bytes, reading: Reading, warn: Warn) -> list[Entry]:
    return [partial(_json_problem, decode(content))]


def _json_problem(text: str) -> Problem:
    problem = read_problem_file(text)
    sizes = (
        plural(problem.vertices, "vertex", "vertices"),
        plural(problem.colours, "colour"),
        plural(len(problem.constraints), "constraint"),
    )
    return problem.with_origin(read_as="a problem file: " + ", ".join(sizes))


def _url_list_reader(content: bytes, reading: Reading, warn: Warn) -> list[Entry]:
    """This reader and the next two are here because they need the genres, which `formats` may not import."""
    return url_entries(decode(content), reading)


def _pzprv3_reader(content: bytes, reading: Reading, warn: Warn) -> list[Entry]:
    return [partial(_saved_puzzle, decode(content), reading)]


def _saved_puzzle(text: str, reading: Reading) -> Problem:
    from .puzzles.stating import saved_puzzle

    return saved_puzzle(text, standard_rules=reading.standard_rules, convention=reading.convention)


def _typed_reader(content: bytes, reading: Reading, warn: Warn) -> list[Entry]:
    from .puzzles.catalogue import genre_called
    from .puzzles.stating import typed_puzzle

    text = decode(content)
    named = _genre_above_the_grid(text)
    genre = reading.genre or named
    if genre is None:
        raise InputError("name the grid's genre, with --genre or on a line above it")
    if named and genre_called(named) is not genre_called(genre.strip().lower()):
        raise InputError(f"a line above the grid says {named}, but --genre says {genre}")
    return [partial(typed_puzzle, text, genre, convention=reading.convention)]


def _genre_above_the_grid(text: str) -> str | None:
    """Its name has a line to itself, which may be below a title."""
    for line in text[:HEAD_OF_A_FILE].splitlines():
        if word := re.fullmatch(LINE_OF_ONE_WORD, line):
            from .puzzles.catalogue import is_a_genre

            if is_a_genre(word[1].lower()):
                return word[1].lower()
        elif not re.match(TITLE_OR_EMPTY_LINE, line):
            break
    return None


FORMATS = (
    Format("json", (".json",), _json_reader),
    Format("toml", (".toml",), _reader("toml_file")),
    Format("script", (".py",), _reader("script"), options=("set",), may_hold_several=True),
    _graph_format("dimacs", (".col", ".clq", ".dimacs"), "dimacs"),
    _graph_format("dimacs-binary", (".col.b", ".clq.b"), "dimacs", "read_binary"),
    _graph_format("edges", (".edges", ".edgelist", ".el"), "edge_list"),
    _graph_format("adjlist", (".adjlist", ".multiline_adjlist"), "adjacency_list"),
    _graph_format("matrix", (".matrix",), "adjacency_matrix"),
    _graph_format("table", (".tsv",), "list_or_matrix"),
    _graph_format("mtx", (".mtx",), "matrix_market"),
    _nautys_format("graph6", (".g6", ".graph6")),
    _nautys_format("sparse6", (".s6", ".sparse6")),
    _graph_format("graphml", (".graphml",), "markup"),
    _graph_format("gexf", (".gexf",), "markup"),
    _graph_format("gml", (".gml",), "gml"),
    _graph_format("pajek", (".net", ".pajek"), "pajek"),
    _graph_format("cliques", (".cliques",), "adjacency_list", "read_cliques"),
    Format("sudoku", (".sudoku", ".sdk", ".sdm", ".ss", ".txt", ".csv"), _reader("sudoku_text"), may_hold_several=True),
    Format("urls", (".urls",), _url_list_reader, options=PUZZLE_OPTIONS, may_hold_several=True),
    Format("pzprv3", (".pzprv3", ".pzpr"), _pzprv3_reader, options=PUZZLE_OPTIONS),
    Format("typed", (".grid",), _typed_reader, options=(*PUZZLE_OPTIONS, "genre")),
)
EXTENSIONS = {each.name: each.extensions for each in FORMATS}
GRAPH_FORMATS = tuple(each.name for each in FORMATS if each.holds_graphs)

LINE_BY_LINE = ("dimacs", "edges", "adjlist", "table", "mtx", "pajek", "cliques")
"""The graph formats that have about a line for each edge, so that a file with too many can be refused unread."""

AMBIGUOUS_EXTENSIONS = (".txt", ".csv")
"""Such a file is an edge list or a matrix if the question is about a graph, and otherwise holds Sudokus."""
HEAD_OF_A_FILE = 1000
LINE_OF_ONE_WORD = r'[\s,;]*+"?([A-Za-z]{3,20})[":,;\s]*+'
TITLE_OR_EMPTY_LINE = r"[\s,;]*+$|.*[^\W\d_]{3}"


def url_entries(text: str, reading: Reading) -> list[Entry]:
    from .puzzles.formats.url_list import urls_in

    return [partial(_listed_puzzle, number, url, reading) for number, url in urls_in(text)]


def _listed_puzzle(line: int, url: str, reading: Reading) -> Problem:
    with located(f"line {line}"):
        return _url_entry(url, reading)()


# Problems that are written out


@dataclass(frozen=True)
class InlineForm:
    name: str
    start: str
    """A regular expression for how a PROBLEM of this form begins."""
    reader: Callable[[str, Reading], Entry]
    options: tuple[str, ...] = ()
    """Those of the restricted options that it takes."""


def _grid_entry(source: str, reading: Reading) -> Entry:
    _, _, numbers = source.partition(":")
    words = numbers.split(",")
    if len(words) != 2:
        raise InputError(f"write a grid as grid:N,K, such as grid:6,3, not {source!r:.40}")
    n = whole_number(words[0].strip(), "N")
    k = whole_number(words[1].strip(), "K")
    chosen = {option: getattr(reading, option) for option in GRID_OPTIONS if getattr(reading, option)}
    return partial(balanced_grid, n, k, **chosen)


def _sudoku_entry(source: str, reading: Reading) -> Entry:
    from .io.sudoku_text import sudoku

    _, _, cells = source.partition(":")
    return partial(sudoku, cells)


def _url_entry(source: str, reading: Reading) -> Entry:
    from .puzzles.stating import puzzle

    return partial(puzzle, source, standard_rules=reading.standard_rules, convention=reading.convention)


# A link is often copied without its scheme, as puzz.link/p?nurikabe/…
START_OF_A_URL = r"https?(://|%3A%2F)|[\w./-]*\?\w"
# Without its host too, it is nurikabe/5/5/g5k2o1k9g. That could also be a path.
URL_WITHOUT_HOST = (
    r"\w+/(v:[^/]*/)?(\w/|[a-z]{2}/)?\d+/\d+(/.*)?|(v:[^/]*/)?pzprv3[\d.]*/.+|[\w.%-]+%2[Ff]\d+%2[Ff][^/]+"
)

INLINE_FORMS = (
    InlineForm("grid", "grid:", _grid_entry, options=GRID_OPTIONS),
    InlineForm("sudoku cells", "sudoku:", _sudoku_entry),
    InlineForm("url", START_OF_A_URL, _url_entry, options=PUZZLE_OPTIONS),
)
KINDS: dict[str, Format | InlineForm] = {each.name: each for each in FORMATS}
KINDS |= {each.name: each for each in INLINE_FORMS}


# Reading a source of any kind


@dataclass(frozen=True)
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
    return read_source(os.fspath(source), Reading(**reading, enough_colours=True), warnings.warn)


def read_source(source: str, reading: Reading, warn: Warn) -> Source:
    """Find the problems that a PROBLEM holds, without building any of them yet."""
    kind = _kind_for(source, reading)
    if isinstance(kind, Format):
        found = _read_file(source, kind, reading, warn)
    else:
        _check_options(reading, kind.options)
        found = Source(source, [kind.reader(source, reading)])
    return Source(found.name, [partial(_with_colours_and_givens, entry, reading) for entry in found.entries])


def may_hold_several(source: str, reading: Reading) -> bool:
    kind = _kind_for(source, reading)
    return isinstance(kind, Format) and kind.may_hold_several


def _kind_for(source: str, reading: Reading) -> Format | InlineForm:
    stated = reading.format or ("typed" if reading.genre else None)
    return KINDS[kind_of(source, stated, graph_wanted=reading.colours is not None)]


def kind_of(source: str, stated: str | None, graph_wanted: bool = False) -> str:
    """The name of a source's format or inline form. `stated` is what --format says, if it is given."""
    for form in INLINE_FORMS:
        if re.match(form.start, source.lstrip(), re.IGNORECASE) and not os.path.exists(source):
            return form.name
    is_like_a_link = re.fullmatch(URL_WITHOUT_HOST, source) or other_site(source)
    if is_like_a_link and not os.path.exists(
        source.partition("/")[0] or os.sep
    ):  # a body may end as a file's name does
        return "url"
    format_names = ", ".join(EXTENSIONS)
    if stated:
        if stated not in EXTENSIONS:
            raise InputError(f"unknown format {stated!r}; choose from {format_names}")
        return stated
    if graph_wanted and source.lower().endswith(AMBIGUOUS_EXTENSIONS):
        return "table"
    for each in FORMATS:
        if source.lower().endswith(each.extensions):
            return each.name
    if source == STANDARD_INPUT or os.path.exists(source):
        raise InputError(f"cannot tell what {source} holds; add --format, one of {format_names}")
    if is_like_a_link:
        return "url"
    raise InputError(f"{source!r:.200} is not a file, grid:N,K, sudoku:CELLS or a puzz.link URL")


def _check_options(reading: Reading, taken: Sequence[str]) -> None:
    for option, meant_for in RESTRICTED_OPTIONS.items():
        if getattr(reading, option) and option not in taken:
            flag = "--" + option.replace("_", "-")
            raise InputError(f"{flag} applies only to {meant_for}")


def _read_file(path: str, file_format: Format, reading: Reading, warn: Warn) -> Source:
    """Every warning and error names the file, and the problems are named after it."""
    content = read_bytes(path)
    if overruling := _format_named_at_the_top(content, file_format):
        file_format = next(each for each in FORMATS if each.name == overruling)
    _check_options(reading, file_format.options)
    name = "input" if path == STANDARD_INPUT else _without_extension(Path(path))
    with located(path):
        if file_format.holds_graphs and reading.colours is None and not reading.enough_colours:
            raise InputError("say how many colours with --colours C")
        entries = file_format.reader(content, replace(reading, path=path), lambda warning: warn(f"{path}: {warning}"))
        if not entries:
            raise InputError("it holds no problem")
    is_a_guess = not reading.format and path.lower().endswith(AMBIGUOUS_EXTENSIONS)
    if is_a_guess and file_format.name == "sudoku" and len(entries) == 1:
        entries = [partial(_taken_for_a_sudoku, entries[0])]
    return Source(name, [partial(_problem_in_file, entry, path, name) for entry in entries])


def _without_extension(path: Path) -> str:
    """DSJC125.1.col and DSJC125.1.col.b are both DSJC125.1. An unknown extension goes too, but a number stays."""
    for extension in (extension for each in FORMATS for extension in each.extensions):
        if path.name.lower().endswith(extension):
            return path.name[: -len(extension)]
    return path.stem if path.suffix[1:].isalpha() else path.name


def _format_named_at_the_top(content: bytes, supposed: Format) -> str | None:
    """puzz.link saves its files as .txt, and people type grids in such files too. A Sudoku has a reader of its own."""
    head = content[:HEAD_OF_A_FILE].decode("utf-8-sig", errors="replace")
    if supposed.name in LINE_BY_LINE and re.match(r"(?i)\s*%+MatrixMarket", head):
        return "mtx"
    if supposed.name not in ("sudoku", "table"):
        return None
    if is_saved_file(head):
        return "pzprv3"
    return None if _genre_above_the_grid(head) in (None, "sudoku") else "typed"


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
