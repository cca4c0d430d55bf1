"""What a query tells its caller. Its events travel, in order, from the child process to the supervisor."""

from collections.abc import Iterator

from ..flat.problem import Solution
from ..frozen import frozen
from .answer import Answer


@frozen
class Found:
    """One solution of a listing."""

    solution: Solution


@frozen
class Document:
    """A page or a theorem, for the caller to save."""

    text: str


@frozen
class Progress:
    line: str


@frozen
class Caution:
    """A warning for the user."""

    text: str


@frozen
class Bounds:
    """What is known so far. The latest is the answer if a limit is reached, and its verdict is "unknown"."""

    answer: Answer


@frozen
class Result:
    """The answer. A query may follow it with a fuller one, if time allows."""

    answer: Answer


Event = Found | Document | Progress | Caution | Bounds | Result
Events = Iterator[Event]
