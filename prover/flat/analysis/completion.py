"""From an order of the places to one of all the vertices. An edge, tile or helper goes beside its places."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from math import inf
from typing import NamedTuple

from ..problem import Problem

SHORT_DEFINITION = 6  # in counts. A helper with a longer one is guessed early, so that they need not all stay open
HUB = 12  # a helper with more neighbours is guessed early too

Key = tuple[float, ...]
"""Vertices are swept in order of their keys."""


class Ties(NamedTuple):
    scopes: Sequence[Collection[int]]
    """The vertices of each count, in the order in which the counts were stated."""
    links: Mapping[int, Sequence[int]]
    """For each vertex that may have a connected colour, its neighbours that may have the same one."""


def links_among(
    domains: Sequence[Sequence[int]], neighbours: Sequence[Sequence[int]], connected: set[int]
) -> dict[int, list[int]]:
    may_have = {domain: connected.intersection(domain) for domain in set(domains)}
    return {
        vertex: [other for other in neighbours[vertex] if own & may_have[domains[other]]]
        for vertex, domain in enumerate(domains)
        if (own := may_have[domain])
    }


def completed(problem: Problem, ties: Ties, places: Sequence[int], sticking_out: bool) -> list[int]:
    """If objects are `sticking_out`, each goes with its first place, and a state says which reach beyond the border.

    Otherwise each goes with its last, and a state says what the places on the border still want. That has far fewer
    states for regions, for trees, and where each place has many edges. It has far more for loops on a plain grid.
    """
    keys: dict[int, Key] = {place: (position,) for position, place in enumerate(places)}
    for group in problem.legend.scene.groups if problem.legend.scene else ():
        for vertex, members in zip(group.vertices, group.members, strict=True):
            positions = sorted(keys[place][0] for place in members)
            keys[vertex] = (positions[0 if sticking_out else -1], *positions)
    for helper, place in _homes(problem, ties).items():
        keys[helper] = (keys[place][0], inf if sticking_out else -1)
    order = sorted(keys, key=keys.__getitem__)
    return _with_other_helpers(order, problem, ties, early_links=not sticking_out)


def _homes(problem: Problem, ties: Ties) -> dict[int, int]:
    """The helpers through which a connected colour passes at one place, such as the label of a cell's region.

    That is the one place that all the objects have in common which share a count with the helper.
    """
    groups = problem.legend.scene.groups if problem.legend.scene else ()
    members = {vertex: each for group in groups for vertex, each in zip(group.vertices, group.members, strict=True)}
    common: dict[int, set[int]] = {}
    for scope in (each for each in ties.scopes if members and len(each) <= 3):
        for helper in (vertex for vertex in scope if vertex >= problem.visible and vertex in ties.links):
            for places in filter(None, map(members.get, scope)):
                common[helper] = common.get(helper, set(places)).intersection(places)
    return {helper: min(places) for helper, places in common.items() if len(places) == 1}


def _with_other_helpers(placed: Sequence[int], problem: Problem, ties: Ties, early_links: bool) -> list[int]:
    """A helper goes after the vertices that settle it, unless it is to be guessed before them."""
    position: dict[int, float] = {vertex: number for number, vertex in enumerate(placed)}
    definitions = _definitions(problem, ties)
    helpers = [helper for helper in range(problem.visible, problem.vertices) if helper not in position]
    for helper in sorted(helpers, key=lambda each: each not in definitions):
        links = ties.links.get(helper, ())
        counts = definitions.get(helper) or [[each] for each in links]
        spans = [span for scope in counts if (span := [position[each] for each in scope if each in position])]
        ends = [max(span) for span in spans] or [-1]
        if links and (early_links or len(links) > HUB):
            position[helper] = min(ends) - 0.5
        else:
            position[helper] = max(ends) if links or len(ends) <= SHORT_DEFINITION else min(ends)
    return sorted(position, key=position.__getitem__)  # a helper comes after a vertex with which it ties


def _definitions(problem: Problem, ties: Ties) -> dict[int, list[Iterable[int]]]:
    """For each helper, the vertices of the counts that say what it means. They are its first, and come together."""
    definitions: dict[int, list[Iterable[int]]] = defaultdict(list)
    next_number: dict[int, int] = {}
    for number, scope in enumerate(ties.scopes):
        for vertex in scope:
            if vertex >= problem.visible and next_number.get(vertex, number) == number:
                definitions[vertex].append(scope)
                next_number[vertex] = number + 1
    return definitions
