"""Rows and names that would pass for part of a graph, but may be a title, a total or a slip.

Lists of names have no standard, so the file is refused. Its author can always settle the doubt: a # makes a line a
comment, and a line that has only a name declares that name to be a vertex.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from ...errors import InputError
from ..spellings import check_spellings
from ..table import Row
from .name_rows import MARKED_NAME, Table

MOST_TITLES = 10
MOST_STRAYS = 2
NUMBER = re.compile(r"[-+]?(\d*+,\d++|\d++\.?\d*+|\.\d++)(e[-+]?\d++)?", re.IGNORECASE)
# What spreadsheets and programs write beside a sum, or for a value that is missing.
NO_NAME = re.compile(r"(grand |sub)?totals?:?|sum:?|nan|<?na>?|#?n/a|null|none|#[a-z/0]+[!?]", re.IGNORECASE)
# What may join two names in a file that has none of the known separators, as in a|b, 1-2 or (1, 2).
JOINERS = r"[-–→>|:=,，；、/()\s]+"
LETTERS_OF_A_HEADING = ("uv", "xy", "ij", "st")


def is_unused_below(names: Sequence[str], rows: Sequence[Row], place: int) -> bool:
    """Is none of these names in a later row? A heading may come again where two files were joined end to end."""
    wanted, copy = set(names), rows[place].fields if len(rows[place].filled) > 1 else None
    return all(wanted.isdisjoint(row.fields) or row.fields == copy for row in islice(rows, place + 1, None))


def below_titles(rows: list[Row], columns: int | None = None) -> list[Row]:
    """Where all the vertices are numbers, words above them are titles. Only so many columns hold vertices."""
    top = rows[: MOST_TITLES + 1]
    start = next((place for place, row in enumerate(top) if NUMBER.fullmatch(row.filled[0])), 0)
    are_titles = (
        0 < start <= len(rows) - start + 1
        and all(is_unused_below(rows[place].filled[:columns], rows, place) for place in range(start))
        and all(NUMBER.fullmatch(name) for row in rows[start:] for name in row.filled[:columns])
    )
    return rows[start:] if are_titles else rows


def check_first_row(rows: Sequence[Row]) -> None:
    """For a file without a heading, whose rows hold only vertices."""
    first = rows[0].fields
    others = {name for row in rows[1:] for name in row.fields}
    words = [name for name in first if not NUMBER.fullmatch(name)]
    if not others:
        return
    if not words and _may_state_the_size(first, rows, others):
        raise _unclear(rows[0], "may be the graph's size", "put # before a size")
    if not all(map(NUMBER.fullmatch, others)):
        words = first
    series = set(map(_series, others))
    is_like_the_rest = series.issuperset(map(_series, first)) and "".join(first).lower() not in LETTERS_OF_A_HEADING
    if words and not is_like_the_rest and is_unused_below(words, rows, 0):
        raise _unclear(rows[0], "may be a title or a heading", "put # before one of those")


def _may_state_the_size(first: Sequence[str], rows: Sequence[Row], others: set[str]) -> bool:
    """Many exercises start with the number of vertices, or that of edges, or both."""
    if len(first) > 2 or not all(name.isdecimal() and len(name) < 10 for name in (*first, *others)):
        return False
    if any(row.fields == first[:1] for row in rows[2:]):
        return False
    edges = [row.fields for row in rows[1:] if len(row.fields) > 1]
    covers_the_vertices = all(int(name) <= int(first[0]) for edge in edges for name in edge)
    counts_the_edges = int(first[-1]) == len(edges)
    if len(first) == 1:
        return bool(edges) and (covers_the_vertices or counts_the_edges)
    return counts_the_edges and (covers_the_vertices or int(first[0]) == len(others))


def _series(name: str) -> str:
    """What names of one series share: a, b and c; NY and TX; v1 and v20; or (0, 1) and (2, 3)."""
    if name.isalpha() and len(name) <= 2:
        return ("A" if name.isupper() else "a") * len(name)
    return re.sub(r"\d+", "0", name)


def check_names(rows: Sequence[Row], table: Table) -> None:
    """For rows that hold only vertices."""
    uses = Counter(name for row in rows for name in row.fields)
    declared = {row.fields[0] for row in rows if len(row.fields) == 1}
    _check_separators(rows, table, uses)
    suspects = _strays(rows, uses) | set(filter(NO_NAME.fullmatch, uses))
    suspects -= {name for name in declared if uses[name] > 1}
    if suspects:
        suspect = next(Row(row.number, [name]) for row in rows for name in row.fields if name in suspects)
        raise _unclear(suspect, "may be no vertex", "take out a total, a remark or a missing value")
    if broken := next((name for name in uses if "\n" in name), None):
        raise InputError(f"the name {broken!r:.40} runs over a line break; is a quote out of place?")
    check_spellings(uses, declared)


def _check_separators(rows: Sequence[Row], table: Table, uses: Counter[str]) -> None:
    has_edges = any(len(row.fields) > 1 for row in rows)
    for row in rows:
        is_alone = len(row.fields) == 1
        if is_alone and uses[row.fields[0]] > 1:
            continue
        if row.number in table.misfits:
            raise InputError(
                f"line {row.number} is not separated as the others are; put # before a title, or quotes round a name"
            )
        pieces = re.split(JOINERS, row.fields[0].strip("()")) if is_alone else []
        if len(pieces) > 1 and (not has_edges or all(piece in uses for piece in pieces)):
            raise _unclear(row, "is one name, but may be an edge", "separate its ends with a space or a comma")


def _strays(rows: Sequence[Row], uses: Counter[str]) -> set[str]:
    """Names that come once and are unlike the rest: a word among numbers, a #remark, or a last row's own number."""
    words = {name for name in uses if not NUMBER.fullmatch(name)}
    last = rows[-1].fields
    strays = set(words) if len(words) <= MOST_STRAYS < len(uses) - len(words) else set()
    marked = set(filter(MARKED_NAME.match, words))
    if marked and not any(row.fields[0] in marked for row in rows):
        strays |= marked
    figures = {name for name in uses if name[0].isdecimal()}
    if figures.issubset(last) and words.difference(last) and all(uses[name] == 1 for name in last):
        strays |= figures
    return {name for name in strays if uses[name] == 1}


def _unclear(row: Row, doubt: str, remedy: str) -> InputError:
    return InputError(
        f"line {row.number}: {str(row)!r} {doubt}; {remedy}, "
        f"or add a line with only {row.filled[0]!r:.40} at the end if that is a vertex"
    )
