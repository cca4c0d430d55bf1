"""A colour that is in one piece, and hidden vertices through which it may be joined."""

from ..flat.graph import components
from ..frozen import frozen
from .literals import Assignment
from .lowering import Binding, Lowering
from .statement import Choice, Constraint


@frozen(slots=True)
class ConnectedColour(Constraint):
    """The places and hubs of this colour form one piece, or there are none."""

    colour: int
    label: str = ""
    names_a_colour = True

    def holds(self, solution: Assignment) -> bool:
        coloured = [vertex for vertex in solution.neighbours if solution.values[vertex] == self.colour]
        return len(list(components(solution.neighbours, coloured))) <= 1

    def lower(self, flat: Lowering) -> None:
        flat.connected(flat.colour_of[self.colour], self.label)


@frozen(slots=True)
class Hub(Choice):
    """A vertex of the model's graph that always has this colour, and is joined to these places."""

    variable: int
    colour: int
    places: tuple[int, ...]
    name: str

    def lower(self, flat: Lowering) -> None:
        hub = flat.new_vertex([flat.colour_of[self.colour]])
        flat.bindings[self.variable] = Binding(hub, flat.colour_of)
        flat.helper_names[hub] = self.name
        flat.edges += [(place, hub) for place in self.places]
