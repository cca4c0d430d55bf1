"""The lazy loop: solve, cut off a model that is not connected or block one that is a solution, and solve again."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count

from ....flat.problem import Colouring
from ...encode.encoding import Encoding
from .engine import Engine, Workload

MANY_SOLUTIONS = 200
GUESS_WEIGHT = 100  # conflicts
CONFLICT_SECONDS, PROPAGATION_SECONDS, ROUND_SECONDS, VARIABLE_SECONDS = 2.2e-5, 1.5e-7, 1e-4, 5e-7
CLAUSE_SECONDS = 3e-6  # to make it, and hand it to the solver


class Loop:
    """One encoding with one engine."""

    def __init__(
        self, kind: type[Engine], encoding: Encoding, seed: int, *, proof: bool, workload: Workload | None = None
    ) -> None:
        self.encoding = encoding
        self.eager_clauses = len(encoding.formula.clauses)
        """How many clauses there were before any was added lazily."""
        self.exhausted = False
        """Has the engine found that there is no other solution?"""
        self.assumptions: Sequence[int] = ()
        """Literals to assume. Only for a loop with no proof, as CaDiCaL does not log the clauses that they give."""
        self._seed = seed
        self._proof = proof
        self._blocked = 0
        if workload is None:
            workload = Workload.LAZY_CUTS if encoding.problem.connected_colours else Workload.PLAIN
        self.engine = kind.start(encoding.formula, seed, proof, workload)

    def run(
        self, found: Sequence[Colouring], conflicts: float, spend: Callable[[float], None] = lambda work: None
    ) -> Iterator[Colouring]:
        """For about so many conflicts, yield solutions that are not in `found`. The caller adds each to that list.

        `spend` is told the work of each round, as a Meter is.
        """
        last_conflict = self.engine.conflicts() + conflicts
        for rounds in count():  # each round is booked as a conflict, so that a run of easy ones ends too
            if self._blocked < MANY_SOLUTIONS <= len(found):  # a running solver cannot be tuned again
                last_conflict -= self.engine.conflicts()
                self.engine = self.engine.start(self.encoding.formula, self._seed, self._proof, Workload.LISTING)
            for number in range(self._blocked, len(found)):
                self.encoding.block(found[number], number)
            self._blocked = len(found)
            conflicts_before, work_before = self.engine.conflicts(), self._engine_work()
            budget = int(last_conflict - conflicts_before - rounds)
            satisfiable = self.engine.solve(budget, self.assumptions) if budget > 0 else None
            self.exhausted = satisfiable is False
            if not self.exhausted:
                looking = ROUND_SECONDS + VARIABLE_SECONDS * self.encoding.formula.variables
                spend(self._engine_work() - work_before + looking)
            if not satisfiable:
                return
            model = self.engine.model()
            if not self.encoding.separate(model):
                yield self.encoding.decode(model)

    @property
    def work_of_a_conflict(self) -> float:
        """Before there has been one, it goes by the number of variables."""
        guess = CONFLICT_SECONDS + PROPAGATION_SECONDS * self.encoding.formula.variables / 10
        return (self._engine_work() + GUESS_WEIGHT * guess) / (self.engine.conflicts() + GUESS_WEIGHT)

    def _engine_work(self) -> float:
        return CONFLICT_SECONDS * self.engine.conflicts() + PROPAGATION_SECONDS * self.engine.propagations()

    def figures(self) -> dict[str, int]:
        return self.encoding.figures() | {"conflicts": self.engine.conflicts()}
