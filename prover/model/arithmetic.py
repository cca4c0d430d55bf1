"""The part of a Model that is about integers: the variables, the functions of sums, and the rules on their values."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import Any

from ..constraints.automaton import Automaton
from ..constraints.circuit import Circuit
from ..constraints.counts import Cardinality
from ..constraints.cumulative import Cumulative
from ..constraints.distinct import Distinct
from ..constraints.literals import Linear, Literal, Literals
from ..constraints.no_overlap import NoOverlap
from ..constraints.table import Table
from ..errors import InputError
from .facts import Expression, Fact, Integer, Sum, as_number, as_sum, whole
from .listing import in_order, listed
from .terms import Terms, V, checked_label

LARGEST_BOUND = 10**18

Amount = Expression | int
"""A sum, an integer variable, a fact or a number."""


class Arithmetic(Terms[V]):
    # Variables

    def integer(self, name: str | None, lowest: int, highest: int) -> Integer:
        """A whole number from `lowest` to `highest`, which solutions show by its name.

        One whose name is None is hidden, and tells no solutions apart, as with `flag`.
        """
        lowest, highest = whole(lowest, "an integer's bound"), whole(highest, "an integer's bound")
        if not -LARGEST_BOUND <= lowest <= highest <= LARGEST_BOUND:
            raise InputError(f"an integer's bounds must be in order, and within ±10¹⁸, not {lowest} and {highest}")
        return Integer(self._record, self._record.new_integer(name, lowest, highest))

    def integers(self, name: str, number: int, lowest: int, highest: int) -> list[Integer]:
        """So many of those, which are called name[0], name[1] and so on."""
        self._record.expect(variables=whole(number, "the number of integers"))
        return [self.integer(f"{checked_label(name)}[{index}]", lowest, highest) for index in range(number)]

    def boolean(self, name: str) -> Fact:
        """A fact that solutions show by its name, as 0 or 1."""
        return self._record.fact(Literal(self._record.new_integer(checked_label(name), 0, 1)))

    # Functions

    def maximum(self, amounts: Iterable[Amount]) -> Sum:
        return self._record.applied("maximum", self._sums(amounts, "what to take the greatest of", least=1))

    def minimum(self, amounts: Iterable[Amount]) -> Sum:
        return -self.maximum([-each for each in self._sums(amounts, "what to take the least of", least=1)])

    def element(self, entries: Iterable[Amount], index: Amount) -> Sum:
        """The entry at this index, from 0. If there is none, the nearest comparison is false."""
        entries = in_order(entries, "the entries")
        return self._record.applied("element", [as_sum(index), *self._sums(entries, "the entries", least=1)])

    # Rules

    def table(
        self, amounts: Iterable[Amount], rows: Iterable[Iterable[int | None]], *, allowed: bool = True, label: str = ""
    ) -> None:
        """Their values are one of the rows or, if those are not `allowed`, none of them. None matches any value."""
        operands = self._operands(amounts, "the columns of a table", label)
        table = [
            tuple(
                None if each is None else as_number(each, "an entry") for each in in_order(row, "the entries of a row")
            )
            for row in listed(rows, "the rows")
        ]
        if any(len(row) != len(operands) for row in table):
            raise InputError(f"each row of this table needs {len(operands)} entries")
        self._record.state(Table(operands, label, tuple(table), bool(allowed)), len(table) * len(operands))

    def automaton(
        self,
        amounts: Iterable[Amount],
        transitions: Iterable[tuple[Hashable, int, Hashable]],
        start: Hashable,
        accepting: Iterable[Hashable],
        *,
        label: str = "",
    ) -> None:
        """Their values in turn can lead from the start to acceptance. A transition is (state, value, state)."""
        operands, numbered = self._operands(amounts, "the values that an automaton reads", label), []
        steps, ends = listed(transitions, "the transitions"), listed(accepting, "the accepting states")
        try:
            states = {start: 0}
            for before, value, after in steps:
                number, next_number = (states.setdefault(state, len(states)) for state in (before, after))
                numbered.append((number, as_number(value, "a transition's value"), next_number))
            final = frozenset(states[state] for state in ends if state in states)
        except (TypeError, ValueError) as error:
            if isinstance(error, InputError):
                raise
            raise InputError("a transition is a state, a whole number and a state, and states are hashable") from None
        automaton = Automaton(operands, label, tuple(dict.fromkeys(numbered)), final)
        self._record.state(automaton, len(operands))

    def circuit(self, successors: Iterable[Amount], *, label: str = "") -> None:
        """Each says which position comes after its own, from 0, and they lead round all the positions in one cycle."""
        operands = self._operands(successors, "the successors", label)
        self._record.state(Circuit(operands, label), len(operands))

    def no_overlap(self, starts: Iterable[Amount], durations: Iterable[Amount], *, label: str = "") -> None:
        """No two of the tasks run at once. One may start when another ends, and a duration is not negative."""
        operands = self._tasks(label, starts=starts, durations=durations)
        self._record.state(NoOverlap(operands, label), len(operands))

    def cumulative(
        self,
        starts: Iterable[Amount],
        durations: Iterable[Amount],
        demands: Iterable[Amount],
        capacity: Amount,
        *,
        label: str = "",
    ) -> None:
        """The demands of the tasks that run at any one time add up to at most the capacity."""
        tasks = self._tasks(label, starts=starts, durations=durations, demands=demands)
        self._record.state(Cumulative(self._operands([capacity], "", label) + tasks, label), len(tasks))

    def _distinct(self, amounts: Iterable[Amount], label: str) -> None:
        operands = self._operands(amounts, "what is to differ", label)
        self._record.state(Distinct(operands, label), len(operands))

    # From the user's terms to numbers

    def _sums(self, amounts: Iterable[Any], what: str, least: int = 0) -> list[Sum]:
        sums = list(map(as_sum, listed(amounts, what)))
        if len(sums) < least:
            raise InputError(f"{what} is an empty list")
        return sums

    def _tasks(self, label: str, **lists: Iterable[Amount]) -> tuple[Linear, ...]:
        parts = [self._operands(amounts, f"the {name}", label) for name, amounts in lists.items()]
        if len(set(map(len, parts))) > 1:
            sizes = ", ".join(f"{len(part)} {name}" for name, part in zip(lists, parts, strict=True))
            raise InputError(f"each task needs one of each, but there are {sizes}")
        return tuple([operand for part in parts for operand in part])

    def _operands(self, amounts: Iterable[Amount], what: str, label: str) -> tuple[Linear, ...]:
        return tuple([self._defined(each, (), label) for each in self._sums(in_order(amounts, what), what)])

    def _defined(self, total: Sum, only_if: Literals, label: str) -> Linear:
        """A rule about a sum is broken where that has no value."""
        linear = self._linear(total)
        for needed in self._record.needed_for(linear):
            self._record.state(Cardinality((needed,), (1, None), only_if, checked_label(label)), 1)
        checked_label(label)
        return linear
