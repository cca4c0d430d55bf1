"""Picking among saved runs, with the words that would have chosen them for running."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..errors import InputError
from .rows import COLUMNS, Row
from .settings import SWITCH, name_of_solver, values_of
from .study import limits_of


def selected(
    rows: Sequence[Row], axes: Mapping[str, Any], solvers: Sequence[str], seeds: Sequence[int], time_limit: float | None
) -> list[Row]:
    """An axis leaves alone the back ends that ignore it. Its values are the rows' own, and no registry's.

    A time limit picks among those recorded, and stands in where none is.
    """
    wanted: dict[str, list[Any]] = {}
    for axis, given in axes.items():
        present = dict.fromkeys(row[axis] for row in rows if row[axis] is not None)
        wanted[axis] = values_of(axis, given, SWITCH if COLUMNS[axis] is bool else present)
    if solvers:
        wanted["backend"] = [*wanted.get("backend", []), *map(name_of_solver, solvers)]
    if seeds:
        wanted["seed"] = list(seeds)
    if time_limit is not None:
        limit = limits_of(time_limit, None, None).time
        rows = [row | {"time_limit": row["time_limit"] or limit} for row in rows]
        wanted["time_limit"] = [limit]
    for column, values in wanted.items():
        if absent := [value for value in values if all(row[column] != value for row in rows)]:
            raise InputError(f"no saved run has {column.replace('_', ' ')} {absent[0]}")
    chosen = [row for row in rows if all(row[column] in (None, *values) for column, values in wanted.items())]
    if not chosen:
        raise InputError("no saved run has all of those settings")
    return chosen
