"""A growing CNF formula that keeps a reason beside each clause and a meaning beside each variable."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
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
        steps = [(each["mapping"], each["step"]) for each in reasons if isinstance(each, dict) and "mapping" in each]
        last_steps = dict(sorted(steps))
        renumbered = {old: new for new, old in enumerate(last_steps)}
        variables = set(map(abs, chain.from_iterable(map(self.clauses.__getitem__, chosen))))
        if self._derived:
            reasons = [self._spelt_out(self.reasons[position], position) for position in chosen]
        derived = {number for each in reasons if self._derived for number in _cited(each, "derived")}
        declarations = self._declarations_for(variables, last_steps, derived)
        new_numbers = {old: new for new, old in enumerate(sorted(derived))}
        yield from (_citing(line, new_numbers) for line in declarations)
        for position, reason in zip(chosen, reasons, strict=True):
            if callable(reason):
                yield reason(self.clauses[position])
            elif isinstance(reason, dict) and "mapping" in reason:
                yield reason | {"mapping": renumbered[reason["mapping"]]}
            elif isinstance(reason, dict):
                yield _citing(reason, new_numbers)
            else:
                yield reason or ()  # the checker will reject a clause with no reason, unless it is a tautology

    def _spelt_out(self, reason: Reason, position: int) -> Reason:
        if callable(reason):
            return reason(self.clauses[position])
        return sum_line(reason) if isinstance(reason, tuple) else reason

    def _declarations_for(self, needed: set[int], last_steps: Mapping[int, int], derived: set[int]) -> list[Line]:
        """Those of these variables and derived bounds, and of each mapping up to its last step that is used.

        The sets gain what those need in turn.
        """
        kept = []
        mapping, derivation = sum(line["rule"] == "mapping" for line in self.declarations), self._derived
        for line in reversed(self.declarations):
            if line["rule"] == "define" and needed.isdisjoint(line["variables"]):
                continue
            if line["rule"] == "mapping":
                mapping -= 1
                if mapping not in last_steps:
                    continue
                line = line | {"equal": line["equal"][: last_steps[mapping]]}
            if line["rule"] == "derive":
                derivation -= 1
                if derivation not in derived:
                    continue
                derived.update(_cited(line, "derived"))
                needed.update(map(abs, (*_cited(line, "if"), *_cited(line, "literal"))))
            needed.update(map(abs, line.get("of", ())))
            needed.update(line.get("equal", ()))
            needed.update(line.get("earlier", ()))
            kept.append(line)
        return kept[::-1]


def _cited(line: Reason, kind: str) -> list[int]:
    """The numbers in the bounds of this kind that it cites."""
    return [bound[1] for bound in line.get("bounds", ()) if bound[0] == kind] if isinstance(line, dict) else []


def _citing(line: Line, new_numbers: Mapping[int, int]) -> Line:
    """With new numbers for the derived bounds."""
    if not (new_numbers and _cited(line, "derived")):
        return line
    bounds = [("derived", new_numbers[bound[1]]) if bound[0] == "derived" else bound for bound in line["bounds"]]
    return line | {"bounds": bounds}


def weighted_sum(bounds: Sequence[tuple[Bound, int]]) -> Line:
    """A reason that takes each bound so many times."""
    return sum_line(bound for bound, _ in bounds) | {"times": [times for _, times in bounds]}


def sum_line(bounds: Iterable[Bound | None]) -> Line:
    cited = [("define", bound) if isinstance(bound, int) else bound for bound in bounds if bound is not None]
    return {"rule": "sum", "bounds": cited}
