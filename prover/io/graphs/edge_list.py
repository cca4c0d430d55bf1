"""An edge list: each line names two vertices, and perhaps data such as a weight. A lone name is a vertex.

A heading says which two columns hold the ends of the edges. Without one, they are the first two.
"""

import re
import unicodedata
from collections.abc import Sequence

from ...errors import InputError
from ..table import SPACE, Row
from ..text import decode
from . import name_list
from .graph import NUMBER, Graph, named_graph
from .name_list import EDGE_SIGNS, MOST_TITLES, NO_NAME, Table, is_unused_below

PAIRS_OF_ENDS = """
    source/target source/destination source/dest source/sink src/dst src/dest src/tgt src/trg src/target from/to
    origin/destination origin/dest tail/head start/end parent/child sender/receiver sender/recipient ego/alter
    node/neighbour node/neighbor vertex/neighbour vertex/neighbor
    von/nach von/zu quelle/ziel start/ziel source/cible origine/destination de/vers depart/arrivee
    origen/destino fuente/destino desde/hasta origem/destino de/para origine/destinazione
    van/naar bron/doel источник/цель 始点/終点 起点/终点
"""
"""What people call the two columns, the likeliest first."""
# These say no more than the word that they are joined to, as in FromNodeId or source_name.
AFFIXES = re.compile(r"^(node|vertex)(?=.{2})|(?<=..)(node|vertex)?(id|name)?$")
# The first of two columns that differ by a number or a letter, as in node1,node2 or gene_a,gene_b.
FIRST_OF_TWO = re.compile(r"(\D{1,40}?)(?:[ _.]?1|[ _.]a)", re.IGNORECASE)
INDEX_WORD = re.compile("id|index|unnamed0|no|nr|row|edge|edgeid")
DATA_WORD = re.compile(
    "w|weights?|gewicht|poids|peso|value|cost|length|distance|capacity|count|degree|key|type|kind|label|time(set|stamp)"
)
NAME_THE_COLUMNS = "name the columns in a heading such as source,target,weight"


def read(content: bytes) -> Graph:
    return edge_list(name_list.table_in(decode(content)))


def edge_list(table: Table) -> Graph:
    for row in table.rows:
        if table.separator == SPACE and len(row.fields) > 2 and row.fields[1] in EDGE_SIGNS:
            del row.fields[1]
    place = None
    if table.rows[0].number == table.first_with_attributes:
        edges = _in_first_columns(table.rows, table)
    elif (place := _place_of_heading(table.rows)) is not None:
        edges = _under_heading(table.rows[place], table.rows[place + 1 :], table)
    else:
        rows = name_list.below_titles(table.rows, columns=2)
        edges = _in_first_columns(rows, table)
        is_weighted = len(rows[0].filled) > 2 and len(rows[-1].filled) > 2  # as no title or heading is
        if any(len(edge.fields) > 1 for edge in edges) and not is_weighted:
            name_list.check_first_row(edges)
    name_list.settle_names(edges, table)
    directed = place is not None and any("Directed" in row.fields[2:] for row in table.rows)  # as Gephi's Type says
    return named_graph("an edge list", [edge.fields for edge in edges], directed=directed)


def _place_of_heading(rows: Sequence[Row]) -> int | None:
    """What stands above a heading is a title. One that names the ends is preferred to one that only looks right."""
    titles = name_list.possible_titles(rows)
    for place, row in enumerate(rows[: MOST_TITLES + 1]):
        if ends := named_ends(row, rows[place + 1 :]):
            is_unused = is_unused_below([row.fields[column] for column in ends], rows, place)
            if is_unused and place <= titles:
                return place
            if is_unused or place == 0:
                raise InputError(
                    f"line {row.number}: {str(row)!r} may be a heading or an edge; "
                    "put # before a heading, or a heading in other words, such as from,to, above all the edges"
                )
    return next((place for place in range(titles + 1) if _heads_columns(rows, place)), None)


def named_ends(heading: Row, below: Sequence[Row]) -> list[int]:
    """The two columns, if there are such, that are headed by words for the ends of an edge."""
    words = _words(heading)
    for spelt in (words, [AFFIXES.sub("", word) for word in words]):
        for pair in PAIRS_OF_ENDS.split():
            if len(columns := sorted(spelt.index(word) for word in pair.split("/") if word in spelt)) == 2:
                return columns
    for column, field in enumerate(heading.fields):
        second = words[column][:-1] + ("2" if field.endswith("1") else "b")
        if (first := FIRST_OF_TWO.fullmatch(field)) and second in words and below:
            # node1,node2 is an edge if there is a vertex node3. So is v1,v2 if there is a vertex w1.
            stem = re.escape(first[1])
            series = re.compile(f"{stem}.*" if second[:-1] in ("node", "vertex") else rf"[^\W\d]\D*\d+|{stem}[ _.].")
            names = (name for row in below if row.fields != heading.fields for name in row.fields)
            return [] if any(map(series.fullmatch, names)) else sorted([column, words.index(second)])
    return []


def _words(heading: Row) -> list[str]:
    """In lower case, without accents, spaces or punctuation."""
    plain = (unicodedata.normalize("NFKD", field[:40]).casefold() for field in heading.fields)
    return ["".join(filter(str.isalnum, field)) for field in plain]


def _heads_columns(rows: Sequence[Row], place: int) -> bool:
    """Is it words above a column of numbers, or has it a word such as "weight", or is it what pandas writes?"""
    heading = rows[place]
    below = [row for row in rows[place + 1 :] if row.fields != heading.fields]
    if len(below) <= place or len(heading.fields) != len(below[0].fields) or len(heading.filled) < 2:
        return False
    if heading.filled in (["0", "1"], ["0", "1", "2"]):  # the columns have no names, and the rows may have an index
        if not heading.fields[0]:
            return all(row.fields[0] for row in below)
        return not any(_is_a_weight(name) for row in below for name in row.fields[:2])
    if any(map(_is_a_weight, heading.fields)) or not is_unused_below(heading.filled, rows, place):
        return False
    return any(
        (len(heading.fields) > 2 and DATA_WORD.fullmatch(word))
        or all(NUMBER.fullmatch(row.at(column)) for row in below)
        for column, word in enumerate(_words(heading))
    )


def _under_heading(heading: Row, below: Sequence[Row], table: Table) -> list[Row]:
    repeated = "\n".join(heading.fields).casefold()  # where two files were joined end to end
    rows = [row for row in below if "\n".join(row.fields).casefold() != repeated]
    if not rows:
        raise InputError("it has a heading, but names no vertex")
    if _counts_up(rows) and all(row.at(len(heading.fields)) and not _is_a_weight(row.filled[-1]) for row in rows):
        heading = Row(heading.number, ["", *heading.fields])  # R has no heading for the column that numbers the rows
    ends, words = _ends_under(heading, rows), _words(heading)
    for row in rows:
        # Where spaces separate the fields, a name with a space in it pushes the rest along.
        weights = (field for word, field in zip(words, row.fields, strict=False) if word == "weight")
        if any(row.fields[len(words) :]) or (table.separator == SPACE and not all(map(_is_a_weight, weights))):
            raise InputError(
                f"line {row.number}: it does not fit the heading's {len(words)} columns; "
                "give each column a heading, and put quotes round a name that holds a separator"
            )
    edges = [_edge_in(row, *ends) for row in rows]
    if not named_ends(heading, rows):
        _check_for_weights_as_ends(edges, has_a_heading=True)
    return edges


def _ends_under(heading: Row, rows: Sequence[Row]) -> list[int]:
    """Unless the heading names them, they are the only two columns that are neither an index nor data."""
    words = _words(heading)
    has_an_index = len(words) > 2 and _counts_up(rows)
    unexplained = [
        column
        for column, word in enumerate(words)
        if word and not DATA_WORD.fullmatch(word) and not (INDEX_WORD.fullmatch(word) and (column > 1 or has_an_index))
    ]
    if ends := named_ends(heading, rows):
        is_clear = "source" in words or sum(column < ends[0] for column in unexplained) < 2  # from and to may be dates
    else:
        worded = [column for column in unexplained if not all(_is_a_weight(row.at(column) or "0") for row in rows)]
        ends = worded if len(worded) == 2 and worded[1] == worded[0] + 1 else unexplained
        is_clear = len(ends) == 2 and {"source", "target", "from", "to"}.isdisjoint(words)
    if not is_clear:
        raise InputError(
            f"line {heading.number}: cannot tell which two columns hold the edges; head them source and target, "
            "and export a table of edges, not a table of nodes"
        )
    return ends


def _in_first_columns(rows: Sequence[Row], table: Table) -> list[Row]:
    """What follows two names must not be a vertex, as it is in a list of cliques, or after an index."""
    some_have_no_weight = any(len(row.filled) == 2 for row in rows)
    for row in (row for row in rows if len(row.fields) > 2 and len(row.filled) > 2):
        first, second, third, *more = row.filled
        is_like_the_ends = third.isdecimal() and (first.isdecimal() or second.isdecimal())
        if not _is_a_weight(third) or (is_like_the_ends and (more or some_have_no_weight)):
            raise InputError(
                f"line {row.number}: {third[:40]!r} may be a third vertex; put # before a title, "
                f"{NAME_THE_COLUMNS}, or add --format adjlist, cliques or matrix"
            )
    are_integers = (len(row.filled) == 3 and all(map(str.isdecimal, row.filled)) for row in rows)
    if table.separator != SPACE and _counts_up(rows) and all(are_integers):
        raise InputError(f"the first column may number the rows, or the third hold weights; {NAME_THE_COLUMNS}")
    margin = 0  # a spreadsheet's table need not start in its first column
    while not any(row.at(margin) for row in rows):
        margin += 1
    edges = [_edge_in(row, margin, margin + 1) for row in rows]
    _check_for_weights_as_ends(edges, has_a_heading=False)
    return edges


def _edge_in(row: Row, left: int, right: int) -> Row:
    """The row with only its vertices. It may leave the second blank if nothing follows."""
    if len(row.fields) == 1 or (len(row.fields) == 2 and right == 1 and all(row.fields)):
        return row
    first, second = row.at(left), row.at(right)
    if not first or (not second and any(row.fields[left + 1 :])):
        raise InputError(
            f"line {row.number}: {str(row)!r} lacks one end of its edge; "
            "take out a total, fill in a blank, or leave only the name of a lone vertex"
        )
    return Row(row.number, [first, second] if second else [first])


def _check_for_weights_as_ends(edges: Sequence[Row], has_a_heading: bool) -> None:
    """Words beside numbers may be a bipartite graph, or a table that has lost one of its columns of vertices."""
    pairs = [edge.fields for edge in edges if len(edge.fields) == 2]
    for words, numbers in ((0, 1), (1, 0)):
        if pairs and all(_is_a_weight(pair[numbers]) and not NUMBER.fullmatch(pair[words]) for pair in pairs):
            has_fractions = not all(pair[numbers].isdecimal() for pair in pairs)
            if has_a_heading or has_fractions or all(SPACE in pair[words] for pair in pairs):
                raise InputError(f"the numbers beside the names may be vertices or weights; {NAME_THE_COLUMNS}")


def _is_a_weight(field: str) -> bool:
    return bool(NUMBER.fullmatch(field) or NO_NAME.fullmatch(field)) or field.lower().lstrip("-") == "inf"


def _counts_up(rows: Sequence[Row]) -> bool:
    """Does the first column number the rows, from 0 or 1?"""
    start = int(rows[0].fields[0] == "1")
    return len(rows) > 1 and all(row.fields[0] == str(number) for number, row in enumerate(rows, start))
