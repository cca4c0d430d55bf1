"""Counts and differs, each in the most particular form that CP-SAT has for it."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ortools.sat.python import cp_model

from ....errors import InputError
from ....flat.constraints import Count, Differ
from ....flat.integers import Inequality
from .variables import Literal, Variables


def check_weights(weights: Iterable[int]) -> None:
    if sum(map(abs, weights)) >= 2**62:
        raise InputError("these weights are too large for CP-SAT, whose integers have 64 bits")


def add_inequality(variables: Variables, inequality: Inequality, reach: int) -> None:
    """`reach` is more than the size of any value that its sum can have."""
    least = -reach if inequality.least is None else max(inequality.least, -reach)
    most = reach if inequality.most is None else min(inequality.most, reach)
    conditions = [variables.fact(*each) for each in inequality.conditions]
    if least > most:
        variables.model.add_bool_or(_negated(conditions))
    else:
        total = variables.total(inequality.multiples, inequality.terms)
        variables.model.add_linear_constraint(total, least, most).only_enforce_if(conditions)


def add_count(variables: Variables, count: Count) -> None:
    model = variables.model
    least, most = count.bounds
    merged: Counter[tuple[int, int, bool]] = Counter()
    for vertex, colour, affirmed, weight in count.terms():
        merged[vertex, colour, affirmed] += weight
    literals = [variables.fact(*each) for each in merged]
    weights = list(merged.values())
    check_weights(weights)
    total = sum(weights)
    least, most = max(least, 0), min(most, total)
    if least > most:
        model.add_bool_or([])
    elif (least, most) == (0, total):
        return
    elif most == total:
        _at_least(model, literals, weights, least)
    elif least == 0:
        _at_least(model, _negated(literals), weights, total - most)
    elif total == len(literals) and least == most == 1:
        model.add_exactly_one(literals)
    elif total == len(literals) and least == most == total - 1:
        model.add_exactly_one(_negated(literals))
    else:
        model.add_linear_constraint(cp_model.LinearExpr.weighted_sum(literals, weights), least, most)


def _at_least(model: cp_model.CpModel, literals: Sequence[Literal], weights: Sequence[int], needed: int) -> None:
    """A literal that meets the bound by itself is how `only_if` is lowered. The others matter only if it fails."""
    if min(weights) >= needed:
        model.add_bool_or(literals)
    elif max(weights) == 1 and needed == len(literals) - 1:
        model.add_at_most_one(_negated(literals))
    else:
        conditions = [~literal for literal, weight in zip(literals, weights, strict=True) if weight >= needed]
        others = [literal for literal, weight in zip(literals, weights, strict=True) if weight < needed]
        total = cp_model.LinearExpr.weighted_sum(others, [weight for weight in weights if weight < needed])
        model.add(total >= needed).only_enforce_if(conditions)


def _negated(literals: Sequence[Literal]) -> list[Literal]:
    return [~literal for literal in literals]


def add_differ(variables: Variables, differ: Differ) -> None:
    """If the vertices have no more colours than they need, each colour is used exactly once."""
    takers: dict[int, list[Literal]] = {}
    for vertex in differ.vertices:
        for colour, literal in variables.table[vertex].items():
            takers.setdefault(colour, []).append(literal)
    for literals in takers.values():
        if len(takers) <= len(differ.vertices):
            variables.model.add_exactly_one(literals)
        elif len(literals) > 1:
            variables.model.add_at_most_one(literals)
