"""The symmetries of any Problem, found by bliss as the automorphisms of a coloured graph.

The graph has a node for each vertex, colour, domain, statement and constraint. bliss gives only generators of the
group, and those are weak as they come: on a matrix they may exchange one pair of rows, and cycle the rest. So the
smallest are *conjugated* by the others, which gives every exchange of two interchangeable rows, vertices or colours.
"""

from collections import Counter, deque
from collections.abc import Hashable, Iterator, Sequence
from importlib.util import find_spec
from itertools import repeat
from operator import itemgetter
from typing import assert_never

from ..constraints import Connected, Count, Differ
from ..problem import Problem

MOST_STATEMENTS = 400_000
MOST_SEARCH_NODES = 20_000
MOST_SYMMETRIES = 250
MOST_IMAGES = 2_000_000  # in all the symmetries together

Permutation = tuple[int, ...]
"""The image of each vertex, and then of each colour. Colour c is numbered as `vertices + c`."""


def symmetries_of(problem: Problem) -> list[Permutation]:
    """Some of them, those that move least first. There are none if bliss is not installed, or the problem is huge."""
    if find_spec("pybliss") is None or sum(len(each.scope) for each in problem.constraints) > MOST_STATEMENTS:
        return []
    generators = sorted(_generators(problem), key=_moved)
    most = min(MOST_SYMMETRIES, MOST_IMAGES // (problem.vertices + problem.colours + 1))
    found = dict.fromkeys(generators[:most])
    seen: set[Permutation] = set()
    for generator in generators:
        for conjugate in () if generator in seen else _conjugates(generator, generators, seen):
            if len(found) >= most:
                return list(found)
            found[conjugate] = None
    return list(found)


def _moved(permutation: Permutation) -> int:
    return sum(image != point for point, image in enumerate(permutation))


def _conjugates(start: Permutation, generators: Sequence[Permutation], seen: set[Permutation]) -> Iterator[Permutation]:
    """The same symmetry, acting on the images of what it moves. An exchange of two rows gives those of any two."""
    inverses = [itemgetter(*sorted(range(len(each)), key=each.__getitem__)) for each in generators]
    seen.add(start)
    waiting = deque([start])
    while waiting:
        permutation = waiting.popleft()
        for renaming, after_its_inverse in zip(generators, inverses, strict=True):
            conjugate: Permutation = itemgetter(*after_its_inverse(permutation))(renaming)
            if conjugate not in seen:
                seen.add(conjugate)
                waiting.append(conjugate)
                yield conjugate


def _generators(problem: Problem) -> list[Permutation]:
    import pybliss

    graph, stats = _Graph(problem), pybliss.Stats()
    bliss = pybliss.Graph(0)
    kinds: dict[Hashable, int] = {}
    for kind in graph.kinds:
        bliss.add_vertex(kinds.setdefault(kind, len(kinds)))
    for u, v in graph.edges:
        bliss.add_edge(u, v)
    size, found, visits = problem.vertices + problem.colours, [], iter(range(MOST_SEARCH_NODES))
    bliss.find_automorphisms(
        stats,
        report=lambda _, images: found.append(tuple(images[:size].tolist())),
        terminate=lambda: next(visits, None) is None,
    )
    return [permutation for permutation in dict.fromkeys(found) if _moved(permutation) > 0]


class _Graph:
    """Its first nodes are the vertices and the colours. An automorphism may exchange only nodes of the same kind."""

    def __init__(self, problem: Problem) -> None:
        self.first_colour = problem.vertices
        self.kinds: list[Hashable] = [*repeat("vertex", problem.vertices), *repeat("colour", problem.colours)]
        self.edges: list[tuple[int, int]] = []
        self._nodes: dict[tuple[Hashable, frozenset[int]], int] = {}
        for vertex, domain in problem.domains.items():
            if len(domain) < problem.colours:
                self.edges.append((vertex, self._node("domain", [self.first_colour + colour for colour in domain])))
        if problem.connected_colours:  # otherwise the edges mean nothing
            self.edges += [(u, v) for u, others in enumerate(problem.neighbours) for v in others if u < v]
        for constraint in problem.constraints:
            match constraint:
                case Count():
                    self._node(("count", constraint.bounds), self._statements(constraint))
                case Differ():
                    times = Counter(constraint.vertices)
                    self._node("differ", [v if n == 1 else self._node(("repeat", n), [v]) for v, n in times.items()])
                case Connected():
                    self._node("connected", [self.first_colour + constraint.colour])
                case _:
                    assert_never(constraint)

    def _statements(self, count: Count) -> list[int]:
        return [
            self._node(("statement", affirmed, weight, times), [vertex, self.first_colour + colour])
            for (vertex, colour, affirmed, weight), times in Counter(count.terms()).items()
        ]

    def _node(self, kind: Hashable, neighbours: Sequence[int]) -> int:
        """Two that are alike in kind and in these neighbours are one."""
        key = kind, frozenset(neighbours)
        if key not in self._nodes:
            self._nodes[key] = node = len(self.kinds)
            self.kinds.append(kind)
            self.edges += [(node, neighbour) for neighbour in neighbours]
        return self._nodes[key]
