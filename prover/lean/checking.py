"""Have Lean check a file in a child process, which the time limit ends. An instance needs the theorem built first."""

import os
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..errors import Stopped
from ..run.child import Report, call_with_reports
from . import project
from .cache import NotBuilt, cache_for, cache_home
from .running import Ruling, run_lean

CHECKING = "Lean is checking the file"


class Checked(NamedTuple):
    ruling: Ruling
    lean_path: Path | None = None
    """Where the compiled theorem is, if the file imports it."""


def check_file(
    program: str, path: Path, theorem: str, is_instance: bool, deadline: float | None, progress: Report | None
) -> Checked:
    """Raises Stopped if Lean gives no ruling."""
    doing = CHECKING

    def follow(line: str) -> None:
        nonlocal doing
        doing = line
        if progress:
            progress(line)

    if is_instance:
        work = partial(_check_instance, program, path.absolute(), theorem, project.THEOREM, cache_home())
    else:
        work = partial(_check_alone, program, path.absolute(), theorem)
    try:
        return call_with_reports(work, deadline, follow, fresh=is_instance)  # that check changes its environment
    except Stopped as stop:
        if doing == CHECKING:
            raise
        raise Stopped(f"{stop} while the theorem was being built; the next run goes on from there") from None


def _check_alone(program: str, path: Path, theorem: str, report: Report) -> Checked:
    report(CHECKING)
    return Checked(run_lean(program, path, theorem))


def _check_instance(program: str, path: Path, theorem: str, sources: Path, home: Path, report: Report) -> Checked:
    try:
        cache = cache_for(project.read_project(sources), program, home)
        os.environ["LEAN_PATH"] = str(cache.folder)
        cache.complete(report)
    except NotBuilt as error:
        return Checked(Ruling((), str(error)))
    report(CHECKING)
    ruling = run_lean(program, path, theorem)
    if not cache.is_whole():
        ruling = Ruling(ruling.axioms, "the compiled theorem changed during the check; the next run will mend it")
    return Checked(ruling, cache.folder)
