"""Why what holds for a strand's first few strips holds for all of them. `docs/trust.md` has the arguments in full."""

from collections.abc import Sequence
from itertools import islice
from math import inf

from .sequences import Periodic, Recurrent, Value
from .strict import require
from .transfer import Transfer, Vector


def counts_of(transfer: Transfer, start: int, polynomial: Sequence[int]) -> Recurrent:
    """The number of solutions, for each number of blocks.

    The polynomial, lowest power first, must take the vectors from `start` on to 0. As a block acts linearly, it then
    does so from any later place too.
    """
    require(len(polynomial) > 0 and polynomial[-1] == 1, "the polynomial's last coefficient is not 1")
    vectors = transfer.vectors()
    terms = [transfer.value(vector) for vector in islice(vectors, start)]
    total: Vector = []
    for coefficient, vector in zip(polynomial, vectors, strict=False):
        terms.append(transfer.value(vector))
        transfer.require_room(vector, coefficient)
        total = [old + coefficient * each for old, each in zip(total or [0] * len(vector), vector, strict=True)]
    require(not any(total), "the polynomial does not take the vectors to 0")
    return Recurrent(terms, [-coefficient for coefficient in reversed(polynomial[:-1])])


def costs_of(transfer: Transfer, start: int, period: int, step: int) -> Periodic:
    """The least cost, for each number of blocks. From `start` on, each `period` blocks must add `step` to it."""
    vectors = transfer.vectors()
    terms = [transfer.value(vector) for vector in islice(vectors, start)]
    vector = next(vectors)
    terms += period_from(transfer, vector, period, step)
    costs: list[Value] = [None if term == inf else term for term in terms]
    return Periodic(costs, [step] * period)


def period_from(transfer: Transfer, vector: Vector, period: int, step: int) -> Vector:
    """The costs of one period, once it is shown that each later period has those of the one before, plus the step.

    A block keeps the order of vectors, and commutes with adding a constant. So an inequality between two vectors that
    are a period apart holds for ever. One bounds the costs from below. The other bounds them from above, and is about
    only the states that gain exactly the step, since others may gain more.
    """
    require(period > 0, "the period is not positive")
    costs, later = _through(transfer, vector, period)
    require(all(new >= old + step for old, new in zip(vector, later, strict=True)), "a state gains less than the step")
    tight = [old if new == old + step else inf for old, new in zip(vector, later, strict=True)]
    costs_of_tight, later = _through(transfer, tight, period)
    require(costs_of_tight == costs, "the states that gain the step do not give the optimum")
    is_kept_up = all(new <= old + step for old, new in zip(tight, later, strict=True))
    require(is_kept_up, "the states that gain the step do not go on doing so")
    return costs


def _through(transfer: Transfer, vector: Vector, blocks: int) -> tuple[Vector, Vector]:
    """The values on the way, and the vector at the end."""
    values = []
    for _ in range(blocks):
        values.append(transfer.value(vector))
        vector = transfer.with_another_block(vector)
    return values, vector
