"""Chosen edges that are one tree."""

from ..frozen import frozen
from .edges import EdgeChoice
from .literals import Assignment
from .lowering import Lowering
from .statement import Constraint


@frozen(slots=True)
class Tree(Constraint):
    """It reaches at least the places of `through`. It has an edge, unless there is just one place to reach."""

    edges: EdgeChoice
    through: frozenset[int]

    def holds(self, solution: Assignment) -> bool:
        chosen = self.edges.subgraph(solution)
        if chosen.edges == 0:
            return len(self.through) == 1
        return len(chosen.pieces) == 1 and chosen.edges == len(chosen.visited) - 1 and self.through <= chosen.visited

    def lower(self, flat: Lowering) -> None:
        """Connected edges are a tree if they can be directed so that one place has no parent, and the rest one."""
        edges, needed = self.edges.lowered(flat), self.through
        label = f"{edges.name}: a tree"
        edges.require_one_piece()
        if len(needed) == 1:
            for edge in edges.chosen.values():
                flat.clause([~edge, edges.visits(min(needed))], label)
        else:
            flat.clause(list(edges.chosen.values()), label)
            for place in sorted(needed):
                flat.clause([edges.visits(place)], label)
        parents = edges.parents(label)
        roots = {} if needed else {place: flat.flag() for place in edges.at}
        fixed_root = min(needed, default=None)
        for place, ways_up in parents.items():
            if place == fixed_root:
                flat.count(ways_up, most=0, label=label)
            else:
                is_root = [roots[place]] if roots else []
                flat.count([*ways_up, *is_root, ~edges.visits(place)], 1, 1, label)
        if not needed:
            flat.count(list(roots.values()), 1, 1, label)
