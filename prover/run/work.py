"""The child's side of `child`: it does each piece of work that comes, and sends back what that has to say."""

import ctypes
import gc
import os
import pickle
import signal
import sys
import tempfile
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, NoReturn

from ..errors import needing_memory
from ..frozen import frozen
from .cleanup import ENDING_SIGNALS, SIGKILL, kill_tree
from .files import needing_room_for
from .registration.table import PLUGINS, Plugins

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

MOST_UNCOLLECTED = 50_000  # objects that earlier work has left
PR_SET_PDEATHSIG, PR_SET_CHILD_SUBREAPER = 1, 36

Send = Callable[[Any], None]
Work = Callable[[Send], None]
"""It may send anything but None. It and all that it sends must be fit to pickle."""

_prctl: Any = ctypes.CDLL(None).prctl if sys.platform == "linux" else None
_is_our_child = False
_ends_with_parent = False


@frozen
class Finished:
    """The last message. Only this ends the work, so a child that falls silent is never taken to have finished."""

    error: BaseException | None = None


def serve(from_parent: "Connection", to_parent: "Connection", end_with: int, first: Work | None = None) -> NoReturn:
    """The whole life of a child. Unless `end_with` is 0, the child is killed when that process, its parent, ends."""

    def send(message: Any) -> None:
        to_parent.send_bytes(pickle.dumps(message))

    try:
        _become_child(end_with)
        if first is not None:
            _carry_out(first, send)
        while True:  # until the pipe closes
            _carry_out(partial(_unpickle_and_do, from_parent.recv_bytes()), send)
    finally:
        os._exit(0)  # a fork must never return into its parent's code


def serve_spawned(reading_end: int, writing_end: int, end_with: int) -> NoReturn:
    """The main program of a fresh interpreter, which has been handed these ends of two pipes."""
    if sys.platform == "win32":
        from multiprocessing.connection import PipeConnection as Connection
    else:
        from multiprocessing.connection import Connection

        os.set_inheritable(writing_end, False)  # or a program that the work starts could hide this process's death
    ends: Any = Connection(reading_end, writable=False), Connection(writing_end, readable=False)
    serve(ends[0], ends[1], end_with)


def _become_child(end_with: int) -> None:
    global _is_our_child, _ends_with_parent
    _is_our_child, _ends_with_parent = True, bool(end_with)
    for number in ENDING_SIGNALS:
        if callable(signal.getsignal(number)):  # the parent's handler is no business of ours
            signal.signal(number, signal.SIG_DFL)
    if end_with:
        _prctl(PR_SET_PDEATHSIG, SIGKILL)
        if os.getppid() != end_with:  # it died before we asked
            sys.exit()
    gc.disable()  # the work makes millions of tuples and next to no cycles
    gc.freeze()  # so that a collection between two pieces of work passes over all that the parent had


def _carry_out(work: Work, send: Send) -> None:
    try:
        with needing_memory(), needing_room_for("the certificate or temporary files"):
            work(send)
    except Exception as error:
        error.add_note(traceback.format_exc())
        send(Finished(error))
    else:
        send(Finished())
    if gc.get_count()[0] > MOST_UNCOLLECTED:
        gc.collect()


def _unpickle_and_do(pickled: bytes, send: Send) -> None:
    pickle.loads(pickled)(send)


def with_scratch(scratch: str, work: Work, send: Send) -> None:
    """Temporary files go in a folder that the parent removes, so that a kill leaves none."""
    os.environ["TMPDIR"] = os.environ["TEMP"] = os.environ["TMP"] = tempfile.tempdir = scratch
    work(send)


def like_a_fork(
    folder: str, path: list[str], environment: dict[str, str], plugins: Plugins, pickled: bytes, send: Send
) -> None:
    """Take on the parent's surroundings. Only then can the work be unpickled, as that may import the user's modules."""
    sys.path[:] = path
    os.environ.clear()
    os.environ.update(environment)
    PLUGINS.update(plugins)
    os.chdir(folder)
    try:
        _unpickle_and_do(pickled, send)
    finally:
        os.chdir(sys.prefix)  # before the parent hears that the work is done, so that it can remove its own folder


# For work that starts processes of its own


def lead_group() -> None:
    """Put the processes that this child starts in a group, so that `kill_tree` ends them too.

    A child does not start out with a group, because the terminal's Ctrl-Z would then pass it by.
    """
    if _is_our_child and hasattr(os, "setpgid"):
        os.setpgid(0, 0)


@contextmanager
def waiting_for_program() -> Iterator[None]:
    """If the parent dies while this child runs an outside program, end the program too."""
    lead_group()
    if not _ends_with_parent:
        yield
        return
    before = signal.signal(signal.SIGTERM, lambda number, frame: kill_tree(os.getpid()))
    _prctl(PR_SET_PDEATHSIG, signal.SIGTERM)
    try:
        yield
    finally:
        _prctl(PR_SET_PDEATHSIG, SIGKILL)
        signal.signal(signal.SIGTERM, before)


def adopt_orphans() -> None:
    """On Linux, a descendant whose parent ends then becomes our child. So none can leave our tree, or our account."""
    if sys.platform == "linux":
        _prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
