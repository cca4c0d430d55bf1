"""A growing CNF formula that keeps a reason beside each clause and a meaning beside each variable."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

MAX_CLAUSES = 20_000_000

Clause = Sequence[int]
Bound = tuple[Any, ...] | int
"""An inequality that a sum may cite: one of the problem's, such as ``("min", 3)``, or a defined variable's meaning."""
Sum = tuple[Bound | None, ...]
"""The bounds that add up to a clause. A None is passed over. This is by far the commonest reason, so it is bare."""
Line = dict[str, Any]
"""A line of reasons.jsonl, in full."""
Reason = Sum | Line | Callable[[Clause], Line] | None
"""Why a clause holds, or None if the checker has no rule that shows it.

A function gives the line for a clause. Many clauses can share one, and it is called only for those that a proof uses.
"""


class TooLarge(ValueError):
    """The formula would have more than MAX_CLAUSES clauses."""


class Formula:
    def __init__(self, true: int) -> None:
        """The variables below `true` are the caller's own, and `true` itself always holds."""
        self.true = true
        self.variables = true
        """How many there are so far."""
        self.clauses: list[Clause] = [(true,)]
        self.reasons: list[Reason] = [()]
        self.declarations: list[Line] = []
        self._derived = 0

    @property
    def false(self) -> int:
        return -self.true

    @property
    def order(self) -> tuple[tuple[int, int], ...] | None:
        """The statements by which its symmetry clauses compare solutions, if it has any."""
        return next((tuple(line["statements"]) for line in self.declarations if line["rule"] == "order"), None)

    def copy(self) -> Formula:
        twin = Formula(self.true)
        twin.variables = self.variables
        twin.clauses = list(self.clauses)
        twin.reasons = list(self.reasons)
        twin.declarations = list(self.declarations)
        twin._derived = self._derived
        return twin

    def expect(self, more: int) -> None:
        """Refuse ahead of time to grow past the limit."""
        if len(self.clauses) + more > MAX_CLAUSES:
            raise TooLarge(f"the encoding would pass the limit of {MAX_CLAUSES:,} clauses")

    def fresh(self, number: int) -> range:
        """New variables. Unless a declaration gives them a meaning, their clauses can have no reason."""
        self.expect(0)
        first = self.variables + 1
        self.variables += number
        return range(first, first + number)

    def define(self, literals: Sequence[int], at_least: Sequence[int], weights: Sequence[int] | None = None) -> range:
        """For each j in `at_least`, a variable that means "at least j of the literals". This adds no clause.

        With `weights`, it means that those of the true literals add up to at least j.
        """
        variables = self.fresh(len(at_least))
        line: Line = {"rule": "define", "variables": variables, "at_least": at_least, "of": literals}
        if weights is not None and any(weight != 1 for weight in weights):
            line["weights"] = weights
        self.declarations.append(line)
        return variables

    def derive(self, bounds: Sequence[tuple[Bound, int]], divisor: int = 1) -> Bound:
        """A new bound: these, each so many times, added up, divided and rounded."""
        self.declarations.append(weighted_sum(bounds) | {"rule": "derive", "divisor": divisor})
        self._derived += 1
        return "derived", self._derived - 1

    def add(self, clause: Clause, reason: Reason) -> None:
        self.clauses.append(clause if clause else (self.false,))  # solvers log no proof for an empty input clause
        self.reasons.append(reason)

    def truncate(self, length: int) -> None:
        """Drop the clauses that were added after there were so many."""
        del self.clauses[length:]
        del self.reasons[length:]

    def justify(self, chosen: Sequence[int]) -> Iterator[Line | Sum]:
        """What reasons.jsonl has for the clauses at these positions: declarations first, then a reason each."""
        reasons = [self.reasons[position] for position in chosen]
        mappings = sorted({each["mapping"] for each in reasons if isinstance(each, dict) and "mapping" in each})
        renumbered = {old: new for new, old in enumerate(mappings)}
        variables = set(map(abs, chain.from_iterable(map(self.clauses.__getitem__, chosen))))
        yield from self._declarations_for(variables, set(mappings))
        for position, reason in zip(chosen, reasons, strict=True):
            if callable(reason):
                yield reason(self.clauses[position])
            elif isinstance(reason, dict) and "mapping" in reason:
                yield reason | {"mapping": renumbered[reason["mapping"]]}
            else:
                yield reason or ()  # the checker will reject a clause with no reason, unless it is a tautology

    def _declarations_for(self, needed: set[int], mappings: set[int]) -> list[Line]:
        """The declarations, without other mappings than these, or definitions that these variables do not need."""
        kept = []
        mapping = sum(line["rule"] == "mapping" for line in self.declarations)
        for line in reversed(self.declarations):
            if line["rule"] == "define" and needed.isdisjoint(line["variables"]):
                continue
            if line["rule"] == "mapping":
                mapping -= 1
                if mapping not in mappings:
                    continue
            needed.update(map(abs, line.get("of", ())))
            needed.update(line.get("equal", ()))
            needed.update(line.get("earlier", ()))
            kept.append(line)
        return kept[::-1]


def weighted_sum(bounds: Sequence[tuple[Bound, int]]) -> Line:
    """A reason that takes each bound so many times."""
    return sum_line(bound for bound, _ in bounds) | {"times": [times for _, times in bounds]}


def sum_line(bounds: Iterable[Bound | None]) -> Line:
    cited = [("define", bound) if isinstance(bound, int) else bound for bound in bounds if bound is not None]
    return {"rule": "sum", "bounds": cited}
