"""The transfer matrix of a strand, as the tables of a sweep.

The states that the start and any number of blocks can lead to are numbered. A *vector* gives each of them a value: the
number of ways to go on to a solution, or the least cost of doing so, when a certain number of blocks and the ending
are still to come. The vector for one more block is a fixed function of that one.
"""

from collections.abc import Hashable, Iterator, Sequence
from functools import partial
from itertools import islice
from math import inf
from operator import add
from typing import Any, NamedTuple

from .family import Strand
from .family_plan import Costs, Move, moves_of
from .memory import Memory
from .sweep import ROW_BYTES
from .sweep_plan import NUMBER_BYTES

DEAD, FIRST = 0, 1
"""The numbers of two states: one that has no completion, which every layer has, and the one that a sweep begins in."""
VECTORS_AT_ONCE = 6

Vector = list[Any]
"""Of integers. As a cost, infinity says that there is no way."""
Layer = dict[Hashable, int]
"""The numbers of the states that a move can lead to. None is the dead one."""


class Table(NamedTuple):
    successors: list[list[int]]
    """For each choice, where each state leads."""
    costs: Sequence[int]
    is_helper: bool


class Tables(NamedTuple):
    start: list[Table]
    block: list[Table]
    ending: list[Table]
    last_states: int
    """How many there are after the ending. Nothing is open in them, so all but the dead one are solutions."""


class Transfer:
    """It counts solutions or, if there are `costs`, finds the cheapest."""

    def __init__(self, strand: Strand, costs: Costs | None, memory: Memory) -> None:
        self._counts, self._memory = costs is None, memory
        nothing_open = 0, ((),) * len((strand.start + strand.ending)[0].connected)
        tables = _explored(nothing_open, *moves_of(strand, costs or (lambda column: ()), memory), memory)
        sections = tables.start, tables.block, tables.ending
        if self._counts and any(table.is_helper for section in sections for table in section):
            start, block, ending = ([_move_of_sets(table, memory) for table in section] for section in sections)
            tables = _explored((FIRST,), start, block, ending, memory)
        self.states = max([len(table.successors[0]) for table in tables.start + tables.block + tables.ending])
        """The most at any step."""
        self._block = _folded(tables.block)
        self._weights = self._forwards_through(tables.start)
        none, one = (0, 1) if self._counts else (inf, 0)
        self._ending = self._back_through(tables.ending, [none] + [one] * (tables.last_states - 1))

    def vectors(self) -> Iterator[Vector]:
        """For the ending alone, and then for ever more blocks before it."""
        vector = self._ending
        while True:
            yield vector
            vector = self.with_another_block(vector)

    def with_another_block(self, vector: Vector) -> Vector:
        return self._back_through(self._block, vector)

    def value(self, vector: Vector) -> Any:
        """That of a whole strip: the start, and then what the vector is for. Callers keep it, so it is charged."""
        if not self._counts:
            self._memory.take(NUMBER_BYTES)
            return min([cost + vector[state] for state, cost in self._weights.items()])
        solutions: int = sum([ways * vector[state] for state, ways in self._weights.items()])
        self._memory.take(NUMBER_BYTES + solutions.bit_length() // 7)
        return solutions

    def require_room(self, vector: Vector, factor: int) -> None:
        """For a multiple of the vector."""
        self._require_room(len(vector), max(vector).bit_length() + factor.bit_length())

    def _require_room(self, states: int, bits: int) -> None:
        self._memory.require(VECTORS_AT_ONCE * states * (NUMBER_BYTES + bits // 7))

    def _forwards_through(self, tables: Sequence[Table]) -> dict[int, int]:
        """How many colourings lead to each state, or their least cost."""
        weights = {FIRST: 1 if self._counts else 0}
        for table in tables:
            self._require_room(len(table.successors) * len(weights), max(weights.values()).bit_length())
            reached: dict[int, int] = {}
            for successors, cost in zip(table.successors, table.costs, strict=True):
                for state, weight in weights.items():
                    to = successors[state]
                    if self._counts:
                        reached[to] = reached.get(to, 0) + weight
                    elif to not in reached or weight + cost < reached[to]:
                        reached[to] = weight + cost
            weights = reached
        return weights

    def _back_through(self, tables: Sequence[Table], vector: Vector) -> Vector:
        growth = sum([len(table.successors).bit_length() for table in tables])
        self._require_room(self.states, max(vector).bit_length() + growth if self._counts else 128)
        for table in reversed(tables):
            first, *others = (map(vector.__getitem__, successors) for successors in table.successors)
            if self._counts:
                vector = list(first)
                for other in others:
                    vector = list(map(add, vector, other))
            else:
                vector = [each + table.costs[0] for each in first] if table.costs[0] else list(first)
                for other, cost in zip(others, table.costs[1:], strict=True):
                    vector = [old if old <= new + cost else new + cost for old, new in zip(vector, other, strict=True)]
        return vector


def _explored(first: Hashable, start: list[Move], block: list[Move], ending: list[Move], memory: Memory) -> Tables:
    """The block leads back to the layer that it begins with, and is taken again until no state there is new."""
    start_tables, block_tables, ending_tables = (
        [Table([[DEAD] for _ in move.outcomes], move.costs, move.is_helper) for move in moves]
        for moves in (start, block, ending)
    )
    fresh: list[Hashable] = [first]
    for move, table in zip(start, start_tables, strict=True):
        fresh = _extend(table, move, fresh, {None: DEAD}, memory)

    junction: Layer = {state: number for number, state in enumerate([None, *fresh])}
    layers: list[Layer] = [{None: DEAD} for _ in block[1:]]
    layers.append(junction)
    while fresh and block:
        for move, table, layer in zip(block, block_tables, layers, strict=True):
            fresh = _extend(table, move, fresh, layer, memory)

    fresh = list(junction)[1:]
    for move, table in zip(ending, ending_tables, strict=True):
        fresh = _extend(table, move, fresh, {None: DEAD}, memory)
    return Tables(start_tables, block_tables, ending_tables, 1 + len(fresh))


def _extend(table: Table, move: Move, states: Sequence[Hashable], layer: Layer, memory: Memory) -> list[Hashable]:
    """Say where these states lead, which are the next that the table lacks. Returns those that are new in the layer."""
    known = len(layer)
    for successors, outcome in zip(table.successors, move.outcomes, strict=True):
        before = len(layer)
        memory.require(len(states) * move.state_bytes)
        successors += [layer.setdefault(reached, len(layer)) for reached in map(outcome, states)]
        memory.take(8 * len(states) + (len(layer) - before) * move.state_bytes)
    return list(islice(reversed(layer), len(layer) - known))[::-1]


def _move_of_sets(table: Table, memory: Memory) -> Move:
    """Helpers do not tell solutions apart, so a colouring of the other vertices leads to a *set* of states."""

    def outcome(alike: Sequence[Sequence[int]], states: Sequence[int]) -> tuple[int, ...] | None:
        reached = {successors[state] for successors in alike for state in states} - {DEAD}
        if len(reached) > 1:
            memory.take(8 * len(reached))
        return tuple(sorted(reached)) or None

    alternatives = [table.successors] if table.is_helper else [[each] for each in table.successors]
    return Move([partial(outcome, alike) for alike in alternatives], [0] * len(alternatives), False, ROW_BYTES)


def _folded(tables: Sequence[Table]) -> list[Table]:
    """A table that offers no choice is made part of the one before it, which saves a pass over the states."""
    folded: list[Table] = []
    for table in tables:
        if folded and len(table.successors) == 1:
            (onwards,), (cost,), last = table.successors, table.costs, folded.pop()
            successors = [[onwards[state] for state in each] for each in last.successors]
            table = Table(successors, [each + cost for each in last.costs], False)
        folded.append(table)
    return folded
