"""All that prover knows of a genre."""

from collections.abc import Callable, Collection
from enum import Enum, auto
from typing import Literal

from ..flat.markings import Style
from ..frozen import frozen
from ..model.board import Board
from .codecs import Part
from .layers import Layer
from .printed import Printed
from .puzzle import Clues, Entries, Puzzle
from .typing_in import TypedReader

UNSHADED, SHADED = "unshaded", "shaded"
Relaxation = Callable[[Clues, Collection[Printed]], Clues]


@frozen
class Look:
    """How a board and its answer are drawn."""

    symbols: tuple[str, ...] = (".", "#")
    """For each value that a cell can take. With none, a cell shows its value as a number."""
    numbers: Literal["plain", "circled", "on black"] = "plain"
    grid: Literal["lines", "dashes", "dots", "none"] = "lines"
    on_corners: bool = False
    """Do the lines of an answer join the corners of cells? Then those corners are the cells of its Board."""


@frozen
class Convention:
    """A point on which puzz.link's reading of the rules, which is the default, is not the only one in use."""

    name: str
    """Of the other reading."""
    usual: str
    other: str
    matters: Callable[[Puzzle], bool] = lambda puzzle: True
    """Could it change the answer to this puzzle? Only then is it mentioned."""


class Removal(Enum):
    """What becomes of a puzzle when one of its clues is rubbed out."""

    DROPS = auto()
    """It loses the constraints that were stated under the clue's name, and any colour given to the clue's cell."""
    LEAVES_ITS_CELL = auto()
    """It loses those constraints. The cell stays black, which a URL writes as ?."""
    RESTATES = auto()
    """Other rules change too, so the puzzle has to be stated afresh."""


@frozen
class Genre:
    name: str
    rules: str
    """As a puzzle book has them."""
    url: tuple[Part, ...]
    """The parts of the body of its URLs."""
    state: Callable[[Board, Clues], None]
    """States the rules on an empty board."""

    # Its other forms
    saved: tuple[Layer, ...] = ()
    """The layers of its pzprv3 files."""
    version: int = 0
    """Of the pzprv3 files that are written."""
    typed: TypedReader | None = None
    kanpen: tuple[Layer, ...] = ()
    """The layers of its links to kanpen.net, if that site has the genre."""
    aliases: tuple[str, ...] = ()
    in_urls: str = ""
    """The alias that puzz.link writes in its URLs, if it is not the name."""
    flags: str = ""
    """The flags that its URLs may carry."""
    conventions: tuple[Convention, ...] = ()

    # Its answers
    colours: tuple[str, ...] | Callable[[Puzzle], tuple[str, ...]] = (UNSHADED, SHADED)
    """What the values 0, 1, … of a cell are called. In the style "digits", these are the digits from 1."""
    style: Style = "shading"
    look: Look | None = None
    """Without one, it is drawn as any other board of its style is."""
    leaves_blanks: bool = True
    """Does a cell in which nothing is entered have the first value? If not, every cell has to be filled."""
    completed: Callable[[Puzzle, Entries], Entries] | None = None
    """Adds the entries that follow from the others, where solvers need not make them all."""

    # Its clues
    counts_from_one: bool = False
    """Is 0 no clue of this genre? Then a puzzle that has one is refused."""
    removal: Removal = Removal.RESTATES
    can_hide: bool = False
    """Is a ? in place of a number a weaker clue of the same kind?"""
    relaxed: Relaxation | None = None
    """If its clues are no groups of constraints that can be dropped: the puzzle in which these clues ask nothing."""
