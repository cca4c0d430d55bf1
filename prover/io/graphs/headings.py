"""The heading of an edge list, and the two columns in which it says that the ends of the edges are."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import filterfalse

from ...errors import InputError
from ..table import Row
from .doubts import LETTERS_OF_A_HEADING, MOST_TITLES, NO_NAME, NUMBER, is_unused_below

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
FIRST_OF_TWO = re.compile(r"(\D+?)(?:[ _.]?1|[ _.]a)", re.IGNORECASE)
INDEX_WORDS = ("id", "index", "unnamed0", "no", "nr", "row", "edge", "edgeid")
DATA_WORDS = (
    "", "weight", "weights", "gewicht", "poids", "peso", "value", "cost", "length", "distance", "capacity", "count",
    "degree", "key", "type", "kind", "label", "timeset", "timestamp",
)  # fmt: skip

Ends = tuple[int, int]


def simplified(heading: str) -> str:
    """In lower case, without accents, spaces or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", heading[:40]).casefold()))


def is_a_weight(field: str) -> bool:
    return bool(NUMBER.fullmatch(field) or NO_NAME.fullmatch(field)) or field.lower().lstrip("-") == "inf"


def place_of_heading(rows: Sequence[Row]) -> int | None:
    """What stands above a heading is a title. One that names the ends is preferred to one that only looks right."""
    top = range(min(MOST_TITLES + 1, len(rows)))
    for place in top:
        if ends := named_ends(rows[place], rows[place + 1 :]):
            is_unused = is_unused_below([rows[place].fields[column] for column in ends], rows, place)
            if is_unused and _is_below_titles(rows, place):
                return place
            if is_unused or place == 0:
                raise InputError(
                    f"line {rows[place].number}: {str(rows[place])!r} may be a heading or an edge; "
                    "put # before a heading, or a heading in other words, such as from,to, above all the edges"
                )
    return next((place for place in top if _heads_columns(rows, place) and _is_below_titles(rows, place)), None)


def _is_below_titles(rows: Sequence[Row], place: int) -> bool:
    """A title may hold a number that is also a vertex, but not as its first field."""
    names = ([first, *filterfalse(NUMBER.fullmatch, others)] for first, *others in (row.filled for row in rows[:place]))
    return all(is_unused_below(words[:2], rows, above) for above, words in enumerate(names))


def named_ends(row: Row, below: Sequence[Row]) -> Ends | None:
    """The two fields that are words for the ends of an edge, from left to right."""
    words = [simplified(field) for field in row.fields]
    for spelt in (words, [AFFIXES.sub("", word) for word in words]):
        for pair in PAIRS_OF_ENDS.split():
            columns = sorted(spelt.index(word) for word in pair.split("/") if word in spelt)
            if len(columns) == 2:
                return columns[0], columns[1]
    for column, field in enumerate(row.fields):
        if first := FIRST_OF_TWO.fullmatch(field[:40]):
            second = simplified(first[1]) + ("2" if field.endswith("1") else "b")
            names = (name for other in below if other.fields != row.fields for name in other.fields)
            if second in words and below and not any(_is_of_a_series(name, first[1]) for name in names):
                return min(column, words.index(second)), max(column, words.index(second))
            break
    return None


def _is_of_a_series(name: str, stem: str) -> bool:
    """node1,node2 is an edge if there is a vertex node3. So is v1,v2 if there is a vertex w1."""
    if simplified(stem) in ("node", "vertex"):
        return name.startswith(stem)
    return re.fullmatch(rf"[^\W\d]\D*\d+|{re.escape(stem)}[ _.].", name) is not None


def _heads_columns(rows: Sequence[Row], place: int) -> bool:
    """Is it words above a column of numbers, or has it a word such as "weight", or is it what pandas writes?"""
    heading = rows[place].fields
    below = [row.fields for row in rows[place + 1 :] if row.fields != heading]
    if len(below) <= place or len(heading) != len(below[0]) or len(rows[place].filled) < 2:
        return False
    if heading in (["", "0", "1"], ["", "0", "1", "2"]):  # its columns have no names, and its rows have an index
        return all(fields[0] for fields in below)
    if heading in (["0", "1"], ["0", "1", "2"]):
        return not any(is_a_weight(name) for fields in below for name in fields[:2])
    if any(map(is_a_weight, heading)) or not is_unused_below(rows[place].filled, rows, place):
        return False
    return any(
        (len(heading) > 2 and simplified(word) in DATA_WORDS[1:])
        or all(NUMBER.fullmatch("".join(fields[column : column + 1])) for fields in below)
        for column, word in enumerate(heading)
    )


def ends_under(heading: Row, rows: Sequence[Row]) -> Ends:
    """Unless the heading names them, they are the only two columns that are neither an index nor data."""
    words = [simplified(field) for field in heading.fields]
    has_an_index = len(words) > 2 and counts_up(rows)
    unexplained = [
        column
        for column, word in enumerate(words)
        if word not in DATA_WORDS and not (word in INDEX_WORDS and (column > 1 or has_an_index))
    ]
    if ends := named_ends(heading, rows):
        is_clear = "source" in words or sum(column < ends[0] for column in unexplained) < 2  # from and to may be dates
    else:
        lettered = [sorted(map(words.index, pair)) for pair in LETTERS_OF_A_HEADING if set(pair) <= set(words)]
        worded = [column for column in unexplained if not all(is_a_weight(row.at(column) or "0") for row in rows)]
        side_by_side = [each for each in (*lettered, worded) if len(each) == 2 and each[1] == each[0] + 1]
        ends = next(((each[0], each[1]) for each in (unexplained, *side_by_side) if len(each) == 2), None)
        is_clear = {"source", "target", "from", "to"}.isdisjoint(words)
    if not (ends and is_clear):
        raise InputError(
            f"line {heading.number}: cannot tell which two columns hold the edges; head them source and target, "
            "and export a table of edges, not a table of nodes"
        )
    return ends


def counts_up(rows: Sequence[Row]) -> bool:
    """Does the first column number the rows, from 0 or 1?"""
    return len(rows) > 1 and any(
        all(row.fields[0] == str(number) for number, row in enumerate(rows, start)) for start in (0, 1)
    )
