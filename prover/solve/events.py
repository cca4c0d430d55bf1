"""What a query tells its caller. Its events travel, in order, from the child process to the supervisor."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..flat.problem import Solution
from .answer import Answer


@dataclass(frozen=True)
class Found:
    """One solution of a listing."""

    solution: Solution


@dataclass(frozen=True)
class Document:
    """A page or a theorem, for the caller to save."""

    text: str


@dataclass(frozen=True)
class Progress:
    line: str


@dataclass(frozen=True)
class Caution:
    """A warning for the user."""

    text: str


@dataclass(frozen=True)
class Bounds:
    """What is known so far. The latest is the answer if a limit is reached, and its verdict is "unknown"."""

    answer: Answer


@dataclass(frozen=True)
class Result:
    """The answer. A query may follow it with a fuller one, if time allows."""

    answer: Answer


Event = Found | Document | Progress | Caution | Bounds | Result
Events = Iterator[Event]
