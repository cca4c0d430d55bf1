"""Trial sweeps, which are quick as they are compiled. They choose how to cut a family, and say if it is too wide."""

from collections.abc import Sequence

from ..checker.family import Strip
from ..checker.formula import Question
from ..checker.memory import MEGABYTE, TooWide
from ..errors import Stopped
from ..native.sweep import Purpose
from ..proof.sweeping import Run, Sweeping

BYTES_FOR_A_STATE = 300
"""At each step of a column. The tables of a family are in plain Python, and are all kept."""


def narrowest(strips: Sequence[Strip], colours: int, sweeping: Sweeping) -> int | None:
    """The position of the strip whose sweep is done first. None if all are too wide."""
    runs = {position: _run(strip, colours, sweeping) for position, strip in enumerate(strips)}
    while runs:
        position = min(runs, key=lambda each: sum(runs[each].sizes))
        if runs[position].is_finished:
            return position
        if not _step(runs[position], strips[position], sweeping):
            del runs[position]
    return None


def require_narrow(strip: Strip, colours: int, sweeping: Sweeping) -> None:
    run = _run(strip, colours, sweeping)
    while not run.is_finished:
        if not _step(run, strip, sweeping):
            states = max(run.sizes, default=1)
            raise Stopped(f"the family is too wide: a column has over {states:,} states; {sweeping.over_the_limit}")


def _run(strip: Strip, colours: int, sweeping: Sweeping) -> Run:
    task, _ = Question("possible").task_for(strip, colours)
    return Run(task, Purpose.LEAST_COST, sweeping)


def _step(run: Run, strip: Strip, sweeping: Sweeping) -> bool:
    """False if the states of the latest column are too many to keep."""
    try:
        run.step()
    except TooWide:
        return False
    steps = max(len(column.domains) for column in strip.columns)
    return sum(run.sizes[-steps:]) * BYTES_FOR_A_STATE < sweeping.megabytes * MEGABYTE
