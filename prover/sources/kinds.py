"""Telling what kind of source a PROBLEM is: by how it is written, by its extension, or by the top of its file."""

import os
import re
from pathlib import Path

from ..errors import InputError
from ..io.text import STANDARD_INPUT, uncompressed_name
from .formats import FORMATS, INLINE_FORMS, Format

AMBIGUOUS_EXTENSIONS = (".txt", ".csv")
"""Such a file is an edge list or a matrix if the question is about a graph, and otherwise holds Sudokus."""
HEAD_OF_A_FILE = 1000
LISTS_OF_NAMES = ("table", "edges", "matrix", "adjlist", "cliques")
GRAPH_SIGNATURES = {
    "mtx": r"\A\s*%+MatrixMarket",
    "dimacs": r"^p +(edges?|col) +\d+ +\d+\s*$",
    "pajek": r"^\*Vertices +\d+",
}
"""A file with such a line is no list of names, whatever it is called."""
FORMULA_SIGNATURES = {"cnf": rb"p\s+cnf\s", "wcnf": rb"p\s+wcnf\s|h\s+-?\d", "opb": rb"\*\s*#variable="}
"""A .dimacs or .txt file is a formula if it begins so, after any comments."""
DIMACS_COMMENTS = rb"(?:\xef\xbb\xbf)?(?:\s*+c[^\r\n]*+)*+\s*+"
# Without its host, a link is nurikabe/5/5/g5k2o1k9g. That could also be a path.
URL_WITHOUT_HOST = (
    r"\w+/(v:[^/]*/)?(\w/|[a-z]{2}/)?\d+/\d+(/.*)?|(v:[^/]*/)?pzprv3[\d.]*/.+|[\w.%-]+%2[Ff]\d+%2[Ff][^/]+"
)


def kind_of(source: str, stated: str | None, graph_wanted: bool = False) -> str:
    """The name of a source's format or inline form. `stated` is what --format says, if it is given."""
    exists = source == STANDARD_INPUT or os.path.exists(source)
    for name, form in INLINE_FORMS.items():
        if re.match(form.start, source.lstrip(), re.IGNORECASE) and not exists:
            return name
    is_like_a_link = not exists and _is_like_a_link(source)
    first_folder = source.partition("/")[0] or os.sep
    if is_like_a_link and not os.path.exists(first_folder):  # a link's body may end as a file's name does
        return "url"
    if stated:
        if stated not in FORMATS:
            raise InputError(f"unknown format {stated!r}; choose from {', '.join(FORMATS)}")
        return stated
    file_name = uncompressed_name(source).lower()
    if graph_wanted and file_name.endswith(AMBIGUOUS_EXTENSIONS):
        return "table"
    for name, each in FORMATS.items():
        if file_name.endswith(each.extensions):
            return name
    if exists:
        raise InputError(f"cannot tell what {source} holds; add --format, one of {', '.join(FORMATS)}")
    if is_like_a_link:
        return "url"
    raise InputError(f"{source!r:.200} is not a file, grid:N,K, sudoku:CELLS or a puzz.link URL")


def _is_like_a_link(source: str) -> bool:
    from ..puzzles.formats.puzzlink import other_site

    return bool(re.fullmatch(URL_WITHOUT_HOST, source) or other_site(source))


def format_of_content(content: bytes, supposed: Format) -> Format:
    """A file may name its own format at the top. puzz.link saves its files as .txt, and people type grids in those."""
    head = content[:HEAD_OF_A_FILE].decode("utf-8-sig", errors="replace")
    for name, signature in GRAPH_SIGNATURES.items():
        if supposed.name in LISTS_OF_NAMES and re.search(signature, head, re.IGNORECASE | re.MULTILINE):
            return FORMATS[name]
    for name, start in FORMULA_SIGNATURES.items() if supposed.name in ("dimacs", "sudoku") else ():
        if re.match(b"%b(?:%b)" % (DIMACS_COMMENTS, start), content, re.IGNORECASE):
            return FORMATS[name]
    if supposed.name not in ("sudoku", "table"):
        return supposed

    from ..puzzles.readers import format_named_in

    return FORMATS[format_named_in(head) or supposed.name]


def name_of_file(path: str) -> str:
    """DSJC125.1.col and DSJC125.1.col.b are both DSJC125.1. An unknown extension goes too, but a number stays."""
    if path == STANDARD_INPUT:
        return "input"
    file = Path(uncompressed_name(path))
    for extension in (extension for each in FORMATS.values() for extension in each.extensions):
        if file.name.lower().endswith(extension):
            return file.name[: -len(extension)]
    return file.stem if file.suffix[1:].isalpha() else file.name
