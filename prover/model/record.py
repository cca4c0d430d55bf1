"""The statements that a user has made so far, in order, with the variables and the facts that they speak of."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ..constraints.literals import Literal
from ..constraints.lowering import MAX_STATEMENTS, NO_RULE, check_limits
from ..constraints.statement import Statement
from ..constraints.sums import ComparisonFact
from ..errors import InputError
from ..flat.rule import Rule
from ..flat.scene import CELLS, Kind
from .facts import OF_ANOTHER_MODEL, Comparison, Expression, Fact


class Entry(NamedTuple):
    statement: Statement
    rule: Rule
    is_implied: bool
    """Was it made within `implied()`? Then nothing may rest on it."""


class Record:
    def __init__(self, places: int) -> None:
        self.identity = object()
        """The problems that are made of it hold this, by which they know its facts."""
        self.places = places
        self.variables = places
        self.entries: list[Entry] = []
        self._facts: dict[Literal, Fact] = {}
        self._group_names: list[str] = []
        self._size = 0
        self._rule = NO_RULE
        self._is_implied = False

    def state(self, statement: Statement, size: int = 0) -> None:
        """`size` is how many facts it has. Adding those up stops a runaway script long before its model is lowered."""
        self._size += size
        if self._size > MAX_STATEMENTS:
            self.expect()
        self.entries.append(Entry(statement, self._rule, self._is_implied))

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
        if not isinstance(name, str) or not name.strip() or not name.isprintable():
            raise InputError(f"a name must be a line of text, not {name!r:.40}")
        if name.casefold() in (CELLS, *self._group_names):
            raise InputError(f"the name {name!r} is taken; give these {kind} another with name=")
        self._group_names.append(name.casefold())
        return self.new_variables(members)

    def fact(self, literal: Literal) -> Fact:
        fact = self._facts.get(literal)
        if fact is None:
            fact = self._facts[literal] = Fact(self, literal)
        return fact

    def fact_for(self, comparison: Comparison) -> Fact:
        self.check_owns(comparison)
        variable = self.new_variables()
        self.state(ComparisonFact(variable, comparison.collected()))
        return self.fact(Literal(variable))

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
        outer, self._is_implied = self._is_implied, True
        try:
            yield
        finally:
            self._is_implied = outer

    def refuse_in_a_lemma(self, action: str) -> None:
        if self._is_implied:
            raise InputError(f"what is implied cannot {action}; do that before the `with` block")
