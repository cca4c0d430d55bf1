"""Sums whose values, in order, are a word that a finite automaton accepts."""

from collections import defaultdict
from collections.abc import Sequence

from ..frozen import frozen
from .integer import Relation
from .lowering import Has, Lowering, Total
from .numbers import is_equal, is_narrow, values_of

Transition = tuple[int, int, int]
"""A state, a value, and a state that it may lead to. The automaton starts in state 0."""


@frozen(slots=True)
class Automaton(Relation):
    transitions: tuple[Transition, ...]
    accepting: frozenset[int]

    def allows(self, values: Sequence[int]) -> bool:
        states = {0}
        for value in values:
            states = {after for before, read, after in self.transitions if before in states and read == value}
        return not states.isdisjoint(self.accepting)

    def lower_on(self, flat: Lowering, operands: Sequence[Total]) -> None:
        """One unit flows through the transitions, a layer for each value. The linear relaxation of that is exact."""
        layers = self._useful([values_of(flat, operand) for operand in operands])
        if not all(layers) or (not layers and 0 not in self.accepting):
            flat.clause([], self.label)
            return
        entering: dict[int, list[Has]] | None = None
        for operand, layer in zip(operands, layers, strict=True):
            leaving, reading, arriving = (defaultdict[int, list[Has]](list) for _ in range(3))
            for before, value, after in layer:
                is_taken = flat.flag()
                for facts in (leaving[before], reading[value], arriving[after]):
                    facts.append(is_taken)
            for state, facts in leaving.items():
                self._pass_on(flat, None if entering is None else entering[state], facts)
            for value in values_of(flat, operand) if is_narrow(flat, operand) else reading:
                if fact := is_equal(flat, operand, value):
                    flat.count([*reading.get(value, ()), ~fact], 1, 1, self.label)
            entering = arriving

    def _pass_on(self, flat: Lowering, entering: Sequence[Has] | None, leaving: Sequence[Has]) -> None:
        if entering is None:
            flat.count(leaving, 1, 1, self.label)
            return
        is_there = flat.flag()
        for facts in (entering, leaving):
            flat.count([*facts, ~is_there], 1, 1, self.label)

    def _useful(self, values: Sequence[range]) -> list[list[Transition]]:
        """At each position, the transitions that lie on a way from the start to an accepting state."""
        layers, states = [], {0}
        for possible in values:
            layers.append([each for each in self.transitions if each[0] in states and each[1] in possible])
            states = {after for _, _, after in layers[-1]}
        states = set(self.accepting)
        for layer in reversed(layers):
            layer[:] = [each for each in layer if each[2] in states]
            states = {before for before, _, _ in layer}
        return layers
