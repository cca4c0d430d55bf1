"""The statements that a user has made so far, in order, with the variables and the facts that they speak of."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from ..constraints.flags import AllOf
from ..constraints.integer import IntegerChoice, Range
from ..constraints.literals import Linear, Literal, Literals
from ..constraints.lowering import MAX_STATEMENTS, NO_RULE, check_limits
from ..constraints.statement import Statement
from ..constraints.sums import Compared, ComparisonFact
from ..errors import InputError
from ..flat.rule import Rule
from ..flat.scene import CELLS, Kind
from .facts import OF_ANOTHER_MODEL, Comparison, Expression, Fact, Integer, Sum
from .functions import FUNCTIONS, conditions_for, range_of

LARGEST = 10**60


class Entry(NamedTuple):
    statement: Statement
    rule: Rule
    lemma: int
    """The number of the `implied()` block that it was made in, or 0. Nothing may rest on it until it is proved."""


class Record:
    def __init__(self, places: int) -> None:
        self.identity = object()
        """The problems that are made of it hold this, by which they know its facts."""
        self.places = places
        self.variables = places
        self.entries: list[Entry] = []
        self._facts: dict[Literal, Fact] = {}
        self._group_names: list[str] = []
        self._ranges: dict[int, Range] = {}
        self._needed: dict[int, Literals] = {}
        """For each function that may have no value, what must hold for it to have one."""
        self._integer_names: set[str] = set()
        self._size = 0
        self._rule = NO_RULE
        self._lemma = self._lemmas = 0

    def state(self, statement: Statement, size: int = 0) -> None:
        """`size` is how many facts it has. Adding those up stops a runaway script long before its model is lowered."""
        self._size += size
        if self._size > MAX_STATEMENTS:
            self.expect()
        self.entries.append(Entry(statement, self._rule, self._lemma))

    def expect(self, *, variables: int = 0, size: int = 0) -> None:
        """Refuse ahead of time to grow past a limit."""
        check_limits(self.variables + variables, self._size + size)

    # Variables and facts

    def new_variables(self, number: int = 1) -> int:
        """Returns the first of them."""
        self.expect(variables=number)
        self.variables += number
        return self.variables - number

    def new_group(self, kind: Kind, name: str, members: int) -> int:
        """Variables for things to choose among, which a solution lists under this name. Returns the first of them."""
        self.refuse_in_a_lemma(f"choose {kind}")
        _check_name(name)
        if name.casefold() in (CELLS, *self._group_names) or name in self._integer_names:
            raise InputError(f"the name {name!r} is taken; give these {kind} another with name=")
        self._group_names.append(name.casefold())
        return self.new_variables(members)

    def new_integer(self, name: str | None, lowest: int, highest: int) -> int:
        if name is not None:
            self.refuse_in_a_lemma("name an integer")
            _check_name(name)
            if name in self._integer_names or name.casefold() in (CELLS, *self._group_names):
                raise InputError(f"the name {name!r} is taken; give this integer another")
            self._integer_names.add(name)
        variable = self.new_variables()
        self._ranges[variable] = lowest, highest
        self.state(IntegerChoice(variable, lowest, highest, name or ""))
        return variable

    def applied(self, function: str, operands: Sequence[Sum]) -> Sum:
        """A new integer, which is that function of these sums."""
        for operand in operands:
            self.check_owns(operand)
        kind, linear = FUNCTIONS[function], tuple([operand.collected() for operand in operands])
        ranges = [range_of(each, self._ranges) for each in linear]
        needed = [self.fact_for(each).literal for each in conditions_for(kind, operands, ranges)]
        needed += [literal for each in linear for literal in self.needed_for(each)]
        variable = self.new_variables()
        self._ranges[variable] = kind.range_for(ranges)
        if max(map(abs, self._ranges[variable])) > LARGEST:
            raise InputError("an expression can have values of over 60 digits, which is past the limit")
        if needed:
            self._needed[variable] = tuple(dict.fromkeys(needed))
        self.state(kind(variable, linear), len(linear))
        return Integer(self, variable)

    def needed_for(self, linear: Linear) -> Literals:
        """What must hold for the sum to have a value: no divisor is 0, and no index is out of range."""
        return tuple(dict.fromkeys(each for variable, _ in linear.multiples for each in self._needed.get(variable, ())))

    def may_be_undefined(self, total: Sum) -> bool:
        return bool(self._needed and self.needed_for(total.collected()))

    def fact(self, literal: Literal) -> Fact:
        fact = self._facts.get(literal)
        if fact is None:
            fact = self._facts[literal] = Fact(self, literal)
        return fact

    def fact_for(self, comparison: Comparison) -> Fact:
        self.check_owns(comparison)
        compared, literal = comparison.collected(), Literal(self.new_variables())
        if compared.relation == "!=" and compared.total.multiples:  # an equation may need no helper
            compared, literal = Compared(compared.total, "=="), ~literal
        self.state(ComparisonFact(literal.variable, compared))
        return self.fact(self.conjunction((literal, *self.needed_for(compared.total))))

    def conjunction(self, literals: Literals) -> Literal:
        if len(literals) == 1:
            return literals[0]
        variable = self.new_variables()
        self.state(AllOf(variable, literals), len(literals))
        return Literal(variable)

    def check_owns(self, expression: Expression) -> None:
        if expression.model is not self and expression.model is not None:
            raise InputError(OF_ANOTHER_MODEL)

    # Blocks

    @contextmanager
    def within(self, rule: Rule) -> Iterator[None]:
        """The statements that are made in this block are one rule."""
        outer, self._rule = self._rule, rule
        try:
            yield
        finally:
            self._rule = outer

    @contextmanager
    def lemma(self) -> Iterator[None]:
        self._lemmas += 1
        outer, self._lemma = self._lemma, self._lemmas
        try:
            yield
        finally:
            self._lemma = outer

    def refuse_in_a_lemma(self, action: str) -> None:
        if self._lemma:
            raise InputError(f"what is implied cannot {action}; do that before the `with` block")


def _check_name(name: object) -> None:
    if not isinstance(name, str) or not name.strip() or not name.isprintable():
        raise InputError(f"a name must be a line of text, not {name!r:.40}")
