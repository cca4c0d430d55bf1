"""OPB, the format of the Pseudo-Boolean Competitions, with negated variables and products.

* #variable= 3 #constraint= 1
min: +2 x1 -1 x3 ;
+1 x1 +3 ~x2 x3 >= 1 ;
"""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from ...checker.statement import plural
from ...errors import InputError
from ...flat.origin import Origin
from ...flat.problem import Problem
from ..reading import Entry, Reading
from ..text import located
from .formula import MAX_DIGITS, Formula, lines_of, require_few_enough

HEADER = re.compile(r"\*\s*#variable=\s*([0-9]{1,18})\s+#constraint=\s*([0-9]{1,18})\b")
DIGITS = rf"[0-9]{{1,{MAX_DIGITS}}}+"
OBJECTIVE = re.compile(r"(min|max)\s*:(.*)")
CONSTRAINT = re.compile(rf"([^<>=]*)(>=|<=|=|>|<)\s*([+-]?)\s*({DIGITS})")
TERM = re.compile(rf"\s*+([+-]?)\s*+({DIGITS})((?:[\s*]*+~?x[0-9]{{1,18}}+(?![0-9]))++)")
LITERAL = re.compile(r"(~?)x([0-9]+)")

Products = list[tuple[int, list[int]]]
"""Weights, each with the literals that it is multiplied by."""


class Constraint(NamedTuple):
    products: Products
    least: int | None
    most: int | None


def entries(content: bytes, reading: Reading) -> list[Entry]:
    return [partial(_problem, _File(content))]


def _problem(file: "_File") -> Problem:
    formula = Formula(file.variables)

    def linear(products: Products) -> list[tuple[int, int]]:
        return [(weight, formula.conjunction(literals)) for weight, literals in products]

    for number, (products, least, most) in enumerate(file.constraints, 1):
        formula.add_linear(linear(products), least, most, f"constraint {number}")
    read_as = f"OPB: {plural(file.variables, 'variable')}, {plural(len(file.constraints), 'constraint')}"
    if file.sense:
        formula.set_objective(linear(file.objective))
        read_as += f", an objective to {file.sense}imise"
    return formula.problem(Origin(read_as=read_as), prefix="x")


class _File:
    def __init__(self, content: bytes) -> None:
        self.variables = 0
        self.constraints: list[Constraint] = []
        self.objective: Products = []
        self.sense = ""
        self._stated_constraints: int | None = None
        last = 0
        for last, statement in self._statements(content):
            with located(f"line {last}"):
                self._read(statement)
        if self._stated_constraints is None and last == 0:
            raise InputError("it has neither a header nor a constraint")
        if self._stated_constraints is not None and len(self.constraints) < self._stated_constraints:
            found = f"{len(self.constraints)} of the {self._stated_constraints} constraints that the header states"
            raise InputError(f"line {max(last, 1)}: the file ends after {found}, so it may be cut short")

    def _statements(self, content: bytes) -> Iterator[tuple[int, str]]:
        """What stands before each semicolon, with the line on which it begins."""
        pieces: list[str] = []
        first = 0
        for number, text in lines_of(content):
            line = text.strip().lower()
            if line.startswith("*"):
                if first == 0 and self._stated_constraints is None and (header := HEADER.match(line)):
                    self.variables, self._stated_constraints = require_few_enough(int(header[1])), int(header[2])
                continue
            for position, piece in enumerate(line.split(";")):
                if position > 0 and pieces:
                    yield first, " ".join(pieces)
                    pieces = []
                if piece.strip():
                    first = first if pieces else number
                    pieces.append(piece.strip())
        if pieces:
            raise InputError(f"line {first}: this does not end in a semicolon, so the file may be cut short")

    def _read(self, statement: str) -> None:
        if objective := OBJECTIVE.fullmatch(statement):
            if self.sense:
                raise InputError("this is a second objective")
            self.sense, self.objective = objective[1], self._products(objective[2])
        elif constraint := CONSTRAINT.fullmatch(statement):
            if len(self.constraints) == self._stated_constraints:
                raise InputError(f"there are more constraints than the {len(self.constraints)} that the header states")
            terms, relation, sign, digits = constraint.groups()
            bound = int(sign + digits)
            least = {">=": bound, "=": bound, ">": bound + 1}.get(relation)
            most = {"<=": bound, "=": bound, "<": bound - 1}.get(relation)
            self.constraints.append(Constraint(self._products(terms), least, most))
        else:
            wanted = "write a constraint as in `+2 x1 -1 x2 >= 1 ;`, and an objective as in `min: +1 x1 ;`"
            raise InputError(f"{statement!r:.60} cannot be read; {wanted}")

    def _products(self, text: str) -> Products:
        products, position, end = [], 0, len(text.rstrip())
        while position < end:
            if not (term := TERM.match(text, position)):
                rest = text[position:].strip()
                raise InputError(f"write each term as a whole number and a variable, as in +2 x1, not as {rest!r:.40}")
            literals = [
                self._variable(int(name)) * (-1 if negated else 1) for negated, name in LITERAL.findall(term[3])
            ]
            products.append((int(term[1] + term[2]), literals))
            position = term.end()
        return products

    def _variable(self, number: int) -> int:
        if number == 0:
            raise InputError("there is no variable x0, as they are numbered from 1")
        if number > self.variables:
            if self._stated_constraints is not None:
                raise InputError(f"there is no variable x{number}, as the header states {self.variables}")
            self.variables = require_few_enough(number)
        return number
