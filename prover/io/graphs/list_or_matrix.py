"""A graph in a .csv, .tsv or .txt file, which only its content shows to be an edge list or an adjacency matrix."""

from ...errors import InputError
from ..text import decode
from .adjacency_matrix import Matrix, graph_of, matrix_in, without_list_brackets
from .doubts import MOST_TITLES
from .edge_list import edge_list
from .graph import Graph, Name
from .headings import named_ends
from .name_rows import Table, table_in

WIDEST_EDGE = 3  # two ends and a weight


def read(content: bytes) -> Graph:
    table = table_in(without_list_brackets(decode(content)))
    matrix = _likely_matrix(table)
    if matrix is None:
        return edge_list(table)
    as_a_matrix = graph_of(matrix)
    has_words_for_labels = matrix.labelled and not all(name.isdecimal() for name in matrix.names)
    if has_words_for_labels or max(len(matrix.names), len(table.rows[-1].filled)) > WIDEST_EDGE:
        return as_a_matrix
    try:
        as_a_list = edge_list(table)
    except InputError:
        return as_a_matrix
    if len(table.rows[-1].fields) == 1 or _vertices_and_edges(as_a_list) == _vertices_and_edges(as_a_matrix):
        return as_a_matrix
    raise InputError("this could be an adjacency matrix or an edge list; add --format matrix or --format edges")


def _likely_matrix(table: Table) -> Matrix | None:
    """Any few edges between numbers make a square of numbers, so a square must also look like a graph's."""
    rows, last = table.rows, table.rows[-1].fields
    entries = last[0] if len(last) == 1 else last[1:]
    if not 2 <= len(rows) <= len(entries) + 2 + MOST_TITLES:
        return None
    names_the_ends = any(named_ends(row, rows[place + 1 :]) for place, row in enumerate(rows[:MOST_TITLES]))
    try:
        matrix = matrix_in(table)
    except InputError:
        bits = {"", "0", "1", "0.0", "1.0"}
        ends_in_bits = len(entries) >= WIDEST_EDGE and "" not in entries and bits.issuperset(entries)
        is_all_bits = len(last) >= WIDEST_EDGE and all(bits.issuperset(row.fields) for row in rows)
        if not names_the_ends and (ends_in_bits or is_all_bits):
            raise  # it is a matrix with something wrong in it
        return None
    if len(matrix.names) < 2 or (names_the_ends and not matrix.labelled):
        return None
    is_binary = all({0, 1}.issuperset(row) for row in matrix.entries)
    signs = [matrix.is_symmetric, not any(row[place] for place, row in enumerate(matrix.entries))]
    looks_right = any(signs) if len(matrix.names) > WIDEST_EDGE else all(signs)
    return matrix if matrix.labelled or is_binary or looks_right else None


def _vertices_and_edges(graph: Graph) -> tuple[set[Name], set[frozenset[Name]]]:
    vertices = {name for clique in graph.cliques for name in clique}
    return vertices, {frozenset(clique) for clique in graph.cliques if len(clique) == 2}
