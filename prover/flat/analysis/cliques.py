"""Cliques of a disequality graph. They bound the number of colours, and give symmetry breaking a place to start."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, islice

from .disequality import DisequalityGraph, smallest_last

CLIQUE_EFFORT = 600_000  # vertices coloured while bounding: a fraction of a second
CLIQUE_CANDIDATES = 5_000  # bit sets take quadratic memory, so a larger graph is searched in its densest part
GREEDY_STARTS = 300
MOST_RIVALS, RIVAL_EFFORT = 100, 20_000  # cliques; cliques × vertices
COVERING_EFFORT = 12_000_000  # pairs of vertices looked at while covering a graph with cliques


@lru_cache(maxsize=2)
def large_clique(graph: DisequalityGraph) -> tuple[int, ...]:
    """A largest clique, or the best found within CLIQUE_EFFORT, with its vertices of highest degree first.

    The search names a vertex by its place in the smallest-last order, and holds sets of places as integers' bits.
    """
    order, adjacent = _as_bits(graph)
    greedy = (_greedy_clique(start, adjacent) for start in range(min(len(order), GREEDY_STARTS)))
    records = [max(greedy, key=len, default=[])]
    for clique in _branch_and_bound(adjacent, lambda: len(records[-1]) + 1):
        records.append(clique)
    return _by_degree(graph, [order[place] for place in records[-1]])


def _as_bits(graph: DisequalityGraph) -> tuple[list[int], list[int]]:
    """The vertex at each place, and the places that are adjacent to each."""
    order = smallest_last(graph)[:CLIQUE_CANDIDATES]
    bit = {vertex: 1 << place for place, vertex in enumerate(order)}
    return order, [sum(bit.get(other, 0) for other in graph[vertex]) for vertex in order]


def _by_degree(graph: DisequalityGraph, vertices: list[int]) -> tuple[int, ...]:
    return tuple(sorted(vertices, key=lambda vertex: -len(graph[vertex])))


def _greedy_clique(start: int, adjacent: Sequence[int]) -> list[int]:
    clique, candidates = [start], adjacent[start]
    while candidates:
        lowest_bit = candidates & -candidates
        place = lowest_bit.bit_length() - 1
        clique.append(place)
        candidates &= adjacent[place]
    return clique


def _branch_and_bound(adjacent: Sequence[int], wanted: Callable[[], int]) -> Iterator[list[int]]:
    """Cliques of the size that is wanted at the time. A greedy colouring of the candidates bounds how many can join."""
    everyone = (1 << len(adjacent)) - 1
    stack: list[tuple[list[int], int, list[tuple[int, int]]]] = [([], everyone, _greedy_colours(everyone, adjacent))]
    effort = 0
    while stack and effort < CLIQUE_EFFORT:
        clique, candidates, coloured = stack.pop()
        if not coloured:
            continue
        place, most_that_can_join = coloured.pop()
        if len(clique) + most_that_can_join < wanted():
            continue
        stack.append((clique, candidates & ~(1 << place), coloured))  # the branch without this vertex, for later
        clique, candidates = [*clique, place], candidates & adjacent[place]
        if len(clique) == wanted():
            yield clique
        coloured = _greedy_colours(candidates, adjacent)
        stack.append((clique, candidates, coloured))
        effort += 1 + len(coloured)


def _greedy_colours(uncoloured: int, adjacent: Sequence[int]) -> list[tuple[int, int]]:
    """Each place with its colour, from 1. That colour bounds any clique among the place and those listed before it."""
    coloured, colour = [], 0
    while uncoloured:
        colour += 1
        may_take_it = uncoloured
        while may_take_it:
            lowest_bit = may_take_it & -may_take_it
            place = lowest_bit.bit_length() - 1
            coloured.append((place, colour))
            uncoloured ^= lowest_bit
            may_take_it &= ~(adjacent[place] | lowest_bit)
    return coloured


def clique_first(graph: DisequalityGraph, more: int, clique: Sequence[int] | None = None) -> list[int]:
    """A large clique, then up to `more` vertices, each with the most neighbours among those before it."""
    order = list(large_clique(graph) if clique is None else clique)
    ties = {vertex: len(others.intersection(order)) for vertex, others in enumerate(graph) if others}
    for vertex in order:
        ties.pop(vertex, None)
    for _ in range(min(more, len(ties))):
        chosen = max(ties, key=lambda vertex: (ties[vertex], len(graph[vertex])))
        order.append(chosen)
        del ties[chosen]
        for other in graph[chosen] & ties.keys():
            ties[other] += 1
    return order


def best_start(graph: DisequalityGraph, more: int) -> list[int]:
    """As `clique_first`, but from whichever of the equally large cliques leads to the most edges soonest.

    A colouring that starts there is soon forced. On random graphs, the worst start costs several times the best.
    """

    def edges_met(start: Sequence[int]) -> int:
        return sum(accumulate(len(graph[vertex].intersection(start[:place])) for place, vertex in enumerate(start)))

    usual = large_clique(graph)
    order, adjacent = _as_bits(graph)
    found = islice(_branch_and_bound(adjacent, lambda: len(usual)), min(MOST_RIVALS, RIVAL_EFFORT // len(graph)))
    cliques = [usual, *(_by_degree(graph, [order[place] for place in each]) for each in found)]
    return max((clique_first(graph, more, clique) for clique in cliques), key=edges_met)


def cliques_of_size(graph: DisequalityGraph, vertices: set[int], size: int) -> Iterator[list[int]]:
    """Cliques among these vertices, each grown greedily from an edge that no earlier one has."""
    uncovered = {vertex: set(graph[vertex] & vertices) for vertex in sorted(vertices)}
    effort = 0
    for u, others in uncovered.items():
        while others and effort < COVERING_EFFORT:
            v = others.pop()
            uncovered[v].discard(u)
            clique, candidates = [u, v], graph[u] & graph[v] & vertices
            while len(clique) < size <= len(clique) + len(candidates):
                effort += len(candidates) ** 2
                _, best_joined = max((len(graph[each] & candidates), each) for each in candidates)
                clique.append(best_joined)
                candidates &= graph[best_joined]
            if len(clique) == size:
                for vertex in clique:
                    uncovered[vertex].difference_update(clique)
                yield clique
