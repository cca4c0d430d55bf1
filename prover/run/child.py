"""Work in a child process, which can be ended at any moment. Questions, workers and comparisons all run in this way.

CaDiCaL holds the GIL and cannot be interrupted, so this is what makes time limits and Ctrl-C exact on every back end
and in every phase. It also turns a solver's crash into an error, and gives all its memory back.

The child is a fork where that is safe, and starts in a few milliseconds. Otherwise it is *spawned*: a fresh
interpreter, which takes a few tenths of a second, and so is kept for a while after its work. Either kind runs
`work.serve`. The pipes are those of multiprocessing. Its processes will not do, because a spawned one imports the
caller's `__main__`, and a user's script would then need a guard. Those of loky do not, but with their two resource
trackers they take five times the CPU time to start: 0.42 s against 0.085 s, with loky 3.7 on Linux.
"""

import atexit
import os
import pickle
import sys
import threading
import time
import warnings
from collections.abc import Callable, Collection, Generator
from contextlib import ExitStack, closing, suppress
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from ..errors import InputError, Stopped, check_choice
from .cleanup import (
    AWAY_FROM_CTRL_C,
    after_idle_time,
    children_end_with_us,
    in_main_thread,
    interrupts_held,
    kill_tree,
    swept_if_killed,
)
from .files import temporary_folder
from .registration.table import PLUGINS, Plugins
from .work import Finished, Send, Work, like_a_fork, serve, with_scratch

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

TICK = 0.1  # seconds
DIED = "the solver's process died, perhaps for lack of memory"
OUT_OF_TIME = "the time limit was reached"
SPAWNED_PROGRAM = (
    "import sys; sys.path[:] = sys.argv[4:];"
    "import signal; signal.signal(signal.SIGINT, signal.SIG_IGN);"  # Ctrl-C is left to the parent
    "from prover.run.work import serve_spawned; serve_spawned(*map(int, sys.argv[1:4]))"
)

T = TypeVar("T")

Report = Callable[[str], None]
"""It is told how some work is going."""


def run_in_child(
    work: Work, deadline: float | None = None, *, reusable: bool = True, fresh: bool = False
) -> Generator[Any, None, None]:
    """Yield what the work sends, and None after each quiet tick. Raise what it raises, or Stopped.

    `deadline` is by `time.monotonic`. The rest is as for a Child.
    """
    with closing(Child(work, reusable=reusable, fresh=fresh)) as child:
        while deadline is None or time.monotonic() < deadline:
            message = child.receive(TICK)
            if isinstance(message, Finished):
                if message.error is not None:
                    raise message.error
                return
            yield message
        raise Stopped(OUT_OF_TIME)


def call_in_child(function: Callable[[], T], deadline: float | None = None, *, fresh: bool = False) -> T:
    return call_with_reports(partial(_without_reports, function), deadline, None, fresh=fresh)


def call_with_reports(
    function: Callable[[Report], T], deadline: float | None, report: Report | None, *, fresh: bool = False
) -> T:
    """`report` gets each line that the function reports, and gets it again after each quiet tick."""
    line = None
    with closing(run_in_child(partial(_send_reports_and_value, function), deadline, fresh=fresh)) as messages:
        for message in messages:
            if isinstance(message, list):
                value: T = message[0]
            elif report and (line := message or line):
                report(line)
    return value


def _without_reports(function: Callable[[], T], report: Report) -> T:
    return function()


def _send_reports_and_value(function: Callable[[Report], object], send: Send) -> None:
    send_value(partial(function, send), send)


def send_value(function: Callable[[], object], send: Send) -> None:
    """It goes in a list, as it may be None."""
    send([function()])


def will_fork() -> bool:
    """A fork copies the locks that other threads hold, and on macOS some system libraries do not survive one."""
    chosen = os.environ.get("PROVER_START_METHOD")
    if chosen:
        check_choice("PROVER_START_METHOD", chosen, ("fork", "spawn"))
        return chosen == "fork" and hasattr(os, "fork")
    is_only_thread = threading.active_count() == 1 and in_main_thread()
    return sys.platform == "linux" and hasattr(os, "fork") and is_only_thread


class Child:
    """One piece of work, under way in another process. Closing it ends the work, and removes its temporary files."""

    def __init__(
        self,
        work: Work,
        *,
        reusable: bool = True,
        fresh: bool = False,
        may_fork: bool = True,
        idle_forks: list["Fork"] | None = None,
    ) -> None:
        """Work that leaves its process unfit for more is not `reusable`. A `fresh` process does no other work at all.

        A fork knows nothing of what its parent has done since, so it is used again only by way of `idle_forks`.
        """
        self._reusable = reusable and not fresh
        self._idle_forks = idle_forks
        self._went_well = False
        self._process: Fork | Spawned
        self._tidy = ExitStack()
        try:
            with interrupts_held():
                work = partial(with_scratch, str(self._tidy.enter_context(temporary_folder())), work)
                if idle_forks:
                    idle_forks[-1].give(pickle.dumps(work))
                    self._process = idle_forks.pop()
                else:
                    self._process = Fork(work) if may_fork and will_fork() else _spawn(work, fresh)
                self.pid, self.pipe = self._process.pid, self._process.from_child
                self._tidy.callback(self._release_process)
                self._tidy.enter_context(swept_if_killed(self.pid))  # undone first, as the id may then go to another
        except BaseException:  # such as a Ctrl-C that was held back
            self.close()
            raise

    def receive(self, timeout: float) -> Any:
        """The next message, or None if there is none in time. The last is Finished, even if the process has died."""
        try:
            if not self.pipe.poll(timeout):
                return None
            pickled = self.pipe.recv_bytes()
        except (EOFError, OSError):
            return Finished(Stopped(DIED))
        message = pickle.loads(pickled)
        self._went_well = isinstance(message, Finished) and message.error is None
        return message

    def close(self) -> None:
        with interrupts_held():
            self._tidy.close()

    def _release_process(self) -> None:
        process, may_stay = self._process, self._reusable and self._went_well
        if may_stay and isinstance(process, Spawned):
            _idle.keep(process)
        elif may_stay and isinstance(process, Fork) and self._idle_forks is not None:
            self._idle_forks.append(process)
        else:
            process.end()


def wait_for_any(children: Collection[Child], timeout: float) -> None:
    """Return as soon as one of them has a message."""
    from multiprocessing.connection import wait

    wait([child.pipe for child in children], timeout)


# The two kinds of process


class _Process:
    pid: int
    from_child: "Connection"
    _to_child: "Connection"

    def _open_pipes(self) -> tuple["Connection", "Connection"]:
        """Returns the child's ends, for reading and for writing."""
        from multiprocessing import Pipe  # here, so that a command that starts no child does not pay for it

        self.from_child, to_parent = Pipe(duplex=False)  # a duplex pipe would be a socket
        from_parent, self._to_child = Pipe(duplex=False)
        return from_parent, to_parent

    def _close_pipes(self) -> None:
        self.from_child.close()
        self._to_child.close()

    def give(self, pickled_work: bytes) -> None:
        with suppress(OSError):  # it has died, and reading from it will show that
            self._to_child.send_bytes(pickled_work)


class Fork(_Process):
    def __init__(self, work: Work) -> None:
        """It has its first work from the start, with no pickling."""
        end_with = os.getpid() if children_end_with_us() else 0
        from_parent, to_parent = self._open_pipes()
        with from_parent, to_parent:
            with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
                self.pid = os.fork()  # which would warn of NumPy's threads
            if self.pid == 0:
                self._close_pipes()
                serve(from_parent, to_parent, end_with, work)

    def end(self) -> None:
        kill_tree(self.pid)
        with suppress(ChildProcessError):
            os.waitpid(self.pid, 0)
        self._close_pipes()


class Spawned(_Process):
    def __init__(self, pickled_work: bytes, path: list[str], fit_for: object) -> None:
        import subprocess

        self.fit_for = fit_for
        end_with = os.getpid() if children_end_with_us() else 0
        with open(os.devnull, "r+b") as nowhere:  # first, so that no pipe takes the number of a closed standard stream
            from_parent, to_parent = self._open_pipes()
            with from_parent, to_parent:
                ends = [from_parent.fileno(), to_parent.fileno()]
                command = [sys.executable, "-c", SPAWNED_PROGRAM, *map(str, [*ends, end_with]), *path]
                self._popen = subprocess.Popen(command, stdin=nowhere, stdout=nowhere, **_handing_over(ends))
        self.pid = self._popen.pid
        # A pipe holds little, and the caller is not to wait while Python starts.
        self._giving = threading.Thread(target=self.give, args=[pickled_work], daemon=True)
        self._giving.start()

    def is_alive(self) -> bool:
        return self._popen.poll() is None

    def end(self) -> None:
        if self._popen.returncode is None:
            kill_tree(self.pid)
        self._popen.wait()
        self._giving.join()
        self._close_pipes()


def _handing_over(ends: list[int]) -> dict[str, Any]:
    """The options of Popen by which a new process gets these ends of pipes."""
    if sys.platform == "win32":
        from subprocess import STARTUPINFO

        for end in ends:
            os.set_handle_inheritable(end, True)
        return {"startupinfo": STARTUPINFO(lpAttributeList={"handle_list": ends}), "creationflags": AWAY_FROM_CTRL_C}
    return {"pass_fds": ends}


def _spawn(work: Work, fresh: bool) -> Spawned:
    """An idle process will not do if it has had other plugins, as it may have imported a module that has changed."""
    path, plugins = [os.path.abspath(entry) for entry in sys.path], _plugins_for_child()
    try:
        pickled = pickle.dumps(partial(like_a_fork, os.getcwd(), path, dict(os.environ), plugins, pickle.dumps(work)))
    except RecursionError:
        raise InputError("a value is nested too deeply") from None
    fit_for = [plugin.stamp for plugin in plugins.values()], children_end_with_us()
    process = None if fresh else _idle.take(fit_for)
    if process is None:
        return Spawned(pickled, path, fit_for)
    process.give(pickled)
    return process


def _plugins_for_child() -> Plugins:
    if not PLUGINS:  # those who use none do not pay for importing cloudpickle
        return {}
    from .registration.sending import packed_plugins

    return packed_plugins()


class _IdleProcesses:
    """Spawned processes that have done their work. Each is ended if no more comes soon."""

    def __init__(self) -> None:
        self.forget_all()

    def forget_all(self) -> None:
        self._lock = threading.Lock()
        self._timers: dict[Spawned, threading.Timer] = {}

    def keep(self, process: Spawned) -> None:
        with self._lock:
            self._timers[process] = after_idle_time(partial(self._end, process))

    def take(self, fit_for: object) -> Spawned | None:
        with self._lock:
            for process in reversed(self._timers):
                if process.fit_for == fit_for and process.is_alive():
                    self._timers.pop(process).cancel()
                    return process
        return None

    def _end(self, process: Spawned) -> None:
        with self._lock:
            is_still_idle = self._timers.pop(process, None) is not None
        if is_still_idle:
            process.end()

    def end_all(self) -> None:
        for process in list(self._timers):
            self._end(process)


_idle = _IdleProcesses()
atexit.register(_idle.end_all)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle.forget_all)  # the parent's children are not a fork's to use or to end
