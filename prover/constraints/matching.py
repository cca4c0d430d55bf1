"""Chosen edges that are a perfect matching."""

from ..frozen import frozen
from .edges import EdgeChoice
from .literals import Assignment
from .lowering import Lowering
from .statement import Constraint


@frozen(slots=True)
class PerfectMatching(Constraint):
    """Every place has exactly one chosen edge."""

    edges: EdgeChoice

    def holds(self, solution: Assignment) -> bool:
        return self.edges.subgraph(solution).has_ends(set(self.edges.places))

    def lower(self, flat: Lowering) -> None:
        edges = self.edges.lowered(flat)
        for at_one_place in edges.at.values():
            flat.count(at_one_place, 1, 1, f"{edges.name}: one edge at each vertex")
