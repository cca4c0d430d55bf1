"""The main program of a spawned child: do each job that comes, and end when the parent does."""

import gc
import os
import pickle
import queue
import sys
import threading
from contextlib import suppress
from functools import partial
from typing import IO, Any

from .lifetime import become_child, end_with_parent
from .registration.inheritance import inherit
from .sweeper import kill_tree
from .work import Send, carry_out

READY = b"prover is ready\n"
"""Pickles follow this line. What comes before it was printed while Python started."""


def serve() -> None:
    become_child()
    end_with_parent()  # `_listen` cannot run while a solver holds the GIL
    from_parent, to_parent = _take_over_the_pipes()
    to_parent.write(READY)
    jobs: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(from_parent, jobs), daemon=True).start()

    def send(message: Any) -> None:
        try:
            pickle.dump(pickle.dumps(message), to_parent)
            to_parent.flush()
        except OSError:  # a broken pipe, which on Windows is "invalid argument"
            kill_tree(os.getpid())

    while True:
        folder, path, environment, scratch, plugins, pickled_work = pickle.loads(jobs.get())
        sys.path[:] = path
        os.environ.clear()
        os.environ.update(environment)
        inherit(plugins)
        gc.disable()  # the work makes millions of tuples and next to no cycles
        carry_out(partial(_unpickle_and_do, folder, pickled_work), scratch, send)
        gc.collect()


def _unpickle_and_do(folder: str, pickled_work: bytes, send: Send) -> None:
    os.chdir(folder)
    try:
        pickle.loads(pickled_work)(send)
    finally:
        os.chdir(sys.prefix)  # before the caller hears that the work is done, so that it can remove its own folder


def _take_over_the_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Move them off the standard streams, so that nothing that the work reads or prints can get into them."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    return pipes


def _listen(from_parent: IO[bytes], jobs: queue.SimpleQueue[bytes]) -> None:
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            jobs.put(pickle.load(from_parent))
    kill_tree(os.getpid())  # the pipe closes when the parent ends, however it ends
