"""A network that facts switch on and off, and that has to be in one piece.

Each of its points and links is a helper, and a hidden colour of its own is connected.
"""

from collections.abc import Hashable, Iterable

from ..draft import Draft
from ..facts import Fact

Link = tuple[Hashable, Hashable, Fact]
"""Two points, and the fact that they are joined."""


def require_network(draft: Draft, points: Iterable[Hashable], links: Iterable[Link], label: str) -> None:
    draft.hidden_colour()
    colour = draft.hidden_colour()
    nodes = {point: draft.node(colour, always=True).vertex for point in points}
    for first, second, is_joined in links:
        link = draft.node(colour)
        draft.count([link, ~is_joined], 1, 1, label)
        draft.edges += [(nodes[first], link.vertex), (link.vertex, nodes[second])]
    draft.connected(colour, label)
