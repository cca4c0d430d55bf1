"""What a run costs, and how it is going."""

import resource
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

PHASES = ("import", "encoding", "solving", "writing", "checking")


def _cpu() -> float:
    """Our own CPU time, with that of any outside solver."""
    return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


class Meter:
    def __init__(self, report: Callable[[str], None] = lambda line: None) -> None:
        self.report = report
        self.seconds = dict.fromkeys(PHASES, 0.0)
        self.figures: dict[str, Any] = {}
        self._phase, self._since = "solving", _cpu()

    @contextmanager
    def phase(self, name: str) -> Iterator[None]:
        """Book CPU time to this phase. Time outside every phase is solving."""
        self.report(name)
        outer = self._switch(name)
        try:
            yield
        finally:
            self._switch(outer)
            self.report(outer)

    def _switch(self, name: str) -> str:
        now, before = _cpu(), self._phase
        self.seconds[before] += now - self._since
        self._phase, self._since = name, now
        return before

    def statistics(self) -> dict[str, Any]:
        self._switch(self._phase)
        return self.figures | {f"{name}_seconds": round(spent, 4) for name, spent in self.seconds.items()}
