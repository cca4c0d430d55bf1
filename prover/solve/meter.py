"""What a run costs, and how it is going."""

import os
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

PHASES = ("import", "encoding", "solving", "writing", "checking")


def _cpu_seconds() -> float:
    """Our own CPU time, with that of any outside solver."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


class Meter:
    def __init__(
        self, report: Callable[[str], None] = lambda line: None, warn: Callable[[str], None] = lambda text: None
    ) -> None:
        self._report = report
        self.standing = ""
        """What is known so far, to go before each line that is reported."""
        self.warn = warn
        self.on_work: Callable[[float], None] | None = None
        self.work = 0.0
        self.next_step = 0.0
        """The work of the step that the method which has just paused is waiting to take."""
        self.method = "solving"
        """The one whose turn it is."""
        self._work_by_method: dict[str, float] = defaultdict(float)
        self.seconds = dict.fromkeys(PHASES, 0.0)
        self.figures: dict[str, Any] = {}
        self._phase = "solving"
        self._since = _cpu_seconds()

    def report(self, line: str) -> None:
        """On how the work is going."""
        self._report(f"{self.standing}; {line}" if self.standing else line)

    def spend(self, work: float) -> None:
        """A solver says that it has done so much. A rival may then have a turn, and may end the solver by raising.

        Work is in nominal seconds. They are reckoned from conflicts and sizes, and so are the same on every run.
        """
        self.work += work
        self._work_by_method[self.method] += work
        if self.on_work is not None:
            self.on_work(work)

    def waiting_to_spend(self, work: float) -> Iterator[None]:
        """Before a step that cannot be paused. The method ends its turn, so that those with less to do go first."""
        self.next_step = work
        yield None
        self.spend(work)

    @contextmanager
    def phase(self, name: str) -> Iterator[None]:
        """Book CPU time to this phase. Time outside every phase is solving."""
        self.report(name)
        outer = self._phase
        self._switch_to(name)
        try:
            yield
        finally:
            self._switch_to(outer)
            self.report(outer)

    def _switch_to(self, phase: str) -> None:
        now = _cpu_seconds()
        self.seconds[self._phase] += now - self._since
        self._phase, self._since = phase, now

    def statistics(self) -> dict[str, Any]:
        self._switch_to(self._phase)
        seconds = {f"{name}_seconds": round(spent, 4) for name, spent in self.seconds.items()}
        return self.figures | {"work": {name: round(work, 4) for name, work in self._work_by_method.items()}} | seconds
