"""An adjacency matrix, with or without labels above its columns and before its rows. Any entry but 0 is an edge."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from ...errors import InputError
from ..table import SPACE, Row
from ..text import decode
from .doubts import MOST_TITLES, NUMBER
from .graph import Graph, named_graph, within_limit
from .name_rows import Table, table_in

MARKS = {"": 0.0, "-": 0.0, ".": 0.0, "false": 0.0, "true": 1.0, "x": 1.0}
# The brackets of a list of lists, as Python and NumPy print it, and the comma that follows one.
LIST_OF_LISTS = r"\s*+\[\s*+\["
BETWEEN_LISTS = r"\][ \t,]*+(?=\[)"


@dataclass(frozen=True)
class Matrix:
    names: Sequence[str]
    entries: Sequence[Sequence[float]]
    """Its rows and its columns are both in the order of the names."""
    labelled: bool = False
    """Does it have the same labels on its rows and its columns?"""

    @property
    def is_symmetric(self) -> bool:
        return list(map(tuple, self.entries)) == list(zip(*self.entries, strict=True))


def read(content: bytes) -> Graph:
    return graph_of(matrix_in(table_in(without_list_brackets(decode(content)))))


def without_list_brackets(text: str) -> str:
    if not re.match(LIST_OF_LISTS, text):
        return text
    return re.sub(r"[\[\]]", " ", re.sub(BETWEEN_LISTS, "\n", text))


def graph_of(matrix: Matrix) -> Graph:
    names, directed = matrix.names, not matrix.is_symmetric
    *others, last = matrix.entries
    if len(others) > 1 and last[-1] and list(last) == list(map(sum, zip(*others, strict=True))):
        raise InputError(f"the row and the column {names[-1]!r:.40} may be totals; take them out, or give an edge list")
    places = ((u, v) for u, row in enumerate(matrix.entries) for v, entry in enumerate(row) if entry)
    edges = within_limit((names[u], names[v]) for u, v in places if directed or u <= v)
    return named_graph("an adjacency matrix", [*((name,) for name in names), *edges], directed=directed)


def matrix_in(table: Table) -> Matrix:
    rows, last = table.rows, table.rows[-1]
    if len(last.fields) == 1:  # a row may have nothing between its entries, as in 0110
        bits = f"[01]{{{len(last.fields[0])}}}"
        rows = [Row(row.number, list(row.fields[0])) if re.fullmatch(bits, row.fields[0]) else row for row in rows]
    start = 0
    while start < min(MOST_TITLES, len(rows) - 1) and _is_a_title(rows[start], len(rows[-1].fields), table):
        start += 1
    return _matrix(rows[start:])


def _is_a_title(row: Row, width: int, table: Table) -> bool:
    """A title, or a line that gives the size. Words that could be labels are never passed over."""
    if len(row.filled) == 1:
        return width > 1 and row.fields[0] != ""
    could_be_labels = table.separator != SPACE or width - 1 <= len(row.fields) <= width
    return entry_in(row.filled[0]) is None and (row.number in table.misfits or not could_be_labels)


def _matrix(rows: Sequence[Row]) -> Matrix:
    top, *below = rows
    if labelled := _labelled_both_ways(top, below):
        return labelled
    first_column = [row.fields[0] for row in rows]
    if below and not top.fields[0] and _are_labels(top.filled) and _are_labels(first_column[1:]):
        raise InputError(f"line {top.number}: the labels of a matrix's columns must be those of its rows")
    if below and _are_labels(top.fields[: len(below)]) and len(top.filled) == len(below) == len(below[0].filled):
        return Matrix(top.filled, square_of(below))
    if _are_labels(first_column) and all(len(row.filled) == len(rows) + 1 for row in rows):
        return Matrix(first_column, square_of(rows, skip=1))
    return Matrix([str(vertex) for vertex in range(len(rows))], square_of(rows))


def _labelled_both_ways(top: Row, below: Sequence[Row]) -> Matrix | None:
    """The corner may be empty, a word or left out. The rows need not come in the order of the columns."""
    labels = list(top.fields)
    while labels and not labels[-1]:
        labels.pop()
    corner = labels.pop(0) if len(labels) == len(below) + 1 else ""
    first_column = [row.fields[0] for row in below]
    if not below or sorted(labels) != sorted(first_column) or len(set(labels) - {""}) < len(labels):
        return None
    if corner and entry_in(corner) is not None and all(entry_in(label) is not None for label in labels):
        if len(labels) > 2 and labels == [str(number) for number in range(1, len(labels) + 1)]:
            raise InputError(f"line {top.number}: these may be labels or weights; above labels, leave the corner empty")
        return None
    by_label = dict(zip(first_column, square_of(below, skip=1, any_blanks=True), strict=True))
    return Matrix(labels, [by_label[label] for label in labels], labelled=True)


def _are_labels(fields: Sequence[str]) -> bool:
    """Labels on one side only must be told from entries: they are different words, or count up from 0 or 1."""
    labels = set(fields) - {""}
    if len(labels) < len(fields):
        return False
    numberings = (set(map(str, range(start, start + len(labels)))) for start in (0, 1))
    return (len(labels) > 2 and labels in numberings) or any(entry_in(label) is None for label in labels)


def square_of(rows: Sequence[Row], skip: int = 0, any_blanks: bool = False) -> list[list[float]]:
    """The entries after the first `skip` fields of each row.

    Without labels only the diagonal may be blank, since a row that is all blank could not be told from an empty line.
    """
    square = []
    for place, row in enumerate(rows):
        fields = row.fields[skip:]
        if len(fields) < len(rows) or any(fields[len(rows) :]):
            raise InputError(f"line {row.number}: a matrix of {len(rows)} rows needs {len(rows)} entries in each")
        values = []
        for column, field in enumerate(fields[: len(rows)]):
            value = entry_in(field)
            if value is None or not (field or any_blanks or column == place):
                raise InputError(f"line {row.number}: an entry of the matrix must be a number, not {field[:40]!r}")
            values.append(value)
        square.append(values)
    return square


@lru_cache(maxsize=256)
def entry_in(field: str) -> float | None:
    field = field.lower()
    return float(field.replace(",", ".")) if NUMBER.fullmatch(field) else MARKS.get(field)
