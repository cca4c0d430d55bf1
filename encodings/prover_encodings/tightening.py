"""Tightening the integers' bounds by propagation, before any is spelt out, so that only the values left are encoded.

Each step is a clause with a reason of its own, which is unit once the earlier steps are. So the proof has them all.
"""

from collections import defaultdict, deque
from collections.abc import Hashable, Sequence

from .formula import Formula
from .linear import Row, range_of_multiple

STEPS_FOR_A_ROW, FEWEST_STEPS = 20, 5_000  # x < y < x on wide integers would otherwise go on for very long


def tighten(formula: Formula, rows: Sequence[Row], true: set[int]) -> bool:
    """`true` has the literals that are known to hold, and gains more. False if the formula is then refuted."""
    watching: dict[Hashable, list[int]] = defaultdict(list)
    for number, row in enumerate(rows):
        for integer, factor in row.multiples:
            watching[integer, factor > 0].append(number)
        for group in row.rest.groups:
            for literal, _ in group:
                watching[literal].append(number)
    waiting, is_waiting = deque(range(len(rows))), [True] * len(rows)
    for _ in range(FEWEST_STEPS + STEPS_FOR_A_ROW * len(rows)):
        if not waiting:
            break
        number = waiting.popleft()
        is_waiting[number] = False
        changes = _propagate(formula, rows[number], true)
        if changes is None:
            return False
        for other in (other for change in changes for other in watching[change] if not is_waiting[other]):
            is_waiting[other] = True
            waiting.append(other)
    return True


def _propagate(formula: Formula, row: Row, true: set[int]) -> list[Hashable] | None:
    """Returns what has changed: literals, and integers with whether it is their low end. None if the row fails."""
    ranges = [range_of_multiple(*each) for each in row.multiples]
    known = [term for group in row.rest.groups for term in group if term[0] in true]
    room = row.rest.most - sum([each[0] for each in ranges]) - sum([weight for _, weight in known])
    falls_short = [-integer.from_low if factor > 0 else integer.past_high for integer, factor in row.multiples]
    falls_short += [-literal for literal, _ in known]
    if room < 0:
        formula.add(falls_short, row.reason())
        return None
    changes: list[Hashable] = []
    for position, ((integer, factor), values) in enumerate(zip(row.multiples, ranges, strict=True)):
        if values[-1] - values[0] > room:
            if factor > 0:
                integer.high = integer.low + room // factor
                integer.past_high = integer.at_least(integer.high + 1)
            else:
                integer.low = integer.high - room // -factor
                integer.from_low = integer.at_least(integer.low)
            bound = -integer.past_high if factor > 0 else integer.from_low
            formula.add((*falls_short[:position], *falls_short[position + 1 :], bound), row.reason())
            changes.append((integer, factor < 0))
    for literal, weight in (term for group in row.rest.groups for term in group):
        if weight > room and literal not in true and -literal not in true:
            formula.add((*falls_short, -literal), row.reason())
            true.add(-literal)
            changes.append(-literal)
    return changes
