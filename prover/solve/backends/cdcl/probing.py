"""Failed-literal probing, with cuts round what it has settled. It is how a person solves a large puzzle.

Each round supposes each open fact in turn, and the solver learns the opposite of any that fails at once. Then each
piece of a connected colour that is settled so far gets a cut, which says that it has a way out. A search by conflicts
alone finds those cuts only from whole models, and on a large board it may never reach one.

A solver that logs a proof goes over all its clauses at the end of every call. So the probing is done by one that does
not, and the other is then led through the failures in a few calls.
"""

from collections.abc import Generator, Iterator, Sequence

from pysat.engines import Propagator

from ...encode.encoding import Encoding
from .engine import Engine, Workload
from .loop import Loop

WORTH_FOLLOWING = 0.5  # the share of the open literals that probing has to settle
CONFLICTS_TO_FOLLOW = 5  # for each failure


def probe(loop: Loop) -> Generator[None, None, bool]:
    """Says whether it has settled much of the board. If so, the loop's solver has learnt the same."""
    encoding = loop.encoding
    variables = _worth_probing(encoding)
    failures: list[int] = []
    prober = loop.engine.start(encoding.formula, 0, False, Workload.LAZY_CUTS)
    yield from _find_failures(prober, encoding, variables, failures)
    if not failures or len(failures) < WORTH_FOLLOWING * len(variables):
        return False
    loop.engine.solve_guided(CONFLICTS_TO_FOLLOW * len(failures), _Guide(failures), list(map(abs, failures)))
    return True


def _worth_probing(encoding: Encoding) -> list[int]:
    members = [literal for cuts in encoding.lazy_cuts.values() for literal in cuts.subgraph.literals.values()]
    visible = [literal for row in encoding.variables.table[: encoding.problem.visible] for literal in row.values()]
    return sorted({abs(literal) for literal in (*visible, *members)})


def _find_failures(prober: Engine, encoding: Encoding, variables: Sequence[int], failures: list[int]) -> Iterator[None]:
    """It pauses after each round, and ends with one that settles nothing."""
    while variables:
        still_open = []
        for variable in variables:
            if prober.fails_at_once(variable):
                failures.append(variable)
            elif prober.fails_at_once(-variable):
                failures.append(-variable)
            else:
                still_open.append(variable)
        if len(still_open) == len(variables):
            return
        variables = still_open
        encoding.separate_settled(-literal for literal in failures)
        yield None


class _Guide(Propagator):  # type: ignore[misc]
    """It makes the first of these literals that is still open the solver's first decision, and adds no clause."""

    def __init__(self, failures: Sequence[int]) -> None:
        super().__init__()
        self._waiting = list(reversed(failures))
        self._settled: set[int] = set()
        self._level = 0

    def decide(self) -> int:
        while self._waiting and abs(self._waiting[-1]) in self._settled:
            self._waiting.pop()
        return self._waiting[-1] if self._waiting and self._level == 0 else 0

    def on_assignment(self, lit: int, fixed: bool = False) -> None:
        if fixed or self._level == 0:
            self._settled.add(abs(lit))

    def on_new_level(self) -> None:
        self._level += 1

    def on_backtrack(self, to: int) -> None:
        self._level = to

    def check_model(self, model: list[int]) -> bool:
        return True

    def propagate(self) -> list[int]:
        return []

    def add_clause(self) -> list[int]:
        return []
