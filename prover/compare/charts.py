"""The charts of a comparison, at the size at which a paper prints them.

Each configuration has its own marker and dashes as well as its own colour, so that it can be told apart in grey. No run
is left out: those that were not solved are marked in a grey band beyond the time limit.
"""

import math
import textwrap
from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import median
from typing import Any

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.gridspec import SubplotSpec
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter

from ..checker.strict import escaped
from ..draw.palette import INK, PAPER, THIN_LINE
from ..frozen import frozen
from .labels import by_configuration
from .rows import TRIAL, Row, cutoff, grouped, key, timed_out
from .summary import VIRTUAL_BEST, charts_for, seconds_to_solve, virtual_best

COLOURS = ("#0072b2", "#d55e00", "#00805c", "#8250df", "#9a6700", "#bf3989", "#57606a")
MARKERS = ("o", "s", "^", "D", "v", "p", "<", ">", "h")
DASHES = ("-", (0, (4, 1.5)), (0, (1, 1.2)), (0, (5, 1.2, 1, 1.2)))
BAND = "#eceef0"
FONT = 8  # points
COLUMN, PAGE, CHART_HEIGHT, LANE_HEIGHT, LEGEND_LINE = 3.4, 7.0, 2.3, 0.115, 0.16  # inches
CHARACTERS_PER_INCH = 15
MOST_MARKERS = 25  # on one line of a cactus chart
SHORTEST = 0.001  # seconds, as a logarithmic axis has no 0

Series = Mapping[str, Sequence[Row]]
"""The runs of each configuration, by its label."""


@frozen
class _Scale:
    """The range of seconds, which all the charts share."""

    least: float
    most: float
    limit: float | None


def figure_of(rows: Sequence[Row], wanted: Sequence[str]) -> Figure:
    """With no chart wanted, it has all that apply."""
    series = by_configuration(rows)
    charts = charts_for(wanted, len(series))
    best = virtual_best(rows) if len(series) > 1 and "cactus" in charts else []
    scale = _scale(rows)
    width = COLUMN if len(charts) == 1 else PAGE
    entries = _legend(series, best, charts, scale, width)
    longest = max((len(line) for entry in entries for line in str(entry.get_label()).splitlines()), default=0)
    columns = max(1, min(len(entries), int(width * CHARACTERS_PER_INCH / (longest + 7))))
    lines = math.ceil(sum(str(entry.get_label()).count("\n") + 1 for entry in entries) / columns)
    lanes = 0 if charts == ["scatter"] else len(_lanes(series))
    height = (COLUMN - 0.2 if charts == ["scatter"] else CHART_HEIGHT) + lanes * LANE_HEIGHT + lines * LEGEND_LINE
    figure = Figure(figsize=(width, height + 0.1), layout="constrained", facecolor=PAPER)
    places = figure.add_gridspec(1, len(charts))
    for number, chart in enumerate(charts):
        if chart == "scaling":
            _scaling(*_chart_and_band(figure, places[number], lanes, scale), series)
        elif chart == "cactus":
            _cactus(*_chart_and_band(figure, places[number], lanes, scale), series, best)
        else:
            _scatter(figure.add_subplot(places[number]), series, scale)
    if entries:
        legend = figure.legend(
            handles=entries, loc="outside lower center", ncols=columns, frameon=False, fontsize=FONT, handlelength=3
        )
        for text in legend.get_texts():
            text.set_parse_math(False)  # a solver's command may hold a $
    return figure


def _seconds(row: Row) -> float:
    """Infinite if the run did not solve its problem."""
    return max(seconds_to_solve(row), SHORTEST)


def _times(runs: Sequence[Row]) -> list[float]:
    """Of the solved runs, fastest first."""
    return sorted(_seconds(row) for row in runs if row["solved"])


def _unsolved(runs: Sequence[Row]) -> list[Row]:
    """Time-outs first."""
    return sorted((row for row in runs if not row["solved"]), key=lambda row: not timed_out(row))


def _scale(rows: Sequence[Row]) -> _Scale:
    """The limit is shown only if some run was unsolved, as it may be far above every time."""
    shown_limit = max(filter(None, map(cutoff, rows)), default=None) if _unsolved(rows) else None
    times = _times(rows) + ([shown_limit] if shown_limit else [])
    most = max(times, default=10) * 1.3
    return _Scale(min(min(times, default=1) / 1.3, most / 5), most, shown_limit)


def _style(number: int) -> dict[str, Any]:
    colour, marker, dashes = (choices[number % len(choices)] for choices in (COLOURS, MARKERS, DASHES))
    return {"color": colour, "marker": marker, "linestyle": dashes, "linewidth": 1, "markersize": 3.6}


def _unsolved_style(number: int | None, hollow: bool) -> dict[str, Any]:
    """A time-out is hollow, and any other failure is half filled."""
    style = {"color": INK, "marker": "o"} if number is None else _style(number)
    fill = {"markerfacecolor": PAPER} if hollow else {"fillstyle": "left", "markerfacecoloralt": PAPER}
    return style | fill | {"linestyle": "none", "markersize": 4.6, "markeredgewidth": 0.8}


BEST_STYLE: dict[str, Any] = {"color": THIN_LINE, "linewidth": 3, "zorder": 1.8, "solid_capstyle": "round"}
LIMIT_STYLE: dict[str, Any] = {"color": INK, "linewidth": 0.6, "linestyle": (0, (8, 3))}


def _legend(series: Series, best: Sequence[Row], charts: list[str], scale: _Scale, width: float) -> list[Line2D]:
    entries: list[tuple[str, dict[str, Any]]] = []
    if charts != ["scatter"]:
        entries += [(_wrapped(name, width - 0.7), _style(number)) for number, name in enumerate(series)]
    if best:
        entries.append((VIRTUAL_BEST, BEST_STYLE))
    if scale.limit is not None:
        entries.append((f"limit, {scale.limit:g} s", LIMIT_STYLE))
    for hollow, words in ((True, "timed out"), (False, "otherwise unsolved")):
        if any(timed_out(row) == hollow for runs in series.values() for row in _unsolved(runs)):
            entries.append((words, _unsolved_style(None, hollow)))
    return [Line2D([], [], label=words, **style) for words, style in entries]


def _wrapped(name: str, inches: float) -> str:
    return textwrap.fill(escaped(name), int(inches * CHARACTERS_PER_INCH), max_lines=3, placeholder="…")


def _logarithmic(axis: Axis, least: float, most: float) -> None:
    """Ticks as plain numbers, with more of them if the range is short."""
    axis.set_major_locator(LogLocator(subs=(1, 2, 5) if most / least < 150 else (1,)))
    axis.set_major_formatter(FuncFormatter(lambda value, position: f"{value:g}"))
    axis.set_minor_formatter(NullFormatter())


def _tidy(axes: Axes) -> None:
    axes.tick_params(labelsize=FONT - 1)
    axes.grid(color=BAND, linewidth=0.6)
    axes.set_axisbelow(True)


def _chart_and_band(figure: Figure, place: SubplotSpec, lanes: int, scale: _Scale) -> tuple[Axes, Axes | None]:
    """The band lies above the chart, with a lane for each configuration that has unsolved runs."""
    band = None
    if lanes:
        parts = place.subgridspec(2, 1, height_ratios=[(lanes + 0.4) * LANE_HEIGHT, CHART_HEIGHT - 0.5], hspace=0)
        axes = figure.add_subplot(parts[1])
        band = figure.add_subplot(parts[0], sharex=axes, facecolor=BAND, ylim=(lanes - 0.3, -0.7), yticks=[])
        band.tick_params(which="both", bottom=False, labelbottom=False)
        band.set_title("unsolved", fontsize=FONT - 1, pad=2)
    else:
        axes = figure.add_subplot(place)
    axes.set(yscale="log", ylim=(scale.least, scale.most))
    _logarithmic(axes.yaxis, scale.least, scale.most)
    _tidy(axes)
    if scale.limit is not None:
        axes.axhline(scale.limit, **LIMIT_STYLE)
    return axes, band


def _lanes(series: Series) -> list[tuple[int, Sequence[Row]]]:
    """The runs of each configuration that has unsolved ones, with its number among all."""
    return [(number, runs) for number, runs in enumerate(series.values()) if _unsolved(runs)]


def _by_size(runs: Sequence[Row]) -> dict[int, list[Row]]:
    """The smallest first. A problem that was never loaded has no size."""
    groups = grouped((row for row in runs if row["vertices"] is not None), ["vertices"])
    return {size: groups[size,] for (size,) in sorted(groups)}


def _scaling(axes: Axes, band: Axes | None, series: Series) -> None:
    """The median time at each size. Unsolved runs count as the slowest, so the line breaks where half or more are."""
    sizes: list[int] = []
    for number, by_size in enumerate(map(_by_size, series.values())):
        medians = [median(map(_seconds, runs)) for runs in by_size.values()]
        axes.plot(list(by_size), [each if math.isfinite(each) else math.nan for each in medians], **_style(number))
        sizes += by_size
    if band is not None:
        for lane, (number, runs) in enumerate(_lanes(series)):
            _mark_by_size(band, lane, number, _unsolved(runs))
    least, most = min(sizes, default=0), max(sizes, default=0)
    if least > 0 and most > 30 * least:
        axes.set(xscale="log", xlim=(least / 1.4, most * 1.6))
        _logarithmic(axes.xaxis, least, 10 * most)
    else:
        margin = max(1, 0.08 * (most - least))
        axes.set_xlim(least - margin, most + margin)
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=True, min_n_ticks=1))
    axes.set_xlabel("vertices", fontsize=FONT)
    axes.set_ylabel("CPU seconds (median)", fontsize=FONT)


def _mark_by_size(band: Axes, lane: int, number: int, unsolved: Sequence[Row]) -> None:
    """One marker stands for all of a size, with their number beside it. It is hollow if all of them timed out."""
    for size, runs in _by_size(unsolved).items():
        band.plot([size], [lane], **_unsolved_style(number, all(map(timed_out, runs))))
        if (many := len(runs)) > 1:
            band.annotate(str(many), (size, lane), (4, -0.5), textcoords="offset points", va="center", size=FONT - 2)


def _cactus(axes: Axes, band: Axes | None, series: Series, best: Sequence[Row]) -> None:
    """Each configuration's runs from the fastest to the slowest. The unsolved ones come last."""
    for number, times in enumerate(map(_times, series.values())):
        step = max(1, math.ceil(len(times) / MOST_MARKERS))
        marked = list(range(len(times) - 1, -1, -step))
        axes.plot(range(1, len(times) + 1), times, markevery=marked or None, **_style(number))
    if times := _times(best):
        axes.plot(range(1, len(times) + 1), times, **BEST_STYLE)
    if band is not None:
        for lane, (number, runs) in enumerate(_lanes(series)):
            ranked = list(enumerate(_unsolved(runs), len(_times(runs)) + 1))
            for hollow in (True, False):
                ranks = [rank for rank, row in ranked if timed_out(row) == hollow]
                band.plot(ranks, [lane] * len(ranks), **_unsolved_style(number, hollow))
    most = max(map(len, [*series.values(), best]))
    axes.set_xlim(0.5 - 0.02 * most, 0.5 + 1.02 * most)
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True, min_n_ticks=1))
    axes.set_xlabel("runs solved", fontsize=FONT)
    axes.set_ylabel("CPU seconds for each", fontsize=FONT)


def _scatter(axes: Axes, series: Series, scale: _Scale) -> None:
    """A point for each problem and seed. Below the diagonal, the configuration on the upright axis was faster."""
    across, up = series.values()
    margin = (scale.most / scale.least) ** 0.05 if _lanes(series) else 1
    beyond, edge = scale.most * margin, scale.most * margin**2
    axes.set(xscale="log", yscale="log", xlim=(scale.least, edge), ylim=(scale.least, edge), aspect="equal")
    axes.axvspan(scale.most, edge, color=BAND, linewidth=0, zorder=0.6)
    axes.axhspan(scale.most, edge, color=BAND, linewidth=0, zorder=0.6)
    axes.plot([scale.least, edge], [scale.least, edge], color=THIN_LINE, linewidth=0.8)
    if scale.limit is not None:
        axes.plot([scale.least, scale.limit, scale.limit], [scale.limit, scale.limit, scale.least], **LIMIT_STYLE)
    partners = {key(row, TRIAL): row for row in up}
    places: dict[bool | None, list[list[float]]] = defaultdict(list)  # by whether it timed out, or None if solved
    for row in across:
        if partner := partners.get(key(row, TRIAL)):
            failures = list(map(timed_out, _unsolved([row, partner])))
            places[all(failures) if failures else None].append([min(_seconds(each), beyond) for each in (row, partner)])
    solved_style: dict[str, Any] = {"color": INK, "marker": "o", "markersize": 2.8, "linestyle": "none", "alpha": 0.8}
    for hollow, found in places.items():
        style = solved_style if hollow is None else _unsolved_style(None, hollow)
        axes.plot([x for x, _ in found], [y for _, y in found], **style)
    for axis, name in zip((axes.xaxis, axes.yaxis), series, strict=True):
        _logarithmic(axis, scale.least, 3 * scale.most)
        axis.set_ticks([tick for tick in axis.get_majorticklocs() if scale.least <= tick <= scale.most])
        axis.set_label_text(_wrapped(f"{name} (CPU s)", 2), fontsize=FONT, parse_math=False)
    if margin > 1:
        axes.set_title("grey: unsolved", fontsize=FONT - 1, pad=2)
    _tidy(axes)
