"""A Problem as a CP-SAT model, with what is added to it between runs."""

from collections.abc import Iterable, Sequence
from typing import Any, assert_never

from ortools.sat.python import cp_model

from ....constraints.stated import stated_model
from ....flat.analysis.separators import Separator, violated_separators
from ....flat.constraints import Connected, Count, Differ, Term
from ....flat.objective import Objective
from ....flat.problem import Colouring, Problem
from .circuit import add_circuits
from .flow import Flow
from .local import add_count, add_differ, add_inequality, check_weights
from .variables import Variables

HEAVIEST_TO_PRESOLVE = 10**6
"""The most that a sum's weights may add up to. CP-SAT 9.15's presolve loses solutions with weights from about 10⁹."""


class CpModel:
    """A connected colour is a circuit if it is a stated loop or path, and otherwise has cuts, if `lazy`, or a flow."""

    def __init__(self, problem: Problem, *, lazy: bool, listing: bool = False) -> None:
        self.problem = problem
        self.model = cp_model.CpModel()
        self.variables = Variables(problem, self.model)
        self.lazy_colours: list[int] = []
        self._free_flows: list[Flow] = []
        self._forms: set[str] = set()
        self._cuts = 0
        self.can_be_presolved = True
        for constraint in problem.constraints:
            match constraint:
                case Count() if (stated := problem.inequality(constraint)) and self._are_whole(stated.multiples):
                    add_inequality(self.variables, stated, self._reach(stated.multiples, stated.terms))
                case Count():
                    add_count(self.variables, constraint)
                    self._weigh(constraint.weights or ())
                case Differ():
                    add_differ(self.variables, constraint)
                case Connected():
                    pass  # it is stated below, once for each colour
                case _:
                    assert_never(constraint)
        model = stated_model(problem)
        circuits = add_circuits(self.variables, model, one_direction=listing) if model else set()
        for colour in sorted(problem.connected_colours):
            if colour in circuits:
                self._forms.add("circuit")
            elif lazy:
                self.lazy_colours.append(colour)
                self._forms.add("cuts")
            else:
                self._free_flows.append(Flow(self.variables, colour))
                self._forms.add("flow")

    def _are_whole(self, multiples: Iterable[tuple[int, int]]) -> bool:
        return all(number in self.variables.integers for number, _ in multiples)

    def _reach(self, multiples: Sequence[tuple[int, int]], terms: Sequence[Term]) -> int:
        """More than the size of any value that their sum can have."""
        integers = self.problem.integers
        sizes = [factor * max(-integers[number].lowest, integers[number].highest) for number, factor in multiples]
        sizes += [weight for *_, weight in terms]
        check_weights(sizes)
        self._weigh(sizes)
        return sum(map(abs, sizes)) + 1

    def _weigh(self, weights: Iterable[int]) -> None:
        if sum(map(abs, weights)) > HEAVIEST_TO_PRESOLVE:
            self.can_be_presolved = False

    def cuts_against(self, colouring: Colouring) -> list[Separator]:
        """There are none exactly if this model's colouring is a solution."""
        return [cut for colour in self.lazy_colours for cut in violated_separators(self.problem, colour, colouring)]

    def add_cuts(self, cuts: Iterable[Separator]) -> None:
        """CP-SAT has no lazy constraints, so they are added between its runs."""
        literal = self.variables.literal
        distinct = dict.fromkeys((cut.colour, *sorted([cut.inside, cut.outside]), *cut.vertices) for cut in cuts)
        for colour, one, other, *vertices in distinct:
            apart = [~literal(one, colour), ~literal(other, colour)]
            self.model.add_bool_or([*apart, *(literal(vertex, colour) for vertex in vertices)])
        self._cuts += len(distinct)

    def block(self, colouring: Colouring) -> None:
        """Rule out this colouring of the non-helper vertices."""
        literals = (self.variables.literal(vertex, colouring[vertex]) for vertex in range(self.problem.visible))
        self.model.add_bool_or([~literal for literal in literals if literal is not self.variables.true])

    def fix_flows(self) -> None:
        """From now on, no two models differ only in their flows."""
        while self._free_flows:
            self._free_flows.pop().fix_tree()

    def minimise(self, cost: Objective) -> cp_model.LinearExpr:
        """Returns the sum that is minimised, which leaves the constant out."""
        multiples, others, constant = self.problem.in_integers(cost)
        if multiples and self._are_whole(multiples):
            self._reach(multiples, others)
            total = self.variables.total(multiples, others) + (constant - cost.constant)
            self.model.minimize(total)
            return total
        weights = [weight for _, _, weight in cost.terms]
        check_weights(weights)
        self._weigh(weights)
        literals = [self.variables.literal(vertex, colour) for vertex, colour, _ in cost.terms]
        total = cp_model.LinearExpr.weighted_sum(literals, weights)
        self.model.minimize(total)
        return total

    def figures(self) -> dict[str, Any]:
        proto = self.model.proto
        figures: dict[str, Any] = {"variables": len(proto.variables), "clauses": len(proto.constraints)}
        figures["cuts"] = self._cuts
        if self._forms:
            figures["connectivity_form"] = " and ".join(sorted(self._forms))
        return figures
