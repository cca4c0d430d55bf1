"""What each kind of statement provides, and the parts that several have in common."""

from typing import Protocol

from ...flat.problem import Problem
from ...frozen import frozen
from ..certified import Certified
from ..syntax import remark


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


def vertex_remarks(problem: Problem) -> str:
    """A comment for each vertex that has a name other than its number."""
    names = enumerate(problem.legend.vertex_names)
    return "".join(remark(f"vertex {vertex} is", name) for vertex, name in names if name != str(vertex))
