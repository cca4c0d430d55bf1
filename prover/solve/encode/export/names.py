"""What the colour variables mean, in the user's own names: as comments, and as a JSON map."""

import json
from collections.abc import Iterator
from typing import Any

from ....flat.problem import Problem
from ..dimacs import meanings_in_numbers
from ..variables import Variables


def comments(variables: Variables) -> Iterator[str]:
    """A line for each. Names are quoted as in JSON, so that they are ASCII and cannot end the comment."""
    problem = variables.problem
    has_names = bool(problem.legend.vertex_names or problem.legend.colour_names or problem.legend.values)
    for variable, vertex, colour, line in meanings_in_numbers(variables):
        if has_names and vertex < problem.visible:
            line += f": {json.dumps(problem.vertex_name(vertex))} is {json.dumps(_value(problem, colour))}"
        yield f"{variable}: {line}"
    yield f"{variables.true}: always true"


def variable_map(problem: Problem) -> str:
    variables = Variables(problem)
    entries = []
    for variable, vertex, colour, _ in meanings_in_numbers(variables):
        if vertex >= problem.visible:
            continue
        entry: dict[str, Any] = {"variable": variable, "vertex": vertex, "name": problem.vertex_name(vertex)}
        entry["if_true"] = _value(problem, colour)
        if len(problem.domain(vertex)) == 2:
            entry["if_false"] = _value(problem, problem.domain(vertex)[0])
        entries.append(json.dumps(entry))
    return "[\n" + ",\n".join(entries) + "\n]\n"


def _value(problem: Problem, colour: int) -> int | str:
    """What a solution shows, by its name if it has one."""
    value, names = problem.value(colour), problem.legend.colour_names
    return names[value] if 0 <= value < len(names) else value
