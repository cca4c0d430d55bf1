"""A model as its user stated it, kept beside its flat Problem so that each solution can be tested against it."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from ..flat.graph import Edge
from ..flat.integers import Integer
from ..flat.problem import Problem
from ..flat.rule import Rule
from ..frozen import frozen
from .connected import Hub
from .literals import Assignment
from .lowering import Binding, Has, Total
from .statement import Constraint, Definition, Statement


@frozen(eq=False)
class StatedModel:
    identity: object
    """That of the Record that it comes from."""
    places: Sequence[Hashable]
    """The user's own cells or vertices, as a solution shows them."""
    edges: Sequence[Edge]
    statements: Sequence[Statement]
    bindings: Mapping[int, Binding]
    """For each variable, its vertex in the Problem."""
    constraints_before: Sequence[int]
    """For each statement, how many of the Problem's constraints come from earlier ones. The last is of them all."""
    totals: Mapping[int, Total]
    """For each variable that is an integer, what it comes to in the Problem."""
    chosen_integers: Mapping[int, Integer]
    circuits: Mapping[int, Sequence[tuple[int, int, Has]]]
    """For the connected colour of each, its arcs with the facts that they are taken."""
    rules_of_givens: Mapping[int, Rule]
    """By the position of the statement. A given is lowered to a domain, which has no rule."""

    def broken_by(self, colouring: Sequence[int]) -> str | None:
        """What this solution of the flat problem breaks, which is nothing unless the lowering has a bug.

        Only free choices are read from the colouring. What follows from those is worked out again from its meaning.
        """
        values = [0] * (max([*self.bindings, *self.totals], default=-1) + 1)
        for variable, vertex, value_of in self._readings:
            values[variable] = value_of.get(colouring[vertex], -1 - colouring[vertex])  # `chromatic` adds colours
        for variable, integer in self.chosen_integers.items():
            values[variable] = integer.value(colouring)
            if values[variable] > integer.highest:
                return "the range of an integer"
        solution = Assignment(values, self._neighbours)
        for definition in self._definitions:
            definition.define(solution)
        for constraint in self._constraints:
            if not constraint.holds(solution):
                return getattr(constraint, "label", "") or type(constraint).__name__
        return None

    def with_colours_inserted(self, first: int, number: int) -> "StatedModel":
        """For a Problem in which so many new colours have gone in before this one."""
        bindings = {
            variable: Binding(vertex, {value: c if c < first else c + number for value, c in colours.items()})
            for variable, (vertex, colours) in self.bindings.items()
        }
        return replace(self, bindings=bindings)

    @cached_property
    def _readings(self) -> list[tuple[int, int, Mapping[int, int]]]:
        """Each variable with its vertex, and with the value that each colour there stands for."""
        distinct = {id(colours): colours for _, colours in self.bindings.values()}
        inverses = {key: {colour: value for value, colour in colours.items()} for key, colours in distinct.items()}
        return [(variable, vertex, inverses[id(colours)]) for variable, (vertex, colours) in self.bindings.items()]

    @cached_property
    def _definitions(self) -> list[Definition]:
        return [each for each in self.statements if isinstance(each, Definition)]

    @cached_property
    def _constraints(self) -> list[Constraint]:
        return [each for each in self.statements if isinstance(each, Constraint)]

    @cached_property
    def _neighbours(self) -> dict[int, list[int]]:
        hubs = [each for each in self.statements if isinstance(each, Hub)]
        neighbours: dict[int, list[int]] = {v: [] for v in [*range(len(self.places)), *(hub.variable for hub in hubs)]}
        for u, v in [*self.edges, *((hub.variable, place) for hub in hubs for place in hub.places)]:
            neighbours[u].append(v)
            neighbours[v].append(u)
        return neighbours


def stated_model(problem: Problem) -> StatedModel | None:
    """There is none if the problem was given flat, as in a problem file."""
    return problem.stated if isinstance(problem.stated, StatedModel) else None
