"""Sudokus as people write them: one to a line, or in blocks with titles, rulings, spaces or commas.

There is no standard, so reading takes three steps:

1. `lines` cuts each line into cells, or finds that it is a title. What may be a row is kept, so that it can be refused.
2. `blocks` gathers the lines that belong to one puzzle.
3. `symbols` works out which digit each cell stands for.
"""

import re
from collections import Counter
from collections.abc import Iterable
from functools import partial
from math import isqrt
from typing import Any

from ...checker.statement import plural
from ...errors import InputError
from ...flat.problem import Problem
from ...model.standard.sudoku import sudoku_problem
from ..reading import Entry, Reading
from ..table import has_numbered_margins
from ..text import decode, located, sized
from .blocks import Block, blocks_of, check_drawn_boxes, usual_length
from .lines import AROUND_A_PUZZLE, REGIONS_OR_CAGES, lines_of, long_runs_of_cells
from .symbols import BLANKS, CELL_COUNTS, cells_in_array, digits_in


def entries(content: bytes, reading: Reading) -> list[Entry]:
    return [partial(_from_block, block) for block in blocks_of(lines_of(decode(content)))]


def sudoku(cells: str | Iterable[Any]) -> Problem:
    """A Sudoku from 4×4 to 25×25, as text in any layout that a file may have, or as rows with 0 for a blank."""
    if not isinstance(cells, str):
        return sudoku_problem(digits_in(cells_in_array(cells)))
    blocks = blocks_of(lines_of(cells))
    if not blocks and "\n" not in cells.strip("\n"):  # it looks like a title, but the user says that it is a puzzle
        return _from_cells(list(cells.upper()))
    if len(blocks) != 1:
        raise InputError(f"expected one Sudoku, but the text holds {len(blocks)}")
    return _from_block(blocks[0])


def _from_block(block: Block) -> Problem:
    """A block should be a whole puzzle on one line, or a square with a line for each row."""
    side = usual_length(block)
    for line in block:
        if len(line.cells) != side:
            raise InputError(f"line {line.number}: this row has {len(line.cells)} cells, and the others {side}")
    with located(f"line {block[0].number}"):
        if len(block) not in (1, side):
            message = f"the grid that starts here has {len(block)} rows of {side} cells"
            if len(block) < side:
                message += "; if a row is all blank, write it as dots, to tell it from an empty line"
            raise InputError(message)
        _check_for_other_content(block)
        problem = _from_cells([cell for line in block for cell in line.cells])
        check_drawn_boxes(block)
    return problem


def _check_for_other_content(block: Block) -> None:
    rows = [list(line.cells) for line in block]
    columns = [list(column) for column in zip(*rows, strict=True)]
    if rows == columns and all({"0", "1"}.issuperset(row) for row in rows) and max(row.count("1") for row in rows) > 1:
        raise InputError("this looks like a graph's adjacency matrix, not a Sudoku; add --colours C or --format matrix")
    if has_numbered_margins(rows):
        raise InputError("the first row and column seem to number the others; take them out")
    later_runs = long_runs_of_cells(block[0].text.upper())[1:]
    if any(len(run) in CELL_COUNTS and not BLANKS.isdisjoint(run) for run in later_runs):  # an answer has no blanks
        raise InputError("there are two puzzles on this line; give each a line of its own")
    words = re.split(AROUND_A_PUZZLE, block[0].text.upper())
    if len(rows) == 1 and any(_may_be_regions(word, rows[0]) for word in words):
        raise InputError(REGIONS_OR_CAGES)


def _may_be_regions(word: str, cells: list[str]) -> bool:
    """Like an answer, they have as many symbols as a row has cells, each as often. But they ignore the givens."""
    if len(word) != len(cells) or set(Counter(word).values()) != {isqrt(len(cells))}:
        return False
    return any(cell not in BLANKS and cell != symbol for cell, symbol in zip(cells, word, strict=True))


def _from_cells(cells: list[str]) -> Problem:
    digits = digits_in(cells)
    side, givens = isqrt(len(digits)), sum(digit > 0 for digit in digits)
    return sudoku_problem(digits).with_origin(read_as=f"{sized(side, side)} Sudoku with {plural(givens, 'given')}")
