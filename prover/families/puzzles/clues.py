"""What is printed on a puzzle, whatever its genre."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ..board import Cell

Number = int | None
"""None is a clue of unknown value, shown as ?."""
Wall = tuple[Cell, Cell]
"""Two adjacent cells, in reading order."""


@dataclass(frozen=True)
class Clues:
    numbers: Mapping[Cell, Number] = field(default_factory=dict)
    """A room's number stands in its first cell."""
    corners: Mapping[Cell, Number] = field(default_factory=dict)
    """Numbers on the top left corners of cells."""
    runs: Mapping[Cell, Sequence[Number]] = field(default_factory=dict)
    pearls: Mapping[Cell, int] = field(default_factory=dict)
    """0 for white and 1 for black."""
    walls: frozenset[Wall] = frozenset()
    rooms: Sequence[Sequence[Cell]] = ()
    one_shaded_side: bool = False
    """Whether each wall has exactly one shaded side."""


def written(*numbers: Number) -> str:
    return ",".join("?" if number is None else str(number) for number in numbers)
