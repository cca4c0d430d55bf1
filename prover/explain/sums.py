"""An argument by one sum, as plain data. It holds every number that its page shows, for `audit` to check.

Both kinds add up the same total in two ways. With no modulus, the two spans have no number in common. With one, each
span is a single number, which the total differs from by a multiple of the modulus, and their remainders differ.
"""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from ..flat.constraints import Term
from ..flat.grid import Shape
from ..frozen import frozen


class Span(NamedTuple):
    """None is no bound."""

    least: int | None
    most: int | None

    def is_below(self, other: "Span") -> bool:
        return self.most is not None and other.least is not None and self.most < other.least


@frozen(eq=False)
class Tally:
    """In any solution the terms add up to `least`, or to more by a multiple of `step`, and to at most `most`."""

    terms: tuple[Term, ...]
    least: int
    most: int
    position: int | None
    """The constraint that says so. With None, the terms exclude each other in pairs, or are a region of one size, or
    the bounds say nothing."""
    step: int = 1

    @property
    def period(self) -> int:
        """Any two of its totals differ by a multiple of this, which is 0 if it has only one."""
        return 0 if self.least == self.most else self.step


@frozen
class RuleSum:
    """A weight for each of some rules. Their weighted total is added up rule by rule, and vertex by vertex."""

    weights: Mapping[Tally, int]
    modulus: int | None
    shares: Mapping[int, Mapping[int, int]]
    """For each vertex that is counted, what it adds with each colour that is open to it."""
    by_rules: Span
    by_vertices: Span


class Placement(NamedTuple):
    """A tile or an edge, which is chosen if its vertex has this colour."""

    vertex: int
    colour: int
    cells: tuple[int, ...]
    piece: str


@frozen
class Cover:
    """A problem seen as choosing placements on a board, with rules for how often each cell is covered."""

    kind: Literal["tiles", "edges", "vertices"]
    shape: Shape
    placements: tuple[Placement, ...]
    demands: Mapping[int, Tally]
    """For each cell of the board, a tally of the placements that cover it."""
    copies: Mapping[str | None, Tally]
    """A tally of one piece's placements or, under None, of them all, where a rule gives one."""


@frozen
class Lot:
    """The placements of one piece or, with None, of all."""

    piece: str | None
    mixes: frozenset[tuple[int, ...]]
    """For each placement, the weights of its cells in order."""
    number: Span
    """How many are chosen."""
    by_area: bool = False
    """Does that number follow from the size of the board, and not from a rule of its own?"""

    @property
    def values(self) -> list[int]:
        return sorted(set(map(sum, self.mixes)))


@frozen
class CellSum:
    """A weight for each cell. The weight that is covered is added up cell by cell, and piece by piece."""

    cover: Cover
    weights: Mapping[int, int]
    modulus: int | None
    lots: tuple[Lot, ...]
    by_cells: Span
    by_pieces: Span
    pattern: str = ""
    """How the colouring is made, such as "like a chessboard"."""
