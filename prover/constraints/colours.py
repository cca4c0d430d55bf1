"""Which colours are open to a place: givens, holes, and hidden colours that look like the user's own."""

from collections.abc import Iterable

from ..frozen import frozen
from .literals import Assignment
from .lowering import Lowering
from .statement import Choice, Constraint


@frozen(slots=True)
class Restriction(Constraint):
    """The place has one of these colours."""

    place: int
    colours: frozenset[int]

    def mentions(self) -> Iterable[int]:
        return (self.place,)

    def holds(self, solution: Assignment) -> bool:
        return solution.values[self.place] in self.colours

    def lower(self, flat: Lowering) -> None:
        allowed = {flat.colour_of[colour] for colour in self.colours}
        flat.domains[self.place] = sorted(allowed.intersection(flat.domains.get(self.place, allowed)))


@frozen(slots=True)
class Holes(Constraint):
    """These places are no part of the board. They have a hidden colour, which shows the value after the user's last."""

    places: frozenset[int]
    colour: int

    def holds(self, solution: Assignment) -> bool:
        return all((solution.values[place] == self.colour) == (place in self.places) for place in solution.neighbours)

    def lower(self, flat: Lowering) -> None:
        flat.colour_of[self.colour] = flat.hidden_colour(self.colour)
        flat.domains |= dict.fromkeys(self.places, (flat.colour_of[self.colour],))


@frozen(slots=True)
class LookAlike(Choice):
    """A hidden colour that shows as one of the user's own. It is open only where a Restriction has it."""

    colour: int
    shows_as: int

    def lower(self, flat: Lowering) -> None:
        flat.colour_of[self.colour] = flat.hidden_colour(self.shows_as)
