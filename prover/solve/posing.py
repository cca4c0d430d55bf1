"""Reading and building a problem, within the time limit of the question that is to be asked of it."""

import time
import warnings
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial

from ..errors import Stopped, needing_memory
from ..flat.problem import Problem
from ..io.reading import Entry, Warn
from ..run.child import run_in_child
from ..run.work import Send
from .answer import Answer
from .events import Caution
from .options import Options

SHORTEST_LIMIT = 0.001  # seconds


@dataclass(frozen=True)
class Unbuilt:
    build: Callable[[Warn], Problem]
    """It must be fit to pickle, because under a time limit it runs in a child process."""


Posing = Problem | Unbuilt


def from_entry(entry: Entry) -> Unbuilt:
    return Unbuilt(partial(_build_entry, entry))


def _build_entry(entry: Entry, warn: Warn) -> Problem:
    return entry()


def answer_posed(posing: Posing, options: Options, answer: Callable[[Problem, Options], Answer]) -> Answer:
    """Call `answer` with the problem, and with the time that is left once it is built."""
    started = time.monotonic()
    try:
        with needing_memory():
            problem, options = posed(posing, options)
    except Stopped as stop:
        result = Answer("unknown", reason=f"{stop} while the problem was being built")
    else:
        result = answer(problem, options)
    return replace(result, seconds=round(time.monotonic() - started, 3))


def posed(posing: Posing, options: Options) -> tuple[Problem, Options]:
    """The problem, and the options with the time that is left. Raises Stopped if there is none."""
    if isinstance(posing, Problem):
        return posing, options
    warn = options.warn or warnings.warn
    if options.time_limit is None:
        return posing.build(warn), options
    deadline = time.monotonic() + options.time_limit
    with closing(run_in_child(partial(_send_problem, posing.build), deadline)) as messages:
        for message in messages:
            if isinstance(message, Caution):
                warn(message.text)
            elif message is not None:
                problem: Problem = message
            if options.progress:
                options.progress("building the problem")
    return problem, replace(options, time_limit=max(deadline - time.monotonic(), SHORTEST_LIMIT))


def _send_problem(build: Callable[[Warn], Problem], send: Send) -> None:
    send(build(lambda text: send(Caution(text))))
