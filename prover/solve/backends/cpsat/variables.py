"""CP-SAT's literals for "this vertex has this colour"."""

from collections.abc import Sequence

from ortools.sat.python import cp_model, cp_model_helper

from ....flat.constraints import Term
from ....flat.problem import Colouring, Problem

Literal = cp_model_helper.Literal
LARGEST_INTEGER = 2**53  # a wider one stays as digits, whose weights are then refused as too large


class Variables:
    def __init__(self, problem: Problem, model: cp_model.CpModel) -> None:
        self.problem = problem
        self.model = model
        self.false = model.new_constant(0)
        self.true = ~self.false
        self.integers = {
            number: model.new_int_var(each.lowest, each.highest, "")
            for number, each in enumerate(problem.integers)
            if len(each.digits) > 1 and max(-each.lowest, each.highest) <= LARGEST_INTEGER
        }
        """By their numbers. Their digits get literals only if something speaks of those."""
        self._unspelt = {vertex for number in self.integers for vertex in problem.integers[number].digits}
        self.table = [{} if v in self._unspelt else self._colour_literals(v) for v in range(problem.vertices)]
        self._indices = [[(colour, literal.index) for colour, literal in row.items()] for row in self.table]
        for vertex in [vertex for vertex in self._unspelt if len(problem.domain(vertex)) < 2]:
            self.literal(vertex, 0)

    def _colour_literals(self, vertex: int) -> dict[int, Literal]:
        domain = self.problem.domain(vertex)
        if len(domain) == 1:
            return {domain[0]: self.true}
        if len(domain) == 2:
            higher = self.model.new_bool_var("")
            return {domain[1]: higher, domain[0]: ~higher}
        literals: dict[int, Literal] = {colour: self.model.new_bool_var("") for colour in domain}
        self.model.add_exactly_one(literals.values())
        return literals

    def literal(self, vertex: int, colour: int) -> Literal:
        if vertex in self._unspelt:
            self._spell_out(self.problem.digits[vertex])
        return self.table[vertex].get(colour, self.false)

    def _spell_out(self, number: int) -> None:
        integer = self.problem.integers[number]
        self._unspelt.difference_update(integer.digits)
        for vertex in integer.digits:
            self.table[vertex] = self._colour_literals(vertex)
        digits = [self.literal(vertex, integer.colour) for vertex in integer.digits]
        total = cp_model.LinearExpr.weighted_sum(digits, [1 << place for place in range(len(digits))])
        self.model.add(self.integers[number] == total + integer.lowest)

    def total(self, multiples: Sequence[tuple[int, int]], terms: Sequence[Term]) -> cp_model.LinearExpr:
        parts = [self.integers[number] for number, _ in multiples] + [self.fact(*term[:3]) for term in terms]
        return cp_model.LinearExpr.weighted_sum(parts, [term[-1] for term in (*multiples, *terms)])

    def fact(self, vertex: int, colour: int, affirmed: bool) -> Literal:
        return self.literal(vertex, colour) if affirmed else ~self.literal(vertex, colour)

    def conjunction(self, literals: Sequence[Literal]) -> Literal:
        """A literal that holds exactly if all of these do."""
        if len(literals) < 2:
            return literals[0] if literals else self.true
        every = self.model.new_bool_var("")
        self.model.add_bool_and(literals).only_enforce_if(every)
        self.model.add_bool_or([every, *(~literal for literal in literals)])
        return every

    def decode(self, values: Sequence[int]) -> Colouring:
        """From a value for each variable. The negation of variable i has the index ~i."""
        colouring = [0] * self.problem.vertices
        for vertex, row in enumerate(self._indices):
            for colour, index in row:
                if values[index] if index >= 0 else not values[~index]:
                    colouring[vertex] = colour
                    break
        for number, variable in self.integers.items():
            integer = self.problem.integers[number]
            colouring[integer.first : integer.digits.stop] = integer.colours_for(values[variable.index])
        return tuple(colouring)
