"""When processes end: making sure that none outlives the one that started it."""

import ctypes
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from .sweeper import ENDING_SIGNALS, SIGKILL, kill_tree

if TYPE_CHECKING:
    from subprocess import Popen

IDLE_SECONDS = 2.0  # for which a process of ours is kept, in case more work follows

_PR_SET_PDEATHSIG = 1
_prctl = ctypes.CDLL(None).prctl if sys.platform == "linux" else None
_is_our_child = False
_ends_with_parent = False


def in_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()


def start_python(arguments: Sequence[str], *, answers: bool) -> "Popen[bytes]":
    """A fresh interpreter, with a pipe to it and, if it `answers`, one from it."""
    import subprocess

    return subprocess.Popen(
        [sys.executable, *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE if answers else subprocess.DEVNULL,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),  # on Windows, this keeps Ctrl-C from it
    )


def become_child() -> None:
    """Note that this process was started by `child.run_in_child`, and is not the user's own."""
    global _is_our_child
    _is_our_child = True


def end_with_parent() -> None:
    """In a new process: have it killed when the thread that started it ends, where the system can do that."""
    global _ends_with_parent
    if _prctl is not None:
        _prctl(_PR_SET_PDEATHSIG, SIGKILL)
        _ends_with_parent = True


def lead_group() -> None:
    """In a child, before it starts processes of its own: put them in a group, so that `kill_tree` ends them too.

    A child does not start out with a group, because the terminal's Ctrl-Z would then pass it by.
    """
    if _is_our_child and hasattr(os, "setpgid"):
        os.setpgid(0, 0)


@contextmanager
def waiting_for_program() -> Iterator[None]:
    """In a child that runs an outside program: if the parent dies meanwhile, end the program too."""
    lead_group()
    if _prctl is None or not _ends_with_parent:
        yield
        return
    before = signal.signal(signal.SIGTERM, lambda number, frame: kill_tree(os.getpid()))
    _prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)
    try:
        yield
    finally:
        _prctl(_PR_SET_PDEATHSIG, SIGKILL)
        signal.signal(signal.SIGTERM, before)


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
