"""One question put to many problems. The answers come in input order."""

from collections.abc import Generator, Sequence

from ..options import Options
from .answer import Answer
from .inquiry import Question
from .jobs import Job, answer_job


def answer_all(question: Question, jobs: Sequence[Job], options: Options) -> Generator[Answer, None, None]:
    if options.distributed and jobs:
        from .spreading import answer_on_cluster

        return answer_on_cluster(question, jobs, options)
    return (answer_job(question, job, options) for job in jobs)
