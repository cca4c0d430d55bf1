"""A sweep's table, which is the compiled one wherever that can be used, and else the checker's own."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Protocol, cast

from ..checker import sweep as plain
from ..checker.memory import Memory, TooWide
from ..checker.sweep_plan import Plan, Step

try:
    from . import _sweep
except ImportError:
    IS_BUILT = False
else:
    IS_BUILT = True

LARGEST = 2**62 - 1  # of a sum or a cost in the compiled sweep


class Purpose(IntEnum):
    COUNT = 0
    LEAST_COST = 1
    WITNESS = 2
    """The least cost, and a solution that has it."""


class Table(Protocol):
    def __len__(self) -> int:
        """The number of states."""

    def take(self, step: Step) -> None:
        """Raises TooWide at the memory limit."""

    def result(self) -> int | None: ...


def table_for(plan: Plan, purpose: Purpose, memory: Memory) -> Table:
    if why_not_compiled(plan) is None:
        return Compiled(plan, purpose, memory)
    if purpose is Purpose.COUNT:
        return plain.Counting(plan, memory)
    return Tracing(plan, memory) if purpose is Purpose.WITNESS else plain.Minimising(plan, memory)


def why_not_compiled(plan: Plan) -> str | None:
    if not IS_BUILT:
        return "prover was installed without its compiled part; install a C++ compiler, and then prover again"
    dearest = sum(max(step.costs, default=0) for step in plan.steps)
    heaviest = max((max(term.weights) + term.rest for step in plan.steps for term in step.terms), default=0)
    if max(dearest, heaviest) > LARGEST:
        return "its weights add up to 2^62 or more, which is too much for the compiled part"
    return None


def cheapest_choices(table: Table) -> list[int]:
    """Of a table that was made for a witness, and has found one. There is one for each step that had several."""
    return cast(Compiled | Tracing, table).witness()


class Compiled:
    def __init__(self, plan: Plan, purpose: Purpose, memory: Memory) -> None:
        self._states = 1
        try:
            self._sweep = _sweep.start(purpose, plan.bits, tuple(plan.slots), memory.left)
        except _sweep.OverTheLimit:
            raise TooWide from None

    def __len__(self) -> int:
        return self._states

    def take(self, step: Step) -> None:
        if step.costs == (0,) and not step.terms and not step.links:
            return  # it changes nothing, as with a cell of a board on which only edges are chosen
        try:
            self._states = _sweep.take(self._sweep, step)
        except _sweep.OverTheLimit:
            raise TooWide from None

    def result(self) -> int | None:
        words = _sweep.result(self._sweep)
        return int.from_bytes(b"".join(word.to_bytes(8, "little") for word in words), "little") if words else None

    def witness(self) -> list[int]:
        return _sweep.witness(self._sweep)


class Tracing(plain.Minimising):
    """The plain table, with the choices so far as the last digits of each cost."""

    def __init__(self, plan: Plan, memory: Memory) -> None:
        super().__init__(plan, memory)
        self._bases: list[int] = []
        self._unit = 1
        """What a cost of 1 has become."""

    def _keep_cheapest(self, step: Step, successors: Sequence[Sequence[int]]) -> None:
        self._bases += [step.choices] if step.choices > 1 else []
        self._unit *= step.choices
        self._memory.take(2 * len(self) * (self._unit.bit_length() // 7))
        self.costs = {state: cost * step.choices for state, cost in self.costs.items()}
        costs = tuple(cost * self._unit + choice for choice, cost in enumerate(step.costs))
        super()._keep_cheapest(step._replace(costs=costs), successors)

    def result(self) -> int | None:
        least = super().result()
        return None if least is None else least // self._unit

    def witness(self) -> list[int]:
        digits, choices = min(self.costs.values()), []
        for base in reversed(self._bases):
            digits, choice = divmod(digits, base)
            choices.append(choice)
        return choices[::-1]
