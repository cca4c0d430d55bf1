"""A problem's constraints as tallies, and what a choice of weights for them proves."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from math import gcd

from ..flat.constraints import Count
from ..flat.problem import Problem
from .sums import RuleSum, Span, Tally


def tally_of(position: int, count: Count) -> Tally:
    return Tally(tuple(count.terms()), *count.bounds, position)


def tallies_of(problem: Problem) -> Iterator[Tally]:
    """One for each count, and one for each colour of each differ."""
    for position, count in problem.counts.items():
        yield tally_of(position, count)
    for position, differ in problem.differs.items():
        takers = defaultdict(list)
        for vertex in differ.vertices:
            for colour in problem.domain(vertex):
                takers[colour].append((vertex, colour, True, 1))
        yield from (Tally(tuple(terms), 0, 1, position) for terms in takers.values())


def without_helpers(problem: Problem, tally: Tally) -> Tally:
    """What it says of the other vertices alone. A helper that counts twice leaves their parity known."""
    weights: dict[tuple[int, int, bool], int] = defaultdict(int)
    for vertex, colour, affirmed, times in tally.terms:
        if vertex >= problem.visible:
            weights[vertex, colour, affirmed] += times
    hidden = list(weights.values())
    if not hidden:
        return tally
    terms = tuple(term for term in tally.terms if term[0] < problem.visible)
    step = gcd(*hidden) if tally.least == tally.most else 1
    return Tally(terms, max(tally.least - sum(hidden), tally.least % step), tally.most, tally.position, step)


def weighted_span(weighted: Iterable[tuple[Tally, int]], modulus: int | None) -> Span:
    least = most = 0
    for tally, weight in weighted:
        ends = (weight * tally.least, weight * (tally.least if modulus else tally.most))
        least += ends[weight < 0]
        most += ends[weight >= 0]
    return Span(least, most)


def shares_of(problem: Problem, weights: Mapping[Tally, int]) -> dict[int, dict[int, int]]:
    shares: dict[int, dict[int, int]] = {}
    for tally, weight in weights.items():
        for vertex, colour, affirmed, times in tally.terms:
            if vertex not in shares:
                shares[vertex] = dict.fromkeys(problem.domain(vertex), 0)
            share = shares[vertex]
            for each in [colour] if affirmed else share.keys() - {colour}:
                if each in share:
                    share[each] += weight * times
    return dict(sorted(shares.items()))


def rule_sum(problem: Problem, weights: Mapping[Tally, int], modulus: int | None = None) -> RuleSum | None:
    """None if the weights prove nothing. Their signs are turned if none is positive."""
    sign = -1 if all(weight <= 0 for weight in weights.values()) else 1
    weights = {tally: sign * weight for tally, weight in weights.items() if weight != 0}
    shares = shares_of(problem, weights)
    by_rules = weighted_span(weights.items(), modulus)
    lowest = sum(min(share.values()) for share in shares.values())
    if modulus is None:
        by_vertices = Span(lowest, sum(max(share.values()) for share in shares.values()))
        proves = by_rules.is_below(by_vertices) or by_vertices.is_below(by_rules)
    else:
        by_vertices = Span(lowest, lowest)
        is_steady = all(len({each % modulus for each in share.values()}) == 1 for share in shares.values())
        proves = is_steady and (lowest - (by_rules.least or 0)) % modulus != 0
    return RuleSum(weights, modulus, shares, by_rules, by_vertices) if proves else None
