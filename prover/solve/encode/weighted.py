"""A count with weights, as one "at most" for each bound that it has.

All the statements about one vertex come down to a cost for each of its colours. A vertex has one colour, so it adds one
of those costs to the sum, and the least of them can be taken off the bound.
"""

from collections import defaultdict

from prover_encodings.formula import Bound
from prover_encodings.weighted import AtMost, Term, add_at_most

from ...flat.constraints import Count
from .encoding import Encoding


def add_weighted_count(encoding: Encoding, position: int, count: Count) -> None:
    coefficients: dict[int, dict[int, int]] = defaultdict(lambda: defaultdict(int))  # by vertex and colour
    constant = 0
    for vertex, colour, affirmed, weight in count.terms():
        if affirmed:
            coefficients[vertex][colour] += weight
        else:  # "is not" is one minus "is"
            coefficients[vertex][colour] -= weight
            constant += weight
    least, most = count.bounds
    for sign, limit, cited in ((1, most, ("max", position)), (-1, least, ("min", position))):
        room = sign * (limit - constant)
        groups: list[list[Term]] = []
        why: list[tuple[Bound, int]] = [(cited, 1)]
        for vertex, by_colour in coefficients.items():
            costs = {literal: sign * by_colour[c] for c, literal in encoding.variables.table[vertex].items()}
            cheapest = min(costs.values(), default=0)
            room -= cheapest
            groups.append([(literal, cost - cheapest) for literal, cost in costs.items() if cost > cheapest])
            if len(costs) > 2 and cheapest != 0:  # with fewer colours, the literals add up to one by themselves
                why.append((("some_colour" if cheapest > 0 else "one_colour", vertex), abs(cheapest)))
        add_at_most(encoding.formula, AtMost(groups, room, why))
