"""Workers that are child processes of this one. They speak through pipes, and each is kept warm for its next job."""

import os
import time
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from ..errors import Stopped
from . import forked, spawned
from .child import DIED, OUT_OF_TIME, TICK, will_fork
from .files import temporary_folder
from .leftovers import swept_if_killed
from .lifetime import interrupts_held, lead_group
from .sweeper import remove
from .work import Finished, Work
from .workers import Job, Outcome, Workers


@dataclass
class _Run:
    job: Job
    child: Any
    """A ForkedChild or a SpawnedChild, as all the others of these workers are."""
    deadline: float | None
    tidy: ExitStack
    """Removes its temporary files."""
    messages: list[Any] = field(default_factory=list)


class LocalWorkers(Workers):
    def __init__(self, processes: int) -> None:
        super().__init__()
        self._processes = processes
        self._forks = will_fork()
        self._runs: list[_Run] = []
        self._idle: list[forked.ForkedChild] = []  # spawned ones are kept by their own module
        self._watches: dict[int, ExitStack] = {}  # by process

    def capacity(self) -> int:
        return self._processes

    def _start(self, job: Job) -> None:
        lead_group()
        with interrupts_held(), ExitStack() as tidy:
            scratch = tidy.enter_context(temporary_folder())
            child = self._child_for(partial(job.work, job.folder or scratch), str(scratch))
            if child.pid not in self._watches:
                self._watches[child.pid] = ExitStack()
                self._watches[child.pid].enter_context(swept_if_killed(child.pid))
            deadline = None if job.seconds is None else time.monotonic() + job.seconds
            self._runs.append(_Run(job, child, deadline, tidy.pop_all()))

    def _child_for(self, work: Work, scratch: str) -> forked.ForkedChild | spawned.SpawnedChild:
        if not self._forks:
            return spawned.spawn(work, scratch, fresh=False)
        if not self._idle:
            return forked.ForkedChild(work, scratch)
        self._idle[-1].give(work, scratch)
        return self._idle.pop()

    def _wait(self, timeout: float) -> list[Outcome]:
        time_left = [run.deadline - time.monotonic() for run in self._runs if run.deadline is not None]
        wait_for_any = forked.wait_for_any if self._forks else spawned.wait_for_any
        wait_for_any([run.child for run in self._runs], max(min([timeout, *time_left]), 0))
        outcomes = []
        for run in list(self._runs):
            end = self._catch_up_with(run)
            if end is not None:
                self._end(run, reusable=end.error is None)
                outcomes.append(Outcome(run.job, run.messages, end.error))
                if outcomes[-1].worker_died and run.job.folder is not None:
                    _empty(run.job.folder)
        return outcomes

    @staticmethod
    def _catch_up_with(run: _Run) -> Finished | None:
        patience = time.monotonic() + TICK  # a job that never stops talking must still meet its deadline
        try:
            while (message := run.child.receive(0)) is not None:
                if isinstance(message, Finished):
                    return message
                run.messages.append(message)
                if run.deadline is not None and time.monotonic() >= patience:
                    break
        except EOFError:
            return Finished(Stopped(DIED))
        if run.deadline is not None and time.monotonic() >= run.deadline:
            return Finished(Stopped(OUT_OF_TIME))
        return None

    def _end(self, run: _Run, *, reusable: bool) -> None:
        with interrupts_held(), run.tidy:
            self._runs.remove(run)
            if reusable and self._forks:
                self._idle.append(run.child)
            else:
                self._watches.pop(run.child.pid).close()  # first, as the id may go to another process after it
                run.child.end(reusable=reusable)

    def close(self) -> None:
        with interrupts_held():
            for run in list(self._runs):
                self._end(run, reusable=False)
            while self._idle:
                self._watches.pop(self._idle[-1].pid).close()
                self._idle.pop().end(reusable=False)


def _empty(folder: Path) -> None:
    """So that the job can start afresh."""
    for name in os.listdir(folder):
        remove(str(folder / name))
