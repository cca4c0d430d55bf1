"""The clauses of the local constraints: each vertex has one colour, and the counts and differs hold."""

from collections.abc import Collection, Iterable, Sequence
from typing import assert_never

from prover_encodings.adders import CLAUSES_OF_AN_ADDER, LARGE_SUM
from prover_encodings.cardinality import SMALL_COUNT, Cardinality, add_if_clause
from prover_encodings.formula import Bound
from prover_encodings.unary_counter import height_for

from ...flat.constraints import Connected, Count, Differ
from ...flat.problem import Problem
from .encoding import Encoding
from .weighted import add_weighted_count

CLAUSES_FOR_A_DIGIT = 4


def add_local_constraints(encoding: Encoding, only: Iterable[int] | None = None) -> None:
    """`only` has the positions of the constraints to add, if that is not all of them."""
    clauses = _LocalClauses(encoding)
    encoding.formula.expect(clauses.low_estimate())  # so that a problem far past the limit is refused at once
    for vertex in clauses.vertices:
        clauses.add_domain(vertex)
    clauses.add_constraints(range(len(encoding.problem.constraints)) if only is None else only)


def clauses_for(problem: Problem) -> int:
    """Roughly how many there will be."""
    total = problem.terms
    for count in problem.counts.values():
        size = len(count.is_) + len(count.is_not)
        if count.weights and not problem.digits.keys().isdisjoint(count.scope):
            total += CLAUSES_FOR_A_DIGIT * size
        elif size > SMALL_COUNT:
            whole = sum(count.weights) if count.weights else size
            in_unary = size * height_for(whole, count.bounds)
            digits = sum(map(int.bit_count, count.weights)) if count.weights else size
            clauses = min(in_unary, 2 * size * digits)  # the second is for a watchdog
            total += clauses if clauses <= LARGE_SUM else CLAUSES_OF_AN_ADDER * digits
    return total


def add_further_constraints(encoding: Encoding, positions: Iterable[int]) -> None:
    _LocalClauses(encoding).add_constraints(positions)


class _LocalClauses:
    def __init__(self, encoding: Encoding) -> None:
        self.encoding = encoding
        self.problem = encoding.problem
        self.formula = encoding.formula
        self.table = encoding.variables.table
        self.vertices: Collection[int] = encoding.kernel.vertices if encoding.kernel else range(self.problem.vertices)
        """Those that are encoded."""
        self.differs = {
            position: [vertex for vertex in differ.vertices if vertex in self.vertices]
            for position, differ in self.problem.differs.items()
        }
        self.denied = self._denied_by_givens()

    def _denied_by_givens(self) -> set[int]:
        """The literals that a given vertex makes false at once, through a differ. A Sudoku has little else."""
        denied: set[int] = set()
        if not self.problem.domains:
            return denied
        for vertices in self.differs.values():
            rows = [self.table[vertex] for vertex in vertices]
            given = {colour for row in rows if len(row) == 1 for colour in row}
            if given:
                denied.update(row[colour] for row in rows if len(row) > 1 for colour in given & row.keys())
        return denied

    def low_estimate(self) -> int:
        """Of the number of clauses."""
        total = 0
        for vertices in self.differs.values():
            fewest_colours = min((len(self.table[vertex]) for vertex in vertices), default=0)
            total += (len(vertices) - 1) * fewest_colours
        if not self.problem.domains:  # or else most of a count's literals might be constants
            for count in self.problem.counts.values():
                height = 0 if count.weights else height_for(count.size, count.bounds)
                total += count.size * min(height, CLAUSES_OF_AN_ADDER)
        return total

    def add_constraints(self, positions: Iterable[int]) -> None:
        constraints, digits, on_integers = self.problem.constraints, self.problem.digits, []
        for position in positions:
            match constraint := constraints[position]:
                case Count() if digits and constraint.weights and not digits.keys().isdisjoint(constraint.scope):
                    on_integers.append(position)
                case Count():
                    self.add_count(position, constraint)
                case Differ():
                    self.add_differ(position)
                case Connected():
                    pass  # it is not local
                case _:
                    assert_never(constraint)
        if on_integers:
            from .integers import add_linear_constraints

            add_linear_constraints(self.encoding, on_integers)

    def add_domain(self, vertex: int) -> None:
        literals = list(self.table[vertex].values())
        if len(literals) not in (1, 2):  # those have exactly one colour by the way that their literals are chosen
            self.formula.add(literals, (("some_colour", vertex),))
            self._at_most_one(literals, ("one_colour", vertex))

    def add_count(self, position: int, count: Count) -> None:
        if count.weights:
            add_weighted_count(self.encoding, position, count)
        elif not add_if_clause(self.formula, cardinality := self.encoding.variables.cardinalities[position]):
            self.encoding.add_cardinality(cardinality)

    def add_differ(self, position: int) -> None:
        vertices = self.differs[position]
        if len(vertices) == 2:
            self._add_edge(position, *vertices)
            return
        takers = self.encoding.variables.takers(vertices)
        at_most_once = {colour: ("differ", position, colour) for colour in takers}
        for colour, literals in takers.items():
            self._at_most_one(literals, at_most_once[colour])
        each_has_a_colour = [("some_colour", vertex) for vertex in vertices]
        if len(takers) < len(vertices):  # the pigeonhole principle, which resolution finds hard
            self.formula.add((), (*each_has_a_colour, *at_most_once.values()))
        elif len(takers) == len(vertices):  # every colour is needed
            for colour, literals in takers.items():
                if self.formula.true not in literals:
                    others_at_most_once = (bound for other, bound in at_most_once.items() if other != colour)
                    self.formula.add(literals, (*each_has_a_colour, *others_at_most_once))

    def _add_edge(self, position: int, u: int, v: int) -> None:
        """A differ of two vertices is by far the commonest, so it goes round the cardinality encodings."""
        first, second = self.table[u], self.table[v]
        self.formula.expect(len(first))
        shared = [colour for colour in first if colour in second]
        self.formula.clauses += [(-first[colour], -second[colour]) for colour in shared]
        self.formula.reasons += [(("differ", position, colour),) for colour in shared]

    def _at_most_one(self, literals: Sequence[int], why: Bound) -> None:
        if self.formula.true not in literals:  # if it is, these are the very clauses that deny the others
            literals = [literal for literal in literals if literal not in self.denied]
        if len(literals) > 1:
            self.encoding.add_cardinality(Cardinality(literals, 0, 1, why, why))
