"""The runs of a comparison, and its summary, as tables on the terminal."""

from collections.abc import Sequence

from ..compare.labels import QUIET_AXES, label, problem_in_words
from ..compare.rows import AXES, Row
from ..compare.summary import summary_table
from ..draw.style import printable
from ..integers import any_number_of_digits
from ..solve.meter import PHASES
from .output import say

VALUES = ("count", "value", "lower", "upper")
COSTS = {
    "megabytes": "MB",
    "variables": "variables",
    "clauses": "clauses",
    "cuts": "cuts",
    "proof_bytes": "proof\nbytes",
    **{f"{phase}_seconds": f"{phase}\ns" for phase in (*PHASES, "cpu")},
}


def print_runs(rows: Sequence[Row]) -> None:
    """A line for each run, and then why any was not solved."""
    question = ["question"] if len({row["question"] for row in rows}) > 1 else []
    axes = [axis for axis in AXES if axis not in QUIET_AXES or any(row[axis] is False for row in rows)]
    words = {key: key.replace("_", "\n") for key in ("problem", *question, *axes, "seed", "verdict", "certified")}
    numbers = {key: key for key in VALUES if any(row[key] is not None for row in rows)} | COSTS
    named = [row | {"problem": problem_in_words(row)} for row in rows]
    lines = [[_cell(key, row[key]) for key in words | numbers] for row in named]
    _print([*words.values(), *numbers.values()], lines, len(words))
    if reasons := [f"{row['problem']} [{label(row)}]: {row['reason']}" for row in named if not row["solved"]]:
        say(*dict.fromkeys(reasons))


def print_summary(rows: Sequence[Row]) -> None:
    headings, *lines = summary_table(rows)
    _print(headings, lines, 1)


def _print(headings: Sequence[str], lines: Sequence[Sequence[str]], columns_of_words: int) -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, pad_edge=False, padding=(0, 0, 0, 1))
    for number, heading in enumerate(headings):
        table.add_column(heading, justify="left" if number < columns_of_words else "right")
    for line in lines:
        table.add_row(*(Text(printable(cell)) for cell in line))
    Console(width=10_000).print(table)


@any_number_of_digits()
def _cell(key: str, value: object) -> str:
    match value:
        case None:
            return "-"
        case bool() if key == "certified":
            return "yes" if value else "no"
        case bool():
            return "on" if value else "off"
        case float() if key == "megabytes":
            return f"{value:.0f}"
        case float():
            return f"{value:.2f}"
        case _:
            return str(value)
