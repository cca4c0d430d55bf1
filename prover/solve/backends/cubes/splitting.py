"""Splitting a problem on its own choices: which colour a vertex has.

A *lookahead* tries each colour of a few vertices by unit propagation, and takes the vertex with the fewest colours
left. Where symmetry is broken, those vertices are the first in its order, as no two of their cases are then alike.
"""

import heapq
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from math import log2, prod
from typing import NamedTuple

from pysat.solvers import Glucose4

from ....checker.parts import Cube
from ...encode.encoding import Encoding

CANDIDATES, MOST_TRIED = 8, 200  # vertices, for each split


class Node(NamedTuple):
    """A cube that has been looked into. They sort with the largest first."""

    smallness: float
    """Minus the logarithm of the number of colourings that propagation leaves it."""
    cube: Cube
    literal: int | None
    """What to split it on. None if no candidate has two colours left."""
    forced: Sequence[int]
    """The negations of the literals that have failed within it."""


class Splitter:
    def __init__(self, encoding: Encoding) -> None:
        """Unit clauses are kept back as assumptions, because the solver reports only what follows from those."""
        clauses, self._table = encoding.formula.clauses, encoding.variables.table
        self._units = list(dict.fromkeys(clause[0] for clause in clauses if len(set(clause)) == 1))
        self._solver = Glucose4(bootstrap_with=[clause for clause in clauses if len(set(clause)) > 1])
        self._seen: dict[Cube, Node] = {}
        uses = Counter(map(abs, chain.from_iterable(clauses)))
        busy = {vertex: sum(uses[abs(literal)] for literal in row.values()) for vertex, row in enumerate(self._table)}
        self._vertices = sorted((v for v in busy if busy[v] and len(self._table[v]) > 1), key=lambda v: -busy[v])
        self._ordered = [v for v in dict.fromkeys(vertex for vertex, _ in encoding.formula.order or ()) if busy[v]]

    def look_into(self, cube: Cube) -> Node:
        if cube not in self._seen:
            parent = self._seen.get(cube[:-1])
            self._seen[cube] = self._node(cube, parent.forced if parent else ())
        return self._seen[cube]

    def _node(self, cube: Cube, forced: Sequence[int]) -> Node:
        known = [*self._units, *cube, *forced]
        choices = self._choices(self._ordered, known)
        if not choices:
            left = self._colours_left(known)
            choices = self._choices(sorted(left, key=lambda vertex: len(left[vertex])), known)
        size = sum(log2(len(literals)) for literals in self._colours_left(known).values())
        best = min(choices, key=lambda choice: (len(choice), -prod(choice.values())), default={})
        return Node(-size, cube, min(best, key=best.__getitem__, default=None), known[len(self._units) + len(cube) :])

    def _propagate(self, known: list[int]) -> tuple[bool, list[int], set[int]]:
        """Whether these literals escape a conflict, what they imply, and all that is then false."""
        is_open, implied = self._solver.propagate(known)
        return is_open, implied, {-literal for literal in (*implied, *known)}

    def _colours_left(self, known: list[int]) -> dict[int, list[int]]:
        """The literals of each vertex that still has a choice."""
        is_open, _, false = self._propagate(known)
        left = {v: [each for each in self._table[v].values() if each not in false] for v in self._vertices if is_open}
        return {vertex: literals for vertex, literals in left.items() if len(literals) > 1}

    def _choices(self, vertices: Sequence[int], known: list[int]) -> list[dict[int, int]]:
        """For the first few vertices that have a choice, how much each colour implies. One that fails becomes known."""
        choices: list[dict[int, int]] = []
        is_open, implied, false = self._propagate(known)
        for vertex in vertices[:MOST_TRIED]:
            if not is_open or len(choices) == CANDIDATES:
                break
            literals = [literal for literal in self._table[vertex].values() if literal not in false]
            tried = {each: self._solver.propagate([*known, each]) for each in literals if len(literals) > 1}
            choice = {each: len(more) - len(implied) for each, (holds, more) in tried.items() if holds}
            if len(choice) > 1:
                choices.append(choice)
            if len(choice) < len(tried):
                known += [-literal for literal in tried if literal not in choice]
                is_open, implied, false = self._propagate(known)
        still_open = [{each: gain for each, gain in choice.items() if each not in false} for choice in choices]
        return [choice for choice in still_open if is_open and len(choice) > 1]

    def split(self, cubes: Sequence[Cube], wanted: int) -> list[Cube]:
        """Halve the largest cube until there are so many, or none can be. The largest come first."""
        nodes, whole = sorted(map(self.look_into, cubes)), list[Node]()
        while nodes and len(nodes) + len(whole) < wanted:
            largest = heapq.heappop(nodes)
            if largest.literal is None:
                whole.append(largest)
                continue
            for literal in (largest.literal, -largest.literal):
                heapq.heappush(nodes, self.look_into((*largest.cube, literal)))
        return [node.cube for node in sorted(nodes + whole)]
