"""DIMACS CNF, and WCNF with the header of the MaxSAT Evaluations up to 2021, or without one as they have it since.

A clause ends at its 0, wherever the lines break. In WCNF it begins with its weight, or with `h` if it is hard.
"""

import re
from functools import partial
from typing import NamedTuple

from ...checker.statement import plural
from ...errors import InputError
from ...flat.origin import Origin
from ...flat.problem import Problem
from ..reading import Entry, Reading
from ..text import located, whole_number
from .formula import MAX_DIGITS, Formula, lines_of, require_few_enough

END_IN_SATLIB = "%"
NUMBER = re.compile(rf"[+-]?[0-9]{{1,{MAX_DIGITS}}}")
ANOTHER_COUNT = re.compile(r"c\s+(p\s+show|p\s+weight|ind)\s+-?[0-9]", re.IGNORECASE)
"""Model counters read such a comment as a projection, or as a literal's weight."""


class Header(NamedTuple):
    is_weighted: bool
    variables: int
    clauses: int
    top: int | None
    """A clause of this weight is hard."""


class Clause(NamedTuple):
    weight: int | None
    """There is none for a hard clause."""
    literals: list[int]


def cnf_entries(content: bytes, reading: Reading) -> list[Entry]:
    return [partial(_cnf, _File(content, takes_weights=False))]


def wcnf_entries(content: bytes, reading: Reading) -> list[Entry]:
    return [partial(_wcnf, _File(content, takes_weights=True))]


def _cnf(file: "_File") -> Problem:
    formula = Formula(file.variables)
    for clause in file.clauses:
        formula.add_clause(clause.literals)
    read_as = f"DIMACS CNF: {plural(file.variables, 'variable')}, {plural(len(file.clauses), 'clause')}"
    return formula.problem(Origin(read_as=read_as, is_cnf=True, why_not_to_count=file.why_not_to_count))


def _wcnf(file: "_File") -> Problem:
    """The objective is the cost: the total weight of the soft clauses that are false."""
    formula, costs, certain = Formula(file.variables), [], 0
    for number, (weight, literals) in enumerate(file.clauses, 1):
        if weight is None:
            formula.add_clause(literals, f"clause {number}")
        elif literals:
            costs.append((weight, formula.conjunction(-literal for literal in literals)))
        else:
            certain += weight
    formula.set_objective(costs, certain)
    hard = sum(clause.weight is None for clause in file.clauses)
    soft = plural(len(file.clauses) - hard, "soft clause")
    read_as = f"WCNF: {plural(file.variables, 'variable')}, {plural(hard, 'hard clause')}, {soft}"
    return formula.problem(Origin(read_as=read_as, why_not_to_count=file.why_not_to_count))


class _File:
    def __init__(self, content: bytes, takes_weights: bool) -> None:
        """Where weights are taken, the header `p cnf` makes every clause soft, with a weight of 1."""
        self.variables = 0
        self.clauses: list[Clause] = []
        self.why_not_to_count = ""
        self._takes_weights = takes_weights
        self._header: Header | None = None
        self._open: Clause | None = None
        last, has_ended = 0, False
        for number, line in lines_of(content):
            words = line.lower().split()
            if words and words[0].startswith("c"):
                self._read_comment(number, line.strip())
            elif words == [END_IN_SATLIB]:
                has_ended = True
            elif words and not (has_ended and words == ["0"]):
                last = number
                with located(f"line {number}"):
                    if has_ended:
                        raise InputError(f"this comes after the {END_IN_SATLIB} that ends the clauses")
                    self._read_line(words)
        self._require_whole(last)

    def _read_comment(self, number: int, line: str) -> None:
        if not self.why_not_to_count and ANOTHER_COUNT.match(line):
            self.why_not_to_count = (
                f"line {number} asks for a projected or a weighted count, and prover counts assignments to all the "
                "variables; if that is what you want, remove such lines"
            )

    def _read_line(self, words: list[str]) -> None:
        if words[0] == "p":
            self._read_header(words)
        elif self._header is None and not self._takes_weights:
            raise InputError("the header `p cnf VARIABLES CLAUSES` has to come before this")
        else:
            for word in words:
                self._read_word(word)

    def _read_header(self, words: list[str]) -> None:
        if self._header is not None or self.clauses or self._open is not None:
            raise InputError("a file has one header, which comes before its clauses")
        if words[1:2] == ["wcnf"] and not self._takes_weights:
            raise InputError("this is the header of WCNF; add --format wcnf")
        if (*words[1:2], len(words)) not in (("cnf", 4), ("wcnf", 4), ("wcnf", 5)):
            wanted = "p wcnf VARIABLES CLAUSES TOP" if self._takes_weights else "p cnf VARIABLES CLAUSES"
            raise InputError(f"write the header as `{wanted}`, not as {' '.join(words)!r:.60}")
        self.variables = require_few_enough(whole_number(words[2], "the number of variables"))
        clauses = whole_number(words[3], "the number of clauses")
        self._header = Header(words[1] == "wcnf", self.variables, clauses, _weight(words[4]) if words[4:] else None)

    def _read_word(self, word: str) -> None:
        header = self._header
        if self._open is None:
            if header is not None and len(self.clauses) == header.clauses:
                raise InputError(f"there are more clauses than the {header.clauses} that the header states")
            if header is None or header.is_weighted:
                self._open = Clause(self._weight_unless_hard(word), [])
                return
            self._open = Clause(1 if self._takes_weights else None, [])
        if not NUMBER.fullmatch(word):
            raise InputError(f"{word!r:.40} is no literal; a clause is a list of whole numbers that ends in 0")
        if (literal := int(word)) == 0:
            self.clauses.append(self._open)
            self._open = None
            return
        if abs(literal) > self.variables:
            if header is not None:
                raise InputError(f"there is no variable {abs(literal)}, as the header states {header.variables}")
            self.variables = require_few_enough(abs(literal))
        self._open.literals.append(literal)

    def _weight_unless_hard(self, word: str) -> int | None:
        if word == "h":
            return None
        weight, top = _weight(word), self._header and self._header.top
        return None if top is not None and weight >= top else weight

    def _require_whole(self, last_line: int) -> None:
        if last_line == 0:
            raise InputError("it has neither a header nor a clause")
        if self._open is not None:
            raise InputError(f"line {last_line}: the last clause does not end in 0, so the file may be cut short")
        if self._header is not None and len(self.clauses) < self._header.clauses:
            found = f"{len(self.clauses)} of the {self._header.clauses} clauses that the header states"
            raise InputError(f"line {last_line}: the file ends after {found}, so it may be cut short")


def _weight(word: str) -> int:
    if not NUMBER.fullmatch(word) or word.startswith("-"):
        raise InputError(f"a weight is a whole number of at most {MAX_DIGITS} digits, with no sign, not {word!r:.40}")
    return int(word)
