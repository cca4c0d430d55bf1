"""Have Lean check a file in a child process, which the time limit ends. An instance needs the theorem built first."""

import os
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..errors import Stopped
from ..run.child import run_in_child
from ..run.work import Send
from ..solve.events import Progress
from . import project
from .cache import NotBuilt, cache_for, cache_home
from .running import Ruling, run_lean

CHECKING = "Lean is checking the file"


class Checked(NamedTuple):
    ruling: Ruling
    lean_path: Path | None = None
    """Where the compiled theorem is, if the file imports it."""


def check_file(
    program: str,
    path: Path,
    theorem: str,
    is_instance: bool,
    deadline: float | None,
    progress: Callable[[str], None] | None,
) -> Checked:
    """Raises Stopped if Lean gives no ruling."""
    if is_instance:
        work = partial(_check_instance, program, path.absolute(), theorem, project.THEOREM, cache_home())
    else:
        work = partial(_check_alone, program, path.absolute(), theorem)
    doing = CHECKING
    # The check of an instance changes its process's environment.
    with closing(run_in_child(work, deadline, reusable=not is_instance)) as messages:
        try:
            for message in messages:
                if isinstance(message, Progress):
                    doing = message.line
                elif message is not None:
                    checked: Checked = message
                if progress:
                    progress(doing)
        except Stopped as stop:
            if doing == CHECKING:
                raise
            raise Stopped(f"{stop} while the theorem was being built; the next run goes on from there") from None
    return checked


def _check_alone(program: str, path: Path, theorem: str, send: Send) -> None:
    send(Checked(run_lean(program, path, theorem)))


def _check_instance(program: str, path: Path, theorem: str, sources: Path, home: Path, send: Send) -> None:
    try:
        cache = cache_for(project.read_project(sources), program, home)
        os.environ["LEAN_PATH"] = str(cache.folder)
        cache.complete(lambda line: send(Progress(line)))
    except NotBuilt as error:
        send(Checked(Ruling((), str(error))))
        return
    send(Progress(CHECKING))
    ruling = run_lean(program, path, theorem)
    if not cache.is_whole():
        ruling = Ruling(ruling.axioms, "the compiled theorem changed during the check; the next run will mend it")
    send(Checked(ruling, cache.folder))
