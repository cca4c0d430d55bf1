"""A puzzle that somebody has typed as plain text, or saved from a spreadsheet, cut into rows of words.

What the words mean is for its genre to say.
"""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ..errors import InputError
from .pzprv3 import Line
from .text import numbered_lines

DELIMITERS = "\t;,"
PADDING = DELIMITERS + ' "'
BLANK = "[-._·]"
COMMENT = r"//|#\s*[^\W\d_]{3}.*\s"
"""A # is a black cell too, so it starts a comment only before words."""
WORD_OF_A_TITLE = r"[^\W\d_]{3}|[^\x00-\u2fff]"


@dataclass(frozen=True)
class Typed:
    lines: Sequence[tuple[int, str]]
    """Those that are neither empty nor comments, each with its number."""

    def grid(self, pattern: str, what: str) -> list[list[str]]:
        """A rectangle of words, in lower case, each of which matches the pattern. A title may stand above it.

        An empty cell of a spreadsheet becomes a dot.
        """
        rows, has_blanks = self._rows(), re.fullmatch(pattern, ".") is not None
        titles = [place for place, row in enumerate(rows) if self._is_title(row, pattern)]
        if titles and not any(any(words) for place, (_, words) in enumerate(rows[: titles[-1]]) if place not in titles):
            rows = rows[titles[-1] + 1 :]
        rows = [(number, [word or "." for word in words]) for number, words in _without_padding(rows, has_blanks)]
        if not rows:
            raise InputError(f"there is no grid; write {what}")
        for number, words in rows:
            if odd := next((word for word in words if not re.fullmatch(pattern, word)), None):
                raise InputError(f"line {number}: {odd[:40]!r} has no meaning here; write {what}")
        first, width = rows[0][0], len(rows[0][1])
        for number, words in rows:
            if len(words) != width:
                raise InputError(f"line {number} has {len(words)} cells, but line {first} has {width}")
        return [words for _, words in rows]

    def sections(self, headings: Sequence[str], pattern: str) -> dict[str, list[list[str]]]:
        """Under each heading, lines of words that match the pattern. What stands above the first is a title."""
        found: dict[str, list[list[str]]] = {}
        heading = None
        for number, line in self.lines:
            words = re.findall(f"[^{PADDING}]+", line.lower())
            if len(words) == 1 and words[0].rstrip(":") in headings:
                heading = words[0].rstrip(":")
                if heading in found:
                    raise InputError(f"line {number}: there is a second heading {heading}")
                found[heading] = []
            elif odd := next((word for word in words if heading and not re.fullmatch(pattern, word)), None):
                raise InputError(f"line {number}: {odd[:40]!r} has no meaning among the {heading}")
            elif heading and words:
                found[heading].append(words)
        if not all(found.get(each) for each in headings):
            raise InputError(f"write the headings {' and '.join(headings)}, each above a line of numbers for each")
        return found

    def without(self, pattern: str) -> tuple["Typed", list[re.Match[str]]]:
        """The lines that do not match, and the matches of those that do, such as a line that names the genre."""
        matches = [re.fullmatch(pattern, line.strip(PADDING), re.IGNORECASE) for _, line in self.lines]
        rest = [line for line, match in zip(self.lines, matches, strict=True) if not match]
        return Typed(rest), list(filter(None, matches))

    def _rows(self) -> list[Line]:
        """The last line shows what parts the cells: a delimiter, spaces, or nothing."""
        last = next((line for _, line in reversed(self.lines) if line.strip(PADDING)), "")
        if delimiter := _delimiter_of(last):
            return [(number, _fields(number, line, delimiter)) for number, line in self.lines]
        cut = str.split if len(last.split()) > 1 else list
        return [(number, cut(line.lower().strip())) for number, line in self.lines if line.strip()]

    def _is_title(self, row: Line, pattern: str) -> bool:
        """A row with a slip in it must not pass for one, so at least half of a title has to be meaningless."""
        number, words = row
        if not re.search(WORD_OF_A_TITLE, self._text[number]):
            return False
        meaningless = [word for word in words if word and not re.fullmatch(pattern, word)]
        return " " in words or 2 * len(meaningless) >= sum(map(bool, words))

    @cached_property
    def _text(self) -> dict[int, str]:
        return dict(self.lines)


def _without_padding(rows: list[Line], has_blanks: bool) -> list[Line]:
    """Where each blank cell is marked, a spreadsheet's empty rows and columns are no part of the board."""
    used = [(number, words) for number, words in rows if any(words)]
    columns = sorted({column for _, words in used for column, word in enumerate(words) if word})
    trimmed = [(number, words[columns[0] : columns[-1] + 1]) for number, words in used]
    marks_blanks = any(re.fullmatch(BLANK, word) for _, words in used for word in words)
    is_full = all(all(words) for _, words in trimmed)
    return trimmed if is_full and (marks_blanks or not has_blanks) else rows


def typed(text: str) -> Typed:
    lines = [(number, line.rstrip("\n")) for number, line in numbered_lines(text)]
    return Typed([(number, line) for number, line in lines if line.strip(" ") and not re.match(COMMENT, line.strip())])


def _delimiter_of(line: str) -> str | None:
    """Among cells that are parted by spaces, a comma may be part of a clue."""
    if re.search(r"[^\s,] +[^\s,]", line):
        return None
    return next((each for each in DELIMITERS if each in line), None)


def _fields(number: int, line: str, delimiter: str) -> list[str]:
    try:
        return [field.strip().lower() for field in next(csv.reader([line], delimiter=delimiter))]
    except csv.Error as error:
        raise InputError(f"line {number}: {error}") from None
