"""A part of a problem that could be left out, such as a rule, a clue or a given."""

from collections.abc import Collection
from dataclasses import replace
from typing import TypeVar

from ...flat.problem import Problem
from ...frozen import frozen


@frozen(eq=False)
class Removable:
    name: str
    words: str
    """Its name, with its value if it has one."""
    constraints: tuple[int, ...] = ()
    """The positions of those that state it."""
    freed: tuple[tuple[int, tuple[int, ...]], ...] = ()
    """The vertex that it gives a colour to, if any, with the colours that the vertex could take without it."""
    cells: frozenset[int] = frozenset()
    """The vertices that a picture marks for it."""


R = TypeVar("R", bound=Removable)


def dropping(problem: Problem, gone: Collection[Removable]) -> Problem:
    """What was stated as following from the rest may no longer do so, and goes too."""
    dropped = {position for each in gone for position in each.constraints}
    constraints = [each for position, each in enumerate(problem.constraints) if position not in dropped]
    freed = {vertex: colours for each in gone for vertex, colours in each.freed}
    return replace(problem, constraints=constraints, domains={**problem.domains, **freed}).without_implied()


def coloured_places(problem: Problem) -> list[int]:
    """The vertices that could be given a colour: no hole, and none that stands for an edge, a tile or a digit."""
    scene = problem.legend.scene
    places = range(problem.visible if scene is None else len(scene.places) if scene.coloured else 0)
    return [place for place in places if place not in problem.legend.holes]


def plain_colours(problem: Problem) -> tuple[int, ...]:
    """The user's own colours. They come before any hidden one, and a hole's or an object's is the first of those."""
    scene = problem.legend.scene
    of_objects = {group.colour - 1 for group in scene.groups} if scene else set()
    of_objects |= {integer.colour - 1 for integer in problem.integers}
    colours: list[int] = []
    for colour, value in enumerate(problem.values):
        if colour in of_objects or value == problem.legend.hole or (colours and value <= problem.value(colours[-1])):
            break
        colours.append(colour)
    return tuple(colours)
