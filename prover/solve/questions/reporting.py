"""When to certify bounds that are still moving.

A query can be ended at any moment, so what is to be its answer then has to be ready before. This goes by the clock,
which has no bearing on the course of the search.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager

SHARE = 0.1  # of the time so far
SHARE_OF_THE_LIMIT = 0.03  # besides
FIRST_SECOND = 1.0  # with no time limit, a question that is settled sooner certifies nothing on the way


class Reporting:
    def __init__(self, time_limit: float | None) -> None:
        self._started = time.monotonic()
        self._allowance = SHARE_OF_THE_LIMIT * time_limit if time_limit else -SHARE * FIRST_SECOND

    @property
    def is_due(self) -> bool:
        return self._allowance + SHARE * (time.monotonic() - self._started) >= 0

    @contextmanager
    def booked(self) -> Iterator[None]:
        before = time.monotonic()
        yield
        self._allowance -= time.monotonic() - before
