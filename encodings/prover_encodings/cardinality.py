"""What a cardinality encoding is given, and the easy cases that any of them can hand off."""

from collections.abc import Callable, Sequence
from itertools import combinations
from math import comb
from typing import NamedTuple

from .formula import Bound, Formula

SMALL_COUNT = 9  # literals
MOST_CLAUSES = 15  # for one bound of a small count
MOST_PAIRED = 16  # literals of an "at most one". A clause for each pair makes for short proofs


class Cardinality(NamedTuple):
    """Between `least` and `most` of the literals hold. They may repeat or be constant, and a bound may be out of reach.

    `why_least` and `why_most` are what a sum cites for each bound.
    """

    literals: Sequence[int]
    least: int
    most: int
    why_least: Bound
    why_most: Bound

    def negated(self) -> "Cardinality":
        """The same constraint, as a count of the literals that are false."""
        size = len(self.literals)
        negations = [-literal for literal in self.literals]
        return Cardinality(negations, size - self.most, size - self.least, self.why_most, self.why_least)


CardinalityEncoding = Callable[[Formula, Cardinality], None]
"""Adds clauses that can be satisfied exactly when the count holds."""


def add_if_clause(formula: Formula, count: Cardinality) -> bool:
    """Most counts of a puzzle say "at least one" or "not all", and need no encoding. False for any other count."""
    literals, least, most, why_least, why_most = count
    if not literals:
        return False
    if least == 1 and most >= len(literals):
        clause, why = literals, why_least
    elif least <= 0 and most == len(literals) - 1:
        clause, why = [-literal for literal in literals], why_most
    else:
        return False
    true = formula.true
    if -true in clause:
        clause = [literal for literal in clause if literal != -true]
    if true not in clause:
        formula.add(tuple(clause), (why,))
    return True


def encode_easy_bounds(formula: Formula, count: Cardinality) -> Cardinality | None:
    """Take out the constants, and write out each bound that takes only a few clauses.

    Returns what is left to encode, if anything is: a count with no constant, that can be met, and of which at least
    one bound says something.
    """
    literals, least, most, why_least, why_most = count
    true = formula.true
    free = [literal for literal in literals if literal != true and literal != -true]
    size, given = len(free), literals.count(true)
    least, most = least - given, most - given
    if least > size:
        formula.add((), (why_least,))
        return None
    if most < 0:
        formula.add((), (why_most,))
        return None
    if least > most:
        formula.add((), (why_least, why_most))
        return None
    if most < size and _has_few_subsets(size, most + 1):
        add_every_subset(formula, [-literal for literal in free], most + 1, why_most)
        most = size
    if least > 0 and _has_few_subsets(size, size - least + 1):
        add_every_subset(formula, free, size - least + 1, why_least)
        least = 0
    if least <= 0 and most >= size:
        return None
    return Cardinality(free, least, most, why_least, why_most)


def add_every_subset(formula: Formula, literals: Sequence[int], size: int, why: Bound) -> None:
    """A clause for each way to choose so many of the literals, so that fewer than that many are false."""
    clauses = list(combinations(literals, size))
    formula.clauses += clauses
    formula.reasons += [(why,)] * len(clauses)


def _has_few_subsets(size: int, chosen: int) -> bool:
    if chosen in (1, size):
        return True
    if chosen == 2:
        return size <= MOST_PAIRED
    return size <= SMALL_COUNT and comb(size, chosen) <= MOST_CLAUSES
