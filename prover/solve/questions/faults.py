"""What is wrong with a colouring, in the words of its problem."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from ...flat.analysis.grid import shape_of
from ...flat.constraints import Connected, Constraint, Count, Differ
from ...flat.grid import named_lines
from ...flat.problem import Problem
from ...flat.scene import Scene

MOST_COMPONENTS_NAMED = 10
MOST_OBJECTS_NAMED = 8


def value_name(problem: Problem, value: int) -> str:
    if 0 <= value < len(problem.legend.colour_names):
        return problem.legend.colour_names[value]
    return str(value) if problem.markings.style == "digits" else f"colour {value}"


def colour_name(problem: Problem, colour: int) -> str:
    return value_name(problem, problem.value(colour))


def name_for(problem: Problem, vertex: int) -> str:
    """A digit goes by its integer's."""
    if vertex in problem.digits and vertex < problem.visible:
        return problem.integers[problem.digits[vertex]].name
    return problem.vertex_name(vertex)


def constraint_name(problem: Problem, position: int) -> str:
    return known_name(problem, position) or f"constraint {position}"


def known_name(problem: Problem, position: int) -> str | None:
    """A constraint's label, or else what it can be seen to be, if anything."""
    constraint = problem.constraints[position]
    if constraint.label:
        return constraint.label
    if problem.markings.style == "literals":
        return constraint.rule.words if constraint.rule else f"clause {position + 1}"
    match constraint:
        case Connected(colour):
            return f"the rule that {colour_name(problem, colour)} is connected"
        case Count() | Differ():
            shape = shape_of(problem)
            lines = named_lines(shape) if shape else {}
            scope = sorted(constraint.scope)
            return next((name for name, line in lines.items() if scope == list(line)), None)
        case _:
            assert_never(constraint)


def faults(problem: Problem, colouring: Sequence[int]) -> Iterator[str]:
    """A sentence for each constraint that the colouring breaks."""
    for position, constraint in enumerate(problem.constraints):
        if constraint.holds(colouring, problem.neighbours):
            continue
        if problem.legend.scene is not None and _is_about_objects(problem, problem.legend.scene, constraint):
            yield _broken_by_objects(problem, position)
            continue
        match constraint:
            case Count():
                yield _wrong_total(problem, constraint, constraint_name(problem, position), colouring)
            case Differ():
                yield _repeated_colour(problem, constraint, colouring)
            case Connected():
                yield _several_components(problem, constraint, colouring)
            case _:
                assert_never(constraint)


def _is_about_objects(problem: Problem, scene: Scene, constraint: Constraint) -> bool:
    """Or about the helpers behind them, whose colours would mean nothing to a user."""
    if constraint.scope:
        return max(constraint.scope) >= len(scene.places)
    of_places = {colour for place in range(len(scene.places)) for colour in problem.domain(place)}
    return of_places.isdisjoint(constraint.colours)


def _broken_by_objects(problem: Problem, position: int) -> str:
    vertices = sorted({vertex for vertex in problem.constraints[position].scope if vertex < problem.visible})
    scope = dict.fromkeys(name_for(problem, vertex) for vertex in vertices)
    broken = f'it breaks "{constraint_name(problem, position)}"'
    if not 0 < len(scope) <= MOST_OBJECTS_NAMED:
        return broken
    return f"{broken}, at {', '.join(scope)}"


def _wrong_total(problem: Problem, count: Count, name: str, colouring: Sequence[int]) -> str:
    least, most = count.bounds
    total = count.total(colouring)
    if least == most:
        wanted = str(least)
    elif total < least:
        wanted = f"at least {least}"
    else:
        wanted = f"at most {most}"
    if len(set(count.colours)) == 1 and not count.is_not and not count.weights:
        return f"{name} has {total} {colour_name(problem, count.colours[0])}, but needs {wanted}"
    if count.label:
        return f"{name} is broken"
    if count.weights:
        return f"{name} adds up to {total}, but needs {wanted}"
    return f"{name} has {total} true statements, but needs {wanted}"


def _repeated_colour(problem: Problem, differ: Differ, colouring: Sequence[int]) -> str:
    first_with: dict[int, int] = {}
    for vertex in differ.vertices:
        colour = colouring[vertex]
        if colour in first_with:
            break
        first_with[colour] = vertex
    pair = f"{problem.vertex_name(first_with[colour])} and {problem.vertex_name(vertex)}"
    where = f" in {differ.label}" if differ.label else ", but must differ"
    return f"{pair} are both {colour_name(problem, colour)}{where}"


def _several_components(problem: Problem, connected: Connected, colouring: Sequence[int]) -> str:
    components = connected.components(colouring, problem.neighbours)
    starts = [problem.vertex_name(component[0]) for component in components[:MOST_COMPONENTS_NAMED]]
    if len(components) > MOST_COMPONENTS_NAMED:
        starts.append("…")
    coloured = f"{colour_name(problem, connected.colour)} {'cells' if problem.shape else 'vertices'}"
    rule = f" ({connected.label})" if connected.label else ""
    return f"the {coloured} form {len(components)} pieces, at {', '.join(starts)}{rule}"
