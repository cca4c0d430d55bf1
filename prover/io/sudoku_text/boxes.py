"""The boxes that a Sudoku's text draws, which must be those that the puzzle is going to be solved with."""

from collections.abc import Sequence
from math import isqrt

from ...errors import InputError
from ...model.standard.sudoku import BOX_HEIGHTS
from ..table import delimiter_in
from .lines import Line


def check_drawn_boxes(block: Sequence[Line]) -> None:
    side = isqrt(sum(len(line.cells) for line in block))
    height = BOX_HEIGHTS[side]
    gaps = [gap for line in block for gap in _gaps_after_cells(line)]
    rows = [gaps[start : start + side - 1] for start in range(0, side * side, side)]
    columns_fit = all(_fits(row, side // height) for row in rows)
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
