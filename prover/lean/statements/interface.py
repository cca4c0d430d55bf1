"""What each kind of statement provides."""

from typing import Protocol

from ...frozen import frozen
from ..certified import Certified


@frozen
class Bridge:
    """The way from a statement to the checker's `problem` and `claim`, and from its theorem `established` back."""

    before: str
    """What the checker needs, and the statement lacks."""
    after: str
    proof: str
    defined: tuple[str, ...] = ()
    """The modules of the checker that are among the statement's definitions."""
    needed: tuple[str, ...] = ()
    """Those that `after` needs."""


class TheoremStatement(Protocol):
    def words(self, certified: Certified) -> str:
        """The theorem in English."""

    def definitions(self) -> str:
        """All that a reader needs, to know what the proposition means."""

    def proposition(self, certified: Certified) -> str: ...

    def by_evaluation(self, certified: Certified) -> str | None:
        """Source that proves it as the theorem `shown`, if there is a solution on which it can simply be tested."""

    def bridge(self, certified: Certified) -> Bridge: ...


def refuting(certified: Certified) -> str:
    """The checker's `problem` and `claim`, for a statement in other terms that there is no solution."""
    return f"def problem : Problem where\n{certified.problem_term()}\ndef claim : Claim := .impossible\n"
