"""The configurations of a study, each as its columns of a row, and picking among saved runs by the same words."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import product
from numbers import Real
from typing import Any

from ..errors import InputError
from ..solve.backends import registry
from .rows import AXES, COLUMNS, OPTION_AXES, SOLVER, Row

SWITCH = {"on": True, "off": False}
DEFAULTS = dict.fromkeys(AXES, "on") | {
    "backend": "cadical,glucose,cpsat",
    "connectivity": "cuts,flow",
    "cardinality": "totalizer",
}
DEFAULT_TIME_LIMIT = 60.0  # seconds
EVERY_VALUE = ("all", "both")
NO_BACKEND = "none"


def configurations_of(given: Mapping[str, Any], solvers: Sequence[str], limits: Row) -> list[Row]:
    """Every combination, once. An axis that is not given has its default. One that a back end ignores adds no run."""
    axes: dict[str, list[Any]] = {}
    for axis in AXES:
        axes[axis] = _values_of(axis, given.get(axis, DEFAULTS[axis]), known_values(axis))
        if not axes[axis] and not (axis == "backend" and solvers):
            raise InputError(f"there is nothing to compare, as {axis} has no value")
    for table in registry.TABLES:
        for name in axes[table.kind]:
            table.chosen(name)  # an installed plugin that cannot be loaded is refused now, and not in each run
    backends = {name: registry.BACKENDS[name] for name in axes["backend"]}
    backends |= {SOLVER + command: registry.outside_solver(command) for command in solvers}
    found: list[Row] = []
    for name, backend in backends.items():
        taken = [*(axis for axis in OPTION_AXES if axis in backend.takes), "certificate"]
        for values in product(*(axes[axis] for axis in taken)):
            chosen: Row = dict.fromkeys(AXES) | {"backend": name} | dict(zip(taken, values, strict=True)) | limits
            if "connectivity" in taken:
                chosen["connectivity"] = backend.connectivity(chosen["connectivity"])
            if chosen not in found:
                found.append(chosen)
    return found


def limits_of(time_limit: float | None, cpu_limit: float | None, memory_limit: float | None) -> Row:
    """Infinity is no limit. The default time limit leaves room for the CPU limit to be reached."""
    cpu, memory = _limit("CPU limit", cpu_limit), _limit("memory limit", memory_limit)
    time = max(DEFAULT_TIME_LIMIT, 2 * (cpu or 0)) if time_limit is None else _limit("time limit", time_limit)
    return {"time_limit": time, "cpu_limit": cpu, "memory_limit": memory}


def _limit(what: str, given: Any) -> float | None:
    if given is None:
        return None
    if not (isinstance(given, Real) and float(given) > 0):
        raise InputError(f"the {what} must be a number above 0, not {given!r:.40}")
    return None if math.isinf(given) else float(given)


def known_values(axis: str) -> Collection[str]:
    """Those of plugins too."""
    return next((table for table in registry.TABLES if table.kind == axis), SWITCH)


def listed(given: Any) -> list[Any]:
    """One value, or several."""
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def _values_of(axis: str, given: Any, known: Collection[str]) -> list[str | bool]:
    """From one value or a list. Text may hold several, parted by commas, and a switch may be True or False."""
    spellings = {name.casefold(): name for name in known}
    names: list[str] = []
    for each in listed(given):
        text = ("on" if each else "off") if known is SWITCH and each in (True, False) else str(each)
        for word in (part.strip().casefold() for part in text.split(",")):
            if word in spellings:
                names.append(spellings[word])
            elif word in EVERY_VALUE:
                names += known
            elif (axis, word) != ("backend", NO_BACKEND):
                raise InputError(f"{axis.replace('_', '-')}: {word!r:.60} is not one of {', '.join(known)}")
    return [SWITCH[name] if known is SWITCH else name for name in names]


def selected(
    rows: Sequence[Row], axes: Mapping[str, Any], solvers: Sequence[str], seeds: Sequence[int], time_limit: float | None
) -> list[Row]:
    """An axis leaves alone the back ends that ignore it. Its values are the rows' own, and no registry's.

    A time limit picks among those recorded, and stands in where none is.
    """
    wanted: dict[str, list[Any]] = {}
    for axis, given in axes.items():
        present = dict.fromkeys(row[axis] for row in rows if row[axis] is not None)
        wanted[axis] = _values_of(axis, given, SWITCH if COLUMNS[axis] is bool else present)
    if solvers:
        wanted["backend"] = [*wanted.get("backend", []), *(SOLVER + command for command in solvers)]
    if seeds:
        wanted["seed"] = list(seeds)
    if time_limit is not None:
        limit = _limit("time limit", time_limit)
        rows = [row | {"time_limit": row["time_limit"] or limit} for row in rows]
        wanted["time_limit"] = [limit]
    for column, values in wanted.items():
        if absent := [value for value in values if all(row[column] != value for row in rows)]:
            raise InputError(f"no saved run has {column.replace('_', ' ')} {absent[0]}")
    chosen = [row for row in rows if all(row[column] in (None, *values) for column, values in wanted.items())]
    if not chosen:
        raise InputError("no saved run has all of those settings")
    return chosen
