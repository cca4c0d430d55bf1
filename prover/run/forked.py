"""A child that is a fork of this process. It starts in a few milliseconds, with everything already imported.

It inherits its first work. Any more comes pickled, through a pipe.
"""

import gc
import os
import pickle
import select
import signal
import warnings
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from typing import IO, Any, NoReturn

from .lifetime import become_child, end_with_parent, in_main_thread
from .sweeper import ENDING_SIGNALS, kill_tree
from .work import Send, Work, carry_out

PIPE_BYTES = 1 << 16
MOST_UNCOLLECTED = 50_000  # objects that earlier work has left
LENGTH_BYTES = 8  # each message is a pickle, and its length comes first


class ForkedChild:
    def __init__(self, work: Work, scratch: str) -> None:
        parent, by_main_thread = os.getpid(), in_main_thread()
        self._from_child, to_parent = _pipe()
        from_parent, self._to_child = _pipe()
        with to_parent, from_parent, warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            try:
                self.pid = os.fork()  # which would warn of NumPy's threads
            except OSError:
                self._close()
                raise
            if self.pid == 0:
                self._close()
                _be_the_child(work, scratch, from_parent, to_parent, parent, by_main_thread)

    def give(self, work: Work, scratch: str) -> None:
        """More work, once the last has finished. If the child has died meanwhile, `receive` will say so."""
        with suppress(BrokenPipeError):
            _write(self._to_child, (pickle.dumps(work), scratch))

    def receive(self, timeout: float) -> Any:
        return _read(self._from_child) if wait_for_any([self], timeout) else None

    def fileno(self) -> int:
        return self._from_child.fileno()

    def end(self, *, reusable: bool) -> None:
        kill_tree(self.pid)
        with suppress(ChildProcessError):
            os.waitpid(self.pid, 0)
        self._close()

    def _close(self) -> None:
        self._from_child.close()
        self._to_child.close()


def wait_for_any(children: Collection[ForkedChild], timeout: float) -> bool:
    """Until one of them has news. False if none has in time."""
    poll = select.poll()
    for child in children:
        poll.register(child, select.POLLIN)
    return bool(poll.poll(1000 * timeout))


def _pipe() -> tuple[IO[bytes], IO[bytes]]:
    reading_end, writing_end = os.pipe()
    return os.fdopen(reading_end, "rb", buffering=0), os.fdopen(writing_end, "wb", buffering=0)


def _write(pipe: IO[bytes], message: Any) -> None:
    pickled = pickle.dumps(message)
    unwritten = memoryview(len(pickled).to_bytes(LENGTH_BYTES) + pickled)
    while unwritten:
        unwritten = unwritten[pipe.write(unwritten) :]


def _read(pipe: IO[bytes]) -> Any:
    length = int.from_bytes(_read_exactly(pipe, LENGTH_BYTES))
    return pickle.loads(_read_exactly(pipe, length))


def _read_exactly(pipe: IO[bytes], length: int) -> bytearray:
    received = bytearray()
    while len(received) < length:
        part = pipe.read(min(length - len(received), PIPE_BYTES))
        if not part:
            raise EOFError
        received += part
    return received


def _be_the_child(
    work: Work, scratch: str, from_parent: IO[bytes], to_parent: IO[bytes], parent: int, by_main_thread: bool
) -> NoReturn:
    send = partial(_write, to_parent)
    try:
        for number in ENDING_SIGNALS:
            if callable(signal.getsignal(number)):  # the parent's handler is no business of ours
                signal.signal(number, signal.SIG_DFL)
        become_child()
        if by_main_thread:  # any other may end while its listing goes on
            end_with_parent()
        gc.disable()  # the work makes millions of tuples and next to no cycles
        gc.freeze()  # so that a collection between two jobs passes over all that the parent had
        while os.getppid() == parent:  # it may have died before we asked to end with it
            carry_out(work, scratch, send)
            pickled, scratch = _read(from_parent)
            work = partial(_unpickle_and_do, pickled)
            if gc.get_count()[0] > MOST_UNCOLLECTED:
                gc.collect()
    finally:
        os._exit(0)  # never return into the parent's code


def _unpickle_and_do(pickled: bytes, send: Send) -> None:
    pickle.loads(pickled)(send)
