"""What the reader of a format is given, and what it gives back."""

from collections.abc import Callable, Mapping, Sequence
from numbers import Integral
from typing import Any

from ..checker.problem_file import MAX_COLOURS
from ..errors import InputError
from ..flat.problem import Problem
from ..frozen import frozen


@frozen
class Reading:
    """The options that say how to read a source. All but the last two are flags of the command line."""

    format: str | None = None
    connect: str | None = None
    adjacency: str | None = None
    colours: int | None = None
    fix: Sequence[str] = ()
    drop_loops: bool = False
    standard_rules: bool = False
    set: Sequence[str] | Mapping[str, Any] = ()
    genre: str | None = None
    convention: str | Sequence[str] = ()
    enough_colours: bool = False
    """Give a graph as many colours as it could need, unless `colours` says otherwise."""
    path: str = ""
    """The file that is being read."""

    def __post_init__(self) -> None:
        """A caller in Python may pass one of NumPy's integers."""
        if self.colours is None:
            return
        is_whole = isinstance(self.colours, Integral) and not isinstance(self.colours, bool)
        if not is_whole or not 0 <= int(self.colours) <= MAX_COLOURS:
            raise InputError(f"the number of colours must be a whole number from 0 to {MAX_COLOURS:,}")
        object.__setattr__(self, "colours", int(self.colours))


Entry = Callable[[], Problem]
"""One problem of an input, not yet built.

Building it may raise InputError, which spoils no other entry. A batch sends entries to other processes, so an entry
must be picklable: a `partial` of a module's function is, and a lambda is not.
"""

Reader = Callable[[bytes, Reading], list[Entry]]
"""Finds the problems in the content of a file. It raises InputError if the file as a whole cannot be read."""
