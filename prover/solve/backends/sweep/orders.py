"""Orders in which to sweep a problem's vertices. Any order gives the right answer, and a good one gives it soon.

First the *places* are put in order, which are the user's own cells or vertices. Then that order is completed.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ....flat.analysis.completion import completed
from ....flat.analysis.narrow_orders import narrow_orders
from ....flat.problem import Problem
from .dependencies import Dependencies, Profile

RESTARTS = 60


class Candidate(NamedTuple):
    places: list[int]
    order: list[int]
    """Of all the vertices."""
    profile: Profile
    breadth: float


def candidates_for(problem: Problem, dependencies: Dependencies) -> Iterator[Candidate]:
    """The likeliest come first."""
    for places in _orders_of_places(problem, dependencies):
        order = completed(problem, dependencies.ties, places, sticking_out=not _has_regions(problem))
        profile = dependencies.profile(order)
        yield Candidate(places, order, profile, profile.breadth)


def other_completions(problem: Problem, dependencies: Dependencies, places: Sequence[int]) -> list[list[int]]:
    """The other way to complete an order of the places, if it may be the better one. No profile tells."""
    has_links = any(vertex >= problem.visible for vertex in dependencies.links)
    if not has_links or _has_regions(problem):
        return []
    return [completed(problem, dependencies.ties, places, sticking_out=False)]


def _has_regions(problem: Problem) -> bool:
    scene = problem.legend.scene
    return scene is not None and any(group.kind == "regions" for group in scene.groups)


def _orders_of_places(problem: Problem, dependencies: Dependencies) -> Iterator[list[int]]:
    scene = problem.legend.scene
    places = range(len(scene.places) if scene else problem.visible)
    shape = scene.shape if scene else problem.shape
    if scene is not None and scene.integers:  # one after another, or else the highest digits of them all first
        digits = [(-place, vertex) for each in scene.integers for place, vertex in enumerate(each.digits)]
        yield from ([*places, *(vertex for _, vertex in each)] for each in (digits, sorted(digits)))
        return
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
