"""Workers that are those of a Dask cluster. No disk is shared, so the files that a job writes travel back with it.

A job runs in a child of its Dask worker. The worker then stays awake, whatever the solver does, and can cancel it.
Dask's client takes over its process, so only a child process connects.
"""

import gc
import time
import warnings
import zlib
from collections.abc import Callable
from contextlib import closing, suppress
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, Any, TypeVar

from ..errors import InputError, ProverError, Stopped
from ..frozen import frozen
from .child import DIED, run_in_child
from .files import needing_room_for, temporary_folder
from .work import Send
from .workers import Job, LocalWorkers, Outcome, Workers

if TYPE_CHECKING:
    from distributed import Client, Future

CONNECT_SECONDS = 4
WATCH_SECONDS = 1.0  # between looks at the workers

T = TypeVar("T")
_fit_workers: set[str] = set()


def require_dask() -> None:
    if find_spec("distributed") is None:
        raise InputError('--cluster needs Dask: in a clone of prover, run pip install ".[cluster]"')


def workers_for(processes: int, cluster: str | None) -> Workers:
    return LocalWorkers(processes) if cluster is None else ClusterWorkers(cluster)


@frozen
class _Returned:
    messages: list[Any]
    error: BaseException | None
    compressed_files: dict[tuple[str, ...], bytes]  # by the parts of their paths


class ClusterWorkers(Workers):
    def __init__(self, address: str) -> None:
        super().__init__()
        self._client = _connect(address)
        self._jobs: dict[Any, Job] = {}  # by their futures
        self._done: SimpleQueue[Any] = SimpleQueue()
        self._threads, self._looked = 0, -WATCH_SECONDS

    def capacity(self) -> int:
        if not self._threads or time.monotonic() > self._looked + WATCH_SECONDS:
            self._look()
        return self._threads

    def has_room(self) -> bool:
        """Each worker has its next job waiting, so that it does not stand idle while a result travels."""
        return self.running < 2 * self.capacity()

    def _look(self) -> None:
        self._threads, self._looked = _capacity(self._client), time.monotonic()

    def _start(self, job: Job) -> None:
        future = _submit(self._client, partial(_on_worker, job.work, job.seconds, job.folder is not None))
        self._jobs[future] = job
        future.add_done_callback(self._done.put)

    def _wait(self, timeout: float) -> list[Outcome]:
        try:
            future = self._done.get(timeout=timeout)
        except Empty:
            self.capacity()
            return []
        self._look()  # so that nothing is taken from an unfit worker that has just joined
        job = self._jobs.pop(future)
        try:
            returned = _Returned([], Stopped(DIED), {}) if future.status == "lost" else future.result()
        except _lost_work():
            raise Stopped("the cluster lost a job; run the same command again to resume") from None
        finally:
            future.release()
        outcome = Outcome(job, returned.messages, returned.error)
        if job.folder is not None and not outcome.worker_died:
            _unpack(returned, job.folder)
        return [outcome]

    def close(self) -> None:
        while self._jobs:
            future, _ = self._jobs.popitem()
            future.release()


def _on_worker(work: Callable[[Path, Send], None], seconds: float | None, keeps_files: bool) -> _Returned:
    check_wanted = _cancellation()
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
    return _Returned(messages, error, packed)


def _unpack(returned: _Returned, folder: Path) -> None:
    with needing_room_for(f"in {folder}"):
        for parts, content in returned.compressed_files.items():
            path = folder.joinpath(*parts)
            if not path.resolve().is_relative_to(folder.resolve()):
                raise ProverError("a worker sent a file from outside its folder")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(zlib.decompress(content))


# What is particular to Dask


@cache
def _connect(address: str) -> "Client":
    """Results travel straight from each worker, never through the scheduler. The client ends with this process."""
    gc.enable()  # Dask makes cycles
    import logging

    from distributed import Client

    from .installations import require_same_dask_at, require_same_on_scheduler

    logging.disable(logging.CRITICAL)
    warnings.simplefilter("ignore")
    try:
        client = Client(address, timeout=CONNECT_SECONDS, direct_to_workers=True, set_as_default=False)
        require_same_on_scheduler(client)
    except InputError:
        raise
    except OSError:
        raise InputError(f"cannot reach a Dask scheduler at {address}") from None
    except Exception as error:  # another version of Dask can fail in any way
        require_same_dask_at(address, CONNECT_SECONDS)
        raise InputError(f"cannot reach a Dask scheduler at {address}: {' '.join(str(error).split())}") from None
    _capacity(client)
    return client


def _capacity(client: "Client") -> int:
    """How many tasks the cluster can run at once. Raises InputError if a worker that has joined it is unfit."""
    from .installations import require_same_on_worker

    try:
        threads: dict[str, int] = client.nthreads()
    except (OSError, RuntimeError, AttributeError):  # the last, once a closed client has dropped its scheduler
        raise Stopped("the cluster's scheduler was lost; run the same command again to resume") from None
    for address in sorted(threads.keys() - _fit_workers):
        with suppress(OSError):  # it has gone again
            require_same_on_worker(client, address)
            _fit_workers.add(address)
    return sum(threads.values())


def _submit(client: "Client", task: Callable[[], T]) -> "Future[T]":
    """The task is unpickled only as it runs. A worker without prover would die of receiving it, and not be named."""
    from distributed.protocol.pickle import dumps

    sealed = partial(eval, "__import__('pickle').loads(task)()", {"task": dumps(task)})
    future: Future[T] = client.submit(sealed, pure=False)
    return future


def _cancellation() -> Callable[..., None]:
    """In a worker's task: a function that raises Stopped once nobody wants the task's result."""
    from distributed import get_worker

    worker = get_worker()
    state = worker.state.tasks[worker.get_current_task()]

    def check(*_: object) -> None:
        if state.state == "cancelled" or worker.status.name.startswith("clos"):
            raise Stopped("the task was cancelled")

    return check


def _lost_work() -> tuple[type[BaseException], ...]:
    """What Dask raises when it gives up on a task, as opposed to what the task itself raised."""
    from concurrent.futures import CancelledError

    from distributed import KilledWorker
    from distributed.comm.core import CommClosedError

    return CancelledError, KilledWorker, CommClosedError
