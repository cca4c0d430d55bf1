"""The rectangles that hold exactly one of some marked cells."""

from collections.abc import Collection, Iterator, Mapping
from itertools import product

from ..flat.grid import Cell
from .tiles import Placement


def rectangles_round(areas: Mapping[Cell, int | None], cells: Collection[Cell]) -> Iterator[Placement]:
    """For each marked cell, every rectangle of its area, or of any area, that avoids the holes and the other marks."""
    free = set(cells).difference(areas)
    for (row, column), area in areas.items():
        tops = _stretch(free, (row, column), (-1, 0), area)
        bottoms = _stretch(free, (row, column), (1, 0), area)
        spans = {
            r: (_stretch(free, (r, column), (0, -1), area), _stretch(free, (r, column), (0, 1), area))
            for r in range(row - tops, row + bottoms + 1)
        }
        for top, bottom in product(range(row - tops, row + 1), range(row, row + bottoms + 1)):
            height = bottom - top + 1
            if area is not None and area % height != 0:
                continue
            leftmost = column - min(spans[r][0] for r in range(top, bottom + 1))
            rightmost = column + min(spans[r][1] for r in range(top, bottom + 1))
            for left, right in product(range(leftmost, column + 1), range(column, rightmost + 1)):
                width = right - left + 1
                if area in (None, height * width):
                    yield f"{height}x{width}", tuple(product(range(top, bottom + 1), range(left, right + 1)))


def _stretch(free: Collection[Cell], start: Cell, step: Cell, area: int | None) -> int:
    """How many free cells follow this one in a line, as far as a rectangle of this area could go."""
    length = 0
    while (start[0] + (length + 1) * step[0], start[1] + (length + 1) * step[1]) in free:
        if area is not None and length + 1 >= area:
            break
        length += 1
    return length
