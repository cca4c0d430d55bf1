"""An adjacency matrix, with or without labels above its columns and before its rows. Any entry but 0 is an edge."""

import re
from collections.abc import Sequence
from functools import lru_cache

from ...errors import InputError
from ...frozen import frozen
from ..table import SPACE, Row
from ..text import decode
from .edge_list import edge_list, named_ends
from .graph import NUMBER, Graph, Name, named_graph, within_limit
from .name_list import MOST_TITLES, Table, table_in

MARKS = {"": 0.0, "-": 0.0, ".": 0.0, "false": 0.0, "true": 1.0, "x": 1.0}
BITS = {"0", "1", "0.0", "1.0"}
WIDEST_EDGE = 3  # two ends and a weight


@frozen
class Matrix:
    names: Sequence[str]
    entries: Sequence[Sequence[float]]
    """Its rows and its columns are both in the order of the names."""
    labelled: bool = False
    """Does it have the same labels on its rows and its columns?"""

    @property
    def is_symmetric(self) -> bool:
        return list(map(tuple, self.entries)) == list(zip(*self.entries, strict=True))

    @property
    def looks_like_a_graph(self) -> bool:
        """Any few edges between numbers make a square of numbers, so that alone does not show a matrix."""
        signs = [self.is_symmetric, not any(row[place] for place, row in enumerate(self.entries))]
        is_binary = all({0, 1}.issuperset(row) for row in self.entries)
        return self.labelled or is_binary or (any(signs) if len(self.names) > WIDEST_EDGE else all(signs))

    def graph(self) -> Graph:
        names, directed = self.names, not self.is_symmetric
        *others, last = self.entries
        if len(others) > 1 and last[-1] and list(last) == list(map(sum, zip(*others, strict=True))):
            raise InputError(f"the row and column {names[-1]!r:.40} may be totals; take them out, or give an edge list")
        places = ((u, v) for u, row in enumerate(self.entries) for v, entry in enumerate(row) if entry)
        edges = within_limit((names[u], names[v]) for u, v in places if directed or u <= v)
        return named_graph("an adjacency matrix", [*((name,) for name in names), *edges], directed=directed)


def read(content: bytes) -> Graph:
    return _matrix_in(_table(content)).graph()


def read_matrix_or_edges(content: bytes) -> Graph:
    """For a .csv, .tsv or .txt file, which only its content shows to be a matrix or an edge list."""
    table = _table(content)
    matrix = _likely_matrix(table)
    if matrix is None:
        if len(table.rows) > 1 and all(len(row.fields) == 1 for row in table.rows):
            raise InputError("it has one column, where edges need two; if these are lone vertices, add --format edges")
        return edge_list(table)
    as_a_matrix, width = matrix.graph(), len(table.rows[-1].filled)
    has_words_for_labels = matrix.labelled and not all(map(str.isdecimal, matrix.names))
    if has_words_for_labels or len(matrix.names) > WIDEST_EDGE or not 2 <= width <= WIDEST_EDGE:
        return as_a_matrix
    try:
        as_a_list = edge_list(table)
    except InputError:
        return as_a_matrix
    if _vertices_and_edges(as_a_list) != _vertices_and_edges(as_a_matrix):
        raise InputError("this could be an adjacency matrix or an edge list; add --format matrix or --format edges")
    return as_a_matrix


def _vertices_and_edges(graph: Graph) -> tuple[set[Name], set[frozenset[Name]]]:
    vertices = {name for clique in graph.cliques for name in clique}
    return vertices, {frozenset(clique) for clique in graph.cliques if len(clique) > 1}


def _table(content: bytes) -> Table:
    text = decode(content)
    if re.match(r"\s*+\[\s*+\[", text):  # a list of lists, as Python and NumPy print it
        text = re.sub(r"[\[\]]", " ", re.sub(r"\][ \t,]*+(?=\[)", "\n", text))
    return table_in(text)


def _likely_matrix(table: Table) -> Matrix | None:
    rows, last = table.rows, table.rows[-1].fields
    entries = last[0] if len(last) == 1 else last[1:]
    if not 2 <= len(rows) <= len(entries) + 2 + MOST_TITLES:
        return None
    names_the_ends = any(named_ends(row, rows[place + 1 :]) for place, row in enumerate(rows[:MOST_TITLES]))
    try:
        matrix = _matrix_in(table)
    except InputError:
        ends_in_bits = len(entries) >= WIDEST_EDGE and BITS.issuperset(entries)
        is_all_bits = len(last) >= WIDEST_EDGE and all(BITS.issuperset(row.filled) for row in rows)
        labels = {row.fields[0] for row in rows[1:] if entry_in(row.fields[0]) is None}.intersection(rows[0].fields)
        if not names_the_ends and (ends_in_bits or is_all_bits or len(labels) >= WIDEST_EDGE):
            raise  # it is a matrix with something wrong in it
        return None
    is_likely = len(matrix.names) > 1 and matrix.looks_like_a_graph and (matrix.labelled or not names_the_ends)
    return matrix if is_likely else None


def _matrix_in(table: Table) -> Matrix:
    rows, last = table.rows, table.rows[-1].fields
    if len(last) == 1:  # a row may have nothing between its entries, as in 0110
        bits = f"[01]{{{len(last[0])}}}"
        rows = [Row(row.number, list(row.fields[0])) if re.fullmatch(bits, row.fields[0]) else row for row in rows]
    while len(rows) > max(1, len(table.rows) - MOST_TITLES) and _is_a_title(rows[0], len(rows[-1].fields), table):
        rows = rows[1:]
    top, *below = rows
    if labelled := _labelled_both_ways(top, below):
        return labelled
    first_column = [row.fields[0] for row in rows]
    # An empty corner has labels beside it, unless the rest of the diagonal is empty too.
    if below and not top.fields[0] and (below[0].at(1) or _are_labels(top.filled)):
        raise InputError(f"line {top.number}: the labels of a matrix's columns must be those of its rows")
    if below and _are_labels(top.fields[: len(below)]) and len(top.filled) == len(below) == len(below[0].filled):
        return Matrix(top.filled, square_of(below))
    if _are_labels(first_column) and all(len(row.filled) == len(rows) + 1 for row in rows):
        return Matrix(first_column, square_of(rows, skip=1))
    return Matrix([str(vertex) for vertex in range(len(rows))], square_of(rows))


def _is_a_title(row: Row, width: int, table: Table) -> bool:
    """A title, or a line that gives the size. Words that could be labels are never passed over."""
    if len(row.filled) == 1:
        return width > 1 and row.fields[0] != ""
    could_be_labels = table.separator != SPACE or width - 1 <= len(row.fields) <= width
    return entry_in(row.filled[0]) is None and (row.number in table.misfits or not could_be_labels)


def _labelled_both_ways(top: Row, below: Sequence[Row]) -> Matrix | None:
    """The corner may be empty, a word or left out. The rows need not come in the order of the columns."""
    labels = top.filled
    corner = labels.pop(0) if len(labels) == len(below) + 1 else ""
    first_column = [row.fields[0] for row in below]
    if not below or sorted(labels) != sorted(first_column) or len(set(labels)) < len(labels):
        return None
    if corner and all(entry_in(field) is not None for field in top.filled):
        if len(labels) > 2 and labels == [str(number) for number in range(1, len(labels) + 1)]:
            raise InputError(f"line {top.number}: these may be labels or weights; above labels, leave the corner empty")
        return None
    by_label = dict(zip(first_column, square_of(below, skip=1, any_blanks=True), strict=True))
    return Matrix(labels, [by_label[label] for label in labels], labelled=True)


def _are_labels(fields: Sequence[str]) -> bool:
    """Labels on one side only must be told from entries: they are different words, or count up from 0 or 1."""
    labels = set(fields) - {""}
    numberings = (set(map(str, range(start, start + len(labels)))) for start in (0, 1))
    is_a_numbering = len(labels) > 2 and labels in numberings
    return len(labels) == len(fields) and (is_a_numbering or None in map(entry_in, labels))


def square_of(rows: Sequence[Row], skip: int = 0, any_blanks: bool = False) -> list[list[float]]:
    """The entries after the first `skip` fields of each row.

    Without labels only the diagonal may be blank, since a row that is all blank could not be told from an empty line.
    """
    square: list[list[float]] = []
    for place, row in enumerate(rows):
        fields = row.fields[skip:]
        if len(fields) < len(rows) or any(fields[len(rows) :]):
            raise InputError(f"line {row.number}: a matrix of {len(rows)} rows needs {len(rows)} entries in each")
        square.append([])
        for column, field in enumerate(fields[: len(rows)]):
            if (value := entry_in(field)) is None or not (field or any_blanks or column == place):
                raise InputError(f"line {row.number}: an entry of the matrix must be a number, not {field[:40]!r}")
            square[-1].append(value)
    return square


@lru_cache(maxsize=256)
def entry_in(field: str) -> float | None:
    return float(field.replace(",", ".")) if NUMBER.fullmatch(field) else MARKS.get(field.lower())
