"""From rows to the charts that `render.comparison` draws."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import InputError, check_choice
from .labels import by_configuration
from .rows import TRIAL, Row, cutoff, key, timed_out
from .summary import VIRTUAL_BEST, virtual_best

if TYPE_CHECKING:
    from matplotlib.figure import Figure

CHARTS = ("scaling", "cactus", "scatter")
PICTURE_SUFFIXES = (".svg", ".pdf", ".png")


def charts_for(wanted: Sequence[str], configurations: int) -> list[str]:
    """With none wanted, all that apply."""
    for chart in wanted:
        check_choice("chart", chart, CHARTS)
    if "scatter" in wanted and configurations != 2:
        raise InputError(f"a scatter plot compares two configurations, and there are {configurations}")
    return list(dict.fromkeys(wanted)) or [chart for chart in CHARTS if chart != "scatter" or configurations == 2]


def figure_of(rows: Sequence[Row], wanted: Sequence[str]) -> "Figure":
    from .charts import Point, Series, comparison_figure

    def series(name: str, runs: Sequence[Row]) -> Series:
        points = [
            Point(key(row, TRIAL), row["vertices"], row["cpu_seconds"] if row["solved"] else None, timed_out(row))
            for row in runs
        ]
        return Series(name, points)

    each = [series(name, runs) for name, runs in by_configuration(rows).items()]
    best = series(VIRTUAL_BEST, virtual_best(rows)) if len(each) > 1 else None
    limit = max(filter(None, map(cutoff, rows)), default=None)
    return comparison_figure(each, best, limit, charts_for(wanted, len(each)))


def draw(rows: Sequence[Row], wanted: Sequence[str], path: Path) -> None:
    from ..draw.image_files import save

    save(figure_of(rows, wanted), path)
