"""A count with weights, as one "at most" for each bound that it has.

All the statements about one vertex come down to a cost for each of its colours. A vertex has one colour, so it adds one
of those costs to the sum, and the least of them can be taken off the bound.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from prover_encodings.formula import Bound
from prover_encodings.weighted import AtMost, Term, add_at_most

from ...flat.constraints import Count
from .encoding import Encoding
from .variables import Variables


def add_weighted_count(encoding: Encoding, position: int, count: Count) -> None:
    for _, bound in halves_of(encoding.variables, position, count.terms(), count.bounds):
        add_at_most(encoding.formula, bound)


def halves_of(
    variables: Variables, position: int, terms: Iterable[tuple[int, int, bool, int]], bounds: tuple[int, int]
) -> Iterator[tuple[int, AtMost]]:
    """Each with its sign, which is 1 for the count's maximum, and −1 for its minimum."""
    coefficients: dict[int, dict[int, int]] = defaultdict(lambda: defaultdict(int))  # by vertex and colour
    constant = 0
    for vertex, colour, affirmed, weight in terms:
        if affirmed:
            coefficients[vertex][colour] += weight
        else:  # "is not" is one minus "is"
            coefficients[vertex][colour] -= weight
            constant += weight
    least, most = bounds
    for sign, limit, cited in ((1, most, ("max", position)), (-1, least, ("min", position))):
        room = sign * (limit - constant)
        groups: list[list[Term]] = []
        why: list[tuple[Bound, int]] = [(cited, 1)]
        for vertex, by_colour in coefficients.items():
            costs = {literal: sign * by_colour.get(c, 0) for c, literal in variables.table[vertex].items()}
            if len(costs) > 2 and len(by_colour) == 1 and variables.problem.integers:  # it is one fact, or its negation
                literal = max(costs, key=lambda each: abs(costs[each]))
                costs = {literal: costs[literal], -literal: 0}
            cheapest = min(costs.values(), default=0)
            room -= cheapest
            groups.append([(literal, cost - cheapest) for literal, cost in costs.items() if cost > cheapest])
            if len(costs) > 2 and cheapest != 0:  # with fewer colours, the literals add up to one by themselves
                why.append((("some_colour" if cheapest > 0 else "one_colour", vertex), abs(cheapest)))
        yield sign, AtMost(groups, room, why)
