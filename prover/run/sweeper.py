"""Ending processes and removing folders at once.

This file is also a program, the *sweeper*, which does so for a parent that ends before it can tidy up. Each line of
its input is the JSON of a process's id or a path, and of whether that is in use. It imports nothing from prover, so
that it starts in a few milliseconds.
"""

import json
import os
import shutil
import signal
import sys
import time
from collections.abc import Collection
from contextlib import suppress

SIGKILL = 9  # the signal module has no such name on Windows
ENDING_SIGNALS = tuple(getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name))
REMOVAL_PAUSES = (0.01, 0.05, 0.2, 0)  # seconds

Leftover = int | str
"""A process's id, or an absolute path."""


def kill_tree(process: int) -> None:
    """End a process at once, with whatever it has started."""
    if sys.platform == "win32":
        import subprocess

        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process)], capture_output=True)
    else:
        group = -process  # which exists only if the process leads one
        # Another process goes first, or it could found its group, and start a program, between the two signals.
        for target in (group, process) if process == os.getpid() else (process, group):
            with suppress(OSError):
                os.kill(target, SIGKILL)


def remove(path: str) -> None:
    """Remove a file or a folder. A process that is just ending may still add files, or on Windows hold them open."""
    for pause in REMOVAL_PAUSES:
        if os.path.isdir(path):
            shutil.rmtree(path, ignore_errors=True)
        else:
            with suppress(OSError):
                os.unlink(path)
        if not os.path.lexists(path):
            return
        time.sleep(pause)


def sweep(leftovers: Collection[Leftover]) -> None:
    for process in leftovers:
        if isinstance(process, int):
            kill_tree(process)
            with suppress(OSError):  # it need not be our own child
                os.waitpid(process, 0)
    for path in leftovers:
        if isinstance(path, str):
            remove(path)


def _main() -> None:
    for number in (signal.SIGINT, *ENDING_SIGNALS):  # one that is sent to the parent's whole group
        signal.signal(number, signal.SIG_IGN)
    leftovers: set[Leftover] = set()
    for line in sys.stdin:  # the pipe closes when the parent ends, however it ends
        if line.endswith("\n"):
            leftover, in_use = json.loads(line)
            if in_use:
                leftovers.add(leftover)
            else:
                leftovers.discard(leftover)
    sweep(leftovers)


if __name__ == "__main__":
    _main()
