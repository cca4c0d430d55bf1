"""OPB, as the Pseudo-Boolean Competitions read it: linear constraints with >= or =, on variables that are not negated.

Counts, differs and "one colour for each vertex" are each a constraint as they stand. Connectivity and the speed-ups
come as clauses.
"""

from collections.abc import Iterable
from typing import NamedTuple, TextIO

from ....flat.problem import Problem
from ..variables import collected
from .names import comments
from .request import Request

Terms = Iterable[tuple[int, int]]
"""Literals, each with a weight."""


class Constraint(NamedTuple):
    coefficients: dict[int, int]  # by variable
    relation: str
    bound: int


def write_opb(problem: Problem, request: Request, file: TextIO) -> dict[str, int]:
    cost, encoding = request.cost(problem), request.encoding(problem)
    variables, formula = encoding.variables, encoding.formula
    constraints = [Constraint({variables.true: 1}, ">=", 1)]
    for each in variables.sums():
        constraints += _between(each.least, each.most, each.terms, variables.true)
    for clause in formula.clauses:
        constraints += _between(1, None, [(literal, 1) for literal in dict.fromkeys(clause)], variables.true)
    used = {variable for each in constraints for variable in each.coefficients}
    constraints += [Constraint({each: 1}, ">=", 0) for each in range(1, formula.variables + 1) if each not in used]

    terms = [(variables.literal(v, c), weight) for v, c, weight in cost.terms] if cost else []
    objective, offset = collected(terms, variables.true)
    if cost is not None and offset + cost.constant != 0:  # the variable that is always true carries the constant
        objective[variables.true] = offset + cost.constant
    hints = _hints_since_2024(constraints, objective) if request.format == "opb24" else ""
    file.write(f"* #variable= {formula.variables} #constraint= {len(constraints)}{hints}\n")
    file.writelines(f"* {line}\n" for line in (request.record(), *comments(variables)))
    if cost is not None:
        file.write(f"* the objective is 0 {'+' if request.sense == 'minimise' else '-'} cost\n")
        file.write(f"min: {_written(objective or {variables.true: 0})} ;\n")
    file.writelines(f"{_written(each.coefficients)} {each.relation} {each.bound} ;\n" for each in constraints)
    return {"variables": formula.variables, "clauses": len(constraints)}


def _hints_since_2024(constraints: list[Constraint], objective: dict[int, int]) -> str:
    """The competition has added these to the first line. Some earlier parsers, such as clasp 3.3's, refuse them."""
    equations = sum(each.relation == "=" for each in constraints)
    sizes = [sum(map(abs, each.coefficients.values())) + abs(each.bound) for each in constraints]
    return f" #equal= {equations} intsize= {max(sum(map(abs, objective.values())), *sizes).bit_length()}"


def _between(least: int, most: int | None, terms: Terms, true: int) -> list[Constraint]:
    """A bound that always holds is left out. One that never does is put as "true is false"."""
    coefficients, constant = collected(terms, true)
    lowest = constant + sum(min(each, 0) for each in coefficients.values())
    highest = constant + sum(max(each, 0) for each in coefficients.values())
    least = max(least, lowest)
    most = highest if most is None else min(most, highest)
    if least > most:
        return [Constraint({true: -1}, ">=", 0)]
    if least == most and lowest < least and most < highest:
        return [Constraint(coefficients, "=", least - constant)]
    constraints = []
    if least > lowest:
        constraints.append(Constraint(coefficients, ">=", least - constant))
    if most < highest:
        negated = {variable: -each for variable, each in coefficients.items()}
        constraints.append(Constraint(negated, ">=", constant - most))
    return constraints


def _written(coefficients: dict[int, int]) -> str:
    return " ".join(f"{coefficient:+d} x{variable}" for variable, coefficient in coefficients.items())
