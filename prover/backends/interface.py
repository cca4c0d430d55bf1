"""What every back end is asked, and what it gives back."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..meter import Meter
from ..options import Options
from ..problem import Colouring, Problem

if TYPE_CHECKING:
    from ..proofs.trim import Trimmed
    from ..translate.cnf import Encoding


@dataclass(frozen=True)
class Task:
    problem: Problem
    options: Options
    meter: Meter
    every: bool = False
    """Are all the solutions wanted? If not, the caller stops at the first, and the back end may lose others."""


@dataclass(frozen=True)
class Refutation:
    """Why there is no solution beyond those yielded."""

    encoding: "Encoding"
    trimmed: "Callable[[], Trimmed]"


Search = Generator[Colouring | None, None, Refutation | None]
"""Yields solutions that differ on non-helper vertices, and None at each pause in a long search.

It returns only when there is no other solution, and then with a refutation if it has one.
"""
