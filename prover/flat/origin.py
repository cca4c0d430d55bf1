"""Where a problem came from. Answers repeat this, so that users see which question was asked."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from .puzzle import Puzzle


@dataclass(frozen=True)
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
    puzzle: Puzzle | None = None
    """The published puzzle that the problem states, if it came from one."""
