"""Configurations and instances in words."""

from collections import Counter
from collections.abc import Mapping, Sequence

from ..checker.strict import in_digits
from ..solve.options import ARGUMENTS
from .rows import AXES, CONFIGURATION, INSTANCE, Key, Row, grouped

QUIET_AXES = (*ARGUMENTS, "certificate")
"""These are on, unless a label says otherwise."""
LIMIT_WORDS = {"time_limit": "{:g} s", "cpu_limit": "{:g} CPU s", "memory_limit": "{:g} MB"}


def label(row: Row) -> str:
    """A row's setting in full, such as "cadical, cuts, totalizer, no walls, symmetry, witness first"."""
    return _in_words(row, [axis for axis in AXES if not (axis in QUIET_AXES and row[axis])])


def by_configuration(rows: Sequence[Row]) -> dict[str, list[Row]]:
    """The runs of each configuration. Its label has the back end, and whatever else differs among these rows."""
    varied = [column for column in CONFIGURATION if column == "backend" or _varies(rows, column)]
    groups = grouped(rows, CONFIGURATION)
    return _labelled(groups, [_in_words(runs[0], varied) for runs in groups.values()])


def by_instance(rows: Sequence[Row]) -> dict[str, list[Row]]:
    groups = grouped(rows, INSTANCE)
    firsts = [runs[0] for runs in groups.values()]
    asks_several = len(set(map(question_in_words, firsts))) > 1
    names = [problem_in_words(row) + (f", {question_in_words(row)}" if asks_several else "") for row in firsts]
    return _labelled(groups, names)


def problem_in_words(row: Row) -> str:
    return f"{row['problem']} ({row['set']})" if row["set"] else str(row["problem"])


def question_in_words(row: Row) -> str:
    up_to = [column.replace("_", " ") for column in ("up_to_symmetry", "up_to_renaming") if row[column]]
    return " ".join(filter(None, [row["question"], row["colour"], *up_to]))


def answer_in_words(row: Row) -> str:
    """The count or the optimum, the bounds on that, or else the verdict."""
    if row["count"] is not None:
        return in_digits(row["count"]) if row["total"] is None else f"{row['count']} of {row['total']}"
    if row["value"] is not None:
        return str(row["value"])
    bounds = [
        f"{words} {row[end]}" for end, words in (("lower", "at least"), ("upper", "at most")) if row[end] is not None
    ]
    return " and ".join(bounds) if bounds and not row["solved"] else str(row["verdict"])


def _varies(rows: Sequence[Row], column: str) -> bool:
    values = {row[column] for row in rows}
    return len(values if column in LIMIT_WORDS else values - {None}) > 1


def _in_words(row: Row, columns: Sequence[str]) -> str:
    words = []
    for column in columns:
        value, name = row[column], column.replace("_", " ")
        if isinstance(value, bool):
            words.append(name if value else f"no {name}")
        elif value is not None:
            words.append(LIMIT_WORDS.get(column, "{}").format(value))
    return ", ".join(words)


def _labelled(groups: Mapping[Key, list[Row]], labels: Sequence[str]) -> dict[str, list[Row]]:
    return dict(zip(distinct(labels), groups.values(), strict=True))


def distinct(names: Sequence[str]) -> list[str]:
    """The same names, with a number after each that is not the only one of its kind."""
    uses, taken = Counter(names), set(names)
    last_number = Counter[str]()
    found = []
    for name in names:
        numbered = name
        while uses[name] > 1 and numbered in taken:
            last_number[name] += 1
            numbered = f"{name}#{last_number[name]}"
        taken.add(numbered)
        found.append(numbered)
    return found
