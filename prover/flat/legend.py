"""How a problem's vertices and colours read in its user's terms. A solution is shown, and saved, through this."""

from ..frozen import frozen
from .scene import Scene


@frozen
class Legend:
    vertex_names: tuple[str, ...] = ()
    colour_names: tuple[str, ...] = ()
    """A name for each *value*, from 0."""
    values: tuple[int, ...] = ()
    """The value that each colour shows in a solution, such as a Sudoku's digits. By default, its own number."""
    hole: int | None = None
    """The value that holes show."""
    holes: frozenset[int] = frozenset()
    """The cells of the shape that are no part of the board."""
    scene: Scene | None = None
    """If solutions choose edges, tiles or regions, which vertices stand for those."""
    authored: bool = False
    """Did a user choose its names? Then they are saved with it. Those of a grid or a Sudoku go without saying."""
