"""Finding the period of an optimum, or of whether there is a solution, with the evidence that the checker needs."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import islice
from math import inf, lcm
from typing import Any, NamedTuple

from ..checker.family import Family
from ..checker.formula import Question, in_turn
from ..checker.pumping import period_from
from ..checker.sequences import Periodic, Value
from ..checker.strict import Rejected
from ..checker.transfer import Transfer, Vector
from ..errors import Stopped

MOST_BLOCKS = 20_000
SEEN_OFTEN, SEEN_LONG = 4, 48  # periods, and blocks


class UnevenGrowth(Exception):
    """A strand's optima seem to grow at several rates in turn. Each then needs a strand of its own."""

    def __init__(self, period: int) -> None:
        self.period = period


class Pumped(NamedTuple):
    start: int
    costs: Periodic

    def to_json(self) -> dict[str, int]:
        return {"start": self.start, "period": len(self.costs.steps), "step": self.costs.steps[0]}


def period_of(
    family: Family,
    question: Question,
    short: Sequence[Value],
    transfers: Sequence[Transfer],
    report: Callable[[str], None],
) -> tuple[Periodic, list[dict[str, Any]]]:
    pumped = [_pumped(transfer, report) for transfer in transfers]
    settled = len(short) + len(pumped) * max(each.start for each in pumped)
    common = len(pumped) * lcm(*(len(each.costs.steps) for each in pumped))
    strands = [question.optima_of(strand, own.costs) for strand, own in zip(family.strands, pumped, strict=True)]
    values = list(islice(in_turn(short, strands), settled + 3 * common))
    periods = (period for period in range(1, common + 1) if common % period == 0)
    shortest = next(found for period in periods if (found := _fitted(values, settled, period)))
    return _with_fewest_terms(shortest), [each.to_json() for each in pumped]


def _pumped(transfer: Transfer, report: Callable[[str], None]) -> Pumped:
    """It keeps one vector, and sets each of the next few beside it. If none will do, it keeps a later one."""
    vectors = transfer.vectors()
    kept = next(vectors)
    costs = [_value(transfer, kept)]
    while (start := len(costs) - 1) < MOST_BLOCKS:
        report(f"looking for a period, after {start:,} blocks")
        gains, vector = [], kept
        for vector in islice(vectors, start // 2 + 4):
            costs.append(_value(transfer, vector))
            gains.append(_least_gain(kept, vector))
        for period, gain in enumerate(gains, 1):
            if gain is not None and _goes_up(costs, max(start - period, 0), period, gain):
                with suppress(Rejected):
                    period_from(transfer, kept, period, gain)
                    return Pumped(start, Periodic(costs[: start + period], [gain] * period))
        _require_even_growth(costs)
        kept = vector
    raise Stopped(f"no period was found in the first {MOST_BLOCKS:,} blocks")


def _value(transfer: Transfer, vector: Vector) -> Value:
    cost = transfer.value(vector)
    return None if cost == inf else int(cost)


def _least_gain(earlier: Vector, later: Vector) -> int | None:
    """Of any state. None if one has gained a completion."""
    gain = min([new - old for old, new in zip(earlier, later, strict=True) if new != inf], default=0)
    return None if gain == -inf else int(gain)


def _goes_up(costs: Sequence[Value], start: int, period: int, step: int) -> bool:
    pairs = zip(costs[start:], costs[start + period :], strict=False)
    return all(new == (None if old is None else old + step) for old, new in pairs)


def _require_even_growth(costs: Sequence[Value]) -> None:
    start = len(costs) // 2
    periods = range(1, start // SEEN_OFTEN) if start >= SEEN_LONG else ()
    found = next((found for period in periods if (found := _fitted(costs, start, period))), None)
    if found is not None and len(set(found.steps)) > 1:
        raise UnevenGrowth(len(found.steps))


def _fitted(values: Sequence[Value], start: int, period: int) -> Periodic | None:
    """The sequence that has this period from the start on, if the values are such a one."""
    pairs = zip(values[start : start + period], values[start + period :], strict=False)
    gains = [None if old is None or new is None else new - old for old, new in pairs]
    usual = next((gain for gain in gains if gain is not None), 0)
    fitted = Periodic(values[: start + period], [usual if gain is None else gain for gain in gains])
    return fitted if all(fitted.value(i) == values[i] for i in range(start, len(values))) else None


def _with_fewest_terms(values: Periodic) -> Periodic:
    terms, steps = list(values.terms), list(values.steps)
    while len(terms) > len(steps) and _goes_up(terms, len(terms) - len(steps) - 1, len(steps), steps[-1]):
        terms.pop()
        steps.insert(0, steps.pop())
    return Periodic(terms, steps)
