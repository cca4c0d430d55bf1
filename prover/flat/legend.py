"""How a problem's vertices and colours appear to its user. Builders record it, so nothing has to work it out again."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from .graph import Edge
from .grid import Cell
from .puzzle import Puzzle
from .scene import Scene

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
    """The value that each colour shows in a solution, such as a Sudoku's digits. By default, its own number."""
    hole: int | None = None
    """The value that holes show."""
    clues: Mapping[int, str] = field(default_factory=dict)
    """Text to draw in a cell."""
    corner_clues: Mapping[Cell, str] = field(default_factory=dict)
    """Text to draw on the top left corner of a cell."""
    borders: frozenset[Edge] = frozenset()
    """Pairs (u, v) of adjacent cells, u < v, with a thick line between them."""
    cages: tuple[tuple[frozenset[Cell], str], ...] = ()
    """Areas that figures draw a dashed line inside, each with a small text for its first cell."""
    notes: tuple[str, ...] = ()
    """Shown with every answer."""
    holes: frozenset[int] = frozenset()
    """The cells of the shape that are no part of the board."""
    puzzle: Puzzle | None = None
    """The published puzzle that the problem states, if it came from one."""
    read_as: str = ""
    """What a file or link was understood to hold, such as "an edge list: 5 vertices, 5 edges"."""
    unrestricted: frozenset[int] = frozenset()
    """The vertices whose domains only keep hidden colours out. Any colour that `chromatic` adds is open to them."""
    authored: bool = False
    """Did a user choose its names? Then they are saved with it. Those of a grid or a Sudoku go without saying."""
    source: str = ""
    """The file or script that it came from, in words."""
    arguments: Mapping[str, Any] = field(default_factory=dict)
    """What --set passed to that script."""
    scene: Scene | None = None
    """If solutions choose edges, tiles or regions, which vertices stand for those."""
