"""One entry of a batch."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from ..errors import InputError
from ..options import Options
from ..problem import Problem
from .answer import Answer
from .asking import ask
from .inquiry import Question


@dataclass(frozen=True)
class Job:
    build: Callable[[], Problem]
    """Called only when its turn comes, so a long file is never in memory as problems."""
    folder: Path


def answer_job(question: Question, job: Job, options: Options) -> Answer:
    try:
        return ask(question, job.build(), replace(options, out=job.folder))
    except InputError as error:
        return Answer("error", reason=str(error))
