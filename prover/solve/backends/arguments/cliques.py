"""Gathering inequalities that forbid pairs into cliques: of literals that exclude each other, at most one holds.

The pairs alone allow every literal to be ½, so the pigeonhole principle is beyond them. A clique of k literals is
derived from one of k − 1: take it k − 2 times, add the pairs with the new literal, and divide by k − 1.
"""

from collections import defaultdict
from collections.abc import Sequence

from .inequalities import Inequality, combined

LARGEST_CLIQUE = 200
EFFORT = 3_000_000  # pairs of literals looked at


def with_cliques(inequalities: Sequence[Inequality]) -> list[Inequality]:
    """The same, with cliques in place of the pairs that they cover."""
    pairs: dict[int, dict[int, Inequality]] = defaultdict(dict)  # by both literals that may not hold together
    result = []
    for inequality in inequalities:
        if _forbids_a_pair(inequality):
            first, second = (-v if coefficient > 0 else v for v, coefficient in inequality.coefficients.items())
            pairs[first][second] = pairs[second][first] = inequality
        else:
            result.append(inequality)
    uncovered = {literal: set(others) for literal, others in sorted(pairs.items())}
    effort = 0
    for literal, others in uncovered.items():
        while others:
            clique = [literal, min(others)]
            inequality = pairs[literal][clique[1]]
            candidates = pairs[literal].keys() & pairs[clique[1]].keys()
            while candidates and len(clique) < LARGEST_CLIQUE and effort < EFFORT:
                effort += len(candidates) ** 2
                new = max(sorted(candidates), key=lambda each: len(candidates & pairs[each].keys()))
                parts = [(inequality, len(clique) - 1), *((pairs[member][new], 1) for member in clique)]
                inequality = combined(parts, divisor=len(clique))
                clique.append(new)
                candidates &= pairs[new].keys()
            for member in clique:
                uncovered[member].difference_update(clique)
            result.append(inequality)
    return result


def _forbids_a_pair(inequality: Inequality) -> bool:
    return [abs(each) for each in inequality.coefficients.values()] == [1, 1] and inequality.slack == 1
