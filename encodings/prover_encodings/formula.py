"""A growing CNF formula that keeps a reason beside each clause and a meaning beside each variable."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

MAX_CLAUSES = 20_000_000

Clause = Sequence[int]
Bound = tuple[Any, ...] | int
"""A bound of the problem, such as ``("min", 3)``, or a defined variable, standing for its definition."""
Reason = tuple[Bound, ...] | dict[str, Any] | None
"""The bounds of a sum, which is by far the commonest rule; any other rule in full; or no reason."""


class TooLarge(ValueError):
    """The formula would have more than MAX_CLAUSES clauses."""


class Formula:
    def __init__(self, true: int) -> None:
        """The variables below `true` are the caller's own, and `true` itself always holds."""
        self.true = true
        self.variables = true
        self.clauses: list[Clause] = [(true,)]
        self.reasons: list[Reason] = [()]
        self.declarations: list[dict[str, Any]] = []

    def copy(self) -> "Formula":
        twin = Formula(self.true)
        twin.variables, twin.declarations = self.variables, list(self.declarations)
        twin.clauses, twin.reasons = list(self.clauses), list(self.reasons)
        return twin

    def fresh(self, number: int) -> range:
        """New variables. Unless a declaration gives them a meaning, their clauses can have no reason."""
        self.expect(0)
        self.variables += number
        return range(self.variables - number + 1, self.variables + 1)

    def expect(self, more: int) -> None:
        """Refuse ahead of time to grow past the limit."""
        if len(self.clauses) + more > MAX_CLAUSES:
            raise TooLarge(f"the encoding would pass the limit of {MAX_CLAUSES:,} clauses")

    def define(self, literals: Sequence[int], at_least: Sequence[int]) -> range:
        """For each j, a variable that means "at least j of the literals". This adds no clause."""
        variables = self.fresh(len(at_least))
        self.declarations.append({"rule": "define", "variables": variables, "at_least": at_least, "of": literals})
        return variables

    def add(self, clause: Clause, reason: Reason) -> None:
        self.clauses.append(clause or (-self.true,))  # solvers log no proof for an empty input clause
        self.reasons.append(reason)

    def justify(self, chosen: Sequence[int]) -> Iterator[dict[str, Any]]:
        """The lines of reasons.jsonl for the chosen clauses: the declarations they need, then a reason each."""
        needed = {abs(literal) for position in chosen for literal in self.clauses[position]}
        kept = []
        for line in reversed(self.declarations):
            if line["rule"] != "define" or not needed.isdisjoint(line["variables"]):
                needed.update(map(abs, line.get("of") or line.get("equal", ())))
                kept.append(line)
        yield from reversed(kept)
        for position in chosen:
            reason = self.reasons[position]
            yield reason if isinstance(reason, dict) else _sum(reason or ())


def _sum(bounds: Iterable[Bound]) -> dict[str, Any]:
    return {
        "rule": "sum",
        "bounds": [("define", each) if isinstance(each, int) else each for each in bounds if each],
    }
