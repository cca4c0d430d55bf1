"""An edge list: each line names two vertices, and perhaps a weight, which is ignored. A lone name is a vertex."""

from collections.abc import Sequence

from ...errors import InputError
from ..table import SPACE, Row
from ..text import decode
from .doubts import NUMBER, below_titles, check_first_row, check_names
from .graph import Graph, named_graph
from .headings import Ends, counts_up, ends_under, is_a_weight, named_ends, place_of_heading, simplified
from .name_rows import EDGE_SIGNS, Table, table_in

NAME_THE_COLUMNS = "name the columns in a heading such as source,target,weight"


def read(content: bytes) -> Graph:
    return edge_list(table_in(decode(content)))


def edge_list(table: Table) -> Graph:
    for row in table.rows:
        if table.separator == SPACE and len(row.fields) > 2 and row.fields[1] in EDGE_SIGNS:
            del row.fields[1]
    place = place_of_heading(table.rows) if _may_have_a_title(table) else None
    edges = _without_a_heading(table) if place is None else _under_a_heading(table, place)
    check_names(edges, table)
    directed = place is not None and any("Directed" in row.fields[2:] for row in table.rows)  # as Gephi's Type says
    return named_graph("an edge list", [edge.fields for edge in edges], directed=directed)


def _may_have_a_title(table: Table) -> bool:
    return table.rows[0].number != table.first_with_attributes


def _under_a_heading(table: Table, place: int) -> list[Row]:
    heading = table.rows[place]
    repeated = "\n".join(heading.fields).casefold()  # where two files were joined end to end
    rows = [row for row in table.rows[place + 1 :] if "\n".join(row.fields).casefold() != repeated]
    if not rows:
        raise InputError("it has a heading, but names no vertex")
    if counts_up(rows) and all(
        len(row.filled) > len(heading.fields) and not is_a_weight(row.filled[-1]) for row in rows
    ):
        heading = Row(heading.number, ["", *heading.fields])  # R has no heading for the column that numbers the rows
    ends, words = ends_under(heading, rows), list(map(simplified, heading.fields))
    for row in rows:
        # Where spaces separate the fields, a name with a space in it pushes the rest along.
        weights = (field for word, field in zip(words, row.fields, strict=False) if word == "weight")
        if any(row.fields[len(words) :]) or (table.separator == SPACE and not all(map(is_a_weight, weights))):
            raise InputError(
                f"line {row.number}: it does not fit the heading's {len(words)} columns; "
                "give each column a heading, and put quotes round a name that holds a separator"
            )
    edges = [_edge_in(row, ends) for row in rows]
    if not named_ends(heading, rows):
        _check_for_weights_as_ends(edges, has_a_heading=True)
    return edges


def _without_a_heading(table: Table) -> list[Row]:
    rows = below_titles(table.rows, columns=2) if _may_have_a_title(table) else table.rows
    margin = 0  # a spreadsheet's table need not start in its first column
    while not any(row.at(margin) for row in rows):
        margin += 1
    _check_weights(rows, table)
    edges = [_edge_in(row, (margin, margin + 1)) for row in rows]
    _check_for_weights_as_ends(edges, has_a_heading=False)
    is_weighted = len(rows[0].filled) > 2 and len(rows[-1].filled) > 2  # as no title or heading is
    has_edges = any(len(edge.fields) > 1 for edge in edges)
    if rows[0].number != table.first_with_attributes and has_edges and not is_weighted:
        check_first_row(edges)
    return edges


def _edge_in(row: Row, ends: Ends) -> Row:
    """The row with only its vertices. It may leave the second blank if nothing follows."""
    if len(row.fields) == 1 or (len(row.fields) == 2 and ends == (0, 1) and all(row.fields)):
        return row
    first, second = map(row.at, ends)
    if not first or (not second and any(row.fields[ends[0] + 1 :])):
        raise InputError(
            f"line {row.number}: {str(row)!r} lacks one end of its edge; "
            "take out a total, fill in a blank, or leave only the name of a lone vertex"
        )
    return Row(row.number, [first, second] if second else [first])


def _check_weights(rows: Sequence[Row], table: Table) -> None:
    """What follows two names must not be a vertex, as it is in a list of cliques, or after an index."""
    some_have_no_weight = any(len(row.filled) == 2 for row in rows)
    for row in (row for row in rows if len(row.fields) > 2 and len(row.filled) > 2):
        first, second, third, *more = row.filled
        is_like_the_ends = third.isdecimal() and (first.isdecimal() or second.isdecimal())
        if not is_a_weight(third) or (is_like_the_ends and (more or some_have_no_weight)):
            raise InputError(
                f"line {row.number}: {third[:40]!r} may be a third vertex; put # before a title, "
                f"{NAME_THE_COLUMNS}, or add --format adjlist, cliques or matrix"
            )
    are_integers = (len(row.filled) == 3 and all(map(str.isdecimal, row.filled)) for row in rows)
    if table.separator != SPACE and counts_up(rows) and all(are_integers):
        raise InputError(f"the first column may number the rows, or the third hold weights; {NAME_THE_COLUMNS}")


def _check_for_weights_as_ends(edges: Sequence[Row], has_a_heading: bool) -> None:
    """Words beside numbers may be a bipartite graph, or a table that has lost one of its columns of vertices."""
    pairs = [edge.fields for edge in edges if len(edge.fields) == 2]
    for words, numbers in ((0, 1), (1, 0)):
        if pairs and all(is_a_weight(pair[numbers]) and not NUMBER.fullmatch(pair[words]) for pair in pairs):
            has_fractions = not all(pair[numbers].isdecimal() for pair in pairs)
            if has_a_heading or has_fractions or all(SPACE in pair[words] for pair in pairs):
                raise InputError(f"the numbers beside the names may be vertices or weights; {NAME_THE_COLUMNS}")
