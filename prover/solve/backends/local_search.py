"""Heuristic colourings of a plain colouring problem: DSATUR, then tabu search. They prove nothing."""

import heapq
import random
from collections.abc import Sequence

from ...flat.analysis.cliques import large_clique
from ...flat.analysis.disequality import DisequalityGraph, disequality_graph, is_plain_colouring
from ...flat.problem import Colouring, Problem

SMALLEST_WORTH_TRYING = 1_000  # constraints
FIRST_MOVES = 5_000
MOVE_SECONDS = 2.5e-5  # nominal ones
FOR_EVER = 2**62  # a move's number
NOT_ALLOWED = 2**30  # a move's cost


def heuristic_colouring(problem: Problem, seed: int) -> Colouring | None:
    """A quick try at a plain colouring problem that is large enough to be worth it."""
    if len(problem.constraints) < SMALLEST_WORTH_TRYING or not is_plain_colouring(problem):
        return None
    graph = disequality_graph(problem)
    if not all(problem.domains.values()) or len(large_clique(graph)) > problem.colours:
        return None
    return Tabu(problem, graph, dsatur(problem, graph), problem.colours, seed).run(2 * FIRST_MOVES)


def dsatur(problem: Problem, graph: DisequalityGraph) -> list[int | None]:
    """Brélaz's DSATUR: give the vertex with the fewest colours left its lowest one, or None, and repeat."""
    colouring: list[int | None] = [None] * problem.vertices
    done = [False] * problem.vertices
    taken: list[set[int | None]] = [set() for _ in graph]  # the colours of each vertex's neighbours

    def priority(vertex: int) -> tuple[int, int, int]:
        return len(problem.domain(vertex)) - len(taken[vertex]), -len(graph[vertex]), vertex

    heap = sorted(map(priority, range(problem.vertices)))
    while heap:
        _, _, vertex = heapq.heappop(heap)
        if done[vertex]:
            continue
        done[vertex] = True
        colour = next((colour for colour in problem.domain(vertex) if colour not in taken[vertex]), None)
        colouring[vertex] = colour
        for other in graph[vertex]:
            if not done[other] and colour not in taken[other]:
                taken[other].add(colour)
                heapq.heappush(heap, priority(other))
    return colouring


class Tabu:
    """Hertz and de Werra's TabuCol: recolour a vertex of a bad edge as well as can be, and bar undoing that a while."""

    def __init__(
        self, problem: Problem, graph: DisequalityGraph, start: Sequence[int | None], colours: int, seed: int
    ) -> None:
        """Aim for colours below `colours`. Every vertex must have one of them in its domain."""
        import numpy as np

        self.random = random.Random(seed)
        self.colours = colours
        self.next_move = 0
        self.neighbours = [np.fromiter(others, np.intp, len(others)) for others in graph]
        self.neighbours_with = np.zeros((len(graph), colours), np.int64)
        """For each vertex and colour, how many of its neighbours have that colour."""
        self.barred_until = np.zeros_like(self.neighbours_with)
        self.row_starts = np.arange(len(graph)) * colours
        """Where each row of those tables starts, if they are read as flat arrays."""
        for vertex, domain in problem.domains.items():
            self.barred_until[vertex, [colour for colour in range(colours) if colour not in domain]] = FOR_EVER
        self.colouring = np.zeros(len(graph), np.intp)
        kept = {vertex: colour for vertex, colour in enumerate(start) if colour is not None and colour < colours}
        for vertex, colour in kept.items():
            self._place(vertex, colour)
        for vertex in range(len(graph)):
            if vertex not in kept:
                self._place(vertex, int((self.neighbours_with[vertex] + self.barred_until[vertex]).argmin()))

    def _place(self, vertex: int, colour: int) -> None:
        self.colouring[vertex] = colour
        self.neighbours_with[self.neighbours[vertex], colour] += 1

    def run(self, moves: int) -> Colouring | None:
        """Go on for so many moves, or until the colouring is proper."""
        neighbours_with, barred_until, colouring = self.neighbours_with, self.barred_until, self.colouring
        for move in range(self.next_move, self.next_move + moves):
            self.next_move = move + 1
            bad_edges = neighbours_with.take(self.row_starts + colouring)
            (troubled,) = bad_edges.nonzero()
            if troubled.size == 0:
                return tuple(colouring.tolist())
            costs = neighbours_with[troubled] - bad_edges[troubled, None]  # of each colour for each troubled vertex
            costs[barred_until[troubled] > move] = NOT_ALLOWED
            costs.put(self.row_starts[: troubled.size] + colouring[troubled], NOT_ALLOWED)  # staying is no move
            least = costs.min()
            if least == NOT_ALLOWED:
                continue
            (ties,) = (costs.ravel() == least).nonzero()
            place, colour = divmod(int(ties[self.random.randrange(ties.size)]), self.colours)
            vertex = troubled[place]
            old = colouring[vertex]
            tenure = self.random.randrange(10) + (6 * troubled.size) // 10  # as Galinier and Hao set it
            barred_until[vertex, old] = move + 1 + tenure
            neighbours_with[self.neighbours[vertex], old] -= 1
            self._place(vertex, colour)
        return None
