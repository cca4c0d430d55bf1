"""What a child process is given to do, and how it reports back, however it was started."""

import os
import tempfile
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from ..errors import needing_memory
from .files import needing_room_for

Send = Callable[[Any], None]
Work = Callable[[Send], None]
"""It may send anything but None. It and all that it sends must be fit to pickle."""


@dataclass(frozen=True)
class Finished:
    """The last message. Only this ends the work, so a child that falls silent is never taken to have finished."""

    error: BaseException | None = None


class Child(Protocol):
    pid: int

    def receive(self, timeout: float) -> Any:
        """The next message, or None if there is none in time. Raises EOFError if the process has died."""

    def end(self, *, reusable: bool) -> None:
        """End the process, or else keep it for other work if that is allowed and worth it."""


def carry_out(work: Work, scratch: str, send: Send) -> None:
    """In the child. Temporary files go in a folder that the parent removes, so that a kill leaves none."""
    os.environ["TMPDIR"] = os.environ["TEMP"] = os.environ["TMP"] = tempfile.tempdir = scratch
    try:
        with needing_memory(), needing_room_for("the certificate or temporary files"):
            work(send)
    except Exception as error:
        error.add_note(traceback.format_exc())
        send(Finished(error))
    else:
        send(Finished())
