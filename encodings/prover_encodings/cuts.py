"""Connectivity by lazy edge cuts.

Each edge gets a literal for "both ends have the colour". When a model's colour falls into pieces,
each piece yields clauses of the form "if u inside and v outside both have the colour, some edge
across the cut is in use". Every connected colouring satisfies them. Up front this costs one variable
and three clauses an edge; there are exponentially many cuts, but only violated ones are ever added.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from .formula import Formula

REGION_EFFORT = 20_000  # pieces × vertices; beyond it, a round only cuts closely round each stray piece

Anchor = tuple[str, int]
"""Why some part of the graph holds the colour: ``("vertex", v)`` or ``("count", constraint)``."""


@dataclass(frozen=True)
class Demand:
    """All but at most `spare` of these vertices (repeats included) must have the colour."""

    anchor: Anchor
    vertices: Sequence[int]
    spare: int


class ColourGraph:
    """The vertices that may take one connected colour, with a literal for each of them and each edge."""

    def __init__(
        self,
        formula: Formula,
        constraint: int,
        literals: Mapping[int, int],
        neighbours: Sequence[Sequence[int]],
        demands: Sequence[Demand],
    ) -> None:
        self.formula, self.constraint, self.literals, self.demands = formula, constraint, literals, demands
        self.cuts = 0
        self.edges: dict[int, dict[int, int]] = {vertex: {} for vertex in literals}
        known: dict[frozenset[int], int] = {}
        for u, x in literals.items():
            for v in neighbours[u]:
                if u < v and v in literals:
                    ends = frozenset((x, literals[v]))
                    known[ends] = known.get(ends) or self._both(x, literals[v])
                    self.edges[u][v] = self.edges[v][u] = known[ends]
        self.demands_on: dict[int, list[int]] = {vertex: [] for vertex in literals}
        for number, demand in enumerate(demands):
            for vertex in demand.vertices:
                self.demands_on[vertex].append(number)

    def _both(self, x: int, y: int) -> int:
        formula = self.formula
        if formula.true in (x, y):
            return y if x == formula.true else x
        (edge,) = formula.define((x, y), (2,))
        for clause in ((-edge, x), (-edge, y), (edge, -x, -y)):
            formula.add(clause, (edge,))
        return edge

    def edge(self, u: int, v: int) -> int:
        return self.edges.get(u, {}).get(v, -self.formula.true)

    def anchors(self, side: Collection[int]) -> tuple[Anchor | None, Anchor | None]:
        """Why the colour must occur inside the side, and why outside it, where the demands show that."""
        inside = Counter(number for vertex in side for number in self.demands_on.get(vertex, ()))
        demands = self.demands
        within = (demands[n].anchor for n, held in inside.items() if held > demands[n].spare)
        beyond = (d.anchor for n, d in enumerate(demands) if len(d.vertices) - inside[n] > d.spare)
        return next(within, None), next(beyond, None)

    def cut(self, side: Collection[int], u: int, v: int) -> None:
        """If u (inside) and v (outside) have the colour, an edge leaves the side. Demands may stand for either."""
        clause = {edge: None for a in side for b, edge in self.edges[a].items() if b not in side}
        inside, outside = self.anchors(side)
        for anchor, vertex in ((inside, u), (outside, v)):
            if anchor is None:
                clause[-self.literals[vertex]] = None
        self.cuts += 1
        reason = {"rule": "cut", "constraint": self.constraint, "side": sorted(side)}
        self.formula.add(
            tuple(clause), reason | {"inside": inside or ("vertex", u), "outside": outside or ("vertex", v)}
        )

    def separate(self, coloured: set[int]) -> bool:
        """Add cuts that these coloured vertices violate. False if there are none: they form one piece."""
        pieces = sorted(self._pieces(coloured), key=len)
        if len(pieces) < 2:
            return False
        if len(pieces) * len(self.literals) > REGION_EFFORT:
            for piece in pieces[:-1]:
                self.cut(piece, min(piece), min(pieces[-1]))
            return True
        seen = set()
        for piece in pieces:  # take away the piece and its rim: each region that is left is cut off
            for region in self._pieces(self.literals.keys() - piece - {v for u in piece for v in self.edges[u]}):
                if (held := region & coloured) and (key := frozenset(region)) not in seen:
                    seen.add(key)
                    self.cut(region, min(held), min(piece))
        return True

    def _pieces(self, vertices: set[int]) -> Iterator[set[int]]:
        left, edges = set(vertices), self.edges
        while left:
            piece = [left.pop()]
            for u in piece:
                for v in edges[u]:
                    if v in left:
                        left.remove(v)
                        piece.append(v)
            yield set(piece)
