"""Leaving no process or folder behind, even when a signal, such as SIGTERM, ends the caller without unwinding it.

While the main thread has something in use, a handler stands in for the signal's default action: it tidies up, and then
lets the signal end the process. A handler of the caller's own is left alone. No other thread can set a handler, so
those tell a small process, the *sweeper*, what they have in use.

This file is also the sweeper's program. It imports nothing from prover, so that it starts in a few milliseconds.
"""

import atexit
import json
import os
import shutil
import signal
import sys
import threading
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from subprocess import Popen

SIGKILL = 9  # the signal module has no such name on Windows
ENDING_SIGNALS = tuple(getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name))
AWAY_FROM_CTRL_C = 0x200 if sys.platform == "win32" else 0  # the flag CREATE_NEW_PROCESS_GROUP
REMOVAL_PAUSES = (0.01, 0.05, 0.2, 0)  # seconds
IDLE_SECONDS = 2.0  # for which a process of ours is kept, in case more work follows

Leftover = int | str
"""A process's id, or an absolute path."""


def in_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()


def children_end_with_us() -> bool:
    """Linux can kill a child when the thread that started it ends. Only the main thread lasts long enough for that."""
    return sys.platform == "linux" and in_main_thread()


@contextmanager
def interrupts_held() -> Iterator[None]:
    """Put off the handlers of Ctrl-C and of the signals that end a process, so that the block is done as a whole.

    Where the system can block signals, a process that starts meanwhile leaves Ctrl-C to its parent for good.
    """
    with ExitStack() as restore:
        on_leaving = restore.enter_context(ExitStack())
        if in_main_thread():  # handlers run in no other
            for number in (signal.SIGINT, *ENDING_SIGNALS):
                if callable(handler := signal.getsignal(number)):
                    restore.callback(signal.signal, number, handler)
                    signal.signal(number, lambda *call, held=handler: on_leaving.callback(held, *call))
        if hasattr(signal, "pthread_sigmask"):
            before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            restore.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


def is_running(process: int) -> bool:
    """False only if there is certainly no such process."""
    if sys.platform == "win32":  # there, os.kill would end it
        return True
    try:
        os.kill(process, 0)
    except (ProcessLookupError, OverflowError):
        return False
    except PermissionError:  # it is another user's
        return True
    return True


def kill_tree(process: int) -> None:
    """End a process at once, with whatever it has started.

    Every question ends with this. A signal to a group is at once and misses nothing, unlike a search by psutil.
    """
    if sys.platform == "win32":
        import subprocess

        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process)], capture_output=True)
    else:
        group = -process  # which exists only if the process leads one
        # Another process goes first, or it could found its group, and start a program, between the two signals.
        for target in (group, process) if process == os.getpid() else (process, group):
            with suppress(OSError):
                os.kill(target, SIGKILL)


def remove(path: str) -> None:
    """Remove a file or a folder. A process that is just ending may still add files, or on Windows hold them open."""
    for pause in REMOVAL_PAUSES:
        if os.path.isdir(path):
            shutil.rmtree(path, ignore_errors=True)
        else:
            with suppress(OSError):
                os.unlink(path)
        if not os.path.lexists(path):
            return
        time.sleep(pause)


def _sweep(leftovers: Collection[Leftover]) -> None:
    for process in leftovers:
        if isinstance(process, int):
            kill_tree(process)
            with suppress(OSError):  # it need not be our own child
                os.waitpid(process, 0)
    for path in leftovers:
        if isinstance(path, str):
            remove(path)


@contextmanager
def swept_if_killed(leftover: Leftover) -> Iterator[None]:
    """If this process is ended within the block, end that process or remove that path."""
    could_be_orphaned = isinstance(leftover, int) and not children_end_with_us()
    with ExitStack() as watches:
        if in_main_thread():
            watches.enter_context(_by_handler(leftover))
        if could_be_orphaned or not in_main_thread():
            watches.enter_context(_sweeper.watching(leftover))
        yield


# The main thread's handler

_of_main_thread: set[Leftover] = set()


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
        _sweep(_of_main_thread.copy())
    finally:
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)
        os._exit(128 + number)  # the first process of a container cannot be ended by its own signal


# The sweeper


class _Sweeper:
    """Our end of the sweeper. Its process starts when it is first needed, and is kept for a while after that."""

    def __init__(self) -> None:
        self._lock = threading.RLock()  # the garbage collector may close a listing while it is held
        self._in_use: set[Leftover] = set()
        self._process: Popen[bytes] | None = None
        self._timer: threading.Timer | None = None

    @contextmanager
    def watching(self, leftover: Leftover) -> Iterator[None]:
        with self._lock:
            self._process = self._process or _start_sweeper()
            self._in_use.add(leftover)
            self._tell(leftover, in_use=True)
        try:
            yield
        finally:
            if not sys.is_finalizing():  # by then, the lock may belong to a thread that will never run again
                self._release(leftover)

    def _tell(self, leftover: Leftover, *, in_use: bool) -> None:
        if self._process is not None and self._process.stdin is not None:
            with suppress(OSError, ValueError):  # it has been ended
                os.write(self._process.stdin.fileno(), json.dumps([leftover, in_use]).encode() + b"\n")

    def _release(self, leftover: Leftover) -> None:
        with self._lock:
            self._in_use.discard(leftover)
            self._tell(leftover, in_use=False)
            if not self._in_use:
                if self._timer is not None:
                    self._timer.cancel()
                self._timer = after_idle_time(self._retire_if_idle)

    def _retire_if_idle(self) -> None:
        with self._lock:
            if not self._in_use:
                self.retire()

    def retire(self) -> None:
        with self._lock:
            process, self._process = self._process, None
            if process is not None:
                process.communicate()  # which closes its input, and waits

    def let_go(self) -> None:
        """A fork must close its copy of the pipe, or the sweeper would not notice the parent's end."""
        if self._process is not None and self._process.stdin is not None:
            self._process.stdin.close()


def after_idle_time(retire: Callable[[], None]) -> threading.Timer:
    timer = threading.Timer(IDLE_SECONDS, retire)
    timer.daemon = True
    with suppress(RuntimeError):  # no thread starts once the interpreter is ending
        timer.start()
    return timer


def _start_sweeper() -> "Popen[bytes]":
    from subprocess import DEVNULL, PIPE, Popen

    command = [sys.executable, "-I", "-S", os.path.abspath(__file__)]
    with interrupts_held():
        return Popen(command, stdin=PIPE, stdout=DEVNULL, creationflags=AWAY_FROM_CTRL_C)


def _be_the_sweeper() -> None:
    """Each line of input is the JSON of a leftover, and of whether it is in use."""
    for number in (signal.SIGINT, *ENDING_SIGNALS):
        signal.signal(number, signal.SIG_IGN)
    if hasattr(os, "setsid"):  # the parent's whole group may be killed
        os.setsid()
    leftovers: set[Leftover] = set()
    for line in sys.stdin:  # the pipe closes when the parent ends, however it ends
        if line.endswith("\n"):
            leftover, in_use = json.loads(line)
            if in_use:
                leftovers.add(leftover)
            else:
                leftovers.discard(leftover)
    _sweep(leftovers)


def _disown_all() -> None:
    """In a fork, what the parent has in use is not ours to remove."""
    global _sweeper
    _of_main_thread.clear()
    _sweeper.let_go()
    _sweeper = _Sweeper()


_sweeper = _Sweeper()
atexit.register(lambda: _sweeper.retire())
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_disown_all)

if __name__ == "__main__":
    _be_the_sweeper()
