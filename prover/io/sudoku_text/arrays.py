"""The cells of a Sudoku that a caller in Python holds as lists, a NumPy array or a pandas table."""

from collections.abc import Iterable
from math import isnan
from numbers import Real
from typing import Any

from ...errors import InputError


def cells_in_array(array: Any) -> list[str]:
    """It has rows, or else all its cells in reading order. A blank is 0, None or NaN."""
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
