"""Workers that are those of a Dask cluster. No disk is shared, so the files that a job writes travel back with it.

A job runs in a child of its Dask worker. The worker then stays awake, whatever the solver does, and can cancel it.
"""

import queue
import time
import zlib
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from ..errors import ProverError, Stopped
from .child import DIED, run_in_child
from .cluster import WATCH_SECONDS, cancellation, capacity, connect, lost_work, submit
from .files import needing_room_for, temporary_folder
from .work import Send
from .workers import Job, Outcome, Workers


@dataclass(frozen=True)
class _Parcel:
    messages: list[Any]
    error: BaseException | None
    compressed_files: dict[tuple[str, ...], bytes]  # by the parts of their paths


class ClusterWorkers(Workers):
    def __init__(self, address: str) -> None:
        super().__init__()
        self._client = connect(address)
        self._jobs: dict[Any, Job] = {}  # by their futures
        self._done: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._threads, self._looked = 0, -WATCH_SECONDS

    def capacity(self) -> int:
        if not self._threads or time.monotonic() > self._looked + WATCH_SECONDS:
            self._look()
        return self._threads

    def has_room(self) -> bool:
        """Each worker has its next job waiting, so that it does not stand idle while a result travels."""
        return self.running < 2 * self.capacity()

    def _look(self) -> None:
        self._threads, self._looked = capacity(self._client), time.monotonic()

    def _start(self, job: Job) -> None:
        future = submit(self._client, partial(_on_worker, job.work, job.seconds, job.folder is not None))
        self._jobs[future] = job
        future.add_done_callback(self._done.put)

    def _wait(self, timeout: float) -> list[Outcome]:
        try:
            future = self._done.get(timeout=timeout)
        except queue.Empty:
            self.capacity()
            return []
        self._look()  # so that nothing is taken from an unfit worker that has just joined
        job = self._jobs.pop(future)
        try:
            parcel = _Parcel([], Stopped(DIED), {}) if future.status == "lost" else future.result()
        except lost_work():
            raise Stopped("the cluster lost a job; run the same command again to resume") from None
        finally:
            future.release()
        outcome = Outcome(job, parcel.messages, parcel.error)
        if job.folder is not None and not outcome.worker_died:
            _unpack(parcel, job.folder)
        return [outcome]

    def close(self) -> None:
        while self._jobs:
            future, _ = self._jobs.popitem()
            future.release()


def _on_worker(work: Callable[[Path, Send], None], seconds: float | None, keeps_files: bool) -> _Parcel:
    check_wanted = cancellation()
    messages, error = [], None
    with temporary_folder() as folder:
        deadline = None if seconds is None else time.monotonic() + seconds
        try:
            with closing(run_in_child(partial(work, folder), deadline)) as sent:
                for message in sent:
                    check_wanted()
                    if message is not None:
                        messages.append(message)
        except Exception as raised:
            error = raised
        files = [path for path in folder.rglob("*") if keeps_files and path.is_file()]
        packed = {path.relative_to(folder).parts: zlib.compress(path.read_bytes(), 1) for path in files}
    return _Parcel(messages, error, packed)


def _unpack(parcel: _Parcel, folder: Path) -> None:
    with needing_room_for(f"in {folder}"):
        for parts, content in parcel.compressed_files.items():
            path = folder.joinpath(*parts)
            if not path.resolve().is_relative_to(folder.resolve()):
                raise ProverError("a worker sent a file from outside its folder")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(zlib.decompress(content))
