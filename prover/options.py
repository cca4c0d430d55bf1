"""The choices that every question takes."""

from collections.abc import Callable
from dataclasses import dataclass, field
from os import PathLike
from typing import Any, TypedDict

from .errors import InputError

BACKENDS = ("cadical", "glucose", "cpsat", "search", "brute")
CONNECTIVITIES = ("cuts", "flow")
PYSAT_COUNTERS = ("seqcounter", "sortnetwrk", "cardnetwrk", "totalizer", "mtotalizer", "kmtotalizer")
CARDINALITIES = ("totalizer", "sequential", *(f"pysat-{name}" for name in PYSAT_COUNTERS))


@dataclass(frozen=True)
class Options:
    backend: str = "cadical"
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

    def __post_init__(self) -> None:
        for name, known in (
            ("backend", BACKENDS),
            ("connectivity", CONNECTIVITIES),
            ("cardinality", CARDINALITIES),
        ):
            if getattr(self, name) not in known:
                raise InputError(f"unknown {name} {getattr(self, name)!r}; choose from {', '.join(known)}")
        if self.time_limit is not None and not self.time_limit > 0:
            raise InputError(f"the time limit must be above 0 seconds, not {self.time_limit}")
        if not 1 <= self.workers <= 1024:
            raise InputError(f"the number of workers must be from 1 to 1024, not {self.workers}")
        if not 0 <= self.seed <= 10**9:
            raise InputError(f"the seed must be from 0 to 1,000,000,000, not {self.seed}")

    @property
    def distributed(self) -> bool:
        return self.workers > 1 or self.cluster is not None

    @property
    def certifies(self) -> bool:
        """Will a refutation come with a proof?"""
        return self.certificate and self.backend in ("cadical", "glucose") and not self.solver

    def record(self) -> dict[str, Any]:
        """The options that shape a proof."""
        names = (
            "backend",
            "connectivity",
            "cardinality",
            "walls",
            "symmetry",
            "witness_first",
            "seed",
            "workers",
        )
        return {name: getattr(self, name) for name in names} | ({"backend": "outside"} if self.solver else {})


class Keywords(TypedDict, total=False):
    """Options, as the keyword arguments of the public functions."""

    backend: str
    connectivity: str
    cardinality: str
    walls: bool
    symmetry: bool
    witness_first: bool
    solver: str | None
    seed: int
    time_limit: float | None
    certificate: bool
    out: str | PathLike[str] | None
    workers: int
    cluster: str | None
    progress: Callable[[str], None] | None
    warn: Callable[[str], None] | None
