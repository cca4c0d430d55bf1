"""Counts: between `least` and `most` of some literals hold.

A small count is written out directly. A larger one gets a unary counter: a tree in which every node
has a variable for "at least j of my leaves", for each j up to the largest that matters. A balanced
tree is the totalizer of Bailleux and Boufkhad; a tree that adds one leaf at a time is Sinz's
sequential counter. Either takes O(nk) clauses to count n literals up to k. No solution is lost,
because every clause is true when each variable has its stated meaning.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import comb

from .formula import Bound, Formula


@dataclass(frozen=True)
class Node:
    leaves: tuple[int, ...]
    outputs: Sequence[int]  # outputs[j - 1] means "at least j of the leaves"


Merge = Callable[[Node, Node], Node]
Tree = Callable[[list[Node], Merge], Node]


def totalizer(nodes: list[Node], merge: Merge) -> Node:
    if len(nodes) == 1:
        return nodes[0]
    half = len(nodes) // 2
    return merge(totalizer(nodes[:half], merge), totalizer(nodes[half:], merge))


def sequential(nodes: list[Node], merge: Merge) -> Node:
    total = nodes[0]
    for node in nodes[1:]:
        total = merge(total, node)
    return total


TREES: dict[str, Tree] = {"totalizer": totalizer, "sequential": sequential}


def between(
    formula: Formula,
    literals: Sequence[int],
    least: int,
    most: int,
    why_least: Bound,
    why_most: Bound,
    tree: Tree = totalizer,
) -> None:
    """Encode the count. Literals may repeat or be constant, and the bounds may be out of reach."""
    true = formula.true
    given = literals.count(true)
    free = [literal for literal in literals if literal != true and literal != -true]
    size, least, most = len(free), least - given, most - given
    if least > size or most < 0 or least > most:
        formula.add((), (why_least,) if least > size else (why_most,) if most < 0 else (why_least, why_most))
        return
    negated = [-literal for literal in free]
    if most < size and _is_small(size, most + 1):
        _every_subset(formula, negated, most + 1, why_most)
        most = size
    if least > 0 and _is_small(size, size - least + 1):
        _every_subset(formula, free, size - least + 1, why_least)
        least = 0
    if least <= 0 and most >= size:
        return
    if _height(size, size - most, size - least) < _height(size, least, most):
        _counter(formula, negated, size - most, size - least, why_most, why_least, tree)
    else:
        _counter(formula, free, least, most, why_least, why_most, tree)


def _is_small(size: int, chosen: int) -> bool:
    return chosen in (1, size) or (size <= 9 and comb(size, chosen) <= (36 if chosen == 2 else 10))


def _every_subset(formula: Formula, literals: list[int], size: int, why: Bound) -> None:
    clauses = list(combinations(literals, size))
    formula.clauses += clauses
    formula.reasons += [(why,)] * len(clauses)


def _height(size: int, least: int, most: int) -> int:
    """How far a counter has to count."""
    return most + 1 if most < size else least


def _counter(
    formula: Formula,
    literals: list[int],
    least: int,
    most: int,
    why_least: Bound,
    why_most: Bound,
    tree: Tree,
) -> None:
    size = len(literals)
    height = _height(size, least, most)
    formula.expect(size * height // 2)
    clauses, reasons = formula.clauses, formula.reasons

    def merge(left: Node, right: Node) -> Node:
        leaves = left.leaves + right.leaves
        out = formula.define(leaves, range(1, min(len(leaves), height) + 1))
        cite_a, cite_b = len(left.leaves) > 1, len(right.leaves) > 1  # a leaf has no definition to cite
        if most < size:  # at least i on the left and j on the right make at least i + j
            for i, a in enumerate((0, *left.outputs)):
                for j, b in enumerate((0, *right.outputs)[: len(out) - i + 1]):
                    if i or j:
                        total = out[i + j - 1]
                        clauses.append((-a, -b, total) if i and j else (-a - b, total))
                        reasons.append((cite_a * a, cite_b * b, total))
        if least > 0:  # at most i on the left and j on the right make at most i + j
            for i, a in enumerate((*left.outputs, 0)[: len(out)]):
                for j, b in enumerate((*right.outputs, 0)[: len(out) - i]):
                    total = out[i + j]
                    clauses.append((a, b, -total) if a and b else (a + b, -total))
                    reasons.append((cite_a * a, cite_b * b, total))
        return Node(leaves, out)

    root = tree([Node((literal,), (literal,)) for literal in literals], merge).outputs
    for variable in root[: max(least, 0)]:
        formula.add((variable,), (variable, why_least))
    if most < size:
        formula.add((-root[most],), (root[most], why_most))
