"""Drawing an answer's picture in a child process, so that the time limit covers it."""

import time
import warnings
from functools import partial
from pathlib import Path

from ..run.child import call_in_child
from ..run.files import temporary_folder, write_whole
from .answer import Answer

GRACE = 3.0
"""Seconds in which to draw the best solution of a search that has used up its time."""


def draw_in_time(answer: Answer, path: Path, time_limit: float | None) -> None:
    """Use the time that the answer has left over. If that is too little, raise Stopped and leave the file as it was."""
    deadline = None
    if time_limit is not None:
        seconds = GRACE if answer.verdict == "unknown" else time_limit - answer.seconds
        deadline = time.monotonic() + seconds
    image, cautions = call_in_child(partial(_image, answer, path.suffix), deadline)
    for caution in cautions:
        warnings.warn(caution, stacklevel=2)
    write_whole(path, image)


def _image(answer: Answer, suffix: str) -> tuple[bytes, list[str]]:
    """The contents of the file, and the warnings that drawing it gave."""
    with temporary_folder() as folder, warnings.catch_warnings(record=True, action="always") as caught:
        picture = folder / f"picture{suffix}"
        answer.picture(picture)
        return picture.read_bytes(), [str(each.message) for each in caught if each.category is UserWarning]
