"""The layout of a pzprv3 file, which is what puzz.link saves.

pzprv3          or pzprv3.1; a variant has v:TEXT on a line above
GENRE
HEIGHT
WIDTH           which a Sudoku leaves out
FLAGS           only if there are any
. 5 . . .       and then grids of words, one below another, which each genre reads for itself
"""

import re
from collections import deque
from collections.abc import Iterable, Sequence
from typing import TypeVar

from ...errors import InputError
from ...flat.grid import check_board
from ...frozen import frozen
from ...io.text import numbered_lines, whole_number

FIRST_LINE = r"pzprv3(?:\.([0-9]{1,3}))?"
# What may follow the board: its title and author, the moves made, the boards before a trial, or its own URL.
AFTER_THE_BOARD = r"info:|history:|__HISTORY__|TrialData|https?:"

ANSWER_IGNORED = "an answer has been entered on the board, and is ignored: only the clues count"
FLAGS_IN_WORDS = {"country_empty": "e"}
"""Most genres write their flags as their URLs do."""

P = TypeVar("P")
Line = tuple[int, list[str]]
"""A line's number, and its words."""


class Sheet:
    """A cursor in the lines that draw a board, from which the genres build their codecs."""

    def __init__(self, rows: int, columns: int, lines: Iterable[Line], version: int = 0) -> None:
        self.rows, self.columns, self.version = rows, columns, version
        self.has_answer = False
        """Has a mark of somebody's answer been read?"""
        self._lines = deque(line for line in lines if line[1])

    @property
    def is_finished(self) -> bool:
        return not self._lines

    def line(self, what: str) -> Line:
        if self.is_finished:
            raise InputError(f"it ends before its {what} do")
        return self._lines.popleft()

    def grid(self, places: Iterable[Sequence[P]], pattern: str, what: str) -> dict[P, str]:
        """The word at each place of the next grid, in reading order. Each must match the pattern."""
        found: dict[P, str] = {}
        for row in filter(None, places):
            number, words = self.line(what)
            if len(words) != len(row):
                raise InputError(f"line {number}: a row of {what} has {len(row)} entries, but this has {len(words)}")
            for place, word in zip(row, words, strict=True):
                if not re.fullmatch(pattern, word):
                    raise InputError(f"line {number}: {word[:40]!r} has no meaning among the {what}")
                found[place] = word
        return found

    def part_characters(self, lines: int) -> None:
        """In the next lines, each character is a word."""
        for position in range(min(lines, len(self._lines))):
            number, words = self._lines[position]
            self._lines[position] = number, list("".join(words))

    def finish(self) -> None:
        if not self.is_finished:
            raise InputError(f"line {self._lines[0][0]}: the board is full, but the lines go on; is its size right?")


@frozen
class SavedFile:
    genre: str
    """As the file spells it, which may be an alias."""
    variant: bool
    version: int
    lines: list[Line]
    """From the size to the end of the board."""

    def flags_and_sheet(self) -> tuple[str, Sheet]:
        lines = [*self.lines[:1], *self.lines] if self.genre == "sudoku" else self.lines
        if len(lines) < 2:
            raise InputError("it gives no board size; the height and the width follow the genre, each on a line")
        (first, height), (second, width), *rest = lines
        rows = whole_number(" ".join(height), f"line {first}: the board's height")
        columns = whole_number(" ".join(width), f"line {second}: the board's width")
        check_board(rows, columns)
        has_flags = bool(rest) and re.fullmatch("[a-z_]+", " ".join(rest[0][1]))
        flags = rest.pop(0)[1][0] if has_flags else ""
        return FLAGS_IN_WORDS.get(flags, flags), Sheet(rows, columns, rest, self.version)


def read_saved_file(text: str) -> SavedFile:
    """A slash ends a line too, as it does in a link that holds a file."""
    lines = [(number, line.split()) for number, line in numbered_lines(text.replace("/", "\n")) if line.strip()]
    variant = bool(lines) and lines[0][1][0].startswith("v:")
    if variant:
        del lines[0]
    header = re.fullmatch(FIRST_LINE, " ".join(lines[0][1])) if len(lines) > 1 else None
    if not header:
        raise InputError("a pzprv3 file starts with a line pzprv3, and then its genre")
    _, (_, genre), *rest = lines
    if another := next((number for number, words in rest if re.fullmatch(FIRST_LINE, " ".join(words))), None):
        raise InputError(f"line {another}: a second puzzle starts here; save each in a file of its own")
    end = next((place for place, (_, words) in enumerate(rest) if re.match(AFTER_THE_BOARD, words[0])), len(rest))
    return SavedFile(" ".join(genre).lower(), variant, int(header[1] or 0), rest[:end])


def is_saved_file(text: str) -> bool:
    return re.match(rf"\s*+(v:.*\s++)?{FIRST_LINE}\s*?[\r\n/]", text) is not None


def heading(genre: str, version: int, rows: int, columns: int, flags: str) -> list[str]:
    """The lines that come before the grids."""
    lines = [f"pzprv3.{version}" if version else "pzprv3", genre, str(rows)]
    if genre != "sudoku":
        lines.append(str(columns))
    if genre == "country":  # its line of flags is there even if it is empty
        return [*lines, ",".join(words for words, flag in FLAGS_IN_WORDS.items() if flag in flags)]
    return [*lines, flags] if flags else lines
