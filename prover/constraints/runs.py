"""The runs of true facts along a line, as in a Nonogram."""

from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

from ..frozen import frozen
from .literals import Assignment, Literals, variables_of
from .lowering import Has, Lowering
from .statement import Constraint

Truth = Has | bool


@frozen(slots=True)
class Runs(Constraint):
    literals: Literals
    lengths: tuple[int | None, ...]
    """None is any length."""
    label: str = ""

    def mentions(self) -> Iterable[int]:
        return variables_of(self.literals)

    def holds(self, solution: Assignment) -> bool:
        found = [len(list(run)) for is_true, run in groupby(map(solution.is_true, self.literals)) if is_true]
        if len(found) != len(self.lengths):
            return False
        return all(wanted in (None, length) for wanted, length in zip(self.lengths, found, strict=True))

    def lower(self, flat: Lowering) -> None:
        _require_runs(flat, flat.each(self.literals), self.lengths, self.label)


@frozen
class _Moment:
    """A position on the line that is not yet known."""

    earliest: int
    by_then: Sequence[Has]
    """For each position from the earliest on, but for the latest, the fact that the moment has come by then."""

    def by(self, position: int) -> Truth:
        if position < self.earliest:
            return False
        step = position - self.earliest
        return self.by_then[step] if step < len(self.by_then) else True


def _require_runs(flat: Lowering, facts: Sequence[Has], lengths: Sequence[int | None], label: str) -> None:
    """Each run has a flag for each place where it could start, which says that it has started by then.

    Likewise for where it ends. A run of known length ends a fixed way after its start, so one set of flags serves both.
    """
    slack = len(facts) + 1 - sum((length or 1) + 1 for length in lengths)
    if slack < 0:
        flat.clause([], label)
        return
    flat.expect(statements=8 * slack * len(lengths))

    def clause(*truths: Truth) -> None:
        if not any(truth is True for truth in truths):
            flat.clause([truth for truth in truths if isinstance(truth, Has)], label)

    def moment(earliest: int) -> _Moment:
        by_then = [flat.flag() for _ in range(slack)]
        for earlier, later in pairwise(by_then):
            clause(~earlier, later)
        return _Moment(earliest, by_then)

    def in_order(first: _Moment, second: _Moment) -> None:
        for position in range(second.earliest, second.earliest + slack):
            clause(_negated(second.by(position)), first.by(position - 1))

    def fill(first: _Moment, second: _Moment, holds: bool) -> None:
        """From the first moment until just before the second, the facts are all true or all false."""
        for position in range(max(first.earliest, 0), min(second.earliest + slack, len(facts))):
            clause(_negated(first.by(position)), second.by(position), facts[position] if holds else ~facts[position])

    end = _Moment(-1, ())
    for length in lengths:
        start = moment(end.earliest + 1)
        in_order(end, start)
        fill(end, start, holds=False)
        if length is None:
            end = moment(start.earliest + 1)
            in_order(start, end)
        else:
            end = _Moment(start.earliest + length, start.by_then)
        fill(start, end, holds=True)
    fill(end, _Moment(len(facts), ()), holds=False)


def _negated(truth: Truth) -> Truth:
    return ~truth if isinstance(truth, Has) else not truth
