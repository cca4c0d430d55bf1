"""The JSON problem file. The checker's strict reader decides what is well formed."""

from typing import Any

from ..checker.problem import read_problem
from ..checker.strict import Rejected, parse_json
from ..errors import InputError
from ..problem import Connected, Constraint, Count, Differ, Problem


def read_problem_file(text: str) -> Problem:
    try:
        data = parse_json(text)
        read_problem(data)
    except Rejected as error:
        raise InputError(str(error)) from None
    constraints = list(map(_constraint, data.get("constraints", [])))
    domains, helpers = dict(data.get("domains", [])), data.get("helpers", 0)
    return Problem(
        data["vertices"],
        data["colours"],
        data.get("edges", []),
        constraints,
        data.get("shape"),
        domains,
        helpers,
    )


def _constraint(entry: dict[str, Any]) -> Constraint:
    if entry["kind"] == "differ":
        return Differ(entry["vertices"])
    if entry["kind"] == "connected":
        return Connected(entry["colour"])
    return Count(entry.get("is", []), entry.get("is_not", []), entry.get("min"), entry.get("max"))
