"""A child that is a fresh interpreter, for where a fork is unsafe or impossible.

Unlike multiprocessing's, it never imports the caller's `__main__`, so a user's script needs no guard. Pickles travel
on its standard input and output. Starting one takes a few tenths of a second, so it is kept for a while after its work.
"""

import atexit
import os
import pickle
import queue
import sys
import threading
from collections.abc import Collection
from concurrent.futures import Future
from contextlib import suppress
from subprocess import Popen
from typing import Any

from .lifetime import IDLE_SECONDS, start_python
from .registration.inheritance import bequest
from .serving import READY
from .sweeper import kill_tree
from .work import Work

MESSAGES_AHEAD = 64  # so that a lazy listing stays lazy
START = (
    "import sys; sys.path[:] = sys.argv[1:];"
    "import signal; signal.signal(signal.SIGINT, signal.SIG_IGN);"  # Ctrl-C is left to the parent
    "from prover.run.serving import serve; serve()"
)

_DIED = object()
_lock = threading.Lock()
_news = threading.Condition()
_living: set["SpawnedChild"] = set()
_idle: dict["SpawnedChild", threading.Timer] = {}


def spawn(work: Work, scratch: str, fresh: bool) -> "SpawnedChild":
    path = [os.path.abspath(entry) for entry in sys.path]
    plugins = bequest()
    job = pickle.dumps((os.getcwd(), path, dict(os.environ), scratch, plugins, pickle.dumps(work)))
    child = (None if fresh else _take_idle_child(plugins)) or SpawnedChild(path, plugins)
    child.give(job)
    return child


class SpawnedChild:
    def __init__(self, path: list[str], plugins: bytes) -> None:
        self.plugins = plugins
        self._jobs: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._messages: queue.Queue[Any] = queue.Queue(MESSAGES_AHEAD)
        started: Future[Popen[bytes]] = Future()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._writer = threading.Thread(target=self._start_and_write, args=(path, started), daemon=True)
        self._writer.start()
        self._process = started.result()
        self.pid = self._process.pid
        _living.add(self)
        self._reader.start()

    def give(self, job: bytes) -> None:
        self._jobs.put(job)

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def has_news(self) -> bool:
        return not self._messages.empty()

    def receive(self, timeout: float) -> Any:
        try:
            message = self._messages.get(timeout=timeout)
        except queue.Empty:
            return None
        if message is _DIED:
            raise EOFError
        return pickle.loads(message)

    def end(self, *, reusable: bool) -> None:
        if reusable and self in _living and self._keep():
            return
        try:
            _living.remove(self)
        except KeyError:  # another thread has come first, or this process is a fork
            return
        if self._process.returncode is None:
            kill_tree(self.pid)
        self._process.wait()
        self._jobs.put(None)
        others = [thread for thread in (self._reader, self._writer) if thread is not threading.current_thread()]
        while any(thread.is_alive() for thread in others):
            with suppress(queue.Empty):  # the reader may be waiting for room
                self._messages.get(timeout=0.002)

    def _keep(self) -> bool:
        timer = threading.Timer(IDLE_SECONDS, self._retire)
        timer.daemon = True
        with _lock:
            try:
                timer.start()
            except RuntimeError:  # no thread starts once the interpreter is ending
                return False
            _idle[self] = timer
        return True

    def _retire(self) -> None:
        with _lock:
            still_idle = _idle.get(self) is threading.current_thread()
            if still_idle:
                del _idle[self]
        if still_idle:
            self.end(reusable=False)

    def _start_and_write(self, path: list[str], started: "Future[Popen[bytes]]") -> None:
        """A pipe cannot be written or read with a time limit on every system, so each end has a thread.

        Linux ends the child with the thread that started it. This one lasts as long as the child is wanted.
        """
        try:
            process = start_python(["-c", START, *path], answers=True)
        except Exception as error:
            started.set_exception(error)
            return
        started.set_result(process)
        if process.stdin is not None:
            with suppress(OSError), process.stdin as pipe:
                for job in iter(self._jobs.get, None):
                    pickle.dump(job, pipe)
                    pipe.flush()

    def _read(self) -> None:
        try:
            if self._process.stdout is not None:
                with suppress(EOFError, OSError, pickle.UnpicklingError), self._process.stdout as pipe:
                    if any(line.endswith(READY) for line in pipe):
                        while True:
                            self._pass_on(pickle.load(pipe))
        finally:
            self._pass_on(_DIED)

    def _pass_on(self, message: object) -> None:
        self._messages.put(message)
        with _news:
            _news.notify_all()


def wait_for_any(children: Collection[SpawnedChild], timeout: float) -> bool:
    """Until one of them has news. False if none has in time."""
    with _news:
        return _news.wait_for(lambda: any(child.has_news() for child in children), timeout)


def _take_idle_child(plugins: bytes) -> SpawnedChild | None:
    """One that has had other plugins will not do, as it may have imported a module that has changed since."""
    while True:
        with _lock:
            if not _idle:
                return None
            child, timer = _idle.popitem()
        timer.cancel()
        if child.is_alive() and child.plugins == plugins:
            return child
        child.end(reusable=False)


@atexit.register
def _end_all() -> None:
    for child in list(_living):
        child.end(reusable=False)


def _disown_all() -> None:
    """In a fork, the parent's children are not ours to use or to end."""
    global _lock, _news
    _lock, _news = threading.Lock(), threading.Condition()
    _living.clear()
    _idle.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_disown_all)
