"""The lines of a Sudoku file that may matter, each cut into its cells. One may hold a puzzle, a row or a title."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from math import isqrt

from ...errors import InputError
from ...model.standard.sudoku import BOX_HEIGHTS
from ..table import delimiter_in, fields_of, with_integers
from ..text import numbered_lines
from .symbols import BLANKS, CELL_COUNTS, DIGITS_THEN_LETTERS, LETTERS

# The inside of a character class: what parts boxes or rows, the brackets and quotes of a list, and box drawing.
RULINGS = r"|!+/\[\]{}()\"\u2500-\u257f"
RULING = f"[{RULINGS}]"
# A puzzle on one line, with a space for each blank.
DIGITS_AND_SPACES = r"[1-9 ]*"
# A remark after the cells, as in "..8.274.. # the top row".
TRAILING_COMMENT = r"\s(#|//).*"
# What parts a puzzle from the other things on its line, as in 7,"PUZZLE",ANSWER or in tdoku's PUZZLE:1:ANSWER.
AROUND_A_PUZZLE = r"[\s,;:\"]+"
# The size, given above the grid as "9 9" or "(16X16)".
SIZE = r"\W*([4-9]|[12]\d)\s*[X× ]\s*\1\W*"
# What one field can be if it is a cell: two digits, any one character, or nothing.
ONE_CELL = r"\d\d|.?"
# A title such as "2030-01-31" is all digits and dashes, as a row with - for blanks is.
DATE = r"\d{4}-\d\d-\d\d\b(?![-\d])"
# A title such as "NO. 12345678" may be mostly digits, but one that starts with three letters is no row. X is a blank.
THREE_LETTERS = "[A-WYZ]{3}"

SHORTEST_RUN = 15  # a 4×4 puzzle with a cell missing, which should be reported and not passed over
SHORTEST_ROW = min(BOX_HEIGHTS)
LONGEST_ROW = max(BOX_HEIGHTS)
SMALL_SIDES = (4, 6, 8, 9)
COMMON_LENGTHS = (4, 6, 9, 12, 16, 25, 81)  # of rows, and of a 9×9 puzzle on one line

# Word processors turn a run of hyphens into dashes of various lengths, or into minus signs.
DASH = "[‐-―−]"
# A .sdk file may be in sections, each under a heading such as [Puzzle].
SECTION_HEADING = re.compile(r"\s*\[([A-Za-z ]+)\]\s*")
# A .sdk file names its author on a line that starts with #, and others use // or %. But #53##7### may be a row.
COMMENT = re.compile(r"(?![\d\s|]*+#[\d\s|]*+#(?=.*\d)[#\d\s|]*+$)\s*(#|//|%|```)")
# The candidates of one cell, in ascending order.
CANDIDATES = re.compile("1?2?3?4?5?6?7?8?9?")
# A ruling, such as "---+---+---" or Simple Sudoku's "*-----------*", or a spreadsheet's empty row, ",,,,,,,,".
ONLY_PUNCTUATION = rf"[-=*:,;\s{RULINGS}]*"
# The frames ".-------.-------." and "'-------'-------'", which forum posts put above and below a grid.
FRAME = r"[-.'+]*-{5}[-.'+]*"
# Three stars with no rule drawn between them are blanks, as in "***|***|***", and not the corners of a frame.
STARS_FOR_BLANKS = r"\*[^-=]*\*[^-=]*\*"
# Large collections have a 9×9 on each line, perhaps with its answer. Such a line needs no guesses, which take time.
PLAIN_PUZZLE = re.compile(r"([0-9.]{81})(?:[\s,;:][1-9]{81})?")
LONGEST_LINE = 10_000
REGIONS_OR_CAGES = "these may be regions or cages, which need a TOML file; if they play no part, take them out"

SAVED_GAME_SECTIONS = ("state", "solution", "pencilmarks", "colours")
"""These sections of a .sdk file hold further grids, which are not further puzzles."""


@dataclass(slots=True)
class Line:
    number: int
    text: str
    cells: Sequence[str]
    """A title has none."""
    paragraph: int
    """It goes up at each empty line."""
    doubtful: bool = False
    """Is it only dashes, commas or the like? Then it may be a ruling, or it may be a row of blanks."""
    drawn_above: str = ""
    """The rulings between it and the row above, with a space for each empty line."""


def lines_of(text: str) -> list[Line]:
    """All the lines but empty ones, comments, and those that record a game in progress."""
    text = re.sub(DASH, "-", unicodedata.normalize("NFKC", text))  # word processors also make … of three dots
    lines = []
    paragraph = 0
    in_saved_game = False
    for number, line in numbered_lines(text):
        line = line.rstrip("\n")
        if heading := SECTION_HEADING.fullmatch(line):
            in_saved_game = heading[1].lower() in SAVED_GAME_SECTIONS
        if not line.strip(" "):  # a line of tabs is not empty: it may be a spreadsheet's row of blanks
            paragraph += 1
        elif not in_saved_game and not COMMENT.match(line):
            lines.append(_cut(number, line, paragraph))
    _check_for_a_grid_of_letters(lines)
    return _without_pencil_marks(lines)


def _cut(number: int, line: str, paragraph: int) -> Line:
    if plain := PLAIN_PUZZLE.fullmatch(line):
        return Line(number, line, plain[1], paragraph)
    if len(line) > LONGEST_LINE:
        return Line(number, "", line, paragraph)  # a puzzle with too many cells, which spoils only itself
    line = with_integers(line)
    return Line(number, line, _cells_on(line), paragraph, doubtful=_may_be_a_ruling(line))


def _may_be_a_ruling(line: str) -> bool:
    if re.fullmatch(ONLY_PUNCTUATION, line) or re.fullmatch(FRAME, line):
        return not re.search(STARS_FOR_BLANKS, line)
    return False


def _check_for_a_grid_of_letters(lines: list[Line]) -> None:
    """Titles do not make a square. The regions of a jigsaw Sudoku do, and so do the cages of a killer."""
    for side, run in groupby(lines, lambda line: 0 if line.cells else sum(map(str.isalnum, line.text))):
        if side in BOX_HEIGHTS and len(titles := list(run)) >= side:
            raise InputError(f"line {titles[0].number}: {REGIONS_OR_CAGES}")


def _without_pencil_marks(lines: list[Line]) -> list[Line]:
    """Simple Sudoku and forum posts follow a puzzle with a grid of each cell's candidates. It shows no givens."""
    marked: set[int] = set()
    follows_a_puzzle = False
    rows = (line for line in lines if not line.doubtful)
    for (_, side), run in groupby(rows, lambda line: (line.paragraph, len(_candidates_in(line)))):
        grid = list(run)
        if len(grid) != side or all(len(word) == 1 for line in grid for word in _candidates_in(line)):
            follows_a_puzzle = follows_a_puzzle or any(line.cells for line in grid)
        elif follows_a_puzzle:
            marked.update(line.number for line in grid)
        else:
            raise InputError(
                f"line {grid[0].number}: this grid holds pencil marks, which do not show what the givens are"
            )
    return [line for line in lines if line.number not in marked]


def _candidates_in(line: Line) -> list[str]:
    """Those of each cell, or nothing if the line is no row of candidates."""
    words = re.sub(f"{RULING}|:", " ", line.text).split() if " " in line.text else []
    return words if len(words) in SMALL_SIDES and all(map(CANDIDATES.fullmatch, words)) else []


def _cells_on(line: str) -> list[str]:
    """The cells on a line, by the first layout that fits it. A title has none."""
    if _has_spaces_for_blanks(line):
        return list(line)
    line = re.sub(TRAILING_COMMENT, "", line).upper()
    if runs := long_runs_of_cells(line):
        return list(runs[0])
    if re.fullmatch(SIZE, line) or re.search(DATE, line):
        return []
    unruled = re.sub(RULING, " ", line)
    delimiter = delimiter_in(unruled)
    words = _spreadsheet_fields(unruled, delimiter) if delimiter else unruled.split()
    filled = [word for word in words if word]
    slips = [word for word in words if not re.fullmatch(ONE_CELL, word)]
    # A row such as "5,3,,,777,,,," is kept, so that its error can name the field that is no cell.
    has_one_slip = delimiter and len(slips) == 1 and any(word.isdecimal() for word in filled if word not in slips)
    if len(words) >= SHORTEST_ROW and (not slips or has_one_slip):
        return words
    # What is left is a title, or has a character for each cell, perhaps in groups, as in "..8 .27 4..".
    characters = "".join("".join(words).split())
    is_a_padded_title = delimiter and len(filled) == 1 and len(characters) not in CELL_COUNTS
    return list(characters) if _looks_like_cells(characters) and not is_a_padded_title else []


def _has_spaces_for_blanks(line: str) -> bool:
    """Is this a whole puzzle, with a space for each blank? A spaced row of a small puzzle can be just as long."""
    if len(line) not in CELL_COUNTS or not re.fullmatch(DIGITS_AND_SPACES, line):
        return False
    may_be_a_spaced_row = len(line) < 9 * 9 and len(line.split()) in SMALL_SIDES
    return not may_be_a_spaced_row


def long_runs_of_cells(line: str) -> list[str]:
    """The long words that are made of cells. A label may come before a puzzle, and a rating or the answer after it."""
    words = re.split(AROUND_A_PUZZLE, line)
    return [
        word for word in words if len(word) >= SHORTEST_RUN and not re.search(RULING, word) and _looks_like_cells(word)
    ]


def _spreadsheet_fields(line: str, delimiter: str) -> list[str]:
    fields = fields_of(line, delimiter)
    if fields[-1] == "" and len(fields) - 1 in COMMON_LENGTHS:  # that was a delimiter after the last cell, not a blank
        fields.pop()
    return fields


def _looks_like_cells(characters: str) -> bool:
    """A row with a slip in it, or with an unknown blank such as o, still does, so that it is reported."""
    odd = [character for character in characters if not character.isdigit() and character not in BLANKS]
    is_mostly_plain = 3 * len(odd) < len(characters) and not re.match(THREE_LETTERS, characters)
    is_whole = len(characters) in CELL_COUNTS or len(characters) in SMALL_SIDES
    has_an_unknown_blank = is_whole and len(set(odd)) == 1 and len(odd) < len(characters)
    return is_mostly_plain or has_an_unknown_blank or _is_written_with_letters(characters)


def _is_written_with_letters(characters: str) -> bool:
    """Is this a whole row or a whole puzzle, of a size at which letters are digits too?"""
    is_whole_puzzle = len(characters) in CELL_COUNTS and len(characters) > LONGEST_ROW
    side = isqrt(len(characters)) if is_whole_puzzle else len(characters)
    if side <= 9 or side not in BOX_HEIGHTS:
        return False
    givens = [character for character in characters if character not in BLANKS]
    distinct = set(givens)
    if not any(distinct.issubset(alphabet[:side]) for alphabet in (LETTERS, DIGITS_THEN_LETTERS)):
        return False
    repeats = len(givens) - len(distinct)
    return is_whole_puzzle or repeats <= 1  # a title repeats its letters, and a row does so only by a slip
