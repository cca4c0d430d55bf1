"""The *watcher*: a small program that runs another, ends it at a limit, and prints a Measurement as JSON.

The watched program is its only child, so the system's account of its children is that program's. It is a fresh
interpreter, and no fork, because Linux reckons a program's peak memory as at least that of the process that started it.
"""

import json
import math
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Literal, TypeAlias

from .sweeper import kill_tree

if TYPE_CHECKING:
    from .process_tree import ProcessTree

GRACE = 1.0  # seconds between asking a program to end and killing it
PAUSE = 0.01  # seconds between looks at whether it has ended
SAMPLING = 0.05  # seconds between looks at what its processes use

Limit = Literal["time", "cpu", "memory"]
Program: TypeAlias = "subprocess.Popen[bytes]"


@dataclass(frozen=True)
class Limits:
    time: float | None = None
    """Seconds by the clock on the wall."""
    cpu: float | None = None
    """Seconds, for all the program's processes together."""
    memory: float | None = None
    """Megabytes, for all its processes together."""

    @property
    def cover_the_tree(self) -> bool:
        return self.cpu is not None or self.memory is not None

    def passed_by(self, cpu_seconds: float, megabytes: float) -> Limit | None:
        if self.memory is not None and megabytes > self.memory:
            return "memory"
        if self.cpu is not None and cpu_seconds > self.cpu:
            return "cpu"
        return None


@dataclass(frozen=True)
class Measurement:
    status: int
    stdout: str
    cpu_seconds: float
    """NaN on Windows, which keeps no account of a process's children, unless they were followed for a limit."""
    wall_seconds: float
    megabytes: float
    """The peak of the largest single process. NaN on Windows."""
    limit_reached: Limit | None
    """A program that passes a limit on CPU time or memory has reached it, even if it ends before that is noticed."""
    stderr: str = ""

    @property
    def timed_out(self) -> bool:
        return self.limit_reached == "time"


def can_follow_processes() -> bool:
    try:
        import_module("psutil")
    except ImportError:
        return False
    return True


def watch(argv: Sequence[str], limits: Limits) -> Measurement:
    tree = None
    if can_follow_processes():
        from .process_tree import ProcessTree

        tree = ProcessTree()
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        started = time.monotonic()
        program = subprocess.Popen(argv, stdin=subprocess.DEVNULL, stdout=out, stderr=err)
        reached = _wait(program, limits, tree)
        if reached is not None:
            _stop(program, None if reached == "time" else tree)
        status, wall_seconds = program.wait(), time.monotonic() - started
        if tree is not None:
            tree.end()
        out.seek(0)
        err.seek(0)
        stdout, stderr = (file.read().decode(errors="replace") for file in (out, err))
    cpu_seconds, megabytes = _used_by_children()
    if tree is not None and limits.cover_the_tree:
        cpu_seconds = tree.cpu_seconds if math.isnan(cpu_seconds) else max(cpu_seconds, tree.cpu_seconds)
    reached = reached or limits.passed_by(cpu_seconds, megabytes)
    return Measurement(status, stdout, cpu_seconds, wall_seconds, megabytes, reached, stderr)


def _wait(program: Program, limits: Limits, tree: "ProcessTree | None") -> Limit | None:
    """Until the program ends, or reaches a limit."""
    deadline = time.monotonic() + (math.inf if limits.time is None else limits.time)
    while not _ends_within(program, SAMPLING):
        if time.monotonic() > deadline:
            return "time"
        if tree is not None and limits.cover_the_tree:
            tree.look()
            if reached := limits.passed_by(tree.cpu_seconds, tree.megabytes(exact_above=limits.memory)):
                return reached
    return None


def _stop(program: Program, tree: "ProcessTree | None") -> None:
    """With a tree, the program's children go first. So prover gets to print the bounds that its solver had reached."""
    if tree is not None:
        deadline = time.monotonic() + GRACE
        while program.poll() is None and time.monotonic() < deadline:
            tree.kill(sparing=program.pid)
            _ends_within(program, SAMPLING)
    if sys.platform != "win32":  # there, it would orphan the program's children
        program.terminate()
    if not _ends_within(program, GRACE):
        kill_tree(program.pid)


def _ends_within(program: Program, seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while program.poll() is None:  # `wait` would look less and less often
        if time.monotonic() > deadline:
            return False
        time.sleep(PAUSE)
    return True


def _used_by_children() -> tuple[float, float]:
    """CPU seconds and megabytes."""
    try:
        import resource
    except ImportError:
        return math.nan, math.nan
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def _main() -> None:
    limits, *argv = sys.argv[1:]
    try:
        measurement = watch(argv, Limits(*json.loads(limits)))
    except OSError as error:
        sys.exit(error.strerror)
    print("\n" + json.dumps(asdict(measurement)))  # on a line of its own, whatever Python printed as it started


if __name__ == "__main__":
    _main()
