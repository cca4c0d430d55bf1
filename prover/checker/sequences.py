"""Sequences that go on for ever, and that a few numbers describe."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from operator import mul
from typing import NamedTuple

Value = int | None
"""A count or an optimum. None says that there is no solution."""


class Recurrent(NamedTuple):
    """Beyond the terms, a(n) = c₁·a(n − 1) + … + c_d·a(n − d). There are at least d terms."""

    terms: Sequence[int]
    coefficients: Sequence[int]

    def values(self) -> Iterator[int]:
        yield from self.terms
        latest = deque(self.terms[::-1][: len(self.coefficients)], maxlen=len(self.coefficients))
        while True:
            value = sum(map(mul, self.coefficients, latest))
            latest.appendleft(value)
            yield value

    def failures_of(self, guess: Sequence[int]) -> tuple[list[int], bool]:
        """The first positions at which other coefficients give a wrong term, and whether there are no more.

        Beyond the terms and the guess's length, the errors follow this recurrence too. So if d in a row are 0 there,
        all later ones are. If not, and c_d is not 0, they never are, since the recurrence then also runs backwards.
        """
        settled = len(self.terms) + len(guess)
        values = islice(self.values(), settled + len(self.coefficients))
        failures = [position for position, error in enumerate(_errors(values, guess), len(guess)) if error != 0]
        return failures, max(failures, default=-1) < settled


def _errors(values: Iterable[int], coefficients: Sequence[int]) -> Iterator[int]:
    latest = deque[int](maxlen=len(coefficients))
    for value in values:
        if len(latest) == len(coefficients):
            yield value - sum(map(mul, coefficients, latest))
        latest.appendleft(value)


class Periodic(NamedTuple):
    """Beyond the terms, each of the last few comes round again and again, and gains its own step each time."""

    terms: Sequence[Value]
    steps: Sequence[int]
    """One for each of those last terms."""

    def value(self, position: int) -> Value:
        if position < len(self.terms):
            return self.terms[position]
        start = len(self.terms) - len(self.steps)
        rounds, place = divmod(position - start, len(self.steps))
        term = self.terms[start + place]
        return None if term is None else term + rounds * self.steps[place]
