"""The picture of a table of balanced grids."""

from collections.abc import Mapping

from matplotlib.figure import Figure
from matplotlib.patches import Patch, Rectangle

from .palette import INK, PAPER

VERDICT_FILLS = {"possible": "#2fb88c", "impossible": INK, "unknown": "#d0d7de"}
MOST_TICKS = 30


def table_chart(verdicts: Mapping[tuple[int, int], str]) -> Figure:
    """Draw a square for each balanced grid (N, K), in the colour of its verdict."""
    largest_n = max(n for n, _ in verdicts)
    inches = min(12, 2.6 + 0.22 * largest_n)
    figure = Figure(figsize=(inches, inches), layout="constrained", facecolor=PAPER)
    axes = figure.add_subplot(xlim=(-0.5, largest_n + 0.5), ylim=(largest_n + 0.5, 0.5), aspect="equal")
    for (n, k), verdict in verdicts.items():
        fill = VERDICT_FILLS.get(verdict, VERDICT_FILLS["unknown"])
        axes.add_patch(Rectangle((k - 0.46, n - 0.46), 0.92, 0.92, facecolor=fill))
    step = 1 + largest_n // MOST_TICKS
    axes.set(xticks=range(0, largest_n + 1, step), yticks=range(1, largest_n + 1, step), frame_on=False)
    axes.set(xlabel="K, black cells in each line", ylabel="N, side of the grid")
    axes.tick_params(length=0)
    occurring = set(verdicts.values())
    key = [Patch(facecolor=fill, label=verdict) for verdict, fill in VERDICT_FILLS.items() if verdict in occurring]
    axes.legend(handles=key, loc="upper right", frameon=False)
    return figure
