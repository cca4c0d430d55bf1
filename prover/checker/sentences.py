"""The whole of a problem, a sentence at a time. A number may be followed by its author's name for it, in quotes."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from .integers import range_of
from .names import Names, quoted
from .problem import Connected, Count, Differ, Linear, Problem, Statement
from .statement import combination


def in_words(problem: Problem, names: Names) -> Iterator[str]:
    def vertex(number: int) -> str:
        return f"{number} {quoted(names.vertices[number])}" if number < len(names.vertices) else str(number)

    def colour(number: int) -> str:
        value = number if problem.values is None else problem.values[number]
        is_first_to_show_it = problem.values is None or problem.values.index(value) == number
        is_named = is_first_to_show_it and 0 <= value < len(names.colours)
        return f"{number} {quoted(names.colours[value])}" if is_named else str(number)

    def integer(number: int) -> str:
        return quoted(shown[number]) if number < len(shown) else f"#{number}"

    def fact(v: int, c: int, affirmed: bool) -> str:
        if v in owners and c == (own := problem.integers[owners[v]]).colour:
            if len(own.digits) == 1:
                return f"{integer(owners[v])} = {own.lowest + affirmed}"
            return f"digit {v - own.first} of {integer(owners[v])} is {int(affirmed)}"
        return f"{vertex(v)} {'is' if affirmed else 'is not'} colour {colour(c)}"

    def listed(statements: Sequence[Statement]) -> str:
        parts = [fact(*each[:3]) + ("" if each[3] == 1 else f" (counting {each[3]})") for each in statements]
        return "; ".join(parts) or "nothing"

    def terms(linear: Linear) -> list[tuple[int, str]]:
        facts = [(weight, f"[{fact(v, c, affirmed)}]") for v, c, affirmed, weight in linear.statements]
        return [(coefficient, integer(number)) for number, coefficient in linear.multiples] + facts

    shown = problem.scene.integers if problem.scene else ()
    owners = {vertex: number for number, each in enumerate(problem.integers) for vertex in each.digits}
    ranges = set(map(range_of, problem.integers))
    for number, each in enumerate(problem.integers):
        hidden = "" if number < len(shown) else "The hidden "
        yield f"{hidden}{integer(number)} is an integer from {each.lowest} to {each.highest}."
    if problem.integers:
        yield "An integer's binary digits are vertices. A statement in brackets counts as 1 if it holds, and else as 0."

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
        if len(domain) < problem.colours and not (number in owners and len(domain) == 2):
            yield f"Vertex {vertex(number)} has one of the colours [{', '.join(map(colour, domain))}]."
    if problem.edges:
        yield "The edges are " + ", ".join(f"{u}-{v}" for u, v in sorted(problem.edges)) + "."
    for position, constraint in enumerate(problem.constraints):
        match constraint:
            case Count() if constraint in ranges:
                continue
            case Count() if position in problem.as_stated:
                linear = problem.as_stated[position]
                conditions = " and ".join(fact(*each[:3]) for each in linear.conditions)
                sentence = f"{f'If {conditions}, then ' if conditions else ''}{_compared(terms(linear), linear)}."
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
    if stated := problem.as_stated.get("objective"):
        yield f"The objective is {combination([*terms(stated), (stated.constant, '')], '·')}."
    elif problem.objective is not None:
        objective = problem.objective
        yield f"The objective is {objective.lowest}, plus how many of these hold: {listed(objective.statements)}."


def _compared(terms: Sequence[tuple[int, str]], linear: Linear) -> str:
    """With one bound, the negative terms go to its side, as in "y ≥ x + 3"."""
    least, most = linear.least, linear.most
    if least != most and least is not None and most is not None:
        return f"{least} ≤ {combination(terms, '·')} ≤ {most}"
    if least is None and most is None:
        return f"{combination(terms, '·')} has any value"
    relation, bound = ("≤", most) if least is None else ("≥" if most is None else "=", least)
    left, right = [each for each in terms if each[0] > 0], [(-factor, name) for factor, name in terms if factor < 0]
    if not left:
        return f"{combination(right, '·')} {dict(zip('≤≥=', '≥≤=', strict=True))[relation]} {-(bound or 0)}"
    return f"{combination(left, '·')} {relation} {combination([*right, (bound or 0, '')], '·')}"
