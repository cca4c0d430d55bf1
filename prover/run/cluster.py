"""Reaching a Dask cluster. Only a child process does this."""

import gc
import logging
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from importlib.util import find_spec
from typing import TYPE_CHECKING, TypeVar

from ..errors import InputError, Stopped
from .installations import require_same_dask_at, require_same_on_scheduler, require_same_on_worker

if TYPE_CHECKING:
    from distributed import Client, Future

CONNECT_SECONDS = 4
WATCH_SECONDS = 1.0  # between looks at the workers

T = TypeVar("T")
_fit_workers: set[str] = set()


def require_dask() -> None:
    if find_spec("distributed") is None:
        raise InputError('--cluster needs Dask: in a clone of prover, run pip install ".[cluster]"')


@cache
def connect(address: str) -> "Client":
    """Results travel straight from each worker, never through the scheduler. The client ends with this process."""
    gc.enable()  # Dask makes cycles
    from distributed import Client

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
    capacity(client)
    return client


def capacity(client: "Client") -> int:
    """How many tasks the cluster can run at once. Raises InputError if a worker that has joined it is unfit."""
    try:
        threads: dict[str, int] = client.nthreads()
    except (OSError, RuntimeError, AttributeError):  # the last, once a closed client has dropped its scheduler
        raise Stopped("the cluster's scheduler was lost; run the same command again to resume") from None
    for address in sorted(threads.keys() - _fit_workers):
        with suppress(OSError):  # it has gone again
            require_same_on_worker(client, address)
            _fit_workers.add(address)
    return sum(threads.values())


def submit(client: "Client", task: Callable[[], T]) -> "Future[T]":
    """The task is unpickled only as it runs. A worker without prover would die of receiving it, and not be named."""
    from distributed.protocol.pickle import dumps

    sealed = partial(eval, "__import__('pickle').loads(task)()", {"task": dumps(task)})
    future: Future[T] = client.submit(sealed, pure=False)
    return future


def cancellation() -> Callable[..., None]:
    """In a worker's task: a function that raises Stopped once nobody wants the task's result."""
    from distributed import get_worker

    worker = get_worker()
    state = worker.state.tasks[worker.get_current_task()]

    def check(*_: object) -> None:
        if state.state == "cancelled" or worker.status.name.startswith("clos"):
            raise Stopped("the task was cancelled")

    return check


def lost_work() -> tuple[type[BaseException], ...]:
    """What Dask raises when it gives up on a task, as opposed to what the task itself raised."""
    from concurrent.futures import CancelledError

    from distributed import KilledWorker
    from distributed.comm.core import CommClosedError

    return CancelledError, KilledWorker, CommClosedError
