"""Chosen edges that are one simple path."""

from ..frozen import frozen
from .edges import EdgeChoice
from .literals import Assignment
from .lowering import Lowering
from .statement import Constraint


@frozen(slots=True)
class Path(Constraint):
    """It visits at least the places of `through`. If it ends where it starts, it has no edges."""

    edges: EdgeChoice
    start: int
    end: int
    through: frozenset[int]

    def holds(self, solution: Assignment) -> bool:
        chosen = self.edges.subgraph(solution)
        if self.start == self.end:
            return chosen.edges == 0 and self.through <= {self.start}
        return len(chosen.pieces) == 1 and chosen.has_ends({self.start, self.end}) and self.through <= chosen.visited

    def lower(self, flat: Lowering) -> None:
        edges = self.edges.lowered(flat)
        if self.start == self.end:
            flat.count(list(edges.chosen.values()), most=0, label=f"{edges.name}: no edge")
            edges.require_two_edges_each(self.through - {self.start}, ends=())
        else:
            edges.require_end(self.start)
            edges.require_end(self.end)
            edges.require_two_edges_each(self.through, ends=(self.start, self.end))
        edges.require_one_piece()
