"""The graph that a Problem's differ constraints define. Sets of vertices are the bits of an integer."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from ..problem import Differ, Problem

CLIQUE_EFFORT = 600_000  # vertices coloured while bounding: a fraction of a second
CLIQUE_CANDIDATES = 5_000  # bit sets take quadratic memory, so a larger graph is searched in its densest part
LARGEST_DIFFER = 2_000  # a larger one has too many edges to list, and is left out of the graph

Conflicts = tuple[frozenset[int], ...]


def conflict_graph(problem: Problem) -> Conflicts:
    """For each vertex, the others that must differ from it."""
    others: list[set[int]] = [set() for _ in range(problem.vertices)]
    for each in problem.constraints:
        if isinstance(each, Differ) and len(each.vertices) <= LARGEST_DIFFER:
            for vertex in each.vertices:
                others[vertex].update(each.vertices)
    return tuple(frozenset(found - {vertex}) for vertex, found in enumerate(others))


def is_plain_colouring(problem: Problem) -> bool:
    """Is the conflict graph the whole of the constraints?"""
    return all(
        isinstance(c, Differ) and len(set(c.vertices)) == len(c.vertices) <= LARGEST_DIFFER for c in problem.constraints
    )


def smallest_last(graph: Conflicts) -> list[int]:
    """The vertices in an order in which each has the fewest neighbours among itself and those before it."""
    degree = [len(others) for others in graph]
    buckets: list[set[int]] = [set() for _ in range(max(degree, default=0) + 1)]
    for vertex, number in enumerate(degree):
        buckets[number].add(vertex)
    order, low = [], 0
    for _ in graph:
        while not buckets[low]:
            low += 1
        vertex = buckets[low].pop()
        order.append(vertex)
        degree[vertex] = -1
        for other in graph[vertex]:
            if degree[other] > 0:
                buckets[degree[other]].remove(other)
                degree[other] -= 1
                buckets[degree[other]].add(other)
        low = max(low - 1, 0)
    return order[::-1]


@lru_cache(maxsize=2)
def large_clique(graph: Conflicts) -> tuple[int, ...]:
    """A largest clique, or the best found within CLIQUE_EFFORT, by branch and bound with a colouring bound."""
    order = smallest_last(graph)[:CLIQUE_CANDIDATES]
    bit = {vertex: 1 << place for place, vertex in enumerate(order)}
    masks = [sum(bit.get(other, 0) for other in graph[vertex]) for vertex in order]
    best: list[int] = []
    for start in range(min(len(order), 300)):  # greedy cliques first, so that the bound bites at once
        clique, candidates = [start], masks[start]
        while candidates:
            clique.append((candidates & -candidates).bit_length() - 1)
            candidates &= masks[clique[-1]]
        best = max(best, clique, key=len)
    effort, everyone = 0, (1 << len(order)) - 1
    stack = [(list[int](), everyone, list(_colour_classes(everyone, masks)))]
    while stack and effort < CLIQUE_EFFORT:
        clique, candidates, ranked = stack.pop()
        if not ranked or len(clique) + ranked[-1][1] <= len(best):
            continue
        place = ranked.pop()[0]
        stack.append((clique, candidates & ~(1 << place), ranked))
        clique, candidates = [*clique, place], candidates & masks[place]
        best = max(best, clique, key=len)
        stack.append((clique, candidates, list(_colour_classes(candidates, masks))))
        effort += 1 + len(stack[-1][2])
    return tuple(sorted((order[place] for place in best), key=lambda vertex: -len(graph[vertex])))


def _colour_classes(vertices: int, masks: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Each vertex with its number in a greedy colouring, which bounds any clique among it and those before it."""
    colour = 0
    while vertices:
        colour, free = colour + 1, vertices
        while free:
            lowest = free & -free
            place = lowest.bit_length() - 1
            yield place, colour
            vertices ^= lowest
            free &= ~masks[place] ^ lowest


def clique_first(graph: Conflicts, more: int) -> list[int]:
    """A large clique, then up to `more` vertices, each with the most neighbours among those before it."""
    order = list(large_clique(graph))
    links = {vertex: len(others.intersection(order)) for vertex, others in enumerate(graph) if others}
    for vertex in order:
        links.pop(vertex, None)
    for _ in range(min(more, len(links))):
        order.append(max(links, key=lambda vertex: (links[vertex], len(graph[vertex]))))
        del links[order[-1]]
        for other in graph[order[-1]] & links.keys():
            links[other] += 1
    return order


def enough_colours(problem: Problem) -> int:
    """So many that more cannot help a plain colouring: those in domains, and enough others to colour greedily."""
    graph, limited = conflict_graph(problem), {colour for domain in problem.domains.values() for colour in domain}
    seen: set[int] = set()
    greedy = 0
    for vertex in smallest_last(graph):
        greedy = max(greedy, 1 + len(seen & graph[vertex]))
        seen.add(vertex)
    sizes = [len(each.vertices) for each in problem.constraints if isinstance(each, Differ)]
    greedy += sum(size for size in sizes if size > LARGEST_DIFFER)
    return max(max(limited, default=-1) + 1, len(limited) + greedy)


def cliques_of_size(graph: Conflicts, vertices: set[int], size: int, most: int) -> Iterator[list[int]]:
    """Up to `most` cliques among these vertices, each grown greedily from an edge that no earlier one has."""
    uncovered = {vertex: set(graph[vertex] & vertices) for vertex in sorted(vertices)}
    effort = 0
    for u, others in uncovered.items():
        while others and most and effort < 20 * CLIQUE_EFFORT:
            clique = [u, others.pop()]
            uncovered[clique[1]].discard(u)
            candidates = graph[u] & graph[clique[1]] & vertices
            while size - len(candidates) <= len(clique) < size:
                effort += len(candidates) ** 2
                clique.append(max((len(graph[v] & candidates), v) for v in candidates)[1])
                candidates &= graph[clique[-1]]
            if len(clique) == size:
                for vertex in clique:
                    uncovered[vertex].difference_update(clique)
                most -= 1
                yield clique
