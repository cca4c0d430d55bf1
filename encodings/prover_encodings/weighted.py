"""A weighted sum of literals that may not pass a bound.

Both encodings are trees, in which a node has variables for "my terms add up to at least s". Its clauses say that at
least a on the left and at least b on the right make at least a + b. The root may not pass the bound. No solution is
lost, because every clause is true when each variable has its stated meaning.

- The *generalised totalizer* of Joshi, Martins and Manquinho has a variable for each sum that can occur and matters. It
  propagates well, but with large weights there can be exponentially many sums.
- The *polynomial watchdog* of Bailleux, Boufkhad and Roussel adds the weights up one binary digit at a time, and keeps
  of each digit only what can carry into the next. That takes O(n² log W) clauses for n weights of up to W.

The first is used unless it would be the larger. If both would be too large, the sum gets `adders`.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from .adders import LARGE_SUM, Network, is_too_large
from .formula import Bound, Formula, weighted_sum

SMALL = 10_000  # clauses

Term = tuple[int, int]
"""A literal, and its positive weight."""


class AtMost(NamedTuple):
    """The weights of the true literals add up to at most `most`."""

    groups: Sequence[Sequence[Term]]
    """Other clauses see to it that at most one literal of each group is true."""
    most: int
    why: Sequence[tuple[Bound, int]]
    """The bounds that add up to this inequality, each with its multiplier."""
    excuses: tuple[int, ...] = ()
    """It need not hold if one of these literals does."""


class _Output(NamedTuple):
    least: int
    literal: int | None
    """If it is true, the node's terms add up to at least `least`. None stands for "at least 0", which always holds."""
    is_defined: bool = False


class _Node(NamedTuple):
    weights: Counter[int]
    largest: int
    """The most that its terms can add up to."""
    outputs: list[_Output]


def add_at_most(formula: Formula, bound: AtMost, *, is_binary: bool = False) -> None:
    """If its terms are the digits of binary numbers, the watchdog is a plain adder, and is taken at once."""
    most = bound.most
    if most < 0:
        formula.add(bound.excuses, weighted_sum(bound.why))
        return
    for group in bound.groups:
        for literal, weight in group:
            if weight > most:
                formula.add((-literal, *bound.excuses), weighted_sum(bound.why))
    groups = [light for group in bound.groups if (light := [term for term in group if term[1] <= most])]
    leaves = list(map(_leaf, groups))
    largest = sum(leaf.largest for leaf in leaves)
    if largest <= most:
        return
    terms = [term for group in groups for term in group]
    digits = max(weight for _, weight in terms).bit_length()
    budget = 0 if is_binary else min(SMALL + 2 * digits * len(terms) ** 2, LARGE_SUM)
    try:
        _Tree(None, most, largest, budget).balanced(leaves)
    except _OverBudget:
        columns = [sum([weight >> digit & 1 for _, weight in terms]) for digit in range(digits)]
        if is_too_large(formula, 2 * sum([height**2 for height in columns]), sum(columns)):
            Network(formula, terms).require_at_most(most, bound.why, bound.excuses)
            return
        root = _watchdog(_Tree(formula, most, sum(weight for _, weight in terms)), terms, digits)
    else:
        root = _Tree(formula, most, largest).balanced(leaves)
    for _, too_much, _ in root.outputs:
        if too_much is not None:
            formula.add((-too_much, *bound.excuses), weighted_sum([(too_much, 1), *bound.why]))


def _leaf(group: Sequence[Term]) -> _Node:
    outputs = [_Output(weight, literal) for literal, weight in group]
    return _Node(Counter(dict(group)), max(weight for _, weight in group), outputs)


def _watchdog(tree: "_Tree", terms: Sequence[Term], digits: int) -> _Node:
    lower_digits = _Node(Counter(), 0, [])
    for digit in range(digits):
        unit = 1 << digit
        leaves = [_leaf([(literal, unit)]) for literal, weight in terms if weight & unit]
        if leaves:  # all that is still to come is a multiple of twice this unit
            lower_digits = tree.merge(lower_digits, tree.balanced(leaves), step=2 * unit)
    return lower_digits


class _OverBudget(Exception):
    """A trial has counted more clauses than it may."""


class _Tree:
    def __init__(self, formula: Formula | None, most: int, largest: int, budget: int = 0) -> None:
        """Without a formula it is a trial, which only counts the clauses against the budget."""
        self.formula = formula
        self.too_much = most + 1
        self.largest = largest
        self.budget = budget

    def balanced(self, nodes: Sequence[_Node]) -> _Node:
        if len(nodes) == 1:
            return nodes[0]
        half = len(nodes) // 2
        return self.merge(self.balanced(nodes[:half]), self.balanced(nodes[half:]))

    def merge(self, left: _Node, right: _Node, step: int = 1) -> _Node:
        """Sums are rounded down, to lie a multiple of `step` below the least sum that is too much."""
        largest = left.largest + right.largest
        pairs = (len(left.outputs) + 1) * (len(right.outputs) + 1)
        if self.formula is None:
            self.budget -= pairs
            if self.budget < 0:
                raise _OverBudget
        else:
            self.formula.expect(pairs // 2)
        cases = list(self._cases(left, right, step, least_that_matters=self.too_much - (self.largest - largest)))
        sums = sorted({total for _, _, total in cases})
        if self.formula is None:
            return _Node(Counter(), largest, [_Output(total, None) for total in sums])
        weights = left.weights + right.weights
        variables = self.formula.define(list(weights), sums, list(weights.values()))
        at_least = dict(zip(sums, variables, strict=True))
        for a, b, total in cases:
            clause = [-each.literal for each in (a, b) if each.literal is not None]
            definitions = [each.literal for each in (a, b) if each.is_defined]
            self.formula.add([*dict.fromkeys(clause), at_least[total]], (*definitions, at_least[total]))
        return _Node(weights, largest, [_Output(total, variable, True) for total, variable in at_least.items()])

    def _cases(
        self, left: _Node, right: _Node, step: int, least_that_matters: int
    ) -> Iterator[tuple[_Output, _Output, int]]:
        """A smaller sum does not matter, because all the other terms together could not make it too much."""
        nothing = _Output(0, None)
        for a, b in product([nothing, *left.outputs], [nothing, *right.outputs]):
            total = min(a.least + b.least, self.too_much)
            total -= (total - self.too_much) % step
            if total >= max(least_that_matters, 1):
                yield a, b, total
