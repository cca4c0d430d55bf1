"""The picture of a table of balanced grids."""

from collections.abc import Mapping
from math import inf

from .figures import FONT_POINTS, side_by_side
from .palette import INK, PAPER
from .shapes import Picture, Polygons, Primitive, Texts

VERDICT_FILLS = {"possible": "#2fb88c", "impossible": INK, "unknown": "#d0d7de"}
MOST_TICKS = 30
LARGEST_SQUARE_POINTS, LARGEST_TABLE_POINTS = 24, 800


def table_chart(verdicts: Mapping[tuple[int, int], str]) -> Picture:
    """Draw a square for each balanced grid (N, K), in the colour of its verdict."""
    largest = max(n for n, _ in verdicts)
    scale = min(LARGEST_SQUARE_POINTS, LARGEST_TABLE_POINTS / largest)
    font, step = FONT_POINTS / scale, 1 + largest // MOST_TICKS
    shapes: list[Primitive] = []
    for verdict, fill in VERDICT_FILLS.items():
        grids = [grid for grid, each in verdicts.items() if (each if each in VERDICT_FILLS else "unknown") == verdict]
        shapes.append(Polygons(grids, fill=fill, stroke=PAPER, width=0.08))
    left, foot = -0.5 - font, largest + 0.5 + font
    shapes += [Texts([(n, left)], str(n), font, inf, fill=INK) for n in range(1, largest + 1, step)]
    shapes += [Texts([(foot, k)], str(k), font, inf, fill=INK) for k in range(0, largest + 1, step)]
    shapes.append(Texts([(0.5 - font, left - font / 2)], "N, side of the grid", font, inf, centred=False, fill=INK))
    shapes.append(Texts([(foot + 1.6 * font, largest / 2)], "K, black cells in each line", font, inf, fill=INK))
    reach = max(largest / 2 + 0.5 + 2.5 * font, 8 * font)
    table = Picture(shapes, (0.5 - 2.5 * font, largest / 2 - reach), (foot + 3 * font, largest / 2 + reach), scale)
    return side_by_side([table], key=[entry for entry in VERDICT_FILLS.items() if entry[0] in verdicts.values()])
