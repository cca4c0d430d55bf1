"""OPB, as the Pseudo-Boolean Competitions read it: linear constraints with >= or =, on variables that are not negated.

Counts, differs and "one colour for each vertex" are each a constraint as they stand. Connectivity and the speed-ups
come as clauses.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TextIO

from ....flat.constraints import Count
from ....flat.problem import Problem
from ..variables import Variables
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
    constraints = [Constraint({variables.true: 1}, ">=", 1), *_local_constraints(variables)]
    for clause in formula.clauses:
        constraints += _between(1, None, [(literal, 1) for literal in dict.fromkeys(clause)], variables.true)
    used = {variable for each in constraints for variable in each.coefficients}
    constraints += [Constraint({each: 1}, ">=", 0) for each in range(1, formula.variables + 1) if each not in used]

    terms = [(variables.literal(v, c), weight) for v, c, weight in cost.terms] if cost else []
    objective, offset = _collected(terms, variables.true)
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


def _local_constraints(variables: Variables) -> Iterator[Constraint]:
    problem, table, true = variables.problem, variables.table, variables.true
    for literals in table:
        yield from _between(1, 1, [(literal, 1) for literal in literals.values()], true)
    for count in problem.counts.values():
        yield from _between(*count.bounds, _terms_of(count, variables), true)
    for differ in problem.differs.values():
        takers = defaultdict(list)  # for each colour, the literals of the vertices that may take it
        for vertex in differ.vertices:
            for colour, literal in table[vertex].items():
                takers[colour].append((literal, 1))
        for terms in takers.values():
            yield from _between(None, 1, terms, true)


def _terms_of(count: Count, variables: Variables) -> Terms:
    return zip(variables.literals(count), count.weights or [1] * count.size, strict=True)


def _between(least: int | None, most: int | None, terms: Terms, true: int) -> list[Constraint]:
    """A bound that always holds is left out. One that never does is put as "true is false"."""
    coefficients, constant = _collected(terms, true)
    lowest = constant + sum(min(each, 0) for each in coefficients.values())
    highest = constant + sum(max(each, 0) for each in coefficients.values())
    least = lowest if least is None else max(least, lowest)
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


def _collected(terms: Terms, true: int) -> tuple[dict[int, int], int]:
    """The sum as a coefficient for each variable, and a constant. ¬x is 1 − x."""
    coefficients: dict[int, int] = defaultdict(int)
    constant = 0
    for literal, weight in terms:
        coefficients[abs(literal)] += weight if literal > 0 else -weight
        constant += 0 if literal > 0 else weight
    constant += coefficients.pop(true, 0)
    return {variable: each for variable, each in coefficients.items() if each != 0}, constant


def _written(coefficients: dict[int, int]) -> str:
    return " ".join(f"{coefficient:+d} x{variable}" for variable, coefficient in coefficients.items())
