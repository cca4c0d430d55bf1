"""CPMpy's expressions as a prover Model. What has no counterpart there is decomposed by CPMpy."""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from cpmpy.exceptions import NotSupportedError
from cpmpy.expressions.core import BoolVal, Comparison, Expression, Operator
from cpmpy.expressions.globalconstraints import DirectConstraint, GlobalConstraint
from cpmpy.expressions.variables import NegBoolView, _BoolVarImpl, _NumVarImpl
from cpmpy.transformations.safening import no_partial_functions

from ..model import facts
from ..model.builder import Model
from ..model.facts import Fact, Sum, as_number, as_sum

COMPARISONS: Mapping[str, Callable[[Any, Any], Any]] = {
    "==": operator.eq, "!=": operator.ne, "<=": operator.le, "<": operator.lt, ">=": operator.ge, ">": operator.gt,
}  # fmt: skip
PARTIAL_FUNCTIONS = frozenset({"div", "mod", "element", "nd_element"})
ANY_VALUE = "*"  # in a short table

Condition = Fact | facts.Comparison


class Translation:
    def __init__(self, variables: Iterable[Any]) -> None:
        """These are the user's own, which solutions show. Any that a decomposition brings in is hidden."""
        self.model: Model[int] = Model()
        self.names: dict[Any, str] = {}
        self._variables: dict[str, Fact | Sum] = {}
        self._made: dict[int, tuple[Any, Any]] = {}
        """By an expression's id: that expression, which so stays alive, and what it has become."""
        taken = {"cells"}
        for variable in variables:
            name = variable.name if variable.name.isprintable() and variable.name.strip() else repr(variable.name)
            while name.casefold() == "cells" or name in taken:
                name += "'"
            taken.add(name)
            self.names[variable] = name
            self._declare(variable, name)

    def _declare(self, variable: Any, name: str | None) -> Fact | Sum:
        if not isinstance(variable, _BoolVarImpl):
            made: Fact | Sum = self.model.integer(name, int(variable.lb), int(variable.ub))
        else:
            made = self.model.flag() if name is None else self.model.boolean(name)
        self._variables[variable.name] = made
        return made

    # Constraints

    def state(self, constraint: Any) -> None:
        """CPMpy first makes each function total, by its own rules for where an undefined one makes things false."""
        for each in no_partial_functions([_as_expression(constraint)], safen_toplevel=PARTIAL_FUNCTIONS):
            self._require(each)

    def _require(self, constraint: Any, only_if: Sequence[Condition] = ()) -> None:
        name = getattr(constraint, "name", None) if not isinstance(constraint, _NumVarImpl) else None
        if isinstance(constraint, list | tuple):
            for each in constraint:
                self._require(each, only_if)
        elif isinstance(constraint, Operator) and name == "and":
            self._require(constraint.args, only_if)
        elif isinstance(constraint, Operator) and name == "or":
            self.model.require([self.condition(each) for each in constraint.args], only_if=only_if)
        elif isinstance(constraint, Operator) and name == "->":
            premise, conclusion = constraint.args
            self._require(conclusion, [*only_if, self.fact(premise)])
        elif isinstance(constraint, GlobalConstraint) and name == "xor":
            self.model.odd([self.fact(each) for each in constraint.args], only_if=only_if)
        elif isinstance(constraint, GlobalConstraint):
            if only_if or not self._take_whole(constraint):
                self._require(self._decomposed(constraint), only_if)
        else:
            self.model.require(self.condition(constraint), only_if=only_if)

    def _take_whole(self, constraint: Any) -> bool:
        model, arguments = self.model, constraint.args
        match constraint.name:
            case "alldifferent":
                model.differ(self._sums(arguments))
            case "circuit":
                model.circuit(self._sums(arguments))
            case "table" | "short_table" | "negative_table":
                rows = [[None if each == ANY_VALUE else each for each in row] for row in arguments[1].tolist()]
                model.table(self._sums(arguments[0]), rows, allowed=constraint.name != "negative_table")
            case "regular":
                transitions = [(before, value, after) for (before, value), after in constraint.trans_dict.items()]
                model.automaton(self._sums(arguments[0]), transitions, *arguments[2:])
            case "no_overlap":
                model.no_overlap(*self._tasks(*arguments))
            case "cumulative":
                *times, demands, capacity = arguments
                model.cumulative(*self._tasks(*times), self._sums(demands), self.number(capacity))
            case _:
                return False
        return True

    def _tasks(self, starts: Any, durations: Any, ends: Any = ()) -> tuple[list[Sum], list[Sum]]:
        tasks = self._sums(starts), self._sums(durations)
        for start, duration, end in zip(*tasks, self._sums(ends), strict=False):
            self.model.require(start + duration == end)
        return tasks

    def _decomposed(self, expression: Any) -> Any:
        """What defines its new variables holds whether or not it does."""
        parts, definitions = expression.decompose()
        self._require(definitions)
        return parts

    # Expressions

    def _sums(self, expressions: Iterable[Any]) -> list[Sum]:
        return [self.number(each) for each in expressions]

    def number(self, expression: Any) -> Sum:
        return as_sum(self._translated(expression, as_a_fact=True))

    def fact(self, expression: Any) -> Fact:
        made = self._translated(expression, as_a_fact=True)
        return made if isinstance(made, Fact) else self.model.all_of([as_sum(made) != 0])

    def condition(self, expression: Any) -> Condition:
        """A comparison stays one, as it may then need no helper."""
        made = self._translated(expression, as_a_fact=False)
        return made if isinstance(made, Condition) else as_sum(made) != 0

    def _translated(self, expression: Any, as_a_fact: bool) -> facts.Expression:
        if not isinstance(expression, Expression):
            return Sum([], as_number(expression, "a constant"))
        if isinstance(expression, NegBoolView):
            return ~self.fact(~expression)
        if isinstance(expression, _NumVarImpl):
            return (
                self._variables[expression.name]
                if expression.name in self._variables
                else self._declare(expression, None)
            )
        _, made = self._made.get(id(expression)) or (None, self._made_of(expression))
        if as_a_fact and isinstance(made, facts.Comparison):
            made = self.model.all_of([made])
        self._made[id(expression)] = expression, made
        translated: facts.Expression = made
        return translated

    def _made_of(self, expression: Any) -> Any:
        model, arguments = self.model, expression.args
        if isinstance(expression, BoolVal):
            return Sum([], int(expression.value()))
        if isinstance(expression, Comparison):
            return COMPARISONS[expression.name](*self._sums(arguments))
        if isinstance(expression, DirectConstraint):
            raise NotSupportedError("prover takes no DirectConstraint; state it on a prover.Model instead")
        if isinstance(expression, GlobalConstraint):
            return model.all_of([self.condition(each) for each in self._decomposed(expression)])
        if isinstance(expression, Operator):
            return self._of_an_operator(expression.name, arguments)
        match expression.name:
            case "min":
                return model.minimum(self._sums(arguments))
            case "max":
                return model.maximum(self._sums(arguments))
            case "abs":
                return abs(self.number(arguments[0]))
            case "mul":
                first, second = arguments
                return self.number(second) * (self.number(first) if isinstance(first, Expression) else first)
            case "pow":
                return self.number(arguments[0]) ** int(arguments[1])
            case "div" | "mod":
                return self._towards_zero(expression.name, *arguments)
            case "element":
                return model.element(self._sums(arguments[0]), self.number(arguments[1]))
        return self.number(self._decomposed(expression))

    def _of_an_operator(self, name: str, arguments: Any) -> Any:
        model = self.model
        match name:
            case "and":
                return model.all_of([self.fact(each) for each in arguments])
            case "or":
                return model.any_of([self.fact(each) for each in arguments])
            case "->":
                return model.any_of([~self.fact(arguments[0]), self.fact(arguments[1])])
            case "not":
                return ~self.condition(arguments[0])
            case "sum":
                return model.sum(self._sums(arguments))
            case "wsum":
                return model.sum(self._sums(arguments[1]), weights=list(arguments[0]))
            case "sub":
                return self.number(arguments[0]) - self.number(arguments[1])
            case "-":
                return -self.number(arguments[0])
        raise NotSupportedError(f"prover does not know the operator {name}")

    def _towards_zero(self, name: str, dividend: Any, divisor: Any) -> Sum:
        """CPMpy rounds a quotient towards zero, where Python and prover round it down."""
        first, second = self.number(dividend), self.number(divisor)
        size = abs(first) // abs(second) if name == "div" else abs(first) % abs(second)
        for operand, number in ((dividend, first), (divisor, second))[: 2 if name == "div" else 1]:
            if (operand.get_bounds()[0] if isinstance(operand, Expression) else operand) < 0:
                size = self.model.element([size, -size], number < 0)
        return size


def _as_expression(constraint: Any) -> Any:
    return constraint if isinstance(constraint, Expression) else BoolVal(bool(constraint))
