"""The sweep: count a problem's solutions, or find their least cost, without listing them.

It colours the vertices in order, in every way at once. A *state* keeps only what the later vertices depend on: the sum
so far of each open count and, for each connected colour, which vertices of the frontier are in one piece. Colourings
that reach the same state have the same completions, so the state's row of the table stands for them all.
"""

from array import array
from collections.abc import Iterable, Sequence
from functools import cache

from .memory import Memory
from .sweep_plan import Link, Plan, Step

DEAD = -1
ROW_BYTES = 250  # more than Python needs for a row of a table, without its numbers

Pieces = tuple[int, ...]
"""The components of a colour so far, sorted, each as the bit mask of its slots. One that has left the frontier is 0."""
State = tuple[int, tuple[Pieces, ...]]
"""The fields of all the counts, as one integer, and the pieces on each frontier."""


def sums_after(step: Step, sums: int, choice: int) -> int | None:
    """None if some count can no longer hold."""
    for shift, bits, weights, least, most, rest in step.terms:
        before = (sums >> shift) % (1 << bits)
        total = before + weights[choice]
        if total > most or total + rest < least:
            return None
        if total >= least and total + rest <= most:  # it is met whatever comes, and so one such sum can stand for all
            total = least if rest > 0 else 0
        sums += (total - before) << shift
    return sums


def pieces_after(link: Link, pieces: Pieces, has_colour: bool) -> Pieces | None:
    """None if the colour can no longer be connected, since one piece is out of reach and there is another."""
    if has_colour:
        neighbours = sum(1 << slot for slot in set(link.neighbours))
        joined = (1 << link.slot) + sum(piece for piece in pieces if piece & neighbours)
        pieces = (joined, *(piece for piece in pieces if not piece & neighbours))
    leaving = sum(1 << slot for slot in link.leaving)
    kept = settled(piece & ~leaving for piece in pieces)
    return () if link.is_last and kept is not None else kept


def settled(pieces: Iterable[int]) -> Pieces | None:
    in_order = tuple(sorted(pieces))
    return None if 0 in in_order and len(in_order) > 1 else in_order


def all_pieces_after(step: Step, before: tuple[Pieces, ...], choice: int) -> tuple[Pieces, ...] | None:
    after = list(before)
    for link in step.links:
        pieces = pieces_after(link, before[link.frontier], choice == link.choice)
        if pieces is None:
            return None
        after[link.frontier] = pieces
    return tuple(after)


class Sweep:
    """The states that the steps so far lead to. They are numbered from 0."""

    def __init__(self, plan: Plan, memory: Memory) -> None:
        self.states: list[State] = [(0, ((),) * len(plan.slots))]
        self._memory = memory
        self._state_bytes = ROW_BYTES + plan.bits // 7
        self._pieces_bytes = ROW_BYTES + sum(64 + slots * (48 + slots // 7) for slots in plan.slots)

    def __len__(self) -> int:
        return len(self.states)

    def _successors(self, step: Step) -> list[Sequence[int]]:
        """Move on to the next states. For each choice of colour, returns where each old state leads, or DEAD."""
        self._memory.next_step()
        self._memory.take(8 * step.choices * len(self.states))
        numbers: dict[State, int] = {}
        successors = [self._successors_by(step, choice, numbers) for choice in range(step.choices)]
        self.states = list(numbers)
        return successors

    def _successors_by(self, step: Step, choice: int, numbers: dict[State, int]) -> Sequence[int]:
        @cache
        def new_pieces(before: tuple[Pieces, ...]) -> tuple[Pieces, ...] | None:
            self._memory.take(self._pieces_bytes)
            return all_pieces_after(step, before, choice)

        successors = array("q", [DEAD]) * len(self.states)
        for number, (old_sums, old_pieces) in enumerate(self.states):
            sums = sums_after(step, old_sums, choice)
            pieces = None if sums is None else new_pieces(old_pieces)
            if sums is not None and pieces is not None:
                if (sums, pieces) not in numbers:
                    self._memory.take(self._state_bytes)
                    numbers[sums, pieces] = len(numbers)
                successors[number] = numbers[sums, pieces]
        return successors


class Counting(Sweep):
    """Helpers do not tell solutions apart, so a colouring of the other vertices leads to a *set* of states."""

    def __init__(self, plan: Plan, memory: Memory) -> None:
        super().__init__(plan, memory)
        self._ways: dict[tuple[int, ...], int] = {(0,): 1}

    def take(self, step: Step) -> None:
        successors = self._successors(step)
        alternatives = [successors] if step.is_helper else [[each] for each in successors]
        row_bytes = ROW_BYTES + sum(self._ways.values()).bit_length() // 7
        table: dict[tuple[int, ...], int] = {}
        for states, ways in self._ways.items():
            for alike in alternatives:
                reached = tuple(sorted({successor[state] for successor in alike for state in states} - {DEAD}))
                if reached in table:
                    table[reached] += ways
                elif reached:
                    self._memory.take(row_bytes + 40 * len(reached))
                    table[reached] = ways
        self._ways = table

    def result(self) -> int:
        """After the last step, every count has closed and every piece has left, so what is not dead is a solution."""
        return sum(self._ways.values())


class Minimising(Sweep):
    def __init__(self, plan: Plan, memory: Memory) -> None:
        super().__init__(plan, memory)
        self.costs = {0: 0}
        self._state_bytes += ROW_BYTES + sum(max(step.costs, default=0) for step in plan.steps).bit_length() // 7

    def take(self, step: Step) -> None:
        self._keep_cheapest(step, self._successors(step))

    def _keep_cheapest(self, step: Step, successors: Sequence[Sequence[int]]) -> None:
        table: dict[int, int] = {}
        for successor, added in zip(successors, step.costs, strict=True):
            for state, cost in self.costs.items():
                reached = successor[state]
                if reached != DEAD and (reached not in table or cost + added < table[reached]):
                    table[reached] = cost + added
        self.costs = table

    def result(self) -> int | None:
        """None if there is no solution."""
        return min(self.costs.values(), default=None)
