"""Which digit each cell of a Sudoku stands for. Above 9×9, people write the digits in several ways."""

from collections.abc import Iterable, Sequence
from math import isnan, isqrt
from numbers import Real
from typing import Any

from ...errors import InputError
from ...model.standard.sudoku import BOX_HEIGHTS

BLANKS = {"", ".", "0", "00", "-", "_", "*", "?", "X", " ", "·"}
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXY"
DIGITS_THEN_LETTERS = "123456789" + LETTERS
HEXADECIMAL = "0123456789ABCDEF"
CELL_COUNTS = {side * side for side in BOX_HEIGHTS}
"""The numbers of cells that a whole puzzle can have."""


def digits_in(cells: list[str]) -> list[int]:
    """The digit of each cell of a whole puzzle, from 1, or 0 for a blank."""
    if len(cells) not in CELL_COUNTS:
        raise InputError(f"a Sudoku has 16, 36, 81, 256, 625 or a like number of cells, but this has {len(cells)}")
    side = isqrt(len(cells))
    meanings = dict.fromkeys(BLANKS, 0)
    for digit in range(1, min(side, 9) + 1):
        meanings[f"0{digit}"] = digit  # large grids are often padded to two columns
    alphabet = _alphabet(cells, side)
    _check_blanks(cells, alphabet)
    for digit, symbol in enumerate(alphabet, 1):
        meanings[symbol] = digit  # 0 or X stops being a blank if the alphabet has it
    for place, cell in enumerate(cells):
        if cell not in meanings:
            row, column = divmod(place, side)
            where = f"row {row + 1}, column {column + 1}"
            raise InputError(f"{cell[:10]!r} in {where} is neither a blank nor a digit of a {side}×{side} Sudoku")
    return [meanings[cell] for cell in cells]


def _check_blanks(cells: list[str], alphabet: Sequence[str]) -> None:
    """Some publishers count from 0, or write 0 or X for ten. That shows as two kinds of blank and no highest digit."""
    blanks = BLANKS.intersection(cells).difference(alphabet)
    for symbol in sorted(blanks & {"0", "X"}):
        if len(blanks) > 1 and alphabet[-1] not in cells and cells.count(symbol) <= len(alphabet):
            raise InputError(
                f"{symbol} may be a blank or a digit here; write the digits from 1 to {len(alphabet)}, "
                "and all the blanks alike"
            )


def _alphabet(cells: list[str], side: int) -> Sequence[str]:
    """The symbols that this puzzle uses for the digits 1, 2 and so on."""
    numbers = [str(number) for number in range(1, side + 1)]
    if side <= 9:
        return numbers
    used = set(cells)
    if not any(symbol.isalpha() and symbol != "X" for symbol in used):
        return numbers
    if used.isdisjoint(numbers):
        return LETTERS[:side]
    if side == 16 and _is_hexadecimal(cells):
        return HEXADECIMAL
    return DIGITS_THEN_LETTERS[:side]


def _is_hexadecimal(cells: list[str]) -> bool:
    """A 16×16 is written with 0 to F, or with 1 to G. If 0 occurs more often than a digit can, it is the blank."""
    return "G" not in cells and 0 < cells.count("0") <= 16


def cells_in_array(array: Any) -> list[str]:
    """Lists, a NumPy array or a pandas table, of rows or of all the cells. A blank is 0, None or NaN."""
    if hasattr(array, "__array__"):  # a table would yield its headings, and not its rows
        array = array.__array__().tolist()
    if not isinstance(array, Iterable):
        raise InputError(f"a Sudoku is text or a list of rows, not {type(array).__name__}")
    rows = [list(row) if isinstance(row, Iterable) else [row] for row in array]
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(f"row {number} has {len(row)} cells, but row 1 has {len(rows[0])}")
    if len(rows) > 1 and len(rows[0]) not in (1, len(rows)):
        raise InputError(f"a Sudoku is square, but this has {len(rows)} rows of {len(rows[0])} cells")
    return [_written(cell) for row in rows for cell in row]


def _written(cell: Any) -> str:
    if isinstance(cell, str):
        return cell or "0"
    if cell is None or cell is False:
        return "0"
    if isinstance(cell, bool) or not isinstance(cell, Real):
        raise InputError(f"a Sudoku's cell is a number, not {type(cell).__name__}")
    try:
        number = float(cell)
    except OverflowError:
        raise InputError("a cell holds a number that is too large for any Sudoku") from None
    return "0" if isnan(number) else str(number).removesuffix(".0")
