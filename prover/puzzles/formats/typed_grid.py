"""A puzzle that somebody has typed as plain text, or saved from a spreadsheet, cut into rows of words.

What the words mean is for its genre to say.
"""

import re
from collections import Counter
from collections.abc import Sequence

from ...errors import InputError
from ...frozen import frozen
from ...io.table import DELIMITERS, Row, delimiter_in, fields_of, has_numbered_margins, with_integers
from ...io.text import numbered_lines

PADDING = DELIMITERS + ' "'
BLANK = "[-._·]"
COMMENT = r"//|```|#\s*[^\W\d_]{3}.*\s"
"""A # is a black cell too, so it starts a comment only before words."""
WORD_OF_A_TITLE = r"[^\W\d_]{3}|[^\x00-\u2fff]"


@frozen
class Typed:
    lines: Sequence[tuple[int, str]]
    """Those that are neither empty nor comments, each with its number."""

    def grid(self, pattern: str, what: str) -> list[list[str]]:
        """A rectangle of words, in lower case, each of which matches the pattern. A title may stand above it.

        An empty cell of a spreadsheet becomes a dot.
        """
        has_blanks = re.fullmatch(pattern, ".") is not None
        rows = _without_padding(self._below_titles(self._rows(), pattern, has_blanks), has_blanks)
        if not rows:
            raise InputError(f"there is no grid; write {what}")
        grid = [[word or "." for word in row.fields] for row in rows]
        for row, words in zip(rows, grid, strict=True):
            if odd := next((word for word in words if not re.fullmatch(pattern, word)), None):
                raise InputError(f"line {row.number}: {odd[:40]!r} has no meaning here; write {what}")
            if len(words) != len(grid[0]):
                raise InputError(
                    f"line {row.number} has {len(words)} cells, but line {rows[0].number} has {len(grid[0])}"
                )
        for row, edge in ((rows[0], grid[:2]), (rows[-1], grid[:-3:-1])):
            if self._has_a_word(row) and len(grid) > 1 and _may_be_a_word(edge[0], edge[1], grid):
                raise _title_or_row(row)
        self._check_that_it_is_one_board(rows, letters_are_names=re.fullmatch(pattern, "q") is not None)
        return grid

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

    def _rows(self) -> list[Row]:
        """The last line shows what separates the cells: a delimiter, spaces, or nothing."""
        last = next((line for _, line in reversed(self.lines) if line.strip(PADDING)), "")
        is_spaced = re.search(r"[^\s,;] +[^\s,;]", last)  # then a comma may be part of a clue
        if not is_spaced and (delimiter := delimiter_in(last)):
            return [Row(number, fields_of(line.lower(), delimiter, number)) for number, line in self.lines]
        cut = str.split if len(last.split()) > 1 else list
        return [Row(number, cut(line.lower().strip())) for number, line in self.lines if line.strip()]

    def _below_titles(self, rows: list[Row], pattern: str, has_blanks: bool) -> list[Row]:
        """A row with a slip in it must not pass for a title, so at least half of a title has to be meaningless."""
        start = 0
        for place, row in enumerate(rows):
            meaningless = [word for word in row.filled if not re.fullmatch(pattern, word)]
            if self._has_a_word(row) and (" " in row.fields or 2 * len(meaningless) >= len(row.filled)):
                characters = "".join(row.fields).replace(" ", "")
                if len(characters) == len(rows[-1].fields) and all(re.fullmatch(pattern, each) for each in characters):
                    raise _title_or_row(row)
                start = place + 1
            elif row.filled:
                break
        below = rows[start:]
        if start and below and not below[0].filled and _without_padding(below, has_blanks) == below:
            raise InputError(f"line {below[0].number} may be a gap or a row; take it out, or write . for each blank")
        return below

    def _check_that_it_is_one_board(self, rows: list[Row], letters_are_names: bool) -> None:
        side, first = len(rows[0].fields), rows[0].number
        if not rows[0].fields[0] and has_numbered_margins([row.fields for row in rows]):
            raise InputError(f"line {first} may number the columns; take the numbers out, or write . in the corner")
        if 1 < side <= len(rows) // 2 and rows[side - 1].number + 1 == first + side < rows[side].number:
            raise InputError(f"line {rows[side].number} may start a second grid; take out that, or the gap above it")
        letters = {letter for number, line in self.lines if number >= first for letter in line if letters_are_names}
        twins = sorted(letter for letter in letters if letter.isupper() and letter.lower() in letters)
        if len(twins) > 1:
            raise InputError(
                f"{twins[0]} and {twins[0].lower()} may be one name or two; write them alike, or rename one"
            )

    def _has_a_word(self, row: Row) -> bool:
        return any(number == row.number and re.search(WORD_OF_A_TITLE, line) for number, line in self.lines)


def _may_be_a_word(row: list[str], next_row: list[str], grid: list[list[str]]) -> bool:
    """Letters that stand for rooms are mostly like a neighbour, and those for the ends of paths come in pairs."""
    uses = Counter(word for words in grid for word in words)
    padded = ["", *row, ""]
    lone = [word for c, word in enumerate(row) if word not in (padded[c], padded[c + 2], next_row[c])]
    letters = set(filter(str.isalpha, row))
    return 2 * len(lone) > len(row) and len(letters) > 2 and any(uses[letter] != 2 for letter in letters)


def _title_or_row(row: Row) -> InputError:
    return InputError(
        f"line {row.number} may be a title or a row; put // before a title, or a space between all the grid's cells"
    )


def _without_padding(rows: list[Row], has_blanks: bool) -> list[Row]:
    """Where each blank cell is marked, a spreadsheet's empty rows and columns are no part of the board."""
    used = [row for row in rows if row.filled]
    columns = sorted({column for row in used for column, word in enumerate(row.fields) if word})
    trimmed = [Row(row.number, row.fields[columns[0] : columns[-1] + 1]) for row in used]
    marks_blanks = any(re.fullmatch(BLANK, word) for row in used for word in row.fields)
    is_full = all(all(row.fields) for row in trimmed)
    return trimmed if is_full and (marks_blanks or not has_blanks) else rows


def typed(text: str) -> Typed:
    lines = [(number, with_integers(line.rstrip("\n"))) for number, line in numbered_lines(text)]
    return Typed([(number, line) for number, line in lines if line.strip(" ") and not re.match(COMMENT, line.strip())])
