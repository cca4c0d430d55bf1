"""Files with a row of names on each line: edge lists, adjacency lists, clique lists and matrices."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

from ...errors import InputError
from ..table import SPACE, Row, fields_of, masked, rows_of, separator_of, separators_in
from ..text import numbered_lines
from .graph import COMMENT_MARKS, NO_CONTENT

LINES_TO_JUDGE_BY = 1000
EXCELS_SEPARATOR = re.compile(r'"?sep=."?\s*')
# networkx ends an edge with its attributes: "3 4 {'weight': 2}" or "3 4 {}".
ATTRIBUTES = re.compile(r"[\s,;]\{(\}|[^{}:]*+:.*\})[\s,;]*+(#\s.*)?$")
TRAILING_COMMENT = re.compile(r"\s(#|%|//)\s")
# A comment's mark with no space after it may instead be the start of a name, such as the hashtag #maths.
MARKED_NAME = re.compile(r"\s*+(#|%|//)\w")
ERROR_VALUE = re.compile(r"#N/A|#[A-Z/0]+[!?]")  # such as a spreadsheet's #REF!
EDGE_SIGNS = ("-", "--", "->")  # as in "a - b", or Graphviz's "a -- b"


@dataclass
class Table:
    """The rows that are neither empty nor comments."""

    separator: str = SPACE
    rows: list[Row] = field(default_factory=list)
    misfits: set[int] = field(default_factory=set)
    """The numbers of the lines that are separated in another way than the rest."""
    first_with_attributes: int = 0
    """The number of the first line that ends in networkx's attributes, if any does. That line is no title."""


def table_in(text: str) -> Table:
    sample = (_bare(number, line, Table()) for number, line in _data_lines(text))
    table = Table(separator_of(islice(sample, LINES_TO_JUDGE_BY)))
    lines = ((number, _fitted(number, _bare(number, line, table), table)) for number, line in _data_lines(text))
    table.rows = [row for row in rows_of(lines, table.separator) if any(row.fields)]
    if any(mark in text for mark in COMMENT_MARKS):
        table.rows = sorted(table.rows + _rows_of_marked_names(text, table), key=lambda row: row.number)
    if not table.rows:
        raise InputError("it names no vertex")
    return table


def _data_lines(text: str) -> Iterator[tuple[int, str]]:
    for number, line in numbered_lines(text):
        is_empty = NO_CONTENT.fullmatch(line) or (number == 1 and EXCELS_SEPARATOR.fullmatch(line))
        if not is_empty and not line.lstrip().startswith(COMMENT_MARKS):
            yield number, line


def _bare(number: int, line: str, table: Table) -> str:
    """The line without attributes or a comment. The table is told of attributes."""
    attributes = ATTRIBUTES.search(line) if "{" in line else None
    if attributes and line.count('"', 0, attributes.start()) % 2 == 0:
        table.first_with_attributes = table.first_with_attributes or number
        return line[: attributes.start()]
    if TRAILING_COMMENT.search(line) and (comment := TRAILING_COMMENT.search(masked(line))):
        line = line[: comment.start()]
        if table.separator != SPACE and not re.search(rf'({table.separator}\s*+[\d.]++|")\s*+$', line):
            raise InputError(f"line {number}: {comment[1]} may start a comment or be in a name; put the name in quotes")
    return line


def _fitted(number: int, line: str, table: Table) -> str:
    """The line with the table's separator, if it can be given that. If not, the table is told."""
    is_by_networkx = table.first_with_attributes > 0 and table.separator == SPACE  # it leaves commas in names
    if _is_separated_by(table.separator, line) or (is_by_networkx and len(masked(line).split()) == 2):
        return line
    if re.fullmatch(r"[\d\s]+|[\d ,]+|[\d ;]+", line.strip()):  # numbers can be cut in only one way
        return table.separator.join(re.findall(r"\d+", line))
    table.misfits.add(number)
    return line


def _is_separated_by(separator: str, line: str) -> bool:
    if separator == SPACE:
        return separators_in(line) in ("", SPACE, "\t")
    return separator in masked(line) or not separators_in(line)


def _rows_of_marked_names(text: str, table: Table) -> list[Row]:
    """A line such as "#a b" is a comment, unless the file has the name #a where no comment could start."""
    marked: list[Row] = []
    later_names = set()
    for number, line in numbered_lines(text):
        if MARKED_NAME.match(line):
            with suppress(InputError):  # then it is certainly a comment
                row = Row(number, fields_of(_bare(number, line, Table(table.separator)), table.separator))
                marked.append(row)
                is_a_neighbour = len(row.fields) == 1 and ATTRIBUTES.search(line)  # in networkx's multiline form
                later_names.update(row.fields if is_a_neighbour else row.fields[1:])
    names = {name for row in table.rows for name in row.fields} if marked else set()
    widest = max((len(row.fields) for row in table.rows), default=0)
    data = []
    for row in marked:
        first, second, *_ = *row.filled, ""
        unmarked = first.lstrip("#%/")
        is_commented_out = unmarked in names or unmarked.isdecimal()
        if first in names or first in later_names or MARKED_NAME.match(second) or ERROR_VALUE.fullmatch(first):
            data.append(row)
        elif second and second in names and len(row.filled) <= widest + 1 and not is_commented_out:
            raise InputError(
                f"line {row.number} may be a comment or name the vertex {first[:40]}; "
                "put a space after the mark of a comment, or quotes round a name"
            )
    return data
