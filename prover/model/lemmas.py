"""From the statements within `implied()` to lemmas that can be proved.

The usual lowering will not do. A lemma is proved by refuting its negation, and the negation of "some values of the
helpers satisfy these constraints" is no constraint. So here every helper is a flag, which is defined by a count.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations

from ..constraints.colours import Restriction
from ..constraints.counts import Cardinality
from ..constraints.differ import AllDifferent
from ..constraints.distinct import Distinct
from ..constraints.edges import Visits
from ..constraints.flags import AllOf
from ..constraints.literals import FALSE, TRUE, Bounds, Linear, Literal, Literals
from ..constraints.lowering import Binding, Has, Total, total_of
from ..constraints.parity import Parity
from ..constraints.stated import StatedModel
from ..constraints.statement import Constraint, Statement
from ..constraints.sums import Compared, ComparisonFact, ComparisonHolds, SumBetween
from ..flat.constraints import Count
from ..flat.lemmas import opposite, unless
from ..flat.objective import Objective
from ..flat.problem import Lemma, Problem
from .record import Entry


def lemmas_in(entries: Sequence[Entry], model: StatedModel, problem: Problem) -> tuple[list[Count], list[Lemma]]:
    """The flags, and a lemma for each `with` block."""
    translation, blocks = _Translation(model, problem), defaultdict(list)
    for entry in entries:
        counts = translation.counts_for(entry.statement)
        if isinstance(entry.statement, Constraint):
            blocks[entry.lemma].append((entry.rule.words or getattr(entry.statement, "label", ""), counts))
    lemmas = []
    for number, stated in blocks.items():
        words = next((f" ({words})" for words, _ in stated if words), "")
        counts = [count for _, own in stated for count in own or () if count.bounds[0] > 0]
        lemmas.append(Lemma(f"lemma {number}{words}", tuple(counts), all(own is not None for _, own in stated)))
    return translation.flags, lemmas


class _Translation:
    def __init__(self, model: StatedModel, problem: Problem) -> None:
        self.flags: list[Count] = []
        self._bindings, self._totals, self._problem = dict(model.bindings), model.totals, problem

    def counts_for(self, statement: Statement) -> list[Count] | None:
        """They all hold just if it does. None if it is of another kind, or speaks of something that is."""
        if not all(variable in self._bindings or variable in self._totals for variable in statement.mentions()):
            return None
        match statement:
            case AllOf(variable, literals):
                self._define(variable, self._between(self._number_of(literals), (len(literals), None)))
            case Visits(variable, at_the_place=edges):
                self._define(variable, self._between(self._number_of(map(Literal, edges)), (1, None)))
            case ComparisonFact(variable, comparison):
                self._define(variable, self._compared(comparison))
            case Cardinality(literals, bounds, only_if):
                return self._only_if(only_if, self._between(self._number_of(literals), bounds))
            case SumBetween(total, bounds, only_if):
                return self._only_if(only_if, self._between(self._total(total), bounds))
            case ComparisonHolds(comparison, only_if):
                return self._only_if(only_if, self._compared(comparison))
            case Parity(total, remainder, only_if):
                return self._only_if(only_if, self._with_remainder(self._total(total), remainder))
            case Restriction(place, colours):
                return self._between(self._number_of([Literal(place, colour) for colour in sorted(colours)]), (1, None))
            case Distinct(operands):
                return [self._not_zero(one - other) for one, other in combinations(map(self._total, operands), 2)]
            case AllDifferent(places):
                colours_of_places = sorted({colour for place in places for colour in self._bindings[place].colours})
                takers = (self._number_of([Literal(place, colour) for place in places]) for colour in colours_of_places)
                return [count for each in takers for count in self._between(each, (None, 1))]
        return None

    def _has(self, literal: Literal) -> Has:
        vertex, colours = self._bindings[literal.variable]
        return Has(vertex, colours[literal.value], literal.holds)

    def _number_of(self, literals: Iterable[Literal]) -> Total:
        return Total.of_terms((self._has(literal), 1) for literal in literals)

    def _total(self, linear: Linear) -> Total:
        return total_of(linear, self._bindings, self._totals)

    def _between(self, total: Total, bounds: Bounds) -> list[Count]:
        least, most = bounds
        lower = [] if least is None else [_not_negative(total + -least)]
        return lower + ([] if most is None else [_not_negative(total * -1 + most)])

    def _compared(self, comparison: Compared) -> list[Count]:
        total = self._total(comparison.total)
        if comparison.relation == "!=":
            return [self._not_zero(total)]
        return self._between(total, (0 if comparison.relation == "==" else None, 0))

    def _not_zero(self, total: Total) -> Count:
        return opposite(self._all_of(self._between(total, (0, 0))))

    def _with_remainder(self, total: Total, remainder: int) -> list[Count]:
        """Flags take off its binary digits, from the highest, until only the last is left."""
        weights, constant = total.in_statements()
        rest = Total.of_terms((each, 1) for each, weight in weights.items() if weight % 2 == 1)
        for place in reversed(range(1, len(rest.terms).bit_length())):
            rest -= Total.of(self._flag(_not_negative(rest + -(2**place)))) * 2**place
        return self._between(rest, (1, None) if (remainder - constant) % 2 == 1 else (None, 0))

    def _only_if(self, conditions: Literals, counts: Sequence[Count]) -> list[Count]:
        return [unless([~self._has(condition) for condition in conditions], count) for count in counts]

    def _all_of(self, counts: Sequence[Count]) -> Count:
        if len(counts) == 1:
            return counts[0]
        return Count.of_terms([(*self._flag(each), 1) for each in counts], len(counts))

    def _flag(self, count: Count) -> Has:
        self.flags.append(count)
        return Has(self._problem.vertices + len(self.flags) - 1, self._problem.colours + 1)

    def _define(self, variable: int, counts: Sequence[Count]) -> None:
        vertex, on, _ = self._flag(self._all_of(counts))
        self._bindings[variable] = Binding(vertex, {FALSE: on - 1, TRUE: on})


def _not_negative(total: Total) -> Count:
    weights, constant = total.in_statements()
    terms = tuple((vertex, colour, weight) for (vertex, colour, _), weight in weights.items())
    return Objective(terms, constant).between(0, None)
