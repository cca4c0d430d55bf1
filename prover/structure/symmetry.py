"""Symmetries of a whole Problem: turns and flips of its board, and colours that nothing tells apart."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from ..problem import Connected, Constraint, Count, Differ, Problem
from .grid import shape_of


def turns_and_flips(shape: tuple[int, int]) -> list[list[int]]:
    """Each rotation and reflection that keeps the shape, except the identity, as the image of each cell."""
    rows, columns = shape
    cells = [tuple(range(r * columns, (r + 1) * columns)) for r in range(rows)]
    images = set()
    for _ in range(4):
        cells = list(zip(*cells[::-1], strict=True))
        if len(cells) == rows:
            images |= {tuple(v for row in board for v in row) for board in (cells, cells[::-1])}
    return [list(image) for image in sorted(images)[1:]]


def board_symmetries(problem: Problem) -> list[list[int]]:
    """The turns and flips that map the problem to itself, with helpers left in place."""
    shape = shape_of(problem)
    helpers = list(range(problem.visible, problem.vertices))
    images = [image + helpers for image in turns_and_flips(shape)] if shape else []
    images = [
        image
        for image in images
        if all(list(problem.domain(image[v])) == list(domain) for v, domain in problem.domains.items())
    ]
    if not images:
        return []
    constraints = {_image(each, range(problem.vertices)) for each in problem.constraints}
    return [
        image
        for image in images
        if all(_image(each, image) in constraints for each in problem.constraints)
        and all(u == v or image[v] in problem.neighbours[image[u]] for u, v in problem.edges)
    ]


def _image(constraint: Constraint, image: Sequence[int]) -> Hashable:
    if isinstance(constraint, Count):
        lists = (constraint.is_, constraint.is_not)
        return constraint.bounds, *(tuple(sorted([(image[v], c) for v, c in each])) for each in lists)
    if isinstance(constraint, Differ):
        return tuple(sorted([image[v] for v in constraint.vertices]))
    return constraint.colour


def interchangeable_colours(problem: Problem) -> list[int]:
    """The largest set of colours that no count names, that need not be connected, and that share all domains."""
    named = set()
    for each in problem.constraints:
        if isinstance(each, Count):
            named |= {c for _, c in (*each.is_, *each.is_not)}
        elif isinstance(each, Connected):
            named.add(each.colour)
    signatures: dict[int, list[int]] = {c: [] for c in range(problem.colours) if c not in named}
    for number, domain in enumerate(set(problem.domains.values())):
        for colour in signatures.keys() & domain:
            signatures[colour].append(number)
    classes = defaultdict(list)
    for colour, signature in signatures.items():
        if signature or len(problem.domains) < problem.vertices:
            classes[tuple(signature)].append(colour)
    return max(classes.values(), key=len, default=[])
