"""Chosen edges that have no cycle."""

from ..frozen import frozen
from .edges import EdgeChoice
from .literals import Assignment
from .lowering import Lowering
from .statement import Constraint


@frozen(slots=True)
class Forest(Constraint):
    edges: EdgeChoice

    def holds(self, solution: Assignment) -> bool:
        chosen = self.edges.subgraph(solution)
        return chosen.edges == len(chosen.visited) - len(chosen.pieces)

    def lower(self, flat: Lowering) -> None:
        """Each place has one parent or is a root. Then a component has a cycle exactly if it has no root.

        So it is enough that a copy of the graph is connected once a hub is joined to every root.
        """
        edges = self.edges.lowered(flat)
        label = f"{edges.name}: no cycle"
        flat.hidden_colour()
        colour = flat.hidden_colour()
        hub = flat.node(colour, always=True)
        copies = {place: flat.node(colour, always=True) for place in edges.at}
        for (u, v), chosen in edges.chosen.items():
            link = flat.node(colour)
            flat.count([link, ~chosen], 1, 1, label)
            flat.edges += [(copies[u].vertex, link.vertex), (link.vertex, copies[v].vertex)]
        for place, ways_up in edges.parents(label).items():
            is_root = flat.node(colour)
            flat.count([*ways_up, is_root], 1, 1, label)
            flat.edges += [(copies[place].vertex, is_root.vertex), (is_root.vertex, hub.vertex)]
        flat.connected(colour, label)
