"""The table of file formats, and that of the forms in which a problem is written out on the command line."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

from ..errors import InputError
from ..frozen import frozen
from ..io.reading import Entry, Reading
from ..io.text import MAX_BYTES, whole_number
from ..model.standard.balanced import balanced_grid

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

MAX_BYTES_OF_LINES = 80_000_000
"""For about a line to each edge or clause. A larger file would fill the memory before those were counted."""


def _imported(function: str) -> Any:
    """A function of prover's, named as MODULE:NAME. Readers are imported only when used, to keep start-up short."""
    module, _, name = function.partition(":")
    return getattr(import_module(f"prover.{module}"), name)


@frozen
class Format:
    name: str
    """What --format calls it."""
    extensions: tuple[str, ...]
    reader: str
    """A `Reader`, as MODULE:NAME. For a format that holds one graph, it is a function from bytes to a Graph."""
    options: tuple[str, ...] = ()
    """Those of the restricted options that it takes."""
    may_hold_several: bool = False
    """Then its reader only finds the problems, quickly. The rest is for their entries, which a time limit covers."""
    most_bytes: int = MAX_BYTES

    @property
    def holds_graphs(self) -> bool:
        """A graph has no colours of its own, so the user or the question must say how many there are."""
        return self.options == GRAPH_OPTIONS

    def entries(self, content: bytes, reading: Reading) -> list[Entry]:
        read = _imported(self.reader)
        if self.holds_graphs and not self.may_hold_several:
            return [partial(_imported("io.graphs.graph:colouring_problem"), read(content), reading)]
        return list(read(content, reading))


_graph = partial(Format, options=GRAPH_OPTIONS)
_graph_in_lines = partial(_graph, most_bytes=MAX_BYTES_OF_LINES)

FORMATS = {
    each.name: each
    for each in (
        Format("json", (".json",), "io.problem_json:entries"),
        Format("toml", (".toml",), "io.toml_file:entries"),
        Format("script", (".py",), "io.script:entries", ("set",), may_hold_several=True),
        _graph_in_lines("dimacs", (".col", ".clq", ".dimacs"), "io.graphs.dimacs:read"),
        _graph("dimacs-binary", (".col.b", ".clq.b"), "io.graphs.dimacs:read_binary"),
        _graph_in_lines("edges", (".edges", ".edgelist", ".el"), "io.graphs.edge_list:read"),
        _graph_in_lines("adjlist", (".adjlist", ".multiline_adjlist"), "io.graphs.adjacency_list:read"),
        _graph("matrix", (".matrix",), "io.graphs.adjacency_matrix:read"),
        _graph_in_lines("table", (".tsv",), "io.graphs.adjacency_matrix:read_matrix_or_edges"),
        _graph_in_lines("mtx", (".mtx",), "io.graphs.matrix_market:read"),
        _graph("graph6", (".g6", ".graph6"), "io.graphs.graph6:entries", may_hold_several=True),
        _graph("sparse6", (".s6", ".sparse6"), "io.graphs.graph6:entries", may_hold_several=True),
        _graph("graphml", (".graphml",), "io.graphs.markup:read"),
        _graph("gexf", (".gexf",), "io.graphs.markup:read"),
        _graph("gml", (".gml",), "io.graphs.gml:read"),
        _graph_in_lines("pajek", (".net", ".pajek"), "io.graphs.pajek:read"),
        _graph_in_lines("cliques", (".cliques",), "io.graphs.adjacency_list:read_cliques"),
        Format("cnf", (".cnf",), "io.formulas.dimacs:cnf_entries", most_bytes=MAX_BYTES_OF_LINES),
        Format("wcnf", (".wcnf",), "io.formulas.dimacs:wcnf_entries", most_bytes=MAX_BYTES_OF_LINES),
        Format("opb", (".opb",), "io.formulas.opb:entries", most_bytes=MAX_BYTES_OF_LINES),
        Format(
            "sudoku",
            (".sudoku", ".sdk", ".sdm", ".ss", ".txt", ".csv"),
            "io.sudoku_text:entries",
            may_hold_several=True,
        ),
        Format("urls", (".urls",), "puzzles.readers:url_entries", PUZZLE_OPTIONS, may_hold_several=True),
        Format("pzprv3", (".pzprv3", ".pzpr"), "puzzles.readers:saved_entries", PUZZLE_OPTIONS),
        Format("typed", (".grid",), "puzzles.readers:typed_entries", (*PUZZLE_OPTIONS, "genre")),
    )
}
EXTENSIONS = {name: each.extensions for name, each in FORMATS.items()}
GRAPH_FORMATS = tuple(name for name, each in FORMATS.items() if each.holds_graphs)


@frozen
class InlineForm:
    start: str
    """A regular expression for how a PROBLEM of this form begins."""
    entry: Callable[[str, Reading], Entry]
    options: tuple[str, ...] = ()
    """Those of the restricted options that it takes."""


def _grid_entry(source: str, reading: Reading) -> Entry:
    words = source.partition(":")[2].split(",")
    if len(words) != 2:
        raise InputError(f"write a grid as grid:N,K, such as grid:6,3, not {source!r:.40}")
    n = whole_number(words[0].strip(), "N")
    k = whole_number(words[1].strip(), "K")
    chosen = {option: getattr(reading, option) for option in GRID_OPTIONS if getattr(reading, option)}
    return partial(balanced_grid, n, k, **chosen)


def _sudoku_entry(source: str, reading: Reading) -> Entry:
    return partial(_imported("io.sudoku_text:sudoku"), source.partition(":")[2])


def _url_entry(source: str, reading: Reading) -> Entry:
    return partial(_imported("puzzles.readers:linked_puzzle"), source, reading)


INLINE_FORMS = {
    "grid": InlineForm("grid:", _grid_entry, GRID_OPTIONS),
    "sudoku cells": InlineForm("sudoku:", _sudoku_entry),
    # A link is often copied without its scheme, as puzz.link/p?nurikabe/…
    "url": InlineForm(r"https?(://|%3A%2F)|[\w./-]*\?\w", _url_entry, PUZZLE_OPTIONS),
}
