"""The one reader of tables and grids: it finds what separates their fields, and has the `csv` module cut them."""

import csv
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from ..errors import InputError
from .text import normal_form

SPACE = " "
DELIMITERS = "\t;,"  # in order of preference: where spreadsheets write 0,5 for a half, they separate fields with ;

QUOTED = r'(?<![^\s,;])"(?:[^"]|"")*+"(?: ++(?=[\t;,]))?'
# networkx writes a grid's vertices as (0, 1), without quotes. Brackets may be nested three deep.
BRACKETED = r"[(\[{](?:[^()\[\]{}]|[(\[{](?:[^()\[\]{}]|[(\[{][^()\[\]{}]*+[)\]}])*+[)\]}])*+[)\]}]"
HELD_TOGETHER = re.compile(f"{QUOTED}|{BRACKETED}")
OPENING = re.compile(r'["(\[{]')
OTHER_SPACE = re.compile(r"[^\S ]")
ESCAPE = "\uffff"  # Unicode keeps this code out of all text
# pandas writes 8 as 8.0 in a column that has blanks, and NumPy saves it as 8.000e+00.
FLOAT = re.compile(r"[0-9]+\.0+|[0-9](\.[0-9]+)?[eE]\+[0-9]+")


@dataclass(slots=True)
class Row:
    number: int
    """Of its first line."""
    fields: list[str]
    """The empty ones too, so that each stays in its column."""

    @property
    def filled(self) -> list[str]:
        return [field for field in self.fields if field]

    def at(self, column: int) -> str:
        """A row may leave out its last fields if they are empty."""
        return self.fields[column] if column < len(self.fields) else ""

    def __str__(self) -> str:
        return " ".join(self.filled)[:40]


def masked(line: str) -> str:
    """The line with an underscore for each character that is in quotes or brackets."""
    return HELD_TOGETHER.sub(lambda held: "_" * len(held[0]), line) if OPENING.search(line) else line


def separator_in(line: str, separators: str = DELIMITERS + SPACE) -> str:
    """The first of these that the line has outside quotes and brackets, if any."""
    bare = masked(line)
    return next((separator for separator in separators if separator in bare), "")


def separator_of(lines: Iterable[str]) -> str:
    """A table has one separator, which is the one that most of its lines prefer. Failing all, it is the space."""
    votes = Counter(separator_in(line.strip()) for line in lines)
    winner = max(DELIMITERS + SPACE, key=lambda separator: votes[separator])
    return winner if votes[winner] else SPACE


def rows_of(lines: Iterable[tuple[int, str]], separator: str) -> Iterator[Row]:
    """A row for each numbered line, or for several if a field in quotes holds line breaks."""
    numbers: list[int] = []  # of the lines that the row in hand has taken

    def escaped(held: re.Match[str]) -> str:
        """`csv` knows nothing of brackets, and allows no space after a closing quote."""
        return held[0].rstrip().replace(separator, ESCAPE + separator)

    def prepared() -> Iterator[str]:
        for number, line in lines:
            numbers.append(number)
            line = normal_form(OTHER_SPACE.sub(SPACE, line.strip()) if separator == SPACE else line.rstrip(" \n"))
            yield (HELD_TOGETHER.sub(escaped, line) if OPENING.search(line) else line) + "\n"

    reader = csv.reader(prepared(), delimiter=separator, escapechar=ESCAPE, skipinitialspace=True, strict=True)
    try:
        for fields in reader:
            yield Row(numbers[0], [sys.intern(field.strip()) for field in fields])
            numbers.clear()
    except csv.Error as error:
        is_too_long = "limit" in str(error)
        fault = "a field is too long, or its quote is not closed" if is_too_long else "a quote must close its field"
        raise InputError(f"line {numbers[0]}: {fault}") from None


def fields_of(line: str, separator: str, number: int = 1) -> list[str]:
    return next(rows_of([(number, line)], separator)).fields


def delimiter_in(line: str) -> str:
    """For a row of a grid, which may start and end with blank cells. It is empty unless the row is a spreadsheet's."""
    return next((delimiter for delimiter in DELIMITERS if delimiter in line), "")


def as_integer(field: str) -> str:
    """A whole number that is written as a float, in digits alone. Any other field stays as it is."""
    is_whole = FLOAT.fullmatch(field) and float(field).is_integer() and float(field) < 2**53
    return str(int(float(field))) if is_whole else field


def with_integers(line: str) -> str:
    """For a row of a grid. Unless it is a table's or has only floats, 1.0 may be three cells, of which one is blank."""
    words = line.split()
    if delimiter_in(line) or (len(words) > 1 and all(map(FLOAT.fullmatch, words))):
        return re.sub(r'[^\s,;"\[\]]+', lambda word: as_integer(word[0]), line)
    return line


def has_numbered_margins(rows: Sequence[Sequence[str]]) -> bool:
    """Do the first row and the first column count the others from 0 or 1, as pandas and people do?"""
    margins = list(rows[0][1:]), [row[0] for row in rows[1:]]
    return all(
        len(margin) > 2 and any(margin == list(map(str, range(start, start + len(margin)))) for start in (0, 1))
        for margin in margins
    )
