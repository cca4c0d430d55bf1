"""The table of runs. A row is a flat dictionary of numbers, text, booleans and None."""

import math
from collections.abc import Iterable, Mapping
from numbers import Integral
from typing import Any

from ..errors import InputError
from ..integers import any_number_of_digits
from ..run.child import OUT_OF_TIME
from ..solve.meter import PHASES
from ..solve.options import ARGUMENTS

Row = dict[str, Any]
Key = tuple[Any, ...]

SWITCHES = ("walls", "symmetry", "witness_first", *ARGUMENTS)
OPTION_AXES = ("connectivity", "cardinality", *SWITCHES)
"""A back end may ignore any of these. Then its rows have None there."""
AXES = ("backend", *OPTION_AXES, "certificate")
LIMITS = ("time_limit", "cpu_limit", "memory_limit")
SIZES = ("variables", "clauses", "cuts", "conflicts", "proof_bytes")
PHASE_SECONDS = tuple(f"{phase}_seconds" for phase in PHASES)

INSTANCE = ("problem", "problem_sha256", "question", "colour", "up_to_symmetry", "up_to_renaming")
"""The columns that say what was asked."""
CONFIGURATION = (*AXES, *LIMITS)
"""Those that say how it was to be answered."""
TRIAL = (*INSTANCE, "seed", "repeat")
"""Each configuration has one run for each value of these."""
RUN = (*TRIAL, *CONFIGURATION)

COLUMNS: dict[str, type] = {
    "problem": str, "vertices": int, "backend": str, "connectivity": str, "cardinality": str,
    **dict.fromkeys(SWITCHES, bool),
    "seed": int, "repeat": int, "verdict": str, "certified": bool, "megabytes": float,
    **dict.fromkeys(SIZES, int),
    **dict.fromkeys(PHASE_SECONDS, float),
    "cpu_seconds": float, "wall_seconds": float, "reason": str, "argument": str,
    "question": str, "colour": str, "up_to_symmetry": bool, "up_to_renaming": bool, "certificate": bool,
    "solved": bool, "count": int, "total": int, "value": int, "lower": int, "upper": int, "solution_found": bool,
    **dict.fromkeys(LIMITS, float),
    "limit_reached": str, "set": str, "problem_sha256": str,
}  # fmt: skip
"""New columns go last."""
REQUIRED = ("problem", "vertices", "backend", "verdict", "cpu_seconds")
DEFAULTS = {
    "seed": 0, "repeat": 1, "certified": False,
    "question": "prove", "up_to_symmetry": False, "up_to_renaming": False, "certificate": True,
}  # fmt: skip
"""What a missing column stands for, as in a table that the user has cut down."""
UNSOLVED = ("unknown", "error")
SOLVER = "solver: "
"""An outside solver's `backend` is this, and then its command."""
NO_VALUE = ("na", "<na>", "nan")  # as R and pandas write it
BOOLEANS = {"true": True, "false": False}
KINDS_IN_WORDS = {int: "a whole number", float: "a number, at least 0", bool: "true or false", str: "text"}


def key(row: Row, columns: Iterable[str]) -> Key:
    return tuple(row[column] for column in columns)


def grouped(rows: Iterable[Row], columns: Iterable[str]) -> dict[Key, list[Row]]:
    groups: dict[Key, list[Row]] = {}
    for row in rows:
        groups.setdefault(key(row, columns), []).append(row)
    return groups


def solvers_in(rows: Iterable[Row]) -> list[str]:
    """The command of each outside solver, once."""
    backends = dict.fromkeys(row["backend"] for row in rows)
    return [backend.removeprefix(SOLVER) for backend in backends if backend.startswith(SOLVER)]


def cutoff(row: Row) -> float | None:
    """The seconds that the run was allowed, if that is known."""
    return min((row[limit] for limit in ("time_limit", "cpu_limit") if row[limit] is not None), default=None)


def timed_out(row: Row) -> bool:
    return row["limit_reached"] in ("time", "cpu")


def completed(given: Mapping[str, Any]) -> Row:
    """A row with every column, each of its own type, from one that has been through a file, a spreadsheet or pandas.

    Columns of the user's own are kept.
    """
    row = {column: _typed(column, given.get(column)) for column in COLUMNS}
    missing = [column for column in REQUIRED if row[column] is None]
    if missing == ["vertices"] and row["verdict"] == "unknown":  # its problem was never built
        missing = []
    if missing:
        raise InputError(f"it has no {missing[0]}")
    row |= {column: value for column, value in DEFAULTS.items() if row[column] is None}
    row["solved"] = row["verdict"] not in UNSOLVED
    if row["limit_reached"] is None and (row["reason"] or "").startswith(OUT_OF_TIME):
        row["limit_reached"] = "time"
    return row | {column: value for column, value in given.items() if column not in COLUMNS}


@any_number_of_digits()
def _typed(column: str, cell: Any) -> Any:
    kind, text = COLUMNS[column], str(cell)
    is_a_name = column in ("problem", "colour") and isinstance(cell, str)
    if cell is None or text == "" or (text.strip().lower() in NO_VALUE and not is_a_name):
        return None
    try:
        if kind is str:
            return text
        if kind is bool:
            return BOOLEANS[text.strip().lower()]
        if kind is int:
            return int(cell) if isinstance(cell, Integral) else int(text.strip().removesuffix(".0"))
        if 0 <= float(text) < math.inf:
            return float(text)
    except (KeyError, ValueError):
        pass
    raise InputError(f"{column} must be {KINDS_IN_WORDS[kind]}, not {text!r:.40}")


def all_completed(rows: Iterable[Any]) -> list[Row]:
    found = []
    for number, row in enumerate(rows, 1):
        try:
            if not isinstance(row, Mapping):
                raise InputError("it has no named columns")
            found.append(completed(row))
        except InputError as error:
            raise InputError(f"row {number} is no run of a comparison: {error}") from None
    return found
