"""The sum rule: inequalities that hold in every solution add up to one that the false clause would break.

A true literal counts as 1 and a false one as 0, so ¬x is 1 − x. A `derive` line keeps such a sum for later ones to
cite, after dividing it and rounding.
"""

from functools import lru_cache
from itertools import repeat
from typing import Any

from .cuts import Cuts
from .meanings import Meanings
from .problem import Count, Differ
from .strict import Rejected, as_integer, as_list, as_weights, pick, require, require_keys

Literals = tuple[int, ...]
Terms = tuple[Literals, tuple[int, ...] | None]
"""Literals, and their weights unless those are all 1."""
Bound = tuple[int, Terms, int]
"""(AT_LEAST, terms, j) says that the terms add up to at least j, and (AT_MOST, terms, j) to at most j.

Either way it is the inequality: direction × (the sum of the terms) ≥ direction × j.
"""
AT_LEAST, AT_MOST = 1, -1
Weights = dict[int, int]
"""A positive weight for each of some literals, no two of which have the same variable."""


class Sums:
    def __init__(self, meanings: Meanings, cuts: Cuts) -> None:
        self.meanings = meanings
        self.cuts = cuts
        self.derived: list[Bound] = []
        self._terms_of_counts: dict[int, Terms] = {}
        self._terms_of_vertices: dict[int, Terms] = {}

    def check(self, reason: Any, false: set[int]) -> None:
        """The left side is as large as it can be if every literal holds that the clause does not make false."""
        require_keys(reason, "rule", "bounds", optional=("times",))
        for literal in false:
            if -literal in false:
                return  # the clause cannot be false at all
        weights, largest, least = self._add_up(reason, false)
        for literal in false:
            largest -= weights.get(literal, 0)
        require(largest < least, "sum: the cited bounds do not imply the clause")

    def derive(self, line: Any) -> None:
        """The weights and the bound are divided, rounding up. The constants are taken out first."""
        require_keys(line, "rule", "bounds", optional=("times", "divisor"))
        divisor = as_integer(line.get("divisor", 1))
        require(divisor > 0, "derive: the divisor is not positive")
        true = self.meanings.true
        weights, _, least = self._add_up(line, {-true})
        literals = tuple(literal for literal in weights if abs(literal) != true)
        divided = tuple(_divided_up(weights[literal], divisor) for literal in literals)
        self.derived.append((AT_LEAST, (literals, divided), _divided_up(least - weights.get(true, 0), divisor)))

    def _add_up(self, line: Any, false: set[int]) -> tuple[Weights, int, int]:
        """The cited bounds as one: weights, their total, and the least that those of the true literals add up to."""
        bounds = as_list(line["bounds"])
        multipliers = as_weights(line["times"], len(bounds), "sum: a multiplier") if "times" in line else repeat(1)
        left_side, right_side = [], 0
        for cited, multiplier in zip(bounds, multipliers):  # noqa: B905 (the keyword is slow)
            direction, terms, limit = self._bound(as_list(cited), false)
            left_side.append((direction * multiplier, terms))
            right_side += direction * multiplier * limit
        constant, weights, total = _collect_terms(tuple(left_side))
        return weights, total, right_side - constant

    def _bound(self, cited: list[Any], false: set[int]) -> Bound:
        meanings, problem = self.meanings, self.meanings.problem
        match cited:
            case ["define", variable] if as_integer(variable) in meanings.definitions:
                least, literals, weights = meanings.definitions[variable]
                if variable in false:
                    return AT_MOST, (literals, weights), least - 1
                require(-variable in false, "sum: the clause leaves a cited define open")
                return AT_LEAST, (literals, weights), least
            case ["min", position]:
                return self._bound_of_count(position, AT_LEAST)
            case ["max", position]:
                return self._bound_of_count(position, AT_MOST)
            case ["some_colour", vertex]:
                return AT_LEAST, self._colours_of(problem.vertex(vertex)), 1
            case ["one_colour", vertex]:
                return AT_MOST, self._colours_of(problem.vertex(vertex)), 1
            case ["differ", position, cited_colour]:
                colour = problem.colour(cited_colour)
                vertices = problem.constraint(position, Differ).vertices
                return AT_MOST, (tuple([meanings.literal(vertex, colour) for vertex in vertices]), None), 1
            case ["derived", number]:
                return pick(self.derived, number, "the derived bound")
            case ["if", literal] if abs(as_integer(literal)) in meanings.definitions:
                return self._bound_if(literal)
            case ["literal", literal]:
                return AT_LEAST, ((meanings.meaningful(literal),), None), 0
            case ["clause", listed, {"rule": "cut"} as reason]:
                literals = tuple(map(meanings.meaningful, as_list(listed)))
                self.cuts.check(reason, {meanings.false, *literals})
                return AT_LEAST, (literals, None), 1
            case _:
                raise Rejected(f"sum: there is no bound {cited!r:.60}")

    def _bound_if(self, literal: int) -> Bound:
        """What the literal says of its definition's terms. Its negation weighs enough to meet the bound alone."""
        least, literals, weights = self.meanings.definitions[abs(literal)]
        weights = weights or (1,) * len(literals)
        if literal < 0:  # then the negated terms make up more than the rest
            least, literals = sum(weights) - least + 1, tuple([-each for each in literals])
        return AT_LEAST, ((*literals, -literal), (*weights, max(least, 0))), least

    def _bound_of_count(self, position: Any, direction: int) -> Bound:
        count = self.meanings.problem.constraint(position, Count)
        if position not in self._terms_of_counts:
            self._terms_of_counts[position] = self.meanings.literals(count), count.weights
        return direction, self._terms_of_counts[position], count.least if direction == AT_LEAST else count.most

    def _colours_of(self, vertex: int) -> Terms:
        if vertex not in self._terms_of_vertices:
            domain = self.meanings.problem.domains[vertex]
            self._terms_of_vertices[vertex] = tuple([self.meanings.literal(vertex, colour) for colour in domain]), None
        return self._terms_of_vertices[vertex]


def _divided_up(number: int, divisor: int) -> int:
    return (number + divisor - 1) // divisor


@lru_cache(maxsize=1024)  # the clauses of one counter all add up the same lists
def _collect_terms(sums: tuple[tuple[int, Terms], ...]) -> tuple[int, Weights, int]:
    """Rewrite lists of terms, each with a factor, as a constant plus weighted literals. The last is their total."""
    constant = 0
    coefficients: dict[int, int] = {}  # of each variable
    for factor, (literals, weights) in sums:
        for literal, weight in zip(literals, weights or repeat(1)):  # noqa: B905 (the keyword is slow)
            if literal > 0:
                coefficients[literal] = coefficients.get(literal, 0) + factor * weight
            else:  # w·¬x is w − w·x
                constant += factor * weight
                coefficients[-literal] = coefficients.get(-literal, 0) - factor * weight
    positive = {}
    for variable, coefficient in coefficients.items():
        if coefficient > 0:
            positive[variable] = coefficient
        elif coefficient < 0:  # −w·x is w·¬x − w
            constant += coefficient
            positive[-variable] = -coefficient
    return constant, positive, sum(positive.values())
