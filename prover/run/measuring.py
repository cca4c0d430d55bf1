"""Run a program in a process of its own, within limits, and measure all that it and its children use."""

import json
import sys
from collections.abc import Sequence
from dataclasses import astuple
from functools import partial

from ..errors import InputError, ProverError
from .child import call_in_child
from .commands import run_program
from .watcher import Limits, Measurement, can_follow_processes

__all__ = ["Limits", "Measurement", "check_enforceable", "measured"]


def measured(
    argv: Sequence[str], time_limit: float | None, *, cpu_limit: float | None = None, memory_limit: float | None = None
) -> Measurement:
    """The limits are in seconds and megabytes. The program is started by `watcher`, which says why."""
    limits = Limits(time_limit, cpu_limit, memory_limit)
    check_enforceable(limits)
    watcher = [sys.executable, "-m", f"{__package__}.watcher", json.dumps(astuple(limits)), *argv]
    run = call_in_child(partial(run_program, watcher))
    if run.status != 0:
        raise ProverError(f"cannot measure {argv[0]}: {run.last_words()}")
    return Measurement(**json.loads(run.stdout.splitlines()[-1]))


def check_enforceable(limits: Limits) -> None:
    """A limit is refused rather than ignored."""
    if limits.cover_the_tree and not can_follow_processes():
        raise InputError("a limit on CPU time or memory needs psutil, which cannot be imported; run pip install psutil")
