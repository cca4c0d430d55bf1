"""The clauses of the counts that are linear constraints on integers.

The bounds are tightened first. Then each inequality is put in the order encoding, which propagates well, unless that
would take too many clauses. Those that are left are put on the binary digits.
"""

from collections.abc import Iterator, Sequence

from prover_encodings.channel import MOST_CHOICES, Channel
from prover_encodings.linear import Ladder, Row, add_in_binary, add_in_order, clauses_for
from prover_encodings.ordered import Ordered
from prover_encodings.tightening import tighten
from prover_encodings.weighted import AtMost

from ...flat.constraints import Term
from ...flat.integers import linear_form
from .encoding import Encoding
from .weighted import halves_of

MOST_VALUES = 20_000  # of an integer in the order encoding
MOST_FOR_A_ROW, MOST_IN_ALL = 100_000, 1_500_000  # clauses
CLAUSES_FOR_A_VALUE = 3


def add_linear_constraints(encoding: Encoding, positions: Sequence[int]) -> None:
    formula, integers = encoding.formula, dict[int, Ordered]()
    rows = [row for position in positions for row in _rows_of(encoding, position, integers)]
    true = {clause[0] for clause in formula.clauses if len(clause) == 1}
    if not tighten(formula, rows, true):
        return
    budget = MOST_IN_ALL
    sized = [(clauses, row) for row in rows if (clauses := clauses_for(row, true))]
    for clauses, row in sorted(sized, key=lambda pair: pair[0]):
        sizes = [integer.size for integer, _ in row.multiples if not integer.ladder]
        cost = clauses + CLAUSES_FOR_A_VALUE * sum(sizes)
        if row.multiples and clauses <= MOST_FOR_A_ROW and cost <= budget and max(sizes, default=0) <= MOST_VALUES:
            budget -= cost
            add_in_order(formula, row, true)
        else:
            add_in_binary(formula, row, true)
    for integer in integers.values():
        integer.tie_to_digits()


def _rows_of(encoding: Encoding, position: int, integers: dict[int, Ordered]) -> Iterator[Row]:
    """One for each bound of the count. An integer is added to `integers` when it is first met."""
    problem, variables = encoding.problem, encoding.variables
    count, multiples = problem.counts[position], []
    form = linear_form(count.terms(), problem.integers, problem.digits)
    for number, factor in form.multiples:
        if number not in integers:
            stated = problem.integers[number]
            integers[number] = Ordered(encoding.formula, [variables.literal(v, stated.colour) for v in stated.digits])
        multiples.append((integers[number], factor))
    greatest = sum([abs(factor) * integer.top for integer, factor in multiples])
    halves = list(halves_of(variables, position, form.others, count.bounds))
    is_an_equation = len(multiples) > 1 and count.min is not None and count.min == count.max
    ladder = _ladder_for(encoding, form.others, halves[0][1]) if is_an_equation else None
    for sign, rest in halves:
        if sign > 0 and count.max is not None:
            yield Row(multiples, rest, ladder)
        elif sign < 0 and count.min is not None:
            negated = [(integer, -factor) for integer, factor in multiples]
            yield Row(negated, rest._replace(most=rest.most + greatest), ladder)


def _ladder_for(encoding: Encoding, terms: Sequence[Term], half: AtMost) -> Ladder | None:
    """If the terms are all about one vertex, which adds another amount for each of its colours."""
    if len(half.groups) != 1:
        return None
    vertex = terms[0][0]
    choices = list(encoding.variables.table[vertex].values())
    if not (2 < len(choices) <= MOST_CHOICES and len({weight for _, weight in half.groups[0]}) == len(choices) - 1):
        return None
    return Channel(encoding.formula, choices, ("some_colour", vertex)).addend
