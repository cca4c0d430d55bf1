"""Drawing an answer's picture in a child process, so that the time limit covers it."""

import time
import warnings
from contextlib import closing
from functools import partial
from pathlib import Path

from ..run.child import run_in_child
from ..run.files import temporary_folder, write_whole
from ..run.work import Send
from .answer import Answer
from .events import Caution

GRACE = 3.0
"""Seconds in which to draw the best solution of a search that has used up its time."""


def draw_in_time(answer: Answer, path: Path, time_limit: float | None) -> None:
    """Use the time that the answer has left over. If that is too little, raise Stopped and leave the file as it was."""
    deadline = None
    if time_limit is not None:
        seconds = GRACE if answer.verdict == "unknown" else time_limit - answer.seconds
        deadline = time.monotonic() + seconds
    with closing(run_in_child(partial(_send_picture, answer, path.suffix), deadline)) as messages:
        for message in messages:
            if isinstance(message, Caution):
                warnings.warn(message.text, stacklevel=2)
            elif message is not None:
                write_whole(path, message)
                return


def _send_picture(answer: Answer, suffix: str, send: Send) -> None:
    with temporary_folder() as folder, warnings.catch_warnings(record=True, action="always") as caught:
        picture = folder / f"picture{suffix}"
        answer.picture(picture)
        for each in caught:
            if each.category is UserWarning:
                send(Caution(str(each.message)))
        send(picture.read_bytes())
