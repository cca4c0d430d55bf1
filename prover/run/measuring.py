"""Calling a function in a process of its own, within limits, and measuring all that it and its children use."""

import math
import os
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from typing import Generic, Literal, TypeVar

from ..errors import Stopped
from ..frozen import frozen
from .child import Child, send_value
from .work import Finished, Send, adopt_orphans

SAMPLING = 0.05  # seconds between looks at what the processes use
TIME_TO_REPORT = 1.0  # seconds for the function to return, once its children have been killed
TIME_TO_DIE = 5.0  # seconds for killed processes to go
MEGABYTE = 2**20

Limit = Literal["time", "cpu", "memory"]
T = TypeVar("T")


@frozen
class Limits:
    time: float | None = None
    """Seconds by the clock on the wall."""
    cpu: float | None = None
    """Seconds, for all the processes together."""
    memory: float | None = None
    """Megabytes, for all the processes together."""

    def passed_by(self, cpu_seconds: float, megabytes: float) -> Limit | None:
        if self.memory is not None and megabytes > self.memory:
            return "memory"
        if self.cpu is not None and cpu_seconds > self.cpu:
            return "cpu"
        return None


@frozen
class Measurement(Generic[T]):
    value: T | None
    """None if the function's own process died, or had to be killed."""
    cpu_seconds: float
    """NaN on Windows, which keeps no account of a process's children, unless they were followed for a limit."""
    wall_seconds: float
    megabytes: float
    """The peak of the largest single process. NaN on Windows."""
    limit_reached: Limit | None
    """A function that passes a limit on CPU time or memory has reached it, even if it ends before that is noticed."""


def measured(function: Callable[[], T], limits: Limits) -> Measurement[T]:
    """The process is never a fork, as Linux would reckon its children's peak memory as at least the caller's.

    At a limit, those children are killed first. So a question still returns the bounds that its solver had reached.
    """
    started = time.monotonic()
    with closing(Child(partial(_call_and_account, function), fresh=True, may_fork=False)) as child:
        tree, reached = _ProcessTree(child.pid), None
        deadline = started + (limits.time or math.inf)
        while reached is None and (message := child.receive(SAMPLING)) is None:
            reached = "time" if time.monotonic() > deadline else tree.limit_passed(limits)
        deadline = time.monotonic() + TIME_TO_REPORT
        while message is None and time.monotonic() < deadline:
            tree.kill_descendants()
            message = child.receive(SAMPLING)
        wall_seconds = time.monotonic() - started
        if isinstance(message, Finished) and message.error is not None and not isinstance(message.error, Stopped):
            raise message.error
        value = message[0] if isinstance(message, list) else None
        account = child.receive(2 * TIME_TO_DIE) if isinstance(message, list) else None
        if not isinstance(account, tuple):
            tree.kill_descendants()
            account = math.nan, math.nan
    cpu_seconds, megabytes = account
    if tree.cpu_seconds and (math.isnan(cpu_seconds) or tree.cpu_seconds > cpu_seconds):
        cpu_seconds = tree.cpu_seconds
    return Measurement(value, cpu_seconds, wall_seconds, megabytes, reached or limits.passed_by(cpu_seconds, megabytes))


def _call_and_account(function: Callable[[], object], send: Send) -> None:
    """In the child: send the function's value, and then the CPU seconds and megabytes that the system has booked."""
    adopt_orphans()
    send_value(function, send)
    own_seconds = time.process_time()
    tree = _ProcessTree(os.getpid())
    tree.end_descendants()
    try:
        import resource
    except ImportError:
        send((math.nan, math.nan))
        return
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / MEGABYTE
    send((own_seconds + usage.ru_utime + usage.ru_stime, max(peak, tree.megabytes())))


class _ProcessTree:
    """A process and all its descendants. psutil is imported late, so that the time for that is not measured."""

    def __init__(self, root: int) -> None:
        import psutil  # type: ignore[import-untyped]

        self._root = psutil.Process(root)
        self._ignoring_the_dead = suppress(psutil.Error)
        self._living: dict[psutil.Process, float] = {}  # parents first, each with its own CPU seconds
        self._seconds_of_the_dead = 0.0
        self.cpu_seconds = 0.0
        """Of the living and the dead, at the last look."""

    def _look(self) -> None:
        """Find the processes, and add up their CPU time in two ways, neither of which can come to too much.

        One is what each had used when it was last seen. The other also has those that came and went between two looks,
        where the system books a child's time to its parent.
        """
        before, self._living = self._living, {}
        found = [self._root, *before]
        with self._ignoring_the_dead:
            found += self._root.children(recursive=True)
        with_children = 0.0
        for process in dict.fromkeys(found):
            with self._ignoring_the_dead:
                if process.is_running():  # and its id has not gone to another
                    times = process.cpu_times()
                    self._living[process] = times.user + times.system
                    with_children += times.user + times.system + times.children_user + times.children_system
        self._seconds_of_the_dead += sum(seconds for process, seconds in before.items() if process not in self._living)
        self.cpu_seconds = max(self.cpu_seconds, with_children, self._seconds_of_the_dead + sum(self._living.values()))

    def limit_passed(self, limits: Limits) -> Limit | None:
        if limits.cpu is None and limits.memory is None:
            return None
        self._look()
        megabytes = self.megabytes()
        if sys.platform == "linux" and limits.memory is not None and megabytes > limits.memory:
            megabytes = self.megabytes(sharing=True)
        return limits.passed_by(self.cpu_seconds, megabytes)

    def megabytes(self, *, sharing: bool = False) -> float:
        """Resident memory. With `sharing`, a page that several processes have counts once, which is slow to find."""
        total = 0
        for process in self._living:
            with self._ignoring_the_dead:
                total += process.memory_full_info().pss if sharing else process.memory_info().rss
        return total / MEGABYTE

    def kill_descendants(self) -> list[object]:
        """Returns those that there were."""
        self._look()
        descendants = [process for process in self._living if process != self._root]
        for process in descendants:
            with self._ignoring_the_dead:
                process.kill()
        return descendants

    def end_descendants(self) -> None:
        """Kill them and wait for them, which puts their CPU time on our account. They may start others meanwhile."""
        import psutil

        while killed := self.kill_descendants():
            _, survivors = psutil.wait_procs(killed, timeout=TIME_TO_DIE)
            if survivors:
                return
