"""Symmetries of a whole Problem: turns and flips of its board, and colours that nothing tells apart."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from ..constraints import Constraint
from ..grid import turns_and_flips
from ..problem import Problem
from .grid import shape_of


def board_symmetries(problem: Problem) -> list[list[int]]:
    """The turns and flips that map the problem to itself, each as the image of every vertex. Helpers stay in place."""
    shape = shape_of(problem)
    if shape is None:
        return []
    helpers = list(range(problem.visible, problem.vertices))
    images = [cells + helpers for cells in turns_and_flips(shape)]
    images = [image for image in images if _keeps_domains(problem, image)]  # the cheap test, which most puzzles fail
    if not images:
        return []
    groups = _by_size(problem.constraints)

    @cache
    def known(group: int) -> set[Constraint]:
        return {constraint.permuted(range(problem.vertices)) for constraint in groups[group]}

    def keeps_constraints(image: Sequence[int]) -> bool:
        return all(each.permuted(image) in known(group) for group, alike in enumerate(groups) for each in alike)

    kept: list[list[int]] = []
    for image in images:
        is_a_product = any(image == [one[vertex] for vertex in other] for one in kept for other in kept)
        if is_a_product or (keeps_constraints(image) and _keeps_edges(problem, image)):
            kept.append(image)
    return kept


def _by_size(constraints: Sequence[Constraint]) -> list[list[Constraint]]:
    """Only constraints of one size can be each other's images. The rarest come first, as they are the quickest test."""
    groups = defaultdict(list)
    for constraint in constraints:
        groups[constraint.size].append(constraint)
    return sorted(groups.values(), key=len)


def _keeps_domains(problem: Problem, image: Sequence[int]) -> bool:
    return all(list(problem.domain(image[vertex])) == list(domain) for vertex, domain in problem.domains.items())


def _keeps_edges(problem: Problem, image: Sequence[int]) -> bool:
    return all(image[v] in problem.neighbours[image[u]] for u, v in problem.edges if u != v)


def interchangeable_colours(problem: Problem) -> list[int]:
    """The largest set of colours that no constraint names, and that lie in exactly the same domains."""
    named = {colour for constraint in problem.constraints for colour in constraint.colours}
    domains_with: dict[int, list[int]] = {colour: [] for colour in range(problem.colours) if colour not in named}
    for number, domain in enumerate(set(problem.domains.values())):
        for colour in domains_with.keys() & domain:
            domains_with[colour].append(number)
    some_vertex_is_unrestricted = len(problem.domains) < problem.vertices
    classes = defaultdict(list)
    for colour, domains in domains_with.items():
        if domains or some_vertex_is_unrestricted:  # otherwise no vertex can have it
            classes[tuple(domains)].append(colour)
    return max(classes.values(), key=len, default=[])
