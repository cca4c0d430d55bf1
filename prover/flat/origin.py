"""Where a problem came from. Answers repeat this, so that users see which question was asked."""

from collections.abc import Mapping, Sequence
from dataclasses import field
from typing import Any, Protocol, Self

from ..frozen import frozen


class Published(Protocol):
    """What the core needs of a published puzzle, with whatever is entered on it. It is a `puzzles.diagram.Diagram`."""

    @property
    def rules(self) -> str:
        """As a puzzle book has them."""

    @property
    def source(self) -> str:
        """The URL that it was read from, if any."""

    @property
    def url(self) -> str | None:
        """On puzz.link. None if no URL can hold its clues."""

    @property
    def has_own_look(self) -> bool:
        """If not, its problem is drawn as any other board is."""

    def solved(self, solutions: Sequence[Any]) -> Sequence[Self]:
        """With each solution entered in turn, or bare if there are none. Two have their differences marked."""

    def saved_text(self) -> str:
        """As a pzprv3 file."""

    def picture(self) -> Any:
        """A `draw.shapes.Picture`."""


@frozen
class Origin:
    name: str = ""
    """Names the default certificate folder."""
    source: str = ""
    """The file or script that it came from, in words."""
    arguments: Mapping[str, Any] = field(default_factory=dict)
    """What --set passed to that script."""
    read_as: str = ""
    """What a file or link was understood to hold, such as "an edge list: 5 vertices, 5 edges"."""
    notes: tuple[str, ...] = ()
    """Shown with every answer."""
    puzzle: Published | None = None
    """The published puzzle that the problem states, if it came from one."""
    is_cnf: bool = False
    """Are its vertices and constraints the variables and clauses of a DIMACS file?"""
    why_not_to_count: str = ""
    """If its file asks for another kind of count than that of its solutions."""
