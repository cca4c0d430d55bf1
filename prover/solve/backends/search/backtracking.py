"""Any Problem, by backtracking. Each vertex keeps its remaining colours as bits, and constraints narrow them."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple, assert_never

from ....flat.constraints import Connected, Constraint, Count, Differ
from ....flat.problem import Colouring, Problem
from .inductive import from_neighbours

NODES_BETWEEN_PAUSES = 2_000


class _Conflict(Exception):
    """Some constraint can no longer hold."""


class _Decision(NamedTuple):
    trail_length: int
    vertex: int
    colour_bit: int


def backtrack(problem: Problem) -> Iterator[Colouring | None]:
    state = _State(problem)
    if not all(state.remaining):
        return
    decisions: list[_Decision] = []
    narrowing: tuple[int, int] | None = None  # a vertex, and the colours that it is to keep
    for node in count(1):
        if node % NODES_BETWEEN_PAUSES == 0:
            yield None
        if state.propagate(narrowing):
            vertex = state.next_vertex()
            if vertex is not None:
                lowest_colour = state.remaining[vertex] & -state.remaining[vertex]
                decisions.append(_Decision(len(state.trail), vertex, lowest_colour))
                narrowing = vertex, lowest_colour
                continue
            yield tuple(colours.bit_length() - 1 for colours in state.remaining)
            while decisions and decisions[-1].vertex >= problem.visible:  # other helpers would make the same solution
                decisions.pop()
        if not decisions:
            return
        undone = decisions.pop()
        state.undo(undone.trail_length)
        narrowing = undone.vertex, ~undone.colour_bit


class _State:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.graph = from_neighbours(problem.neighbours)
        self.remaining = [sum(1 << colour for colour in problem.domain(v)) for v in range(problem.vertices)]
        self.trail: list[tuple[int, int]] = []
        """Each vertex that was narrowed, with the colours that it had before."""
        self.watchers: list[list[int]] = [[] for _ in self.remaining]
        for position, constraint in enumerate(problem.constraints):
            for vertex in constraint.scope:
                self.watchers[vertex].append(position)
        self.waiting = {*problem.counts, *problem.differs}
        """The local constraints that have to be looked at again."""

    def propagate(self, narrowing: tuple[int, int] | None) -> bool:
        """Narrow one vertex, and then all that follows. False if there is a conflict."""
        constraints = self.problem.constraints
        try:
            if narrowing is not None:
                self._keep(*narrowing)
            while True:
                while self.waiting:
                    self._apply(constraints[self.waiting.pop()])
                before = len(self.trail)
                for position in self.problem.connected_colours.values():  # the dearest test comes last
                    self._apply(constraints[position])
                if len(self.trail) == before:
                    return True
        except _Conflict:
            return False

    def undo(self, trail_length: int) -> None:
        self.waiting.clear()
        while len(self.trail) > trail_length:
            vertex, colours = self.trail.pop()
            self.remaining[vertex] = colours

    def next_vertex(self) -> int | None:
        """The undecided vertex with the fewest colours left. Helpers come after all the others."""
        visible, vertices = self.problem.visible, self.problem.vertices
        vertex = self._most_constrained(range(visible))
        return self._most_constrained(range(visible, vertices)) if vertex is None else vertex

    def _most_constrained(self, vertices: Iterable[int]) -> int | None:
        undecided = (vertex for vertex in vertices if self.remaining[vertex].bit_count() > 1)
        return min(undecided, key=lambda vertex: self.remaining[vertex].bit_count(), default=None)

    def _keep(self, vertex: int, colours: int) -> None:
        if self.remaining[vertex] & ~colours:
            self.trail.append((vertex, self.remaining[vertex]))
            self.remaining[vertex] &= colours
            self.waiting.update(self.watchers[vertex])
            if self.remaining[vertex] == 0:
                raise _Conflict

    def _apply(self, constraint: Constraint) -> None:
        match constraint:
            case Count():
                self._count(constraint)
            case Differ():
                self._differ(constraint)
            case Connected():
                self._connected(constraint)
            case _:
                assert_never(constraint)

    def _count(self, constraint: Count) -> None:
        remaining = self.remaining
        least, most = constraint.bounds
        undecided = []  # each as its vertex, the colours that make it hold, and its weight
        certain = 0
        for vertex, colour, affirmed, weight in constraint.terms():
            holding = 1 << colour if affirmed else ~(1 << colour)
            if (remaining[vertex] & ~holding) == 0:
                certain += weight
            elif remaining[vertex] & holding:
                undecided.append((vertex, holding, weight))
        possible = certain + sum(weight for _, _, weight in undecided)
        if certain > most or possible < least or least > most:
            raise _Conflict
        for vertex, holding, weight in undecided:
            if certain + weight > most:
                self._keep(vertex, ~holding)
            if possible - weight < least:
                self._keep(vertex, holding)

    def _differ(self, constraint: Differ) -> None:
        remaining = self.remaining
        taken = open_to_one = open_to_two = 0  # sets of colours; "one" and "two" mean at least so many vertices
        for vertex in constraint.vertices:
            colours = remaining[vertex]
            if colours.bit_count() == 1:
                if taken & colours:
                    raise _Conflict
                taken |= colours
            open_to_two |= open_to_one & colours
            open_to_one |= colours
        spare_colours = open_to_one.bit_count() - len(constraint.vertices)
        if spare_colours < 0:
            raise _Conflict
        for vertex in constraint.vertices:
            if remaining[vertex].bit_count() > 1:
                self._keep(vertex, ~taken)
                if spare_colours == 0 and remaining[vertex] & ~open_to_two:  # a needed colour that only it can take
                    self._keep(vertex, ~open_to_two)

    def _connected(self, constraint: Connected) -> None:
        """Once some vertex has the colour, those that cannot be joined to it lose that colour."""
        colour_bit = 1 << constraint.colour
        if colour_bit not in self.remaining:
            return
        barred = (vertex for vertex, colours in enumerate(self.remaining) if not colours & colour_bit)
        reachable = self.graph.without(barred).depth_first(self.remaining.index(colour_bit))
        for vertex in set(range(len(self.remaining))).difference(reachable):
            self._keep(vertex, ~colour_bit)
