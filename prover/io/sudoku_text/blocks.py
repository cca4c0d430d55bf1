"""Gathering the lines of a Sudoku file into blocks, one for each puzzle, and checking the boxes that they draw."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise
from math import isqrt

from ...errors import InputError
from ...model.standard.sudoku import BOX_HEIGHTS
from ..table import delimiter_in
from .lines import Line
from .symbols import BLANKS

TOO_LONG_FOR_A_ROW = 30  # between the 25 cells of the longest row and the 36 of a 6×6 puzzle, with room for slips
SYMBOLS_OF_A_4X4 = BLANKS | set("1234")

Block = list[Line]
"""The rows of a puzzle, or the one line that holds all of it. If it is malformed, building the puzzle says so."""


def blocks_of(lines: Sequence[Line]) -> list[Block]:
    """A title, or a puzzle on one line, ends a run of rows. Each run is then split into grids."""
    sixteen_is_a_row = _has_rows_of_sixteen(lines)
    blocks: list[Block] = []
    for are_rows, run in groupby(lines, lambda line: _may_be_a_row(line, sixteen_is_a_row)):
        if are_rows:
            blocks += _split_into_grids(list(run))
        else:
            blocks += [[line] for line in run if line.cells]
    return blocks


def usual_length(lines: Sequence[Line]) -> int:
    """The number of cells that is most common among these lines."""
    lengths = Counter(len(line.cells) for line in lines)
    length, _ = lengths.most_common(1)[0]
    return length


def _has_rows_of_sixteen(lines: Sequence[Line]) -> bool:
    """A line of 16 cells is a 4×4 puzzle or a row of a 16×16. They are rows if most of them have a digit above 4."""
    sixteens = [line for line in lines if len(line.cells) == 16 and not line.doubtful]
    with_high_digits = [line for line in sixteens if not SYMBOLS_OF_A_4X4.issuperset(line.cells)]
    return len(sixteens) > 1 and len(with_high_digits) > len(sixteens) / 2


def _may_be_a_row(line: Line, sixteen_is_a_row: bool) -> bool:
    if line.doubtful:
        return True
    if len(line.cells) == 16:
        return sixteen_is_a_row
    return 0 < len(line.cells) < TOO_LONG_FOR_A_ROW


def _split_into_grids(run: list[Line]) -> list[Block]:
    """Split consecutive rows into square grids. What does not fit stays together, to be reported."""
    certain = [line for line in run if not line.doubtful]
    if not certain:
        return []
    side = usual_length(certain)

    # The doubtful lines are taken for rulings. If that leaves a grid short, those of the right length are blank rows.
    with_blank_rows = [line for line in run if not line.doubtful or len(line.cells) == side]
    for rows in (certain, with_blank_rows):
        if side in BOX_HEIGHTS and len(rows) % side == 0:
            _note_what_is_drawn(run, rows)
            return [rows[start : start + side] for start in range(0, len(rows), side)]

    # Some grid has too few rows or too many. If empty lines part the grids, it need not spoil the others.
    paragraphs = [list(lines) for _, lines in groupby(run, lambda line: line.paragraph)]
    if len(paragraphs) > 1 and max(map(len, paragraphs)) >= side:
        return [block for paragraph in paragraphs for block in _split_into_grids(paragraph)]
    return [certain]


def _note_what_is_drawn(run: list[Line], rows: list[Line]) -> None:
    rulings = {line.number: line.text for line in run}
    for above, row in pairwise(rows):
        between = range(above.number + 1, row.number)
        row.drawn_above = "".join(rulings.get(number, "").replace(" ", "") or " " for number in between)


def check_drawn_boxes(block: Sequence[Line]) -> None:
    """They must be those that the puzzle is going to be solved with."""
    side = isqrt(sum(len(line.cells) for line in block))
    height = BOX_HEIGHTS[side]
    gaps = [gap for line in block for gap in _gaps_after_cells(line)]
    rows = [gaps[start : start + side - 1] for start in range(0, side * side, side)]
    columns_fit = all(_fits(row, side // height) for row in rows if any(row))
    rulings = [line.drawn_above for line in block[1:]]
    is_a_markdown_table = [place for place, ruling in enumerate(rulings) if ruling.strip()] == [0]
    rows_fit = len(block) == 1 or is_a_markdown_table or _fits(rulings, height)
    if not (columns_fit and rows_fit):
        raise InputError(
            f"the boxes are not drawn {height} high and {side // height} wide, as a Sudoku of this size has them; "
            "mend the drawing, or state the puzzle in a TOML file with its own boxes or regions"
        )


def _gaps_after_cells(line: Line) -> list[str]:
    """What stands between each cell and the next. A spreadsheet draws nothing."""
    rest = line.text.upper()
    if "".join(line.cells) in rest or not all(line.cells) or (delimiter_in(rest) and "|" not in rest):
        return [""] * len(line.cells)
    gaps = []
    for cell in line.cells:
        before, _, rest = rest.partition(cell)
        gaps.append(before)
    return [*gaps[1:], ""]


def _fits(gaps: Sequence[str], step: int) -> bool:
    """A gap that differs from the first is the side of a box. Mere spaces count only if they come at regular steps."""
    side = len(gaps) + 1
    marks = [set(gap) - set(' \t,;"') for gap in gaps]
    if any(mark != marks[0] and place % step != 0 for place, mark in enumerate(marks, 1)):
        return False
    wider = [place for place, gap in enumerate(gaps, 1) if gap.count(" ") > gaps[0].count(" ")]
    ruled = [place for place, mark in enumerate(marks, 1) if mark != marks[0]]
    other_steps = (other for other in range(2, side) if side % other == 0 and other != step)
    return not any(list(range(other, side, other)) in (wider, ruled) for other in other_steps)
