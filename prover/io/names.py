"""Vertices and colours as a user names them: in --fix VERTEX=COLOUR, in --colour, and in files."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from ..errors import InputError, suggestion
from ..flat.constraints import Count
from ..flat.integers import Integer
from ..flat.objective import Objective
from ..flat.problem import Problem
from ..flat.scene import Scene
from .text import normal_form


def split_given(text: str) -> tuple[str, str]:
    """The vertex and the colour. They are split at the last =, because a vertex's name may hold one."""
    name, equals, value = normal_form(text).rpartition("=")
    if not (equals and name.strip() and value.strip()):
        raise InputError(f"write --fix as VERTEX=COLOUR or rRcC=VALUE, not {text!r:.80}")
    return name.strip(), value.strip()


def with_givens(problem: Problem, givens: Sequence[str]) -> Problem:
    """The problem with these vertices coloured. A vertex that is given two different values has no colour left."""
    if not givens:
        return problem
    vertices = vertices_by_name(problem)
    integers = {normal_form(each.name): each for each in problem.integers if each.name}
    allowed: dict[int, set[int]] = {}
    for given in givens:
        name, value = split_given(given)
        if name in integers:
            problem = problem.with_constraint(_equation(integers[name], value))
            continue
        vertex = _vertex_called(name, vertices, problem)
        colours = set(colours_named(value, problem))
        if problem.legend.scene is not None:
            vertex = _namesake_that_takes(colours, vertex, given, problem, problem.legend.scene)
        if vertex in allowed:
            colours &= allowed[vertex]
        allowed[vertex] = colours
    return problem.narrowed(allowed)


def _equation(integer: Integer, value: str) -> Count:
    if not re.fullmatch(r"[+-]?[0-9]{1,19}", value):
        raise InputError(f"--fix: {integer.name} is an integer, and cannot be {value!r:.40}")
    digits = [(vertex, integer.colour, True, 1 << place) for place, vertex in enumerate(integer.digits)]
    above_lowest = int(value) - integer.lowest
    return replace(Count.of_terms(digits, above_lowest, above_lowest), label=f"{integer.name} = {value}")


def _namesake_that_takes(colours: set[int], vertex: int, given: str, problem: Problem, scene: Scene) -> int:
    """Edges of two groups may share a name, so the colour says which is meant. No cell takes an edge's colour."""
    group = next((each for each in scene.groups if colours & {each.colour - 1, each.colour}), None)
    name = problem.vertex_name(vertex)
    found = [v for v in (group.vertices if group else range(len(scene.places))) if problem.vertex_name(v) == name]
    if len(found) > 1:
        raise InputError(f"--fix: {name!r:.80} is the name of several things")
    if not found:
        own = scene.group_of(vertex)
        wanted = "one of the cells' own colours"
        if own is not None:
            wanted = " or ".join(repr(_name_of(colour, problem)) for colour in (own.colour, own.colour - 1))
        raise InputError(f"--fix {given[:80]}: {name[:80]} takes {wanted}")
    return found[0]


def _name_of(colour: int, problem: Problem) -> str:
    value = problem.value(colour)
    return dict(enumerate(problem.legend.colour_names)).get(value, str(value))


def colour_written(number: int, names: Sequence[str]) -> int:
    """The colour that has this number for a name, and otherwise the colour with this number.

    Among colours that are named 1 to 4, a 0 is refused: it is more likely a blank or a slip than the colour named 1.
    """
    if str(number) in names:
        return names.index(str(number))
    if 0 <= number < len(names) and len(names[number]) == 1 and names[number].isdecimal():
        raise InputError(f"there is no colour {number}; the colours are {', '.join(names)}")
    return number


def colours_named(word: str, problem: Problem) -> list[int]:
    """The colours that show the value which a user calls this, by name or by number."""
    names = problem.legend.colour_names
    if word not in names and re.fullmatch("[0-9]", word):
        colour_written(int(word), names)  # refuses the number of a colour that a digit names
    return problem.colours_called(next((name for name in names if normal_form(name) == word), word))


def vertices_by_name(problem: Problem) -> dict[str, int]:
    """The vertices that a user can name, which are all but the helpers."""
    return {normal_form(problem.vertex_name(vertex)): vertex for vertex in range(problem.visible)}


def _vertex_called(name: str, vertices: Mapping[str, int], problem: Problem) -> int:
    if name in vertices:
        return vertices[name]
    scene = problem.legend.scene
    is_board = (scene.shape if scene else problem.shape) is not None
    if is_board and name.lower() in vertices:  # a cell may be written R1C2
        return vertices[name.lower()]
    if scene is not None and scene.integers and not scene.places:
        raise InputError(f"--fix: there is no integer {name!r:.80}" + suggestion(name, scene.keys))
    noun = "cell" if is_board else "vertex"
    message = f"--fix: there is no {noun} {name!r:.80}"
    if vertices:
        message += f"; they run from {problem.vertex_name(0)} to {problem.vertex_name(problem.visible - 1)}"
    raise InputError(message)


def chosen_objective(
    problem: Problem, colour: int | str | None, vertices: Iterable[int]
) -> tuple[Objective, list[int] | None]:
    """The number of these vertices that have the colour, with its colours; or else the problem's own objective."""
    if colour is not None:
        colours = colours_named(colour, problem) if isinstance(colour, str) else problem.colours_called(colour)
        return Objective(tuple((vertex, each, 1) for vertex in vertices for each in colours)), colours
    if problem.objective is None:
        raise InputError("say which colour to count, with --colour C, or give the problem an objective")
    return problem.objective, None
