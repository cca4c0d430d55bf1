"""CP-SAT's literals for "this vertex has this colour"."""

from collections.abc import Sequence

from ortools.sat.python import cp_model, cp_model_helper

from ....flat.problem import Colouring, Problem

Literal = cp_model_helper.Literal


class Variables:
    def __init__(self, problem: Problem, model: cp_model.CpModel) -> None:
        self.problem = problem
        self.model = model
        self.false = model.new_constant(0)
        self.true = ~self.false
        self.table = [self._colour_literals(vertex) for vertex in range(problem.vertices)]
        self._indices = [[(colour, literal.index) for colour, literal in row.items()] for row in self.table]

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
        return self.table[vertex].get(colour, self.false)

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
        colouring = []
        for row in self._indices:
            for colour, index in row:
                if values[index] if index >= 0 else not values[~index]:
                    colouring.append(colour)
                    break
        return tuple(colouring)
