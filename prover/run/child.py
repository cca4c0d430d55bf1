"""Work in a child process, which can be ended at any moment.

CaDiCaL holds the GIL and cannot be interrupted, so this is what makes time limits and Ctrl-C exact on every back end
and in every phase. It also turns a solver's crash into an error, and gives all its memory back.
"""

import os
import sys
import threading
import time
from collections.abc import Callable, Generator
from contextlib import ExitStack
from functools import partial
from typing import Any, TypeVar

from ..errors import Stopped, check_choice
from .files import temporary_folder
from .leftovers import swept_if_killed
from .lifetime import in_main_thread, interrupts_held
from .work import Child, Finished, Send, Work

TICK = 0.1  # seconds
DIED = "the solver's process died, perhaps for lack of memory"
OUT_OF_TIME = "the time limit was reached"

T = TypeVar("T")


def run_in_child(work: Work, deadline: float | None = None, *, reusable: bool = True) -> Generator[Any, None, None]:
    """Yield what the work sends, and None after each quiet tick. Raise what it raises, or Stopped.

    `deadline` is by `time.monotonic`. Work that leaves its process unfit for other work is not `reusable`.
    """
    return _run(work, deadline, reusable=reusable, fresh=False)


def call_in_child(function: Callable[[], T], *, fresh: bool = False, deadline: float | None = None) -> T:
    """The function's value. A `fresh` child does no other work, before or after."""
    messages = _run(partial(_send_value, function), deadline, reusable=not fresh, fresh=fresh)
    try:
        values: list[T] = [message[0] for message in messages if message is not None]
    finally:
        messages.close()
    return values[0]


def _send_value(function: Callable[[], object], send: Send) -> None:
    send([function()])


def _run(work: Work, deadline: float | None, *, reusable: bool, fresh: bool) -> Generator[Any, None, None]:
    child = None
    finished_well = False
    with temporary_folder() as scratch:
        watch = ExitStack()
        try:
            with interrupts_held():
                child = _start(work, str(scratch), fresh)
                watch.enter_context(swept_if_killed(child.pid))
            while deadline is None or time.monotonic() < deadline:
                try:
                    message = child.receive(TICK)
                except EOFError:
                    raise Stopped(DIED) from None
                if isinstance(message, Finished):
                    if message.error is not None:
                        raise message.error
                    finished_well = True
                    return
                yield message
            raise Stopped(OUT_OF_TIME)
        finally:
            with interrupts_held():
                watch.close()  # first, as the id may go to another process once this one has ended
                if child is not None:
                    child.end(reusable=reusable and finished_well)


def will_fork() -> bool:
    """A fork copies the locks that other threads hold, and on macOS some system libraries do not survive one."""
    chosen = os.environ.get("PROVER_START_METHOD")
    if chosen:
        check_choice("PROVER_START_METHOD", chosen, ("fork", "spawn"))
        return chosen == "fork" and hasattr(os, "fork")
    is_only_thread = threading.active_count() == 1 and in_main_thread()
    return sys.platform == "linux" and hasattr(os, "fork") and is_only_thread


def _start(work: Work, scratch: str, fresh: bool) -> Child:
    if will_fork():
        from .forked import ForkedChild

        return ForkedChild(work, scratch)
    from .spawned import spawn

    return spawn(work, scratch, fresh)
