"""Orders of a graph's vertices in which few have a neighbour still to come, at any one time.

The least that this number can be is the graph's pathwidth, which is hard to find. These are heuristics.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import combinations, count
from random import Random

from ..graph import Neighbours, components

LANDMARKS = 4
LARGEST_BAG = 10


def narrow_orders(neighbours: Neighbours, restarts: int) -> Iterator[list[int]]:
    """Each has one component after another. The likeliest come first, and the last are from random restarts."""
    parts = list(components(neighbours, range(len(neighbours))))
    landmarks = [_landmarks(neighbours, part) for part in parts]
    greedy = [each for marks in landmarks for each in _greedy(neighbours, _nearest(marks[0]))]
    yield greedy
    yield _small_branches_first(neighbours, greedy)
    for first, second in reversed(list(combinations(range(LANDMARKS), 2))):
        yield [each for marks in landmarks for each in _from_one_to_the_other(marks[first], marks[second])]
    yield greedy[::-1]
    yield from _both_ways([each for marks in landmarks for each in _greedy(neighbours, _nearest(marks[1]))])
    chance = Random(0)
    for _ in range(restarts):
        yield from _both_ways([each for part in parts for each in _greedy(neighbours, chance.choice(part), chance)])


def _both_ways(order: list[int]) -> list[list[int]]:
    return [order, order[::-1]]


def _distances(neighbours: Neighbours, start: int) -> dict[int, int]:
    """The nearest vertices come first."""
    distances, reached = {start: 0}, [start]
    for vertex in reached:
        for other in neighbours[vertex]:
            if other not in distances:
                distances[other] = distances[vertex] + 1
                reached.append(other)
    return distances


def _nearest(distances: dict[int, int]) -> int:
    return next(iter(distances))


def _landmarks(neighbours: Neighbours, part: Sequence[int]) -> list[dict[int, int]]:
    """The distances from a few vertices that are far apart. In a grid, they are its corners."""
    marks = [_distances(neighbours, part[0])]
    for _ in range(LANDMARKS):
        earlier = marks[1:] or marks
        unmarked = [v for v in part if all(each[v] > 0 for each in earlier)]
        spread = {v: (sum(each[v] for each in earlier), -len(neighbours[v])) for v in unmarked}
        marks.append(_distances(neighbours, max(spread, key=spread.__getitem__, default=part[0])))
    return marks[1:]


def _from_one_to_the_other(first: dict[int, int], second: dict[int, int]) -> list[int]:
    """Between the two ends of a grid's side, this goes line by line."""
    return sorted(first, key=lambda vertex: first[vertex] - second[vertex])


def _small_branches_first(neighbours: Neighbours, otherwise: Sequence[int]) -> list[int]:
    """For a graph that is like a tree: depth first through its elimination tree, and into the smaller branches first.

    That multiplies the width of a tree decomposition by at most log₂ of the size. Vertices that are not eliminated stay
    in the order that they have `otherwise`.
    """
    bags = _eliminated(neighbours)
    rank = {vertex: number for number, vertex in enumerate([*bags, *(v for v in otherwise[::-1] if v not in bags)])}
    sizes, children, roots = dict.fromkeys(rank, 1), defaultdict(list), []
    for vertex, bag in bags.items():
        if bag:
            parent = min(bag, key=rank.__getitem__)
            sizes[parent] += sizes[vertex]
            children[parent].append(vertex)
        else:
            roots.append(vertex)
    order, stack = [], [*roots, *(vertex for vertex in rank if vertex not in bags)]
    while stack:
        order.append(stack.pop())
        stack += sorted(children[order[-1]], key=sizes.__getitem__, reverse=True)
    return order


def _eliminated(neighbours: Neighbours) -> dict[int, set[int]]:
    """Take away a vertex of least degree and join its neighbours, again and again. Returns each with its neighbours."""
    left = {vertex: set(neighbours[vertex]) for vertex in range(len(neighbours))}
    heap = sorted((len(others), vertex) for vertex, others in left.items())
    bags = {}
    while heap and heap[0][0] <= LARGEST_BAG:
        degree, vertex = heappop(heap)
        if vertex in left and len(left[vertex]) == degree:
            bag = bags[vertex] = left.pop(vertex)
            for other in bag:
                left[other] |= bag
                left[other] -= {other, vertex}
                heappush(heap, (len(left[other]), other))
    return bags


def _greedy(neighbours: Neighbours, start: int, chance: Random | None = None) -> list[int]:
    """Of the vertices beside those taken, take one with the fewest new neighbours, and then the most taken ones."""
    fresh, taken_beside = dict[int, int](), dict[int, int]()
    order: dict[int, None] = {}
    heap: list[tuple[int, int, float, int]] = []
    clock = count()

    def offer(vertex: int) -> None:
        tie = next(clock) if chance is None else chance.random()
        heappush(heap, (fresh[vertex], -taken_beside[vertex], tie, vertex))

    def reach(vertex: int) -> None:
        fresh[vertex], taken_beside[vertex] = sum(other not in fresh for other in neighbours[vertex]), 0
        for other in neighbours[vertex]:
            if other in fresh and other not in order:
                fresh[other] -= 1
                offer(other)

    reach(start)
    offer(start)
    while heap:
        *_, vertex = heappop(heap)  # a vertex only ever gets better, so its latest entry comes out first
        if vertex not in order:
            order[vertex] = None
            for other in neighbours[vertex]:
                if other not in order:
                    if other not in fresh:
                        reach(other)
                    taken_beside[other] += 1
                    offer(other)
    return list(order)
