"""A network whose links are switched on and off by facts, and which has to be in one piece."""

from collections.abc import Hashable, Iterable

from ..flat.graph import components, neighbour_lists
from ..frozen import frozen
from .literals import Assignment, Literal
from .lowering import Has, Lowering
from .statement import Constraint


@frozen(slots=True)
class Network(Constraint):
    points: int
    links: tuple[tuple[int, int, Literal], ...]
    """Two points, and the fact that they are joined."""
    label: str = ""

    def mentions(self) -> Iterable[int]:
        return [literal.variable for _, _, literal in self.links]

    def holds(self, solution: Assignment) -> bool:
        joined = [(first, second) for first, second, literal in self.links if solution.is_true(literal)]
        return len(list(components(neighbour_lists(self.points, joined), range(self.points)))) <= 1

    def lower(self, flat: Lowering) -> None:
        links = [(first, second, flat.has(literal)) for first, second, literal in self.links]
        require_network(flat, range(self.points), links, self.label)


def require_network(
    flat: Lowering, points: Iterable[Hashable], links: Iterable[tuple[Hashable, Hashable, Has]], label: str
) -> None:
    """Each point and link is a helper, and a hidden colour of their own is connected."""
    flat.hidden_colour()
    colour = flat.hidden_colour()
    nodes = {point: flat.node(colour, always=True).vertex for point in points}
    for first, second, is_joined in links:
        link = flat.node(colour)
        flat.count([link, ~is_joined], 1, 1, label)
        flat.edges += [(nodes[first], link.vertex), (link.vertex, nodes[second])]
    flat.connected(colour, label)
