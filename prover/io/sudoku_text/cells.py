"""Cutting one line of a Sudoku file into cells. The line may hold a whole puzzle, a row, or a title."""

import re
from math import isqrt

from ...model.standard.sudoku import BOX_HEIGHTS
from ..table import delimiter_in, fields_of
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
# pandas writes 8 as 8.0 in a column that has blanks.
WHOLE_FLOAT = r"^(\d+)\.0+$"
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


def cells_on(line: str) -> list[str]:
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
    fields = [re.sub(WHOLE_FLOAT, r"\1", field) for field in fields_of(line, delimiter)]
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
