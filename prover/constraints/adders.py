"""A long sum of weighted facts as an integer, by the adders of school arithmetic. They propagate both ways."""

from collections import defaultdict, deque
from collections.abc import Sequence
from itertools import combinations, product

from .lowering import Has, Lowering, Total
from .numbers import new_integer


def added_up(flat: Lowering, total: Total, highest: int) -> Total:
    """The total must never be more than `highest`."""
    weights, lowest = total.in_statements()
    columns: dict[int, deque[Has]] = defaultdict(deque)  # the facts that are each worth 2 to this power
    for fact, weight in weights.items():
        lowest += min(weight, 0)
        for place in range(abs(weight).bit_length()):
            columns[place] += [fact if weight > 0 else ~fact] * (abs(weight) >> place & 1)
    result = new_integer(flat, lowest, highest)
    integer = flat.integers[-1]
    for place, vertex in enumerate(integer.digits):
        column, digit = columns.pop(place, deque()), Has(vertex, integer.colour)
        while len(column) > 3:
            bit = flat.flag()
            columns[place + 1].append(_add(flat, [column.popleft() for _ in range(3)], bit))
            column.append(bit)
        columns[place + 1].append(_add(flat, list(column), digit))
    for too_much in (fact for column in columns.values() for fact in column):
        flat.clause([~too_much])
    return result


def _add(flat: Lowering, facts: Sequence[Has], bit: Has) -> Has:
    """Of at most three facts. The bit says that an odd number of them hold, and the carry that two or more do."""
    carry = flat.flag()
    for truths in product((False, True), repeat=len(facts)):
        unless = [~fact if holds else fact for fact, holds in zip(facts, truths, strict=True)]
        flat.clause([*unless, bit if sum(truths) % 2 else ~bit])
    for first, second in combinations(facts, 2):
        flat.clause([~first, ~second, carry])
    for all_but_one in combinations(facts, max(len(facts) - 1, 0)):
        flat.clause([*all_but_one, ~carry])
    return carry
