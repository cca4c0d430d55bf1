"""Workers, which do jobs side by side: processes of this machine, or those of a Dask cluster.

Batches, cubes and checks all go through this one interface, and do not know which of the two they have.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar

from ..errors import Stopped
from .child import DIED, TICK
from .work import Send

MOST_TRIES = 3  # at a job whose worker keeps dying

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Job:
    work: Callable[[Path, Send], None]
    """It is given a folder to write in, and may send messages. It and they must be fit to pickle."""
    folder: Path | None = None
    """Where what it writes is once it has finished, on whichever machine it ran. Without one, nothing is kept."""
    seconds: float | None = None
    """Its time limit, from when it starts."""


@dataclass(frozen=True)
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
    send([function()])


def workers_for(processes: int, cluster: str | None) -> Workers:
    if cluster is None:
        from .local_workers import LocalWorkers

        return LocalWorkers(processes)
    from .cluster_workers import ClusterWorkers

    return ClusterWorkers(cluster)
