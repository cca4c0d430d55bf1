"""Rows of values as a user pastes them: nested lists, rows of 0/1 or ./#, or CSV, perhaps with prose around them."""

import re
from collections.abc import Callable

from ..errors import InputError
from .table import delimiter_in, fields_of, with_integers

SYMBOLS = {".": 0, "o": 0, "○": 0, "□": 0, "false": 0, "#": 1, "x": 1, "●": 1, "■": 1, "true": 1}

OPENING = r"[\[{(]"
CLOSING = r"[\]})]"
NO_BRACKETS = r"[^\[\]{}()]*"
# A list of lists, as Python, NumPy or Mathematica prints it: [[0, 1], [1, 0]] or {{0, 1}, {1, 0}}.
NESTED_LIST = rf"{OPENING}\s*((?:{OPENING}{NO_BRACKETS}{CLOSING}[\s,;]*)+){CLOSING}"
INNER_LIST = rf"{OPENING}({NO_BRACKETS}){CLOSING}"
# A line with none of these is empty, or a ruling, or a spreadsheet's empty row.
ANY_CELL = r"[\w.#○●□■]"
# A title such as "My grid", or prover's own "verified: …" below a solution, starts with two letters.
TWO_LETTERS = r"\W*[^\W\d]{2}"
# So do the rows "True, False" and "xoox".
CELLS_IN_LETTERS = r"(?i)\W*(true|false|[xo]+\b)"
# What parts the words of "001 100" or of ["..#", "#.."], in which each word is a whole row.
BETWEEN_WORDS = r"[\s,]+"
ROW_AS_A_WORD = r"[\[{\"']*[\d.#]{2,}[\]}\"']*"
# What ends a row within a line: 001/100, a \n that the shell left as typed, or the gap in [0,0,1], [1,0,0].
ROW_BREAK = r"/|\\n|\]\s*,?\s*\[|\}\s*,?\s*\{"
# Brackets, quotes, and the room borders that prover draws between cells.
DECORATION = r"[\[\]{}()\"'|\u2500-\u257f]"


def rows_in(text: str, *, several_digits: bool, value_of: Callable[[str], int] = int) -> list[list[int]]:
    """The rows may differ in length. `several_digits` says that a value may be over 9, so that "10" may be one cell.

    `value_of` says what a cell that is written as a number stands for, if not for that number.
    """
    rows = _row_texts(text, several_digits)
    if not rows:
        raise InputError("there is no grid in it")
    return [_values_in_row(number, row, several_digits, value_of) for number, row in enumerate(rows, 1)]


def _row_texts(text: str, several_digits: bool) -> list[str]:
    if nested := re.search(NESTED_LIST, text):
        return re.findall(INNER_LIST, re.sub(r"(?<=\d)\.(?=[\s,\]])", "", nested[1]))  # NumPy prints 1.0 as 1.
    lines = [line for line in text.splitlines() if re.search(ANY_CELL, line)]
    while len(lines) > 1 and _is_prose(lines[0]):
        del lines[0]
    while len(lines) > 1 and _is_prose(lines[-1]):
        del lines[-1]
    if len(lines) == 1:
        return _rows_on_one_line(lines[0].strip(), several_digits)
    return lines


def _is_prose(line: str) -> bool:
    """Prose starts with a word. But "NaN,1,0" is a row whose first cell is spoilt, and it should be reported."""
    if not re.match(TWO_LETTERS, line) or re.match(CELLS_IN_LETTERS, line):
        return False
    return not re.fullmatch(r'[^,;\t]*+([,;\t][\s"]*+(\d\d?|[.#])[ "]*+)++[,;\s]*+', line)


def _rows_on_one_line(line: str, several_digits: bool) -> list[str]:
    words = re.split(BETWEEN_WORDS, line)
    if not several_digits and all(re.fullmatch(ROW_AS_A_WORD, word) for word in words):
        return words
    if "," in line or " " in line:  # these part the cells, so a semicolon ends a row, as in MATLAB's [0 1; 1 0]
        return re.split(f"{ROW_BREAK}|;", line)
    return re.split(ROW_BREAK, line)


def _values_in_row(number: int, text: str, several_digits: bool, value_of: Callable[[str], int]) -> list[int]:
    values = []
    for cell in _cells_in_row(with_integers(re.sub(DECORATION, " ", text)).rstrip(" \t,;").lower(), several_digits):
        if cell in SYMBOLS:
            values.append(SYMBOLS[cell])
        elif re.fullmatch("[0-9]{1,9}", cell):
            values.append(value_of(cell))
        else:
            fault = f"{cell[:20]!r}, which is not a cell's value" if cell else "an empty cell"
            raise InputError(f"row {number} has {fault}")
    return values


def _cells_in_row(row: str, several_digits: bool) -> list[str]:
    """Each character is a cell, unless something shows that each word is."""
    words = row.split()
    if delimiter := delimiter_in(row.strip()):
        fields = fields_of(" ".join(row.strip().splitlines()), delimiter)
        return [word for field in fields for word in field.split() or [""]]
    has_spaced_numbers = several_digits and len(words) > 1
    return words if has_spaced_numbers or "true" in words or "false" in words else list("".join(words))
