"""Unary counters: the totalizer, and the sequential counter.

A unary counter is a tree over the literals, in which every node has a variable for "at least j of my
leaves", for each j up to the largest that matters. A balanced tree is the totalizer of Bailleux and
Boufkhad; a tree that adds one leaf at a time is Sinz's sequential counter. Either takes O(nk) clauses
to count n literals up to k. No solution is lost, because every clause is true when each variable has
its stated meaning. The root needs no variables: its clauses forbid just the sums that miss a bound by one.
"""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import NamedTuple

from .adders import CLAUSES_OF_AN_ADDER, adders, is_too_large
from .cardinality import Cardinality, encode_easy_bounds
from .formula import Formula


class Node(NamedTuple):
    leaves: tuple[int, ...]
    outputs: Sequence[int]
    """outputs[j] means "more than j of the leaves hold"."""
    definitions: Sequence[int | None]
    """What a sum cites for each output. A leaf is its own output, and has no definition."""


Merge = Callable[[Node, Node], Node]
Halves = Callable[[Merge, list[Node]], tuple[Node, Node]]
"""Makes the root's two children from the leaves."""


def totalizer(formula: Formula, count: Cardinality) -> None:
    """A count that would be too large gets adders instead."""
    size = len(count.literals)
    if size > CLAUSES_OF_AN_ADDER and is_too_large(formula, _clauses_for(count), size):
        adders(formula, count)
    else:
        _encode(formula, count, _balanced)


def height_for(total: int, bounds: tuple[int, int]) -> int:
    """About how far a counter has to count, from whichever end is nearer, for these bounds on a total."""
    return max(0, *(min(bound, total - bound) for bound in bounds))


def _clauses_for(count: Cardinality) -> int:
    size = len(count.literals)
    return size * height_for(size, (count.least, count.most)) * ((count.least > 0) + (count.most < size))


def sequential(formula: Formula, count: Cardinality) -> None:
    _encode(formula, count, _one_at_a_time)


def _balanced(merge: Merge, nodes: list[Node]) -> tuple[Node, Node]:
    half = len(nodes) // 2
    left = nodes[0] if half == 1 else merge(*_balanced(merge, nodes[:half]))
    right = nodes[1] if len(nodes) == 2 else merge(*_balanced(merge, nodes[half:]))
    return left, right


def _one_at_a_time(merge: Merge, nodes: list[Node]) -> tuple[Node, Node]:
    return reduce(merge, nodes[:-1]), nodes[-1]


def _height(count: Cardinality) -> int:
    """How far a counter has to count."""
    return count.most + 1 if count.most < len(count.literals) else count.least


def _encode(formula: Formula, whole: Cardinality, halves: Halves) -> None:
    rest = encode_easy_bounds(formula, whole)
    if rest is None:
        return
    count = min(rest, rest.negated(), key=_height)  # count the false literals, if that is shorter
    size, height = len(count.literals), _height(count)
    has_most, has_least = count.most < size, count.least > 0
    formula.expect(size * height // 2)

    def merge(left: Node, right: Node) -> Node:
        leaves = left.leaves + right.leaves
        outputs = formula.define(leaves, range(1, min(len(leaves), height) + 1))
        if has_most:
            _force_outputs_true(formula, left, right, outputs)
        if has_least:
            _force_outputs_false(formula, left, right, outputs[: count.least])
        return Node(leaves, outputs, outputs)

    left, right = halves(merge, [Node((literal,), (literal,), (None,)) for literal in count.literals])
    if has_most:
        _forbid_too_many(formula, left, right, count)
    if has_least:
        _forbid_too_few(formula, left, right, count)


def _forbid_too_many(formula: Formula, left: Node, right: Node, count: Cardinality) -> None:
    """Not at least i on the left and at least j on the right, where i + j is one too many. At least 0 goes unsaid."""
    for i in range(max(count.most + 1 - len(right.leaves), 0), min(count.most + 1, len(left.leaves)) + 1):
        sides = [(node, least - 1) for node, least in ((left, i), (right, count.most + 1 - i)) if least > 0]
        why = [node.definitions[place] for node, place in sides]
        formula.add([-node.outputs[place] for node, place in sides], (*why, count.why_most))


def _forbid_too_few(formula: Formula, left: Node, right: Node, count: Cardinality) -> None:
    """More than i on the left or more than j on the right, where i + j is one too few. No node has more than all."""
    for i in range(max(count.least - 1 - len(right.leaves), 0), min(count.least - 1, len(left.leaves)) + 1):
        sides = [(node, most) for node, most in ((left, i), (right, count.least - 1 - i)) if most < len(node.leaves)]
        why = [node.definitions[place] for node, place in sides]
        formula.add([node.outputs[place] for node, place in sides], (*why, count.why_least))


def _force_outputs_true(formula: Formula, left: Node, right: Node, outputs: Sequence[int]) -> None:
    """At least i on the left and at least j on the right make at least i + j."""
    clauses, reasons = formula.clauses, formula.reasons  # appended to directly, as this is most of a grid's encoding
    for b, why_b, total in zip(right.outputs, right.definitions, outputs, strict=False):
        clauses.append((-b, total))
        reasons.append((why_b, total))
    for i, (a, why_a) in enumerate(zip(left.outputs, left.definitions, strict=True)):
        clauses.append((-a, outputs[i]))
        reasons.append((why_a, outputs[i]))
        for b, why_b, total in zip(right.outputs, right.definitions, outputs[i + 1 :], strict=False):
            clauses.append((-a, -b, total))
            reasons.append((why_a, why_b, total))


def _force_outputs_false(formula: Formula, left: Node, right: Node, outputs: Sequence[int]) -> None:
    """At most i on the left and at most j on the right make at most i + j.

    A child never has more than all its leaves, so that case needs no literal of the child's.
    """
    clauses, reasons = formula.clauses, formula.reasons
    for i, (a, why_a) in enumerate(zip(left.outputs, left.definitions, strict=True)):
        for b, why_b, total in zip(right.outputs, right.definitions, outputs[i:], strict=False):
            clauses.append((a, b, -total))
            reasons.append((why_a, why_b, total))
        with_all_of_the_right = i + len(right.leaves)
        if with_all_of_the_right < len(outputs):
            total = outputs[with_all_of_the_right]
            clauses.append((a, -total))
            reasons.append((why_a, total))
    for b, why_b, total in zip(right.outputs, right.definitions, outputs[len(left.leaves) :], strict=False):
        clauses.append((b, -total))
        reasons.append((why_b, total))
