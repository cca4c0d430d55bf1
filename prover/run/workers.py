"""Workers, which do jobs side by side: processes of this machine, or those of a Dask cluster.

Batches, cubes and checks all go through this one interface, and do not know which of the two they have.
"""

import math
import tempfile
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import field
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar

from ..errors import Stopped
from ..frozen import frozen
from .child import DIED, OUT_OF_TIME, TICK, Child, Fork, send_value, wait_for_any
from .cleanup import interrupts_held, remove
from .work import Finished, Send, lead_group

MOST_TRIES = 3  # at a job whose worker keeps dying

T = TypeVar("T")


@frozen(eq=False)
class Job:
    work: Callable[[Path, Send], None]
    """It is given a folder to write in, and may send messages. It and they must be fit to pickle."""
    folder: Path | None = None
    """Where what it writes is once it has finished, on whichever machine it ran. Without one, nothing is kept."""
    seconds: float | None = None
    """Its time limit, from when it starts."""


@frozen
class Outcome:
    job: Job
    messages: list[Any] = field(default_factory=list)
    error: BaseException | None = None
    """What the work raised, or Stopped if it ran out of time or its worker died."""

    @property
    def worker_died(self) -> bool:
        return isinstance(self.error, Stopped) and str(self.error) == DIED

    def value(self) -> Any:
        """The last message of a job that went well."""
        if self.error is not None:
            raise self.error
        return self.messages[-1]


class Workers(ABC):
    """Use it in a `with` block, which ends any job that is still running. Nothing starts before the first job."""

    def __init__(self) -> None:
        self._tries: dict[Job, int] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def running(self) -> int:
        return len(self._tries)

    def has_room(self) -> bool:
        return self.running < self.capacity()

    def start(self, job: Job) -> None:
        self._tries[job] = self._tries.get(job, 0) + 1
        self._start(job)

    def wait(self, timeout: float = TICK) -> list[Outcome]:
        """The jobs that have ended, as soon as there is one. A job whose worker has died starts again."""
        outcomes = []
        for outcome in self._wait(timeout):
            if outcome.worker_died and self._tries[outcome.job] < MOST_TRIES:
                self.start(outcome.job)
            else:
                del self._tries[outcome.job]
                outcomes.append(outcome)
        return outcomes

    def values(self, functions: Iterable[Callable[[], T]]) -> Iterator[T]:
        """Call each function, and give their values in order. The error of the first that fails is raised."""
        jobs = [Job(partial(_send_value, function)) for function in functions]
        waiting, ended = jobs[::-1], dict[Job, Outcome]()
        for job in jobs:
            while job not in ended:
                while waiting and self.has_room():
                    self.start(waiting.pop())
                ended.update((outcome.job, outcome) for outcome in self.wait())
            yield ended.pop(job).value()[0]

    @abstractmethod
    def capacity(self) -> int:
        """How many jobs can run at once, just now."""

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _start(self, job: Job) -> None: ...

    @abstractmethod
    def _wait(self, timeout: float) -> list[Outcome]: ...


def _send_value(function: Callable[[], object], folder: Path, send: Send) -> None:
    send_value(function, send)


@frozen
class _Running:
    child: Child
    deadline: float
    messages: list[Any] = field(default_factory=list)

    def catch_up(self) -> Finished | None:
        """Take the messages that have come. Returns how the job ended, if it has."""
        enough = max(self.deadline, time.monotonic() + TICK)  # a job that never stops talking must still be ended
        while time.monotonic() < enough and (message := self.child.receive(0)) is not None:
            if isinstance(message, Finished):
                return message
            self.messages.append(message)
        return Finished(Stopped(OUT_OF_TIME)) if time.monotonic() >= self.deadline else None


class LocalWorkers(Workers):
    """Child processes of this one. Each is kept warm for its next job."""

    def __init__(self, processes: int) -> None:
        super().__init__()
        self._processes = processes
        self._running: dict[Job, _Running] = {}
        self._idle_forks: list[Fork] = []

    def capacity(self) -> int:
        return self._processes

    def _start(self, job: Job) -> None:
        lead_group()
        with interrupts_held():
            child = Child(partial(_work_in_folder, job.work, job.folder), idle_forks=self._idle_forks)
            seconds = math.inf if job.seconds is None else job.seconds
            self._running[job] = _Running(child, time.monotonic() + seconds)

    def _wait(self, timeout: float) -> list[Outcome]:
        running = self._running.values()
        time_left = [each.deadline - time.monotonic() for each in running]
        wait_for_any([each.child for each in running], max(min([timeout, *time_left]), 0))
        outcomes = []
        for job, each in list(self._running.items()):
            if (end := each.catch_up()) is not None:
                each.child.close()
                del self._running[job]
                outcomes.append(Outcome(job, each.messages, end.error))
                if outcomes[-1].worker_died:
                    self._make_ready_to_try_again(job)
        return outcomes

    def _make_ready_to_try_again(self, job: Job) -> None:
        """Whatever killed its worker may have killed the idle ones too, and they must not use up its tries."""
        self._end_idle_forks()
        if job.folder is not None:
            for path in list(job.folder.iterdir()):
                remove(str(path))

    def close(self) -> None:
        with interrupts_held():
            while self._running:
                self._running.popitem()[1].child.close()
            self._end_idle_forks()

    def _end_idle_forks(self) -> None:
        while self._idle_forks:
            self._idle_forks.pop().end()


def _work_in_folder(work: Callable[[Path, Send], None], folder: Path | None, send: Send) -> None:
    work(folder or Path(tempfile.gettempdir()), send)
