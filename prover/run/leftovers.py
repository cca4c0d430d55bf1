"""Leaving no folder or process behind when a signal, such as SIGTERM, ends the caller without unwinding it.

While the main thread has something in use, a handler stands in for the signal's default action: it tidies up, and then
lets the signal end the process. A handler of the caller's own is left alone. No other thread can set a handler, so
those tell a sweeper process what they have in use.
"""

import atexit
import json
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress

from . import sweeper
from .lifetime import IDLE_SECONDS, in_main_thread, interrupts_held, start_python
from .sweeper import ENDING_SIGNALS, Leftover, sweep

_of_main_thread: set[Leftover] = set()


def swept_if_killed(leftover: Leftover) -> AbstractContextManager[None]:
    """If this process is ended within the block, end that process or remove that path."""
    return _by_handler(leftover) if in_main_thread() else _by_sweeper(leftover)


@contextmanager
def _by_handler(leftover: Leftover) -> Iterator[None]:
    _of_main_thread.add(leftover)
    try:
        for number in ENDING_SIGNALS:
            if signal.getsignal(number) == signal.SIG_DFL:
                signal.signal(number, _sweep_and_end)
        yield
    finally:
        _of_main_thread.discard(leftover)
        if not _of_main_thread and in_main_thread():  # a listing may have been handed to another thread
            for number in ENDING_SIGNALS:
                if signal.getsignal(number) is _sweep_and_end:
                    signal.signal(number, signal.SIG_DFL)


def _sweep_and_end(number: int, frame: object) -> None:
    try:
        sweep(_of_main_thread.copy())
    finally:
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)
        os._exit(128 + number)  # the first process of a container cannot be ended by its own signal


class _Sweeper:
    """Our end of the sweeper process, which is kept for a while after its last use."""

    def __init__(self) -> None:
        with interrupts_held():
            self.process = start_python(["-I", "-S", os.path.abspath(sweeper.__file__)], answers=False)
        self.in_use: set[Leftover] = set()
        self.timer: threading.Timer | None = None

    def tell(self, leftover: Leftover, *, in_use: bool) -> None:
        if self.process.stdin is not None:
            with suppress(OSError, ValueError):  # it has been ended
                os.write(self.process.stdin.fileno(), json.dumps([leftover, in_use]).encode() + b"\n")

    def let_go(self) -> None:
        if self.process.stdin is not None:
            self.process.stdin.close()


_lock = threading.RLock()  # the garbage collector may close a listing while it is held
_sweeper: _Sweeper | None = None


@contextmanager
def _by_sweeper(leftover: Leftover) -> Iterator[None]:
    global _sweeper
    with _lock:
        ours = _sweeper = _sweeper or _Sweeper()
        ours.in_use.add(leftover)
        ours.tell(leftover, in_use=True)
    try:
        yield
    finally:
        if not sys.is_finalizing():  # by then, the lock may belong to a thread that will never run again
            _release(ours, leftover)


def _release(ours: _Sweeper, leftover: Leftover) -> None:
    with _lock:
        ours.in_use.discard(leftover)
        ours.tell(leftover, in_use=False)
        if ours is _sweeper and not ours.in_use:
            if ours.timer is not None:
                ours.timer.cancel()
            ours.timer = threading.Timer(IDLE_SECONDS, _retire_if_idle)
            ours.timer.daemon = True
            with suppress(RuntimeError):  # no thread starts once the interpreter is ending
                ours.timer.start()


def _retire_if_idle() -> None:
    with _lock:
        if _sweeper is not None and not _sweeper.in_use:
            _retire()


@atexit.register
def _retire() -> None:
    global _sweeper
    with _lock:
        if _sweeper is not None:
            retiring, _sweeper = _sweeper, None
            retiring.let_go()
            retiring.process.wait()


def _disown_all() -> None:
    """In a fork, what the parent has in use is not ours to remove."""
    global _lock, _sweeper
    _of_main_thread.clear()
    if _sweeper is not None:
        _sweeper.let_go()
    _lock, _sweeper = threading.RLock(), None


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_disown_all)
