"""What each variable means. Given a solution, the meanings fix the value of every variable.

The format numbers the colour variables, so nothing about them is read from the certificate. In
vertex order, a vertex with two colours takes one variable (true for the higher colour), a vertex
with more takes one for each, and any other takes none. The next variable is always true.
"""

from itertools import accumulate
from typing import Any

from .problem import Count, Problem
from .strict import Rejected, fields, index, integer, items, require


class Meanings:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        widths = (len(domain) if len(domain) > 2 else len(domain) // 2 for domain in problem.domains)
        self.first = list(accumulate(widths, initial=1))
        self.true = self.first[-1]
        self.declared: set[int] = set()
        self.defines: dict[int, tuple[int, tuple[int, ...]]] = {}  # variable: at least j of these
        self.conjunctions: dict[frozenset[int], list[int]] = {}  # two literals: the variables for "both"

    def literal(self, vertex: int, colour: int) -> int:
        """The literal that says "this vertex has this colour"."""
        domain = self.problem.domains[vertex]
        if colour not in domain:
            return -self.true
        if len(domain) == 1:
            return self.true
        if len(domain) == 2:
            return self.first[vertex] if colour == domain[1] else -self.first[vertex]
        return self.first[vertex] + domain.index(colour)

    def literals(self, count: Count) -> tuple[int, ...]:
        return tuple([self.literal(v, c) if sign else -self.literal(v, c) for v, c, sign in count.statements])

    def known(self, literal: Any) -> int:
        if not (0 < abs(integer(literal)) <= self.true or abs(literal) in self.declared):
            raise Rejected(f"variable {abs(literal)} is used before it has a meaning")
        return int(literal)

    def declare(self, variable: Any) -> None:
        fresh = integer(variable) > self.true and variable not in self.declared
        require(fresh, f"variable {variable} is defined twice")
        self.declared.add(variable)

    def define(self, line: Any) -> None:
        """Each fresh variable means "at least j of these earlier literals"."""
        fields(line, "rule variables at_least of")
        literals, variables = tuple(map(self.known, items(line["of"]))), items(line["variables"])
        for variable, least in zip(variables, items(line["at_least"], len(variables)), strict=True):
            self.declare(variable)
            self.defines[variable] = integer(least), literals
            if least == len(literals) == 2:
                self.conjunctions.setdefault(frozenset(literals), []).append(variable)

    def unused(self, u: int, v: int, colour: int, false: set[int]) -> bool:
        """Do these false literals say that u and v do not both have the colour?"""
        ends = frozenset((self.literal(u, colour), self.literal(v, colour)))
        return not (false.isdisjoint(ends) and false.isdisjoint(self.conjunctions.get(ends, ())))

    def holds_colour(self, anchor: Any, colour: int, within: Any, false: set[int]) -> bool:
        """Must some vertex v with within(v) have the colour? The anchor says why."""
        kind, position = items(anchor, 2)
        if kind == "vertex":
            vertex = index(position, len(self.problem.domains), "the anchor")
            return bool(within(vertex)) and -self.literal(vertex, colour) in false
        require(kind == "count", "an anchor is a vertex or a count")
        count = self.problem.cited(position, Count)
        pairs = list(zip(count.statements, self.literals(count), strict=True))
        lost = {-self.true} | {self.literal(v, colour) for (v, _, _), _ in pairs if within(v)}
        most = sum(literal not in lost for _, literal in pairs)
        least = sum(-literal in lost for _, literal in pairs)
        return most < count.least or least > count.most
