"""Tasks that share a resource. The operands are its capacity, and then their starts, durations and demands."""

from collections.abc import Sequence
from itertools import combinations
from typing import TypeVar

from ..frozen import frozen
from .integer import Relation
from .lowering import Has, Lowering, Total
from .no_overlap import takes_time
from .numbers import all_of, is_at_most, require
from .product import product_of

T = TypeVar("T")


def tasks_in(operands: Sequence[T]) -> list[tuple[T, T, T]]:
    number = len(operands) // 3
    return [(operands[i], operands[i + number], operands[i + 2 * number]) for i in range(1, number + 1)]


@frozen(slots=True)
class Cumulative(Relation):
    def allows(self, values: Sequence[int]) -> bool:
        tasks = tasks_in(values)
        loads = [sum(demand for start, length, demand in tasks if start <= now < start + length) for now, _, _ in tasks]
        return all(min(length, demand) >= 0 for _, length, demand in tasks) and max(loads, default=0) <= values[0]

    def lower_on(self, flat: Lowering, operands: Sequence[Total]) -> None:
        """The load is at its highest when some task starts, so those are the only moments to look at."""
        capacity, tasks = operands[0], tasks_in(operands)
        flat.expect(vertices=3 * len(tasks) ** 2)
        for amount in (capacity, *(demand for _, _, demand in tasks)):
            if flat.bounds(amount)[0] < 0:
                require(flat, amount, 0, None, label=self.label)
        timed = [(task, takes_time(flat, task[1], self.label)) for task in tasks]
        timed = [(task, runs) for task, runs in timed if flat.bounds(task[2])[1] > 0]
        for position, ((now, _, load), runs) in enumerate(timed):
            for (start, duration, demand), _ in timed[:position] + timed[position + 1 :]:
                with flat.definitions("which tasks run when another starts"):
                    load += product_of(flat, Total.of(_is_running(flat, start, duration, now)), demand)
            require(flat, capacity - load, 0, None, runs, self.label)
        for (one, runs), (other, other_runs) in combinations(timed, 2):  # it follows, but helps the solver greatly
            if flat.bounds(one[2] + other[2] - capacity)[0] > 0:
                apart = [_has_ended(flat, *one[:2], other[0]), _has_ended(flat, *other[:2], one[0])]
                flat.clause([*apart, *(~fact for fact in runs + other_runs)], self.label)


def _has_ended(flat: Lowering, start: Total, duration: Total, now: Total) -> Has:
    return is_at_most(flat, start + duration - now, 0)


def _is_running(flat: Lowering, start: Total, duration: Total, now: Total) -> Has:
    """Several resources often have the same tasks."""
    if ("running", start, duration, now) not in flat.shared:
        facts = [is_at_most(flat, start - now, 0), ~_has_ended(flat, start, duration, now)]
        flat.shared["running", start, duration, now] = all_of(flat, facts)
    return Has(*flat.shared["running", start, duration, now])
