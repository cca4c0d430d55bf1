"""Lists with any number of names on a line: a vertex and then its neighbours, or the vertices of a clique.

networkx's own reader would cut a name at a # or at the space in (0, 1), although its writer writes such names.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from ...errors import InputError
from ..table import SPACE, Row, masked, separator_of
from ..text import decode, numbered_lines, whole_number
from .graph import Graph, named_graph, within_limit
from .name_list import EDGE_SIGNS, Table, below_titles, check_first_row, settle_names, table_in

# "0: 1 2", "a: b, c", or nauty's "0 : 1 2;". A colon between two words, as in "chr1:5", is part of a name.
WITH_A_COLON = re.compile(r'\s*+(?!%|//)([^:#{"]++):(\s.*|)', re.DOTALL)
# networkx starts with the command that wrote the file, the time and the graph's name, each after a #.
BY_NETWORKX = r"#.*[\r\n]+# GMT .*[\r\n]+#.*"


def read_cliques(content: bytes) -> Graph:
    rows = _rows_of_vertices(table_in(decode(content)))
    return named_graph("a clique list", [row.fields for row in rows], unit="clique")


def read(content: bytes) -> Graph:
    """Below networkx's preamble there is no title, and every name is meant."""
    text = decode(content)
    preamble = re.match(BY_NETWORKX, text)
    table = table_in("# " + text if preamble else _without_colons(text))
    if table.first_with_attributes:
        lists = list(_from_several_lines(table.rows))
    else:
        lists = [row.filled for row in (table.rows if preamble else _rows_of_vertices(table))]
    edges = within_limit((names[0], neighbour) for names in lists for neighbour in names[1:])
    in_order = dict.fromkeys(name for names in lists for name in names)
    return named_graph("an adjacency list", [*((name,) for name in in_order), *edges])


def _rows_of_vertices(table: Table) -> list[Row]:
    rows = [Row(row.number, [name for name in row.filled if name not in EDGE_SIGNS]) for row in table.rows]
    rows = below_titles([row for row in rows if row.fields] or table.rows)
    check_first_row(rows)
    settle_names(rows, table)
    return rows


def _without_colons(text: str) -> str:
    lines = [(line, WITH_A_COLON.fullmatch(line)) for _, line in numbered_lines(text)]
    neighbours = [parts[2].strip().removesuffix(";") if parts else "" for _, parts in lines]
    separator = separator_of(neighbours)
    if separator == SPACE and any(parts and SPACE in masked(parts[1].strip()) for _, parts in lines):
        separator = ","  # names have spaces in them, as in "Boston: New York"
    return "".join(
        f'"{parts[1].strip()}"{separator}{others}\n' if parts else line
        for (line, parts), others in zip(lines, neighbours, strict=True)
    )


def _from_several_lines(rows: Sequence[Row]) -> Iterator[list[str]]:
    """networkx's multiline form: a vertex and its degree, and then a line with attributes for each neighbour."""
    remaining = iter(rows)
    for row in remaining:
        if len(row.filled) != 2:
            raise InputError(f"line {row.number}: expected a vertex and its degree")
        vertex, degree = row.filled[0], whole_number(row.filled[1], f"line {row.number}: a degree")
        neighbours = [other.filled for other in islice(remaining, degree)]
        if len(neighbours) != degree or any(len(names) != 1 for names in neighbours):
            raise InputError(
                f"line {row.number}: expected {degree} lines after it, with a neighbour on each; "
                "for an edge list, add --format edges"
            )
        yield [vertex, *(name for (name,) in neighbours)]
