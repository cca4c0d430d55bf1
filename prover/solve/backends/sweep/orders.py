"""Orders in which to sweep a problem's vertices. Any order gives the right answer, and a good one gives it soon.

First the *places* are put in order, which are the user's own cells or vertices. Then each edge, tile or helper goes
beside the places that it speaks of.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import inf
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
    """The likeliest come first."""
    for places in _orders_of_places(problem, dependencies):
        order = _completed(problem, dependencies, places, sticking_out=not _has_regions(problem))
        profile = dependencies.profile(order)
        yield Candidate(places, order, profile, profile.breadth)


def other_completions(problem: Problem, dependencies: Dependencies, places: Sequence[int]) -> list[list[int]]:
    """The other way to complete an order of the places, if it may be the better one. No profile tells."""
    has_links = any(vertex >= problem.visible for vertex in dependencies.links)
    if not has_links or _has_regions(problem):
        return []
    return [_completed(problem, dependencies, places, sticking_out=False)]


def _has_regions(problem: Problem) -> bool:
    scene = problem.legend.scene
    return scene is not None and any(group.kind == "regions" for group in scene.groups)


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
    """If objects are `sticking_out`, each goes with its first place, and a state says which reach beyond the border.

    Otherwise each goes with its last, and a state says what the places on the border still want. That has far fewer
    states for regions, for trees, and where each place has many edges. It has far more for loops on a plain grid.
    """
    keys: dict[int, Key] = {place: (position,) for position, place in enumerate(places)}
    for group in problem.legend.scene.groups if problem.legend.scene else ():
        for vertex, members in zip(group.vertices, group.members, strict=True):
            positions = sorted(keys[place][0] for place in members)
            keys[vertex] = (positions[0 if sticking_out else -1], *positions)
    for helper, place in _homes(problem, dependencies).items():
        keys[helper] = (keys[place][0], inf if sticking_out else -1)
    order = sorted(keys, key=keys.__getitem__)
    return _with_other_helpers(order, problem, dependencies, early_links=not sticking_out)


def _homes(problem: Problem, dependencies: Dependencies) -> dict[int, int]:
    """The helpers through which a connected colour passes at one place, such as the label of a cell's region.

    That is the one place that all the objects have in common which share a count with the helper.
    """
    groups = problem.legend.scene.groups if problem.legend.scene else ()
    members = {vertex: each for group in groups for vertex, each in zip(group.vertices, group.members, strict=True)}
    common: dict[int, set[int]] = {}
    for scope in (tally.weights for tally in dependencies.tallies if members and len(tally.weights) <= 3):
        for helper in (vertex for vertex in scope if vertex >= problem.visible and vertex in dependencies.links):
            for places in filter(None, map(members.get, scope)):
                common[helper] = common.get(helper, set(places)).intersection(places)
    return {helper: min(places) for helper, places in common.items() if len(places) == 1}


def _with_other_helpers(
    placed: Sequence[int], problem: Problem, dependencies: Dependencies, early_links: bool
) -> list[int]:
    """A helper goes after the vertices that settle it, unless it is to be guessed before them."""
    position: dict[int, float] = {vertex: number for number, vertex in enumerate(placed)}
    definitions = _definitions(problem, dependencies)
    helpers = [helper for helper in range(problem.visible, problem.vertices) if helper not in position]
    for helper in sorted(helpers, key=lambda each: each not in definitions):
        links = dependencies.links.get(helper, ())
        counts = definitions.get(helper) or [[each] for each in links]
        spans = [span for scope in counts if (span := [position[each] for each in scope if each in position])]
        ends = [max(span) for span in spans] or [-1]
        if links and (early_links or len(links) > HUB):
            position[helper] = min(ends) - 0.5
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
