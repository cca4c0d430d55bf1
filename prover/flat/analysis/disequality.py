"""The disequality graph of a Problem, which joins two vertices if a differ constraint holds both."""

from ..problem import Problem

LARGEST_DIFFER = 2_000  # a larger one has too many edges to list, and is left out of the graph

DisequalityGraph = tuple[frozenset[int], ...]
"""For each vertex, the others that must differ from it."""


def disequality_graph(problem: Problem) -> DisequalityGraph:
    others: list[set[int]] = [set() for _ in range(problem.vertices)]
    for differ in problem.differs.values():
        if len(differ.vertices) <= LARGEST_DIFFER:
            for vertex in differ.vertices:
                others[vertex].update(differ.vertices)
    return tuple(frozenset(found - {vertex}) for vertex, found in enumerate(others))


def is_plain_colouring(problem: Problem) -> bool:
    """Does the disequality graph say all that the constraints do? It has no loops, and lacks the largest differs."""
    return problem.only_differs and all(
        len(set(differ.vertices)) == len(differ.vertices) <= LARGEST_DIFFER for differ in problem.differs.values()
    )


def smallest_last(graph: DisequalityGraph) -> list[int]:
    """Matula and Beck's order: take away a vertex of least degree again and again, and list them in reverse."""
    degree = [len(others) for others in graph]
    with_degree: list[set[int]] = [set() for _ in range(max(degree, default=0) + 1)]
    for vertex, number in enumerate(degree):
        with_degree[number].add(vertex)
    removed, least = [], 0
    for _ in graph:
        while not with_degree[least]:
            least += 1
        vertex = with_degree[least].pop()
        removed.append(vertex)
        degree[vertex] = 0  # so that the loop below passes it by from now on
        for other in graph[vertex]:
            if degree[other] > 0:
                with_degree[degree[other]].remove(other)
                degree[other] -= 1
                with_degree[degree[other]].add(other)
        least = max(least - 1, 0)
    return removed[::-1]


def enough_colours(problem: Problem) -> int:
    """So many that more cannot help a plain colouring: those in domains, and enough others to colour greedily."""
    graph = disequality_graph(problem)
    coloured: set[int] = set()
    greedy = 0
    for vertex in smallest_last(graph):
        greedy = max(greedy, 1 + len(coloured & graph[vertex]))
        coloured.add(vertex)
    sizes = [len(differ.vertices) for differ in problem.differs.values()]
    greedy += sum(size for size in sizes if size > LARGEST_DIFFER)
    in_domains = {colour for domain in problem.domains.values() for colour in domain}
    return max(max(in_domains, default=-1) + 1, len(in_domains) + greedy)
