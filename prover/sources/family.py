"""A source of problems that has no end."""

import pickle
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from ..errors import InputError, ProverError, is_lack_of_memory
from ..flat.origin import Origin
from ..flat.problem import Problem


@dataclass(frozen=True)
class Family:
    """A problem for each whole number from `first` on. `prover.family` makes one."""

    build: Callable[[int], Any] = field(repr=False)
    first: int
    argument: str
    """What the user calls n."""
    origin: Origin = field(repr=False)
    numbers: frozenset[int] = field(repr=False)
    """Those that its code mentions. A rule may well begin at one of them."""

    def member(self, n: int) -> Problem:
        try:
            stated = self.build(n)
            stated = stated.problem() if callable(getattr(stated, "problem", None)) else stated
        except Exception as error:
            if is_lack_of_memory(error):
                raise
            cause = error if isinstance(error, ProverError) else f"{type(error).__name__}: {error}"
            raise InputError(f"at {self.at(n)}: {cause}") from None
        if not isinstance(stated, Problem):
            raise InputError(f"at {self.at(n)}: a family is of Problems, Models or Boards, not of {stated!r:.40}")
        return stated

    def at(self, n: int) -> str:
        return f"{self.argument} = {n}"

    def __reduce__(self) -> tuple[Any, ...]:
        """A child process may need a function that pickle can only name, such as a lambda."""
        import cloudpickle

        return _unpickled, (cloudpickle.dumps(vars(self)),)


def _unpickled(pickled: bytes) -> Family:
    return Family(**pickle.loads(pickled))
