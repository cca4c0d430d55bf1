"""How to speak of a problem and draw it. Nothing here changes what the problem means, or enters a certificate."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

Style = Literal["shading", "pearls", "digits", "colours"]


@dataclass(frozen=True)
class Legend:
    name: str = ""
    """Names the default certificate folder."""
    style: Style | None = None
    """How a cell shows its value. By default: shading for two colours, else colours."""
    vertex_names: tuple[str, ...] = ()
    colour_names: tuple[str, ...] = ()
    """A name for each *value*, from 0."""
    values: tuple[int, ...] = ()
    """The value that stands for each colour in a solution, such as a Sudoku's digits. By default, itself."""
    hole: int | None = None
    """The value of cells that are not part of the board."""
    clues: Mapping[int, str] = field(default_factory=dict)
    """Text to draw in a cell."""
    corner_clues: Mapping[tuple[int, int], str] = field(default_factory=dict)
    """Text to draw on the top left corner of (row, column)."""
    borders: frozenset[tuple[int, int]] = frozenset()
    """Pairs (u, v) of adjacent cells, u < v, with a thick line between them."""
    notes: tuple[str, ...] = ()
    """Shown with every answer."""
