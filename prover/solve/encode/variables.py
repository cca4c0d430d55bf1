"""The literal for each statement "vertex v has colour c", numbered as the certificate format lays down.

A vertex with two colours takes one variable, which is true for the higher colour. A vertex with more takes one for
each colour, and any other takes none. The variable after the last of these is always true.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from prover_encodings.cardinality import Cardinality
from prover_encodings.formula import Bound

from ...flat.constraints import Count
from ...flat.problem import Colouring, Problem

NO_COLOUR = -1
"""What a vertex has in a model that gives it none, which can happen only if it was left out of the encoding."""


class LocalSum(NamedTuple):
    """The weights of the true literals add up to between `least` and `most`. A differ has no `why_least`."""

    terms: list[tuple[int, int]]
    least: int
    most: int
    why_least: Bound | None
    why_most: Bound


class Variables:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        domains = [problem.domain(vertex) for vertex in range(problem.vertices)]
        self.true = 1 + sum(map(_variables_taken, domains))
        self.table: list[dict[int, int]] = []
        """For each vertex, the literal of each colour in its domain."""
        first = 1
        for domain in domains:
            if len(domain) > 2:
                self.table.append({colour: variable for variable, colour in enumerate(domain, first)})
            elif len(domain) == 2:
                self.table.append({domain[0]: -first, domain[1]: first})
            else:
                self.table.append(dict.fromkeys(domain, self.true))
            first += _variables_taken(domain)

    def literal(self, vertex: int, colour: int) -> int:
        return self.table[vertex].get(colour, -self.true)

    def literals_for(self, statements: Iterable[tuple[int, int, bool]]) -> list[int]:
        """Each is a vertex, a colour, and whether it is to have it."""
        return [self.literal(v, c) if holds else -self.literal(v, c) for v, c, holds in statements]

    def literals(self, count: Count) -> list[int]:
        table, false = self.table, -self.true
        literals = []
        for vertex, colour in count.is_:
            literals.append(table[vertex].get(colour, false))
        for vertex, colour in count.is_not:
            literals.append(-table[vertex].get(colour, false))
        return literals

    @cached_property
    def cardinalities(self) -> dict[int, Cardinality]:
        """The counts that have no weights, by their positions among the constraints."""
        return {
            position: Cardinality(self.literals(count), *count.bounds, ("min", position), ("max", position))
            for position, count in self.problem.counts.items()
            if count.weights is None
        }

    def takers(self, vertices: Iterable[int]) -> dict[int, list[int]]:
        """For each colour, the literals of those of the vertices that may take it."""
        takers = defaultdict(list)
        for vertex in vertices:
            for colour, literal in self.table[vertex].items():
                takers[colour].append(literal)
        return takers

    def sums(self) -> Iterator[LocalSum]:
        """The local constraints as they stand, for what takes linear ones."""
        for vertex, row in enumerate(self.table):
            if len(row) not in (1, 2):  # those have exactly one colour by the way that their literals are chosen
                yield LocalSum(
                    [(each, 1) for each in row.values()], 1, 1, ("some_colour", vertex), ("one_colour", vertex)
                )
        for position, count in self.problem.counts.items():
            terms = list(zip(self.literals(count), count.weights or [1] * count.size, strict=True))
            yield LocalSum(terms, *count.bounds, ("min", position), ("max", position))
        for position, differ in self.problem.differs.items():
            for colour, literals in self.takers(differ.vertices).items():
                yield LocalSum([(each, 1) for each in literals], 0, 1, None, ("differ", position, colour))

    def decode(self, model: Sequence[int]) -> Colouring:
        """The first colour that the model gives each vertex. The model has a literal for each variable, in order."""
        colouring = []
        for literals in self.table:
            for colour, literal in literals.items():
                if model[abs(literal) - 1] == literal:
                    colouring.append(colour)
                    break
            else:
                colouring.append(NO_COLOUR)
        return tuple(colouring)

    def decode_true_literals(self, literals: Container[int]) -> Colouring:
        """For a model that need not list every variable. One that it leaves out is false."""
        return self.decode([each if each in literals else -each for each in range(1, self.true)] + [self.true])


def _variables_taken(domain: Sequence[int]) -> int:
    if len(domain) > 2:
        return len(domain)
    return 1 if len(domain) == 2 else 0


def collected(terms: Iterable[tuple[int, int]], true: int) -> tuple[dict[int, int], int]:
    """Weighted literals as a coefficient for each variable but `true`, and a constant. ¬x is 1 − x."""
    coefficients: dict[int, int] = defaultdict(int)
    constant = 0
    for literal, weight in terms:
        if literal < 0:
            literal, weight, constant = -literal, -weight, constant + weight
        coefficients[literal] += weight
    constant += coefficients.pop(true, 0)
    return {variable: each for variable, each in coefficients.items() if each != 0}, constant
