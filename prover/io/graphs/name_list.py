"""Files with a row of names on each line: edge lists, adjacency lists, clique lists and matrices.

They have no standard, so a row or a name that may be a title, a total or a slip is refused. Its author can always
settle the doubt: a # makes a line a comment, and a line that has only a name declares that name to be a vertex.
"""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import filterfalse, islice

from ...errors import InputError
from ..spellings import check_spellings
from ..table import SPACE, Row, as_integer, fields_of, masked, rows_of, separator_in, separator_of
from ..text import numbered_lines
from .graph import COMMENT_MARKS, NUMBER, PLAIN_NUMBER, data_lines

LINES_TO_JUDGE_BY = 1000
MOST_TITLES = 10
MOST_STRAYS = 2
# networkx ends an edge with its attributes: "3 4 {'weight': 2}" or "3 4 {}".
ATTRIBUTES = re.compile(r"[\s,;]\{(\}|[^{}:]*+:.*\})[\s,;]*+(#\s.*)?$")
TRAILING_COMMENT = re.compile(r"\s(#|%|//)\s")
# A comment's mark with no space after it may instead be the start of a name, such as the hashtag #maths.
MARKED_NAME = re.compile(r"\s*+(#|%|//)\w")
ERROR_VALUE = r"#n/a|#[a-z/0]+[!?]"  # such as a spreadsheet's #REF!
# What spreadsheets and programs write beside a sum, or for a value that is missing.
NO_NAME = re.compile(rf"(grand |sub)?totals?:?|sum:?|nan|<?na>?|n/a|null|none|[-–—?.…]+|{ERROR_VALUE}", re.IGNORECASE)
# What may join two names in a file that has none of the known separators, as in a|b, 1-2 or (1, 2).
JOINERS = r"[-–→>|:=,，；、/()\s]+"
# What may part several names in one field, as in "Ash;Elm".
WITHIN_A_FIELD = re.compile(r"\s*+[,;|]\s*+")
EDGE_SIGNS = ("-", "--", "->")  # as in "a - b", or Graphviz's "a -- b"
LETTERS_OF_A_HEADING = ("uv", "xy", "ij", "st")


@dataclass
class Table:
    separator: str
    rows: list[Row] = field(default_factory=list)
    """Those that are neither empty nor comments."""
    misfits: set[int] = field(default_factory=set)
    """The numbers of the lines that are separated in another way than the rest."""
    first_with_attributes: int = 0
    """The number of the first line that ends in networkx's attributes, if any does. That line is no title."""

    def bare(self, number: int, line: str) -> str:
        """The line without attributes or a comment."""
        if "{" in line and (end := ATTRIBUTES.search(line)) and line.count('"', 0, end.start()) % 2 == 0:
            self.first_with_attributes = self.first_with_attributes or number
            return line[: end.start()]
        if TRAILING_COMMENT.search(line) and (end := TRAILING_COMMENT.search(masked(line))):
            line = line[: end.start()]
            if self.separator != SPACE and not re.search(rf'({self.separator}\s*+[\d.]++|")\s*+$', line):
                raise InputError(f"line {number}: {end[1]} may start a comment or be in a name; put the name in quotes")
        return line

    def fitted(self, number: int, line: str) -> str:
        """The bare line, with the table's separator if it can be given that."""
        line = self.bare(number, line)
        if self.separator == SPACE:
            is_by_networkx = self.first_with_attributes and len(masked(line).split()) == 2  # it leaves commas in names
            fits = is_by_networkx or not separator_in(line, ",;")
        else:
            fits = self.separator in masked(line) or not separator_in(line.strip())
        if not fits and re.fullmatch(r"[\d\s]+|[\d ,]+|[\d ;]+", line.strip()):  # numbers can be cut in only one way
            return self.separator.join(re.findall(r"\d+", line))
        if not fits:
            self.misfits.add(number)
        return line


def table_in(text: str) -> Table:
    sample = (Table(SPACE).bare(number, line) for number, line in islice(data_lines(text), LINES_TO_JUDGE_BY))
    table = Table(separator_of(sample))
    lines = ((number, table.fitted(number, line)) for number, line in data_lines(text))
    table.rows = [row for row in rows_of(lines, table.separator) if any(row.fields)]
    if any(mark in text for mark in COMMENT_MARKS):
        table.rows = sorted(table.rows + _rows_of_marked_names(text, table), key=lambda row: row.number)
    if not table.rows:
        raise InputError("it names no vertex")
    return table


def _rows_of_marked_names(text: str, table: Table) -> list[Row]:
    """A line such as "#a b" is a comment, unless the file has the name #a where no comment could start."""
    marked, later_names = [], set()
    for number, line in numbered_lines(text):
        if MARKED_NAME.match(line):
            with suppress(InputError):  # then it is certainly a comment
                row = Row(number, fields_of(Table(table.separator).bare(number, line), table.separator))
                is_a_neighbour = len(row.fields) == 1 and ATTRIBUTES.search(line)  # in networkx's multiline form
                later_names.update(row.fields if is_a_neighbour else row.fields[1:])
                marked.append(row)
    names = {name for row in table.rows for name in row.fields if name} if marked else set()
    widest = max((len(row.fields) for row in table.rows), default=0)
    data = []
    for row in marked:
        first, second, *_ = *row.filled, ""
        is_commented_out = (unmarked := first.lstrip("#%/")) in names or unmarked.isdecimal()
        if first in names or first in later_names or MARKED_NAME.match(second) or NO_NAME.fullmatch(first):
            data.append(row)
        elif second in names and len(row.filled) <= widest + 1 and not is_commented_out:
            raise InputError(
                f"line {row.number} may be a comment or name the vertex {first[:40]}; "
                "put a space after the mark of a comment, or quotes round a name"
            )
    return data


def is_unused_below(names: Sequence[str], rows: Sequence[Row], place: int) -> bool:
    """Is none of these names in a later row? A heading may come again where two files were joined end to end."""
    wanted, copy = set(names), rows[place].fields if len(rows[place].filled) > 1 else None
    return all(wanted.isdisjoint(row.fields) or row.fields == copy for row in islice(rows, place + 1, None))


def possible_titles(rows: Sequence[Row]) -> int:
    """The number of rows at the top whose first words are in no later row. Nothing else can be a title."""
    for place, row in enumerate(rows[:MOST_TITLES]):
        first, *others = row.filled
        if not is_unused_below([first, *filterfalse(NUMBER.fullmatch, others)][:2], rows, place):
            return place
    return min(MOST_TITLES, len(rows) - 1)


def below_titles(rows: list[Row], columns: int | None = None) -> list[Row]:
    """Where all the vertices are numbers, rows of words above them are titles. Only so many columns hold vertices."""
    top = rows[: possible_titles(rows) + 1]
    start = next((place for place, row in enumerate(top) if any(map(NUMBER.fullmatch, row.filled[:columns]))), 0)
    names = (name for row in rows[start:] for name in row.filled[:columns])
    are_titles = 0 < start <= len(rows) - start + 1 and all(map(NUMBER.fullmatch, names))
    return rows[start:] if are_titles else rows


def check_first_row(rows: Sequence[Row]) -> None:
    """For a file without a heading, whose rows hold only vertices."""
    first, others = rows[0].fields, {name for row in rows[1:] for name in row.fields}
    if len(first) <= 2 and all(name.isdecimal() and len(name) < 10 for name in (*first, *others)):
        return _check_for_a_size(rows, others)
    words = list(filterfalse(NUMBER.fullmatch, first)) if all(map(NUMBER.fullmatch, others)) else first
    series = set(map(_series, others))
    is_like_the_rest = series.issuperset(map(_series, first)) and "".join(first).lower() not in LETTERS_OF_A_HEADING
    if others and words and not is_like_the_rest and is_unused_below(words, rows, 0):
        raise _unclear(rows[0], "may be a title or a heading", "put # before one of those")


def _check_for_a_size(rows: Sequence[Row], others: set[str]) -> None:
    """Many exercises start with the number of vertices, or that of edges, or both."""
    first, edges = rows[0].fields, [row.fields for row in rows[1:] if len(row.fields) > 1]
    counts_vertices = int(first[0]) == len(others) or all(int(name) <= int(first[0]) for edge in edges for name in edge)
    counts_edges = int(first[-1]) == len(edges)
    is_declared = any(row.fields == first[:1] for row in rows[2:])
    if edges and counts_vertices + counts_edges >= len(first) and not is_declared:
        raise _unclear(rows[0], "may be the graph's size", "put # before a size")


def _series(name: str) -> str:
    """What names of one series share: a, b and c; NY and TX; v1 and v20; or (0, 1) and (2, 3)."""
    if name.isalpha() and len(name) <= 2:
        return ("A" if name.isupper() else "a") * len(name)
    return re.sub(r"\d+", "0", name)


def settle_names(rows: Sequence[Row], table: Table) -> None:
    """For rows that hold only vertices. If those are numbers, 2.0 becomes 2. A doubtful name is refused."""
    uses = Counter(name for row in rows for name in row.fields)
    integers = {name: as_integer(name) for name in uses}
    if len(set(integers.values())) < len(uses) and all(map(PLAIN_NUMBER.fullmatch, integers.values())):
        for row in rows:
            row.fields = [integers[name] for name in row.fields]
        uses = Counter(name for row in rows for name in row.fields)
    declared = {row.fields[0] for row in rows if len(row.fields) == 1}
    settled = {name for name in declared if uses[name] > 1}
    suspects = (_strays(rows, uses) | set(filter(NO_NAME.fullmatch, uses))) - settled
    has_edges = any(len(row.fields) > 1 for row in rows)
    for row in rows:
        if row.number in table.misfits and not (len(row.fields) == 1 and row.fields[0] in settled):
            raise InputError(
                f"line {row.number} is not separated as the others are; put # before a title, or quotes round a name"
            )
        if len(row.fields) == 1 and row.fields[0] not in settled:
            pieces = re.split(JOINERS, row.fields[0].strip("()"))
            if len(pieces) > 1 and (not has_edges or all(piece in uses for piece in pieces)):
                raise _unclear(row, "is one name, but may be an edge", "separate its ends with a space or a comma")
        if not suspects.isdisjoint(row.fields):
            suspect = Row(row.number, [next(name for name in row.fields if name in suspects)])
            raise _unclear(suspect, "may be no vertex", "take out a total, a remark or a missing value")
    for name in filter(WITHIN_A_FIELD.search, uses):
        if name not in settled and all(piece in uses for piece in WITHIN_A_FIELD.split(name)):
            row = Row(next(row.number for row in rows if name in row.fields), [name])
            raise _unclear(row, "may be several vertices", "give each edge a line")
    if broken := next((name for name in uses if "\n" in name), None):
        raise InputError(f"the name {broken!r:.40} runs over a line break; is a quote out of place?")
    check_spellings(uses, declared)


def _strays(rows: Sequence[Row], uses: Counter[str]) -> set[str]:
    """Names that come once and are unlike the rest: a word among numbers, a number among words, or a #remark."""
    words = {name for name in uses if any(map(str.isalpha, name))}
    rarer = min(words, uses.keys() - words, key=len)
    strays = rarer if len(rarer) <= MOST_STRAYS < len(uses) - len(rarer) else set()
    marked = set(filter(MARKED_NAME.match, uses))
    if marked and not any(row.fields[0] in marked for row in rows):
        strays |= marked
    return {name for name in strays if uses[name] == 1}


def _unclear(row: Row, doubt: str, remedy: str) -> InputError:
    return InputError(
        f"line {row.number}: {str(row)!r} {doubt}; {remedy}, "
        f"or add a line with only {row.filled[0]!r:.40} at the end if that is a vertex"
    )
