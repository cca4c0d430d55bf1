"""A proof by cases, as plain data. The search writes it, the replay checks it, and the page shows it.

The cells take colours 0 and 1, and a *literal* is a cell with one of them. A constraint is cited by its position in
the problem. A `separator` is a set of cells that are known not to have the connected `colour`, so that no path of that
colour passes through them.
"""

from __future__ import annotations

from typing import assert_never

from ..flat.constraints import Statement
from ..frozen import frozen


@frozen
class Need:
    """One of these cells has the connected colour."""

    cells: tuple[int, ...]
    constraint: int | None = None
    """The constraint that would fail otherwise, or None for a single cell that is known to have the colour."""


@frozen
class Forced:
    """The constraints, which a reader sees as one rule, could not all hold if any of these literals were false."""

    constraints: tuple[int, ...]
    literals: tuple[Statement, ...]


@frozen
class CutOff:
    """The separator lies between these cells and a place that needs the colour, so they have the other one."""

    colour: int
    separator: tuple[int, ...]
    need: Need
    cells: tuple[int, ...]

    @property
    def literals(self) -> tuple[Statement, ...]:
        return tuple((cell, other_colour(self.colour)) for cell in self.cells)


@frozen
class Gap:
    """The cell has the colour, because otherwise it would complete a separator between two places that need it."""

    colour: int
    separator: tuple[int, ...]
    needs: tuple[Need, Need]
    cell: int

    @property
    def literals(self) -> tuple[Statement, ...]:
        return ((self.cell, self.colour),)


Step = Forced | CutOff | Gap
"""Each kind has the `literals` that it shows to be true."""


@frozen
class Broken:
    """A contradiction: the constraints can no longer all hold."""

    constraints: tuple[int, ...]


@frozen
class Severed:
    """A contradiction: the separator lies between two places that need the colour."""

    colour: int
    separator: tuple[int, ...]
    needs: tuple[Need, Need]


Contradiction = Broken | Severed


@frozen
class Split:
    """Either the cell has the colour (`first`), or neither it nor any of its images has (`second`).

    Each symmetry lists the image of every vertex, and must keep both the problem and all that is known so far.
    """

    cell: int
    colour: int
    symmetries: tuple[tuple[int, ...], ...]
    first: Case
    second: Case


@frozen
class Case:
    assumed: tuple[Statement, ...]
    steps: tuple[Step, ...]
    end: Contradiction | Split

    @property
    def split(self) -> Split | None:
        """The split that the case ends in, or None if it is a leaf."""
        match self.end:
            case Split():
                return self.end
            case Broken() | Severed():
                return None
            case _:
                assert_never(self.end)

    @property
    def leaves(self) -> int:
        split = self.split
        if split is None:
            return 1
        return split.first.leaves + split.second.leaves


def other_colour(colour: int) -> int:
    return 1 - colour
