"""The whole of a problem, a sentence at a time. A number may be followed by its author's name for it, in quotes."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from .names import Names, quoted
from .problem import Connected, Count, Differ, Problem, Statement


def in_words(problem: Problem, names: Names) -> Iterator[str]:
    def vertex(number: int) -> str:
        return f"{number} {quoted(names.vertices[number])}" if number < len(names.vertices) else str(number)

    def colour(number: int) -> str:
        value = number if problem.values is None else problem.values[number]
        is_first_to_show_it = problem.values is None or problem.values.index(value) == number
        is_named = is_first_to_show_it and 0 <= value < len(names.colours)
        return f"{number} {quoted(names.colours[value])}" if is_named else str(number)

    def listed(statements: Sequence[Statement]) -> str:
        parts = []
        for v, c, affirmed, weight in statements:
            times = "" if weight == 1 else f" (counting {weight})"
            parts.append(f"{vertex(v)} {'is' if affirmed else 'is not'} colour {colour(c)}{times}")
        return "; ".join(parts) or "nothing"

    yield f"Each of {problem.vertices} vertices has one of {problem.colours} colours. Both are numbered from 0."
    if problem.visible < problem.vertices:
        yield f"The vertices from {problem.visible} on are helpers: they do not tell solutions apart."
    for number, value in enumerate(problem.values or ()):
        if value == problem.hole:
            yield f"Colour {number} marks a hole."
        elif value != number:
            yield f"Colour {number} shows as {value}, but tells solutions apart as any other colour does."
    for name, swaps in problem.reflections._asdict().items() if problem.reflections else ():
        way = "from left to right" if name == "left_right" else "in its diagonal from the top left corner"
        for first, second in swaps:
            yield f"Colours {colour(first)} and {colour(second)} change places when the board is reflected {way}."
    for number, domain in enumerate(problem.domains):
        if len(domain) < problem.colours:
            yield f"Vertex {vertex(number)} has one of the colours [{', '.join(map(colour, domain))}]."
    if problem.edges:
        yield "The edges are " + ", ".join(f"{u}-{v}" for u, v in sorted(problem.edges)) + "."
    for position, constraint in enumerate(problem.constraints):
        match constraint:
            case Count(statements, least, most):
                sentence = f"At least {least} and at most {most} of these hold: {listed(statements)}."
            case Differ(vertices):
                sentence = f"The vertices [{', '.join(map(vertex, vertices))}] all have different colours."
            case Connected():
                which = colour(constraint.colour)
                sentence = f"The vertices of colour {which}, if any, form one piece along the edges."
            case _:
                assert_never(constraint)
        yield f"{sentence} (Part of {quoted(names.rules[position])}.)" if names.rules.get(position) else sentence
    if problem.objective is not None:
        objective = problem.objective
        yield f"The objective is {objective.lowest}, plus how many of these hold: {listed(objective.statements)}."
