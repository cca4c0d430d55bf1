"""A linear inequality on integers in the order encoding, as Tamura and others gave it.

A clause says that if two addends reach certain values, the third stays below the value that would be too much. That
takes D clauses for two addends of D values, and D² for three. A longer sum is first brought down to three, by giving
the sum of the two smallest addends variables of its own. No solution is lost, as every clause is true when each
variable has its meaning. The checker adds those meanings to the inequality, and the digits cancel.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Container, Mapping, Sequence
from math import gcd
from typing import NamedTuple

from .formula import Bound, Clause, Formula, Line, weighted_sum
from .ordered import Ordered, add_ladder
from .weighted import AtMost, Term, add_at_most

Citations = Sequence[tuple[Container[int], int | Mapping[int, int]]]
"""Defined variables, and how many times the meaning of one of them counts in a sum, for all alike or for each."""
Ladder = Callable[[Sequence[Term]], "Addend"]
"""It gives a group of literals variables in order, as an integer has."""


class Row(NamedTuple):
    """The multiples, plus the weights of the true literals of `rest`, add up to at most `rest.most`.

    For a negative coefficient, the multiple is of how far the integer is below its top, so that none is negative.
    """

    multiples: Sequence[tuple[Ordered, int]]
    rest: AtMost
    ladder: Ladder | None = None

    def reason(self) -> "BySum":
        return BySum([(integer.variables, abs(factor)) for integer, factor in self.multiples], self.rest.why)


class BySum:
    """The reason for a clause: these bounds, and the meaning of each defined variable that the clause has."""

    def __init__(self, citations: Citations, why: Sequence[tuple[Bound, int]]) -> None:
        self._citations, self._why = citations, why

    def __call__(self, clause: Clause) -> Line:
        return weighted_sum([*_cited_by(clause, self._citations), *self._why])


def _cited_by(literals: Sequence[int], citations: Citations) -> list[tuple[int, int]]:
    found = [(v, times) for v in map(abs, literals) for variables, times in citations if v in variables]
    return [(variable, times if isinstance(times, int) else times[variable]) for variable, times in found]


class Addend(NamedTuple):
    """Part of a sum. Its first value is one that it always reaches."""

    values: Sequence[int]
    falls_short: Sequence[tuple[int, ...]]
    """For each value, a literal that is false only if the addend reaches it. For 0, none is needed."""
    is_a_ladder: bool
    """If so, falling short of a value means falling short of the higher ones. If not, those are separate cases."""
    weights: Sequence[Term]
    """It is the sum of those that are true."""
    citations: Citations = ()


NOTHING = Addend([0], [()], True, ())


def range_of_multiple(integer: Ordered, factor: int) -> range:
    if factor > 0:
        return range(factor * integer.low, factor * integer.high + 1, factor)
    return range(-factor * (integer.top - integer.high), -factor * (integer.top - integer.low) + 1, -factor)


def _digits_of(integer: Ordered, factor: int) -> list[Term]:
    sign = 1 if factor > 0 else -1
    return [(sign * digit, abs(factor) * place) for digit, place in zip(integer.digits, integer.places, strict=True)]


def _of_a_multiple(integer: Ordered, factor: int) -> Addend:
    integer.spell_out()
    literals = [-each for each in integer.ladder[:-1]] if factor > 0 else integer.ladder[:0:-1]
    citations = [(integer.variables, abs(factor))]
    return Addend(range_of_multiple(integer, factor), list(zip(literals)), True, _digits_of(integer, factor), citations)


def _of_a_group(group: Sequence[Term], true: Container[int]) -> Addend:
    """At most one of its literals holds. `true` has literals that are known to."""
    if known := [(literal, weight) for literal, weight in group if literal in true]:
        return Addend([known[0][1]], [(-known[0][0],)], True, group)
    terms = sorted((weight, literal) for literal, weight in group if -literal not in true)
    return Addend([0, *(weight for weight, _ in terms)], [(), *((-each,) for _, each in terms)], len(terms) < 2, group)


def clauses_for(row: Row, true: Container[int]) -> int:
    """About how many `add_in_order` would add, beside those of the integers. 0 if the row always holds."""
    ranges = [range_of_multiple(*each) for each in row.multiples]
    shapes = [(each[-1] - each[0], each.step, (each[-1] - each[0]) // each.step + 1) for each in ranges]
    groups = [_of_a_group(group, true).values for group in row.rest.groups]
    excess = sum(each[-1] for each in (*ranges, *groups)) - row.rest.most
    if excess <= 0:
        return 0
    shapes += [(each[-1], gcd(*each), len(each)) for each in groups if len(each) > 2 or each[-1] < excess]
    room = row.rest.most - sum(each[0] for each in (*ranges, *groups))
    shapes, clauses = [each for each in shapes if each[2] > 1], 0
    while len(shapes) > 3:
        shapes.sort(key=lambda each: each[2], reverse=True)
        (span, step, size), (other_span, other_step, other_size) = shapes.pop(), shapes.pop()
        clauses += size * other_size
        span, step = span + other_span, gcd(step, other_step)
        shapes.append((span, step, min(size * other_size, min(span, room, excess) // step + 2)))
    *_, first, second, _ = [1, 1, 1, *sorted(size for _, _, size in shapes)]
    return clauses + first * second


def _apart_from_givens(addends: Sequence[Addend], most: int) -> tuple[list[Addend], list[Addend], int]:
    """The others, the givens, and the most that is left for the others.

    An addend that has one value, or that is a condition, is *given*: it is at its greatest wherever the others matter.
    """
    excess = sum(each.values[-1] for each in addends) - most
    others, givens = list[Addend](), list[Addend]()
    for each in addends:
        is_given = not each.values[2:] and (not each.values[1:] or each.values[1] - each.values[0] >= excess)
        (givens if is_given else others).append(each)
    return others, givens, most - sum(each.values[-1] for each in givens)


def _excuses_of(givens: Sequence[Addend]) -> tuple[int, ...]:
    return tuple([literal for each in givens for literal in each.falls_short[-1]])


def add_in_binary(formula: Formula, row: Row, true: Container[int]) -> None:
    """On the digits, for integers that are too wide to spell out."""
    wide = [(integer, factor) for integer, factor in row.multiples if integer.size > 1]
    addends = [_of_a_multiple(*each) for each in row.multiples if each not in wide]
    addends += [_of_a_group(group, true) for group in row.rest.groups]
    of_wide = sum(range_of_multiple(*each)[-1] for each in wide)
    others, givens, most = _apart_from_givens(addends, row.rest.most - of_wide)
    groups = [[term] for each in wide for term in _digits_of(*each)]
    groups += [[term for term in each.weights if -term[0] not in true] for each in others]
    cited = [citation for each in givens for citation in _cited_by(each.falls_short[-1], each.citations)]
    bound = AtMost(groups, most + of_wide, [*cited, *row.rest.why], _excuses_of(givens))
    add_at_most(formula, bound, is_binary=bool(row.multiples))


def add_in_order(formula: Formula, row: Row, true: Container[int]) -> None:
    every = [_of_a_multiple(*each) for each in row.multiples]
    every += [row.ladder(each) if row.ladder else _of_a_group(each, true) for each in row.rest.groups]
    addends, givens, most = _apart_from_givens(every, row.rest.most)
    while len(addends) > 3 or (len(addends) == 3 and not any(each.is_a_ladder for each in addends)):
        addends.sort(key=lambda each: len(each.values), reverse=True)
        first, second = addends.pop(), addends.pop()
        harmless, too_much = (most - sum(each.values[end] for each in addends) for end in (-1, 0))
        addends.append(_sum_of(formula, first, second, harmless, too_much + 1))
    addends.sort(key=lambda each: (each.is_a_ladder, len(each.values)))
    last = addends.pop() if addends and addends[-1].is_a_ladder else NOTHING
    first, second = [NOTHING, NOTHING, *addends][-2:]
    clauses = _at_most(first, second, last, most, _excuses_of(givens))
    citations = [citation for each in (first, second, last, *givens) for citation in each.citations]
    _extend(formula, clauses, BySum(citations, row.rest.why))


def _at_most(first: Addend, second: Addend, last: Addend, most: int, excuses: tuple[int, ...]) -> list[Clause]:
    clauses: list[Clause] = []
    for value, short in zip(first.values, first.falls_short, strict=True):
        room, start, previous = most - value, short + excuses, len(last.values)
        skipped = bisect_right(second.values, room - last.values[-1])
        for other, other_short in zip(second.values[skipped:], second.falls_short[skipped:], strict=True):
            too_much = bisect_right(last.values, room - other)
            if too_much < previous or not second.is_a_ladder:  # or else the clause before says more
                clauses.append(start + other_short + last.falls_short[too_much])
                previous = too_much
            if too_much == 0 and second.is_a_ladder:
                break
    return clauses


def _sum_of(formula: Formula, first: Addend, second: Addend, harmless: int, too_much: int) -> Addend:
    """Sums up to `harmless` need not be told apart, and nor need those from `too_much` on."""
    formula.expect(len(first.values) * len(second.values))
    lowest = first.values[0] + second.values[0]
    too_much = max(too_much, lowest)
    cases = [
        (short + other_short, min(value + other, too_much))
        for value, short in zip(first.values, first.falls_short, strict=True)
        for other, other_short in zip(second.values, second.falls_short, strict=True)
        if value + other > harmless or value + other == lowest
    ]
    weights = Counter[int]()
    for literal, weight in (*first.weights, *second.weights):
        weights[literal] += weight
    values = sorted({total for _, total in cases})
    variables = formula.define(list(weights), values, list(weights.values()))
    reaches = dict(zip(values, variables, strict=True))
    clauses = [(*short, reaches[total]) for short, total in cases]
    _extend(formula, clauses, BySum([*first.citations, *second.citations, (variables, 1)], ()))
    add_ladder(formula, variables)
    return Addend(values, [(-each,) for each in variables], True, list(weights.items()), [(variables, 1)])


def _extend(formula: Formula, clauses: Sequence[Clause], reason: BySum) -> None:
    formula.expect(len(clauses))
    formula.clauses += [clause or (formula.false,) for clause in clauses]
    formula.reasons += [reason] * len(clauses)
