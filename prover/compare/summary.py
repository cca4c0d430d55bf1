"""How each configuration did, and how the virtual best would have.

PAR-2 is the mean CPU time of the runs, where an unsolved one counts as twice its limit. The virtual best takes, for
each instance, seed and repeat, the run of whichever configuration was fastest.
"""

import math
from collections.abc import Sequence
from statistics import fmean, median, stdev

from ..errors import InputError, check_choice
from .labels import by_configuration
from .rows import CONFIGURATION, TRIAL, Row, cutoff, grouped, key, timed_out

VIRTUAL_BEST = "virtual best"
CHARTS = ("scaling", "cactus", "scatter")


def summary_of(rows: Sequence[Row]) -> list[Row]:
    """A flat row for each configuration and then, if there are several, one for the virtual best."""
    configurations = by_configuration(rows)
    summary = [
        {"configuration": name} | _figures(runs) | {column: runs[0][column] for column in CONFIGURATION}
        for name, runs in configurations.items()
    ]
    if len(configurations) > 1:
        summary.append({"configuration": VIRTUAL_BEST} | _figures(virtual_best(rows)) | dict.fromkeys(CONFIGURATION))
    return summary


def virtual_best(rows: Sequence[Row]) -> list[Row]:
    def rank(row: Row) -> tuple[float, float]:
        return seconds_to_solve(row), cutoff(row) or math.inf

    return [min(runs, key=rank) for runs in grouped(rows, TRIAL).values()]


def seconds_to_solve(row: Row) -> float:
    return float(row["cpu_seconds"]) if row["solved"] else math.inf


def median_seconds(runs: Sequence[Row]) -> float:
    """Unsolved runs count as the slowest. So it is infinite unless more than half were solved."""
    return median(map(seconds_to_solve, runs))


def caveats(rows: Sequence[Row]) -> list[str]:
    """What a reader of the summary has to be told."""
    found = []
    if len({frozenset(key(row, TRIAL) for row in runs) for runs in by_configuration(rows).values()}) > 1:
        found.append(
            "the configurations did not all run the same problems and seeds, so their summaries do not compare"
        )
    if _par2(rows) is None:
        found.append("PAR-2 needs the time limit, which is not recorded; with --from, --time-limit supplies it")
    return found


def charts_for(wanted: Sequence[str], configurations: int) -> list[str]:
    """With none wanted, all that apply. This needs no matplotlib, so a wrong choice is refused before the runs."""
    for chart in wanted:
        check_choice("chart", chart, CHARTS)
    if "scatter" in wanted and configurations != 2:
        raise InputError(f"a scatter plot compares two configurations, and there are {configurations}")
    return list(dict.fromkeys(wanted)) or [chart for chart in CHARTS if chart != "scatter" or configurations == 2]


def _figures(runs: Sequence[Row]) -> Row:
    each_seed = list(grouped(runs, ["seed"]).values())
    solved = [sum(row["solved"] for row in of_seed) for of_seed in each_seed]
    par2 = _par2(runs)
    scores = [] if par2 is None else [_par2(of_seed) or 0.0 for of_seed in each_seed]
    return {
        "runs": len(runs),
        "solved": sum(solved),
        "certified": sum(row["solved"] and row["certified"] for row in runs),
        "timed_out": sum(map(timed_out, runs)),
        "out_of_memory": sum(row["limit_reached"] == "memory" for row in runs),
        "failed": sum(not row["solved"] and row["limit_reached"] is None for row in runs),
        "par2": par2,
        "seeds": len(each_seed),
        "solved_min": min(solved),
        "solved_max": max(solved),
        "par2_min": min(scores, default=None),
        "par2_max": max(scores, default=None),
        "par2_stdev": round(stdev(scores), 4) if len(scores) > 1 else None,
    }


def _par2(runs: Sequence[Row]) -> float | None:
    """None if an unsolved run's limit is not known."""
    seconds = []
    for row in runs:
        if row["solved"]:
            seconds.append(row["cpu_seconds"])
        elif (limit := cutoff(row)) is not None:
            seconds.append(2 * limit)
        else:
            return None
    return round(fmean(seconds), 4)


def summary_table(rows: Sequence[Row]) -> list[list[str]]:
    """The summary as text to be set in columns, headings first. A column that would say nothing is left out."""
    summary = summary_of(rows)
    headings = {"configuration": "configuration", "runs": "runs", "solved": "solved", "certified": "certified"}
    unsolved = {"timed_out": "timed out", "out_of_memory": "out of memory", "failed": "failed"}
    headings |= {column: words for column, words in unsolved.items() if any(each[column] for each in summary)}
    has_spread = any(each["seeds"] > 1 for each in summary)
    table = [[*headings.values(), "PAR-2", *(["solved by seed", "PAR-2 by seed"] if has_spread else [])]]
    for each in summary:
        cells = [*(str(each[column]) for column in headings), _seconds(each["par2"])]
        if has_spread:
            cells.append(_span(str(each["solved_min"]), str(each["solved_max"])))
            cells.append(_span(_seconds(each["par2_min"]), _seconds(each["par2_max"])))
        table.append(cells)
    return table


def _seconds(seconds: float | None) -> str:
    return "-" if seconds is None else f"{seconds:.2f}"


def _span(least: str, most: str) -> str:
    return least if least == most else f"{least}–{most}"
