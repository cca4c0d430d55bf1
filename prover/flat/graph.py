"""Plain undirected graphs, held as a list of neighbours for each vertex."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

Edge = tuple[int, int]
Neighbours = Sequence[Sequence[int]] | Mapping[int, Sequence[int]]


def neighbour_lists(vertices: int, edges: Iterable[Edge]) -> list[list[int]]:
    """Each vertex's neighbours in order, without loops or repeats."""
    found: list[set[int]] = [set() for _ in range(vertices)]
    for u, v in edges:
        if u != v:
            found[u].add(v)
            found[v].add(u)
    return [sorted(each) for each in found]


def components(neighbours: Neighbours, vertices: Iterable[int]) -> Iterator[list[int]]:
    """The connected components of the subgraph on these vertices, in order of their first vertex."""
    unreached = set(vertices)
    for start in sorted(unreached):
        if start not in unreached:
            continue
        unreached.remove(start)
        component = [start]
        for vertex in component:  # it grows as we go: a breadth-first search
            found = [other for other in neighbours[vertex] if other in unreached]
            unreached.difference_update(found)
            component += found
        yield component
