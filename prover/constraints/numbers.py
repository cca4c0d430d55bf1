"""What the lowerings of integer constraints have in common: bounds on a total, and facts about its value."""

from collections.abc import Sequence
from math import gcd

from .counts import require_count
from .lowering import Has, Lowering, Total

NARROW = 1024  # values. A total with no more can have a colour for each
PALETTE = 4096  # colours, which stand for the values in turn


def new_integer(flat: Lowering, lowest: int, highest: int, name: str = "") -> Total:
    integer = flat.integer(lowest, highest, name)
    total = Total.of(integer)
    if highest - lowest + 1 < 1 << len(integer.digits):
        with flat.definitions("the ranges of the integers"):
            require(flat, total, None, highest)
    return total


def require(
    flat: Lowering, total: Total, least: int | None, most: int | None, only_if: Sequence[Has] = (), label: str = ""
) -> None:
    require_between(flat, *total.in_statements(), least, most, only_if, label)


def require_between(
    flat: Lowering,
    weights: dict[Has, int],
    constant: int,
    least: int | None,
    most: int | None,
    only_if: Sequence[Has],
    label: str,
) -> None:
    """A count's weights are positive, so −w·x becomes w·(not x) − w. A common factor is divided out."""
    if all(weight < 0 for weight in weights.values()):  # it reads better turned round
        weights, constant = {each: -weight for each, weight in weights.items()}, -constant
        least, most = (None if most is None else -most), (None if least is None else -least)
    counted = [each if weight > 0 else ~each for each, weight in weights.items()]
    lowest = constant + sum(weight for weight in weights.values() if weight < 0)
    factor = gcd(*weights.values()) or 1
    if least is not None:
        least = (least - lowest + factor - 1) // factor  # rounded up
    if most is not None:
        most = (most - lowest) // factor
    require_count(flat, counted, [abs(weight) // factor for weight in weights.values()], (least, most), only_if, label)


def is_at_most(flat: Lowering, total: Total, most: int) -> Has:
    total, most = total + -total.constant, most - total.constant
    if (fact := flat.shared.get(("at most", total, most))) is None:
        fact = flat.shared["at most", total, most] = flat.flag()
        with flat.definitions("comparisons that are used as facts"):
            require(flat, total, None, most, [fact])
            require(flat, total, most + 1, None, [~fact])
    return Has(*fact)


def values_of(flat: Lowering, total: Total) -> range:
    """All that it can have, and perhaps more."""
    lowest, highest = flat.bounds(total)
    return range(lowest, highest + 1, gcd(*(weight for _, weight in total.terms)) or 1)


def is_narrow(flat: Lowering, total: Total, most_values: int = NARROW) -> bool:
    lowest, highest = flat.bounds(total)
    return highest - lowest < most_values


def is_equal(flat: Lowering, total: Total, value: int, most_values: int = NARROW) -> Has | None:
    """None if it never is. A narrow total has a colour for each value, and any other is compared with this one."""
    if value not in values_of(flat, total):
        return None
    if len(total.terms) == 1 and isinstance(fact := total.terms[0][0], Has):
        return ~fact if value == total.constant else fact
    if is_narrow(flat, total, most_values):
        return Has(coloured(flat, total), _colour_for(flat, value))
    if ("equal", total, value) not in flat.shared:
        flat.shared["equal", total, value] = all_of(
            flat, [is_at_most(flat, total, value), ~is_at_most(flat, total, value - 1)]
        )
    return Has(*flat.shared["equal", total, value])


def coloured(flat: Lowering, total: Total) -> int:
    """A helper whose colour says what the total comes to. Its values must span less than the palette."""
    if ("coloured", total) not in flat.shared:
        values = values_of(flat, total)
        vertex = flat.shared["coloured", total] = flat.new_vertex([_colour_for(flat, value) for value in values])
        shown = Total.of_terms([(Has(vertex, _colour_for(flat, value)), value - values[0]) for value in values])
        with flat.definitions("a colour for each value of an expression"):
            require(flat, total - shown, values[0], values[0])
    return int(flat.shared["coloured", total])


def _colour_for(flat: Lowering, value: int) -> int:
    if ("colour for", value % PALETTE) not in flat.shared:
        flat.shared["colour for", value % PALETTE] = flat.hidden_colour()
    return int(flat.shared["colour for", value % PALETTE])


def all_of(flat: Lowering, parts: Sequence[Has]) -> Has:
    every = flat.flag()
    with flat.definitions("all_of and any_of"):
        for part in parts:
            flat.clause([~every, part])
        flat.clause([every, *(~part for part in parts)])
    return every
