"""Spanning trees, which show Lean that a witness's connected colours are connected."""

from collections.abc import Sequence

from ...flat.problem import Problem
from ...frozen import frozen
from ..syntax import UNUSED


@frozen
class Forest:
    roots: list[int]
    """For each colour, the root of its tree."""
    parents: list[int]
    """For each vertex, its parent. A root, or a vertex in no tree, is its own parent."""
    depths: list[int]


def spanning_forest(problem: Problem, colouring: Sequence[int]) -> Forest:
    """A breadth-first tree for each connected colour that the colouring uses."""
    roots = [UNUSED] * problem.colours
    parents = list(range(problem.vertices))
    depths = [0] * problem.vertices
    for colour in problem.connected_colours:
        if colour not in colouring:
            continue
        root = colouring.index(colour)
        roots[colour] = root
        reached = {root}
        queue = [root]
        for vertex in queue:  # it grows as we go
            for neighbour in problem.neighbours[vertex]:
                if colouring[neighbour] == colour and neighbour not in reached:
                    parents[neighbour] = vertex
                    depths[neighbour] = depths[vertex] + 1
                    reached.add(neighbour)
                    queue.append(neighbour)
    return Forest(roots, parents, depths)
