"""Chosen edges that are one cycle."""

from ..frozen import frozen
from .edges import EdgeChoice
from .literals import Assignment
from .lowering import Lowering
from .statement import Constraint


@frozen(slots=True)
class Loop(Constraint):
    """It visits at least the places of `through`. No edges at all are no loop."""

    edges: EdgeChoice
    through: frozenset[int]

    def holds(self, solution: Assignment) -> bool:
        chosen = self.edges.subgraph(solution)
        return len(chosen.pieces) == 1 and chosen.has_ends(set()) and self.through <= chosen.visited

    def lower(self, flat: Lowering) -> None:
        edges = self.edges.lowered(flat)
        edges.require_two_edges_each(self.through, ends=())
        edges.require_one_piece()
        flat.clause(list(edges.chosen.values()), f"{edges.name}: at least one edge")
