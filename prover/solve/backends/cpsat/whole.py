"""The stated rules on integers that CP-SAT takes whole, with propagators of its own, in place of their lowerings."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from ortools.sat.python import cp_model

from ....constraints.cumulative import Cumulative, tasks_in
from ....constraints.distinct import Distinct
from ....constraints.integer import Relation
from ....constraints.lowering import Has, Total, total_of
from ....constraints.no_overlap import NoOverlap
from ....constraints.stated import stated_model
from ....flat.problem import Problem
from .variables import LARGEST_INTEGER, Variables


class Whole(NamedTuple):
    kind: type[Relation]
    operands: list[Total]


class Split(NamedTuple):
    rest: Problem
    """Without the lowerings of the whole rules."""
    whole: list[Whole]
    in_use: set[int]
    """The vertices that the rest speaks of, with those that solutions show. The others' colours will be arbitrary."""


def split(problem: Problem) -> Split:
    stated, whole, lowered = stated_model(problem), list[Whole](), set[int]()
    if stated is None or any(max(-each.lowest, each.highest) > LARGEST_INTEGER for each in problem.integers):
        return Split(problem, [], set(range(problem.vertices)))
    in_use = {vertex for vertex, _, _ in problem.objective.terms} if problem.objective else set()
    for statement, (first, end) in zip(stated.statements, pairwise(stated.constraints_before), strict=True):
        if isinstance(statement, Distinct | NoOverlap | Cumulative):
            operands = [total_of(each, stated.bindings, stated.totals) for each in statement.operands]
            whole.append(Whole(type(statement), operands))
            lowered.update(range(first, end))
            in_use.update(fact.vertex for operand in operands for fact in operand.in_statements()[0])
    kept = []
    for position, constraint in reversed(list(enumerate(problem.constraints))):
        defines = constraint.rule is not None and constraint.rule.only_defines  # a later rule may share the helper
        if position not in lowered or (defines and any(v >= problem.visible and v in in_use for v in constraint.scope)):
            kept.append(constraint)
            in_use.update(constraint.scope)
    rest = replace(problem, constraints=kept[::-1]).lowered_from(stated, None)
    return Split(rest, whole, in_use.union(range(problem.visible)))


def add_whole(variables: Variables, rule: Whole) -> None:
    model = variables.model
    values = [_value_of(variables, operand) for operand in rule.operands]
    if rule.kind is Distinct:
        model.add_all_different(values)
    elif rule.kind is NoOverlap:
        starts, durations = values[: len(values) // 2], values[len(values) // 2 :]
        model.add_no_overlap(_intervals(model, starts, durations))
    else:
        starts, durations, demands = ([task[part] for task in tasks_in(values)] for part in range(3))
        model.add_cumulative(_intervals(model, starts, durations), demands, values[0])


def _intervals(
    model: cp_model.CpModel, starts: Sequence[cp_model.LinearExprT], durations: Sequence[cp_model.LinearExprT]
) -> list[cp_model.IntervalVar]:
    return [
        model.new_interval_var(start, duration, _affine(model, cp_model.LinearExpr.sum([start, duration])), "")
        for start, duration in zip(starts, durations, strict=True)
    ]


def _value_of(variables: Variables, total: Total) -> cp_model.LinearExprT:
    problem = variables.problem
    if not total.terms:
        return total.constant
    multiples = [(problem.digits[part.first], weight) for part, weight in total.terms if not isinstance(part, Has)]
    facts = [(*part, weight) for part, weight in total.terms if isinstance(part, Has)]
    return _affine(variables.model, variables.total(multiples, facts) + total.constant)


def _affine(model: cp_model.CpModel, total: cp_model.LinearExprT) -> cp_model.LinearExprT:
    """These constraints take one variable for each value, and no sum. Presolving narrows it, or removes it again."""
    if isinstance(total, int):
        return total
    variable = model.new_int_var(-(2**40), 2**40, "")
    model.add(variable == total)
    return variable
