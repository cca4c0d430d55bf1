"""Tilings and packings. Each way to lay a piece on the board is a *tile*, which a solution uses or does not."""

from collections import Counter

from ..frozen import frozen
from .literals import TRUE, Assignment, Literal
from .lowering import Has, Lowering
from .statement import Choice, Constraint


@frozen(eq=False, slots=True)
class TileChoice(Choice):
    """The variables that say which tiles are used run from `first` on."""

    name: str
    first: int
    members: tuple[tuple[int, ...], ...]
    """The places that each tile covers."""
    pieces: tuple[str, ...]
    named: bool
    """Are two tiles of one shape told apart by their pieces?"""

    def lower(self, flat: Lowering) -> None:
        flat.objects("tiles", self.name, self.first, self.members, self.pieces, self.named)


@frozen(slots=True)
class Cover(Constraint):
    """No two tiles overlap and, unless they may be left bare, all these places are covered."""

    tiles: TileChoice
    places: tuple[int, ...]
    may_be_bare: bool

    def holds(self, solution: Assignment) -> bool:
        tiles = enumerate(self.tiles.members, self.tiles.first)
        layers = Counter(place for variable, covered in tiles if solution.values[variable] == TRUE for place in covered)
        return set(layers.values()) <= {1} and (self.may_be_bare or len(layers) == len(self.places))

    def lower(self, flat: Lowering) -> None:
        covering: dict[int, list[Has]] = {place: [] for place in self.places}
        for variable, covered in enumerate(self.tiles.members, self.tiles.first):
            used = flat.has(Literal(variable))
            for place in covered:
                covering[place].append(used)
        for candidates in covering.values():
            if not self.may_be_bare:
                flat.count(candidates, 1, 1, f"{self.tiles.name}: each cell is covered once")
            elif len(candidates) > 1:
                flat.count(candidates, None, 1, f"{self.tiles.name}: no two overlap")
