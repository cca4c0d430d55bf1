"""What the rest of a sweep will cost, from its profile and from how it has begun."""

from collections.abc import Sequence
from math import log2

from ....proof.sweeping import Run
from .dependencies import Profile

FIRST_SECONDS = 0.01
MOST_BITS = 200  # beyond this, one hopeless sweep is as good as another


class Attempt:
    """A sweep in one order, with a forecast that is kept up to date."""

    def __init__(self, run: Run, profile: Profile) -> None:
        self.run, self.profile = run, profile
        self.seconds_left, self.most_states = 0.0, 0.0
        self._forecast_at = 0.0

    @property
    def seconds(self) -> float:
        return self.run.work + self.seconds_left

    def get_going(self, states: float) -> None:
        """As far as is needed for a first forecast: to so many states, or until it is plain that they stay few."""
        run = self.run
        while not run.is_finished and len(run.table) < states and run.work < FIRST_SECONDS:
            run.step()
        self._look_ahead()

    def start_again(self, run: Run) -> None:
        """In the same order. The forecast stands until the new run has come as far."""
        self.run, self.seconds_left = run, self.seconds

    def step(self) -> float:
        """Returns its work."""
        before = self.run.work
        self.run.step()
        self.seconds_left = max(self.seconds_left - (self.run.work - before), 0)
        if self.run.work > 1.25 * self._forecast_at:
            self._look_ahead()
        return self.run.work - before

    def _look_ahead(self) -> None:
        coming = _states_to_come(self.run.sizes, self.profile)
        self.seconds_left, self.most_states = sum(map(self.run.work_for, coming)), max(coming, default=0)
        self._forecast_at = self.run.work


def _states_to_come(sizes: Sequence[int], profile: Profile) -> list[float]:
    """The logarithm of the number of states is taken to be some share of the profile's bits.

    If that share has grown over the last third of the steps so far, it is taken to grow as much again. It does with a
    connected colour, whose states go on multiplying for some rows after the frontier has its full width.
    """
    done, left = len(sizes), len(profile.bits) - len(sizes)
    if not sizes or sizes[-1] == 0:
        return []
    share, earlier_share = _share(sizes, profile), _share(sizes[: done * 2 // 3], profile)
    share += max(share - earlier_share, 0) * min(left / done, 1)
    return [2 ** min(share * bits, MOST_BITS) for bits in profile.bits[done:]]


def _share(sizes: Sequence[int], profile: Profile) -> float:
    return log2(max([2, *sizes])) / max([1, *profile.bits[: len(sizes)]])
