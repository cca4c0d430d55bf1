"""DIMACS CNF, and WCNF as the MaxSAT Evaluations have read it since 2022: no header, and `h` before a hard clause."""

from collections import Counter
from typing import TextIO

from ....errors import InputError
from ....flat.objective import Objective
from ....flat.problem import Problem
from ..dimacs import clause_line, header_line
from ..encoding import Encoding
from ..variables import Variables
from .names import comments
from .request import Request

MOST_WEIGHT = 2**63 - 1  # of all the soft clauses together


def write_cnf(problem: Problem, request: Request, file: TextIO) -> dict[str, int]:
    encoding = _begun(problem, request, file)
    formula = encoding.formula
    file.write(header_line(formula.variables, len(formula.clauses)))
    file.writelines(map(clause_line, formula.clauses))
    return {"variables": formula.variables, "clauses": len(formula.clauses)}


def write_wcnf(problem: Problem, request: Request, file: TextIO) -> dict[str, int]:
    soft, offset = _soft_clauses(request.cost(problem) or Objective(()), Variables(problem))
    if soft.total() > MOST_WEIGHT:
        raise InputError("these weights are too large for WCNF, in which they add up to less than 2^63")
    formula = _begun(problem, request, file).formula
    if request.sense == "minimise":
        file.write(f"c the objective is {offset} + cost\n")
    elif request.sense == "maximise":
        file.write(f"c the objective is {-offset} - cost\n")
    file.writelines("h " + clause_line(clause) for clause in formula.clauses)
    file.writelines(f"{weight} {literal} 0\n" for literal, weight in soft.items())
    return {"variables": formula.variables, "clauses": len(formula.clauses) + len(soft)}


def _begun(problem: Problem, request: Request, file: TextIO) -> Encoding:
    encoding = request.encoding(problem)
    file.writelines(f"c {line}\n" for line in (request.record(), *comments(encoding.variables)))
    return encoding


def _soft_clauses(cost: Objective, variables: Variables) -> tuple[Counter[int], int]:
    """The weight of each unit clause, which is paid if it is false, and what is to be added to their total."""
    soft: Counter[int] = Counter()
    offset = cost.constant
    for vertex, colour, weight in cost.terms:
        literal = variables.literal(vertex, colour)
        if literal == variables.true:
            offset += weight
        elif literal == -variables.true or weight == 0:
            continue
        elif weight > 0:
            soft[-literal] += weight
        else:  # −w·x is w·¬x − w
            soft[literal] -= weight
            offset += weight
    if offset > 0:  # a clause that is always false carries it
        soft[-variables.true], offset = offset, 0
    return soft, offset
