"""The choices that every question takes. `backends.registry` says which names are known, and what each one does."""

from collections.abc import Callable
from dataclasses import field, replace
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import Any, TypedDict

from ..checker.memory import DEFAULT_LIMIT
from ..errors import InputError
from ..frozen import frozen
from ..integers import checked_megabytes, checked_workers, plain

ARGUMENTS = {
    "counting": "Look for a counting argument in the linear relaxation.",
    "parity": "Look for a parity argument in the equations.",
    "branching": "Bound an optimum by branch and bound.",
    "automorphisms": "Search a hard problem for all its symmetries.",
    "planarity": "Use that two connected colours cannot cross.",
}
"""The switches for the arguments that go beyond clause learning."""


@frozen
class Options:
    backend: str = "auto"
    connectivity: str = "cuts"
    cardinality: str = "totalizer"
    walls: bool = True
    symmetry: bool = True
    witness_first: bool = True
    solver: str | None = None
    """The command of an outside DIMACS solver, which then replaces the back end."""
    seed: int = 0
    time_limit: float | None = None
    certificate: bool = True
    out: str | PathLike[str] | None = None
    """The certificate's folder. By default, certificates/NAME."""
    workers: int = 1
    cluster: str | None = None
    progress: Callable[[str], None] | None = field(default=None, compare=False)
    """Called several times a second with a line on how the work is going."""
    warn: Callable[[str], None] | None = field(default=None, compare=False)
    """Called with each warning. By default they go to Python's warnings module."""
    construction: bool = True
    """Write a balanced grid down, where one can be, instead of searching for it."""
    counting: bool = True
    parity: bool = True
    branching: bool = True
    automorphisms: bool = True
    planarity: bool = True
    memory_limit: float = DEFAULT_LIMIT
    """For the tables of a sweep, in megabytes."""

    def __post_init__(self) -> None:
        for name in ("seed", "workers"):
            object.__setattr__(self, name, plain(getattr(self, name)))
            if not isinstance(getattr(self, name), int):
                raise InputError(f"{name} must be a whole number, not {getattr(self, name)!r:.40}")
        for name in ("walls", "symmetry", "witness_first", "construction", "certificate", *ARGUMENTS):
            object.__setattr__(self, name, bool(getattr(self, name)))
        if self.time_limit is not None and not (isinstance(self.time_limit, Real) and self.time_limit > 0):
            raise InputError(f"the time limit must be above 0 seconds, not {self.time_limit}")
        checked_workers(self.workers)
        checked_megabytes(self.memory_limit)
        if not 0 <= self.seed <= 10**9:
            raise InputError(f"the seed must be from 0 to 1,000,000,000, not {self.seed}")

    @property
    def distributed(self) -> bool:
        return self.workers > 1 or self.cluster is not None

    def portable(self) -> "Options":
        """Without what cannot be sent to another process."""
        return replace(self, progress=None, warn=None, out=None if self.out is None else Path(self.out))

    def record(self, backend: str) -> dict[str, Any]:
        """The options that shape a proof, with the name of the back end that they select."""
        names = ("connectivity", "cardinality", "walls", "symmetry", "witness_first", "seed", "workers")
        switched_off = {name: False for name in ARGUMENTS if not getattr(self, name)}
        return {"backend": backend} | {name: getattr(self, name) for name in names} | switched_off


class Keywords(TypedDict, total=False):
    """Options, as the keyword arguments of the public functions."""

    backend: str
    connectivity: str
    cardinality: str
    walls: bool
    symmetry: bool
    witness_first: bool
    construction: bool
    counting: bool
    parity: bool
    branching: bool
    automorphisms: bool
    planarity: bool
    solver: str | None
    seed: int
    time_limit: float | None
    memory_limit: float
    certificate: bool
    out: str | PathLike[str] | None
    workers: int
    cluster: str | None
    progress: Callable[[str], None] | None
    warn: Callable[[str], None] | None
