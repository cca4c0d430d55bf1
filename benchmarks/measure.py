"""Whole-process measurement, as every benchmark uses it."""

import json
import sys
import tempfile
import time
from collections.abc import Sequence
from functools import partial
from typing import Any

from prover.frozen import frozen
from prover.run import measuring
from prover.run.commands import Run, run_program


@frozen
class Measurement(Run):
    cpu_seconds: float
    wall_seconds: float
    megabytes: float
    timed_out: bool


def measured(argv: Sequence[str], time_limit: float | None) -> Measurement:
    """What a program and its children use, without the process that starts it."""
    cost = measuring.measured(partial(_run, argv), measuring.Limits(time_limit))
    if cost.value is None:
        raise SystemExit(f"cannot measure {argv[0]}")
    run, own_seconds, wall_seconds = cost.value
    cpu_seconds, timed_out = cost.cpu_seconds - own_seconds, cost.limit_reached == "time"
    return Measurement(run.status, run.stdout, run.stderr, cpu_seconds, wall_seconds, cost.megabytes, timed_out)


def _run(argv: Sequence[str]) -> tuple[Run, float, float]:
    started = time.monotonic()
    return run_program(argv), time.process_time(), time.monotonic() - started


def run_prover(*arguments: str, time_limit: float = 600) -> tuple[list[dict[str, Any]], Measurement]:
    """Ask a question, with its certificate in a scratch folder. Returns the answers, and what they cost.

    No grid is constructed, so that it is the search that is timed.
    """
    with tempfile.TemporaryDirectory() as scratch:
        options = ["--no-construction", "--json", "--out", f"{scratch}/certificate", "--time-limit", str(time_limit)]
        cost = measured([sys.executable, "-m", "prover", *arguments, *options], None)
    if cost.status not in (0, 3):
        raise SystemExit(f"prover {' '.join(arguments)} failed: {cost.stderr}")
    return [json.loads(line) for line in cost.stdout.splitlines()], cost
