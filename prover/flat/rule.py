"""A rule is a group of constraints that a person reads as one statement, such as one clue of a puzzle."""

from dataclasses import field
from typing import Literal

from ..frozen import frozen

Role = Literal["rule", "clue", "implied"]
"""What a group of constraints is there for.

- A "rule" is a rule of the game, which holds whatever is printed on the board.
- A "clue" is printed on this one board, and its setter could rub it out.
- An "implied" group is a genre's lemma. It follows from the others, and is stated only to speed up the search.
"""


@frozen
class Rule:
    """Each constraint carries its own rule, so the groups survive when constraints are reordered or dropped."""

    words: str
    """What to call it in a sentence, such as "the room at r1c1"."""
    role: Role = "rule"
    cells: tuple[int, ...] = ()
    """The vertices that a picture marks to point at it."""
    home: int | None = None
    """The cell that a clue is written in, if the genre gives that cell a colour for holding a clue."""
    name: str = ""
    """A short name for a clue, such as r2c3. It is not saved in a problem file."""
    only_defines: bool = field(default=False, compare=False)
    """Does it only give helpers their meaning? Then it rules nothing out, and stays when other rules are dropped."""
