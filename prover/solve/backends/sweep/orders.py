"""Orders in which to sweep a problem's vertices. Any order gives the right answer, and a good one gives it soon.

First the *places* are put in order, which are the user's own cells or vertices. Then each edge, tile or helper goes
beside the places that it speaks of.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ....flat.analysis.narrow_orders import narrow_orders
from ....flat.problem import Problem
from .dependencies import Dependencies, Profile

SHORT_DEFINITION = 6  # in counts. A helper with a longer one is guessed early, so that they need not all stay open
RESTARTS = 60
HUB = 12  # a helper with more neighbours is guessed early too

Key = tuple[float, ...]
"""Vertices are swept in order of their keys."""


class Candidate(NamedTuple):
    places: list[int]
    order: list[int]
    """Of all the vertices."""
    profile: Profile
    breadth: float


def candidates_for(problem: Problem, dependencies: Dependencies) -> Iterator[Candidate]:
    """The likeliest come first. In each, a state says which edges or tiles stick out of the part that is swept."""
    for places in _orders_of_places(problem, dependencies):
        order = _completed(problem, dependencies, places, sticking_out=True)
        profile = dependencies.profile(order)
        yield Candidate(places, order, profile, profile.breadth)


def other_completions(problem: Problem, dependencies: Dependencies, places: Sequence[int]) -> list[list[int]]:
    """An order in which a state says what the places on the border still want, if that differs.

    It has far fewer states for trees, or where each place has many edges, and far more for loops on a plain grid. No
    profile tells which.
    """
    has_links = any(vertex >= problem.visible for vertex in dependencies.links)
    return [_completed(problem, dependencies, places, sticking_out=False)] if has_links else []


def _orders_of_places(problem: Problem, dependencies: Dependencies) -> Iterator[list[int]]:
    scene = problem.legend.scene
    places = range(len(scene.places) if scene else problem.visible)
    shape = scene.shape if scene else problem.shape
    if shape is not None:
        rows, columns = shape
        lines = [list(places), sorted(places, key=lambda cell: cell % columns)]
        yield from lines if rows >= columns else lines[::-1]
        yield sorted(places, key=lambda cell: cell // columns + cell % columns)
    else:
        yield list(places)
    # Without a scene, helpers may be all that ties one place to another.
    objects = [members for group in scene.groups for members in group.members] if scene else []
    neighbours = dependencies.neighbours(len(places) if scene else None, objects)
    for order in narrow_orders(neighbours, restarts=0 if shape else RESTARTS):
        yield [node for node in order if node in places]


def _completed(problem: Problem, dependencies: Dependencies, places: Sequence[int], sticking_out: bool) -> list[int]:
    keys: dict[int, Key] = {place: (position,) for position, place in enumerate(places)}
    for group in problem.legend.scene.groups if problem.legend.scene else ():
        for vertex, members in zip(group.vertices, group.members, strict=True):
            positions = sorted(keys[place][0] for place in members)
            keys[vertex] = (positions[0 if sticking_out else -1], *positions)
    order = sorted(keys, key=keys.__getitem__)
    return _with_helpers(order, problem, dependencies, early_links=not sticking_out)


def _with_helpers(visible: Sequence[int], problem: Problem, dependencies: Dependencies, early_links: bool) -> list[int]:
    """A helper goes after the vertices that settle it, unless it is to be guessed before them."""
    position: dict[int, float] = {vertex: number for number, vertex in enumerate(visible)}
    definitions = _definitions(problem, dependencies)
    helpers = range(problem.visible, problem.vertices)
    for helper in sorted(helpers, key=lambda each: each not in definitions):
        links = dependencies.links.get(helper, ())
        counts = definitions.get(helper) or [[each] for each in links]
        spans = [span for scope in counts if (span := [position[each] for each in scope if each in position])]
        ends = [max(span) for span in spans] or [-1]
        if links and (early_links or len(links) > HUB):
            position[helper] = min(map(min, spans), default=0) - 0.5
        else:
            position[helper] = max(ends) if links or len(ends) <= SHORT_DEFINITION else min(ends)
    return sorted(position, key=position.__getitem__)  # a helper comes after a vertex with which it ties


def _definitions(problem: Problem, dependencies: Dependencies) -> dict[int, list[Iterable[int]]]:
    """For each helper, the vertices of the counts that say what it means. They are its first, and come together."""
    definitions: dict[int, list[Iterable[int]]] = defaultdict(list)
    next_number: dict[int, int] = {}
    for number, tally in enumerate(dependencies.tallies):
        for vertex in tally.weights:
            if vertex >= problem.visible and next_number.get(vertex, number) == number:
                definitions[vertex].append(tally.weights)
                next_number[vertex] = number + 1
    return definitions
