"""Which vertices of a problem depend on each other, and how wide that makes a sweep in a given order."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, combinations, pairwise
from math import log2
from typing import NamedTuple

from ....checker.memory import Memory
from ....checker.problem import Connected, Problem
from ....checker.sweep_plan import Tally, tallies_of
from ....flat.analysis.completion import Ties, links_among
from ....flat.graph import neighbour_lists

LOCAL = 9  # a count of at most so many vertices is taken to tell states apart much as their colours would
USUAL_SHARE = 2 / 3  # of the bits of a profile, that the states really take up


class Profile(NamedTuple):
    """What is open after each step of an order."""

    bits: list[float]
    """A rough guess at the logarithm of the number of states. It is right only up to a factor."""
    width: int
    """The most vertices, at any step, that are coloured and that a later vertex still depends on.

    A long count needs only its sum, and so is taken as one vertex.
    """

    @property
    def peak(self) -> float:
        return max(self.bits, default=0)

    @property
    def breadth(self) -> float:
        """A guess at the logarithm of the number of states in all the steps."""
        peak = self.peak
        return USUAL_SHARE * peak + log2(sum(2 ** (USUAL_SHARE * (bits - peak)) for bits in self.bits) or 1)


class Dependencies:
    def __init__(self, problem: Problem, memory: Memory) -> None:
        self.problem = problem
        self.tallies = tallies_of(problem, memory) or []
        connected = {each.colour for each in problem.constraints if isinstance(each, Connected)}
        self.links = links_among(problem.domains, problem.neighbours, connected)
        self.ties = Ties([tally.weights for tally in self.tallies], self.links)

    def neighbours(self, first: int | None = None, also_near: Iterable[Iterable[int]] = ()) -> list[list[int]]:
        """Which vertices, or which of the first so many, are near each other. A long count makes none near."""
        size = self.problem.vertices if first is None else first
        groups = [*also_near, *(tally.weights for tally in self.tallies if len(tally.weights) <= LOCAL)]
        groups += [(vertex, other) for vertex, others in self.links.items() for other in others]
        pairs = (pair for group in groups for pair in combinations([each for each in group if each < size], 2))
        return neighbour_lists(size, pairs)

    def profile(self, order: Sequence[int]) -> Profile:
        """Local counts tell no more states apart than their sums can, nor than the colours of their vertices can.

        The guess is nearer to the smaller of those. The larger has a say, as it makes a difference between orders.
        """
        step_of = dict(zip(order, range(len(order)), strict=True))
        of_sums, of_colours, of_the_rest, of_vertices = (_Changes(len(order)) for _ in range(4))
        locally_until: dict[int, int] = {}
        for tally in self.tallies:
            steps = [step_of[vertex] for vertex in tally.weights]
            last = max(steps)
            if len(steps) > LOCAL:
                of_vertices.add(min(steps), last, 1)
                _add_sum(of_the_rest, tally, sorted(zip(steps, tally.weights.values(), strict=True)))
                continue
            of_sums.add(min(steps), last, 1 if tally.least <= 1 and tally.most != 2 else 1.5)
            for vertex in tally.weights:
                locally_until[vertex] = max(locally_until.get(vertex, 0), last)
        for vertex, last in locally_until.items():
            of_colours.add(step_of[vertex], last, log2(len(self.problem.domains[vertex])))
        needed_until = dict(locally_until)
        for vertex, neighbours in self.links.items():
            last = max([step_of[each] for each in (vertex, *neighbours)])
            needed_until[vertex] = max(needed_until.get(vertex, 0), last)
            of_the_rest.add(step_of[vertex], last, 1)
        for vertex, last in needed_until.items():
            of_vertices.add(step_of[vertex], last, 1)
        parts = zip(of_sums.totals(), of_colours.totals(), of_the_rest.totals(), strict=True)
        bits = [0.8 * min(sums, colours) + 0.2 * max(sums, colours) + rest for sums, colours, rest in parts]
        return Profile(bits, round(max(of_vertices.totals(), default=0)))


class _Changes:
    """Amounts that each last for a range of steps."""

    def __init__(self, steps: int) -> None:
        self._changes = [0.0] * steps

    def add(self, first: int, end: int, amount: float) -> None:
        self._changes[first] += amount
        self._changes[end] -= amount

    def totals(self) -> list[float]:
        return list(accumulate(self._changes))


def _add_sum(changes: _Changes, tally: Tally, terms: Sequence[tuple[int, Sequence[int]]]) -> None:
    """The bits of a long count: its sum is in a range that first widens, and then narrows."""
    total = sum(max(weights) for _, weights in terms)
    highest = tally.least if tally.most == total else tally.most
    so_far, possible = 0, 0.0
    for (step, weights), (next_step, _) in pairwise(terms):
        so_far += max(weights)
        possible += log2(len(set(weights)))
        lowest = tally.least - (total - so_far) if tally.least else tally.most - (total - so_far)
        changes.add(step, next_step, min(log2(max(min(so_far, highest) - max(lowest, 0), 0) + 1), possible))
