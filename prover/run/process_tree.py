"""All the descendants of this process: what they use together, and how to end them. Only the watcher imports this."""

import ctypes
import sys
from contextlib import suppress

import psutil  # type: ignore[import-untyped]

MEGABYTE = 2**20
PATIENCE = 5.0  # seconds for killed processes to go
_PR_SET_CHILD_SUBREAPER = 36


class ProcessTree:
    def __init__(self) -> None:
        """On Linux, a descendant whose parent ends becomes our child. So none can leave the tree, or its account."""
        if sys.platform == "linux":
            ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        self.cpu_seconds = 0.0
        """Of the living and the dead, at the last look."""
        self._living: dict[psutil.Process, float] = {}  # parents first, each with its own CPU seconds
        self._seconds_of_the_dead = 0.0

    def look(self) -> None:
        """Find the processes, and add up their CPU time in two ways, neither of which can come to too much.

        One is what each had used when it was last seen. The other also has those that came and went between two looks,
        where the system books a child's time to its parent.
        """
        before, self._living = self._living, {}
        with_children = 0.0
        for process in dict.fromkeys([*before, *psutil.Process().children(recursive=True)]):
            with suppress(psutil.Error):
                if process.is_running():  # and its id has not gone to another
                    times = process.cpu_times()
                    self._living[process] = times.user + times.system
                    with_children += times.user + times.system + times.children_user + times.children_system
        self._seconds_of_the_dead += sum(seconds for process, seconds in before.items() if process not in self._living)
        self.cpu_seconds = max(self.cpu_seconds, with_children, self._seconds_of_the_dead + sum(self._living.values()))

    def megabytes(self, exact_above: float | None) -> float:
        """Resident memory. Linux can count a page that processes share only once, but that is slow to find out."""
        resident = self._total("memory_info", "rss")
        if sys.platform == "linux" and exact_above is not None and resident > exact_above:
            return self._total("memory_full_info", "pss")
        return resident

    def _total(self, account: str, size: str) -> float:
        total = 0
        for process in self._living:
            with suppress(psutil.Error):
                total += getattr(getattr(process, account)(), size)
        return total / MEGABYTE

    def kill(self, sparing: int | None = None) -> None:
        self.look()
        for process in self._living:
            if process.pid != sparing:
                with suppress(psutil.Error):
                    process.kill()

    def end(self) -> None:
        """Kill what is left and wait for it, which puts its CPU time on our account."""
        self.kill()
        while self._living:
            _, survivors = psutil.wait_procs(list(self._living), timeout=PATIENCE)
            if survivors:
                return
            self.kill()  # any that were started meanwhile
