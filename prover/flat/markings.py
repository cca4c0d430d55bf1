"""What is printed on a problem's board before it is solved. Only drawings read this."""

from collections.abc import Mapping
from dataclasses import field
from typing import Literal

from ..frozen import frozen
from .graph import Edge
from .grid import Cell

Style = Literal["shading", "pearls", "digits", "colours", "literals"]


@frozen
class Markings:
    style: Style | None = None
    """How a cell shows its value. By default: shading for two colours, else colours."""
    clues: Mapping[int, str] = field(default_factory=dict)
    """Text to draw in a cell."""
    corner_clues: Mapping[Cell, str] = field(default_factory=dict)
    """Text to draw on the top left corner of a cell."""
    borders: frozenset[Edge] = frozenset()
    """Pairs (u, v) of adjacent cells, u < v, with a thick line between them."""
    cages: tuple[tuple[frozenset[Cell], str], ...] = ()
    """Areas that figures draw a dashed line inside, each with a small text for its first cell."""
