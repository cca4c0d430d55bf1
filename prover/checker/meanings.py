"""What each variable means. Given a solution, the meanings fix the value of every variable.

The format numbers the colour variables, so nothing about them is read from the certificate. In vertex order, a vertex
with two colours takes one variable (true for the higher colour), a vertex with more takes one for each, and any other
takes none. The next variable is always true. Any later variable has to be declared, once, before it is used.
"""

from typing import Any, NamedTuple

from .problem import Count, Problem
from .strict import Rejected, as_integer, as_list, as_weights, require_keys


class Definition(NamedTuple):
    """The variable is true exactly if the weights of the true literals add up to at least `least`."""

    least: int
    literals: tuple[int, ...]
    weights: tuple[int, ...] | None = None  # positive; all 1 if there are none


class Meanings:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self._first_variable: list[int] = []  # of each vertex
        variable = 1
        for domain in problem.domains:
            self._first_variable.append(variable)
            if len(domain) == 2:
                variable += 1
            elif len(domain) > 2:
                variable += len(domain)
        self.true = variable
        self.false = -variable
        self._declared: set[int] = set()
        self.definitions: dict[int, Definition] = {}
        self.conjunctions: dict[frozenset[int], list[int]] = {}
        """For two literals, the variables that are defined as both of them."""

    def literal(self, vertex: int, colour: int) -> int:
        """The literal that says "this vertex has this colour"."""
        domain = self.problem.domains[vertex]
        if colour not in domain:
            return self.false
        if len(domain) == 1:
            return self.true
        first = self._first_variable[vertex]
        if len(domain) == 2:
            return first if colour == domain[1] else -first
        return first + domain.index(colour)

    def literals(self, count: Count) -> tuple[int, ...]:
        """One for each statement."""
        return tuple([self.literal(v, c) if is_ else -self.literal(v, c) for v, c, is_, _ in count.statements])

    def one_is_true(self, literals: set[int], false: set[int]) -> bool:
        """Do the false literals show that one of these is true, outright or through a variable defined on them?"""
        for true in (-literal for literal in false):
            definition = self.definitions.get(true)
            if true in literals or (definition and definition.least >= 1 and literals.issuperset(definition.literals)):
                return True
        return False

    def meaningful(self, cited: Any) -> int:
        """A literal from the certificate, once its variable is known to have a meaning."""
        if type(cited) is int and (0 < abs(cited) <= self.true or abs(cited) in self._declared):
            return cited
        raise Rejected(f"variable {abs(as_integer(cited))} is used before it has a meaning")

    def declare(self, variable: Any) -> None:
        """The caller is about to give this variable its one meaning."""
        if as_integer(variable) <= self.true or variable in self._declared:
            raise Rejected(f"variable {variable} is defined twice")
        self._declared.add(variable)

    def define(self, line: Any) -> None:
        """Each fresh variable means "at least so many of these earlier literals"."""
        require_keys(line, "rule", "variables", "at_least", "of", optional=["weights"])
        literals = tuple(map(self.meaningful, as_list(line["of"])))
        weights = as_weights(line["weights"], len(literals)) if "weights" in line else None
        if weights is not None and set(weights) <= {1}:
            weights = None
        variables = as_list(line["variables"])
        for variable, least in zip(variables, as_list(line["at_least"], len(variables)), strict=True):
            self.declare(variable)
            self.definitions[variable] = Definition(as_integer(least), literals, weights)
            if least == 2 and len(literals) == 2 and weights is None:
                self.conjunctions.setdefault(frozenset(literals), []).append(variable)
