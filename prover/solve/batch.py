"""One question put to many problems. The answers come in input order.

Workers build, answer and check whole problems, and stay warm from one to the next. Only the putting of each certificate
in its place is left to the caller's process.
"""

import time
import warnings
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from ..checker.certificate import FILES, digest
from ..errors import CertificationError, InputError, Stopped
from ..flat.problem import Problem
from ..frozen import frozen
from ..proof.folders import Place, staging
from ..proof.publishing import publish
from ..run.child import run_in_child
from ..run.cluster import require_dask, workers_for
from ..run.work import Send
from ..run.workers import Job, LocalWorkers, Outcome, Workers
from .answer import Answer
from .context import Query
from .events import Bounds, Caution, Found, Result
from .options import Options
from .supervisor import completed, prepare_backend, run_query

MOST_AHEAD = 64  # answers for each worker, that may wait for an earlier one


@frozen
class Entry:
    build: Callable[[], Problem]
    """Called only when its turn comes, so a long file is never in memory as problems. It must be fit to pickle."""
    place: Place


@frozen
class _Built:
    outline: Problem


@frozen
class _Took:
    seconds: float


def answer_all(query: Query, entries: Sequence[Entry], options: Options) -> Generator[Answer, None, None]:
    answered = 0
    try:
        with closing(_events(query, entries, options)) as events:
            for event in events:
                if isinstance(event, Answer):
                    answered += 1
                    yield event
                elif isinstance(event, Caution):
                    (options.warn or warnings.warn)(event.text)
                if options.progress:
                    options.progress("on the cluster" if options.cluster else "solving")
    except Stopped as stop:
        yield from (Answer("unknown", reason=str(stop)) for _ in entries[answered:])


def _events(query: Query, entries: Sequence[Entry], options: Options) -> Generator[Answer | Caution | None, None, None]:
    """None is a quiet tick. A Dask client takes over its process, so a cluster is dealt with by a child."""
    prepare_backend(replace(options, workers=1, cluster=None))
    if options.cluster and entries:
        require_dask()
        work = partial(_coordinate, query, entries, options.portable())
        yield from run_in_child(work, reusable=False)
    else:
        with LocalWorkers(options.workers) as workers:
            yield from _hand_out(query, entries, options, workers)


def _coordinate(query: Query, entries: Sequence[Entry], options: Options, send: Send) -> None:
    with workers_for(options.workers, options.cluster) as workers:
        while not workers.capacity():
            workers.wait()
        for event in _hand_out(query, entries, options, workers):
            if event is not None:
                send(event)


def _hand_out(
    query: Query, entries: Sequence[Entry], options: Options, workers: Workers
) -> Generator[Answer | Caution | None, None, None]:
    alone = replace(options, workers=1, cluster=None).portable()
    running: dict[Job, tuple[int, ExitStack, float]] = {}  # its entry's number, its staging, and when it started
    answers: dict[int, tuple[list[Caution], Answer]] = {}
    started = given = 0
    try:
        while given < len(entries):
            while started < min(len(entries), given + MOST_AHEAD * workers.capacity()) and workers.has_room():
                entry, stage = entries[started], ExitStack()
                try:
                    scratch = stage.enter_context(staging(entry.place)) if options.certificate else None
                except InputError as error:
                    answers[started] = [], Answer("error", reason=str(error))
                else:
                    job = Job(partial(_answer_entry, query, entry.build, alone), scratch, options.time_limit)
                    running[job] = started, stage, time.monotonic()
                    workers.start(job)
                started += 1
            while given in answers:
                cautions, answer = answers.pop(given)
                yield from cautions
                yield answer
                given += 1
            outcomes = workers.wait() if given < len(entries) else []
            for outcome in outcomes:
                number, stage, since = running.pop(outcome.job)
                with stage:
                    answer = _answer_in(outcome, time.monotonic() - since)
                    answer = _put_in_place(answer, outcome.job.folder, entries[number].place, bool(options.cluster))
                answers[number] = [each for each in outcome.messages if isinstance(each, Caution)], answer
            if not outcomes:
                yield None
    finally:
        workers.close()  # before their folders go
        for _, stage, _ in running.values():
            stage.close()


def _answer_entry(query: Query, build: Callable[[], Problem], options: Options, folder: Path, send: Send) -> None:
    """This is what runs on a worker."""
    started = time.monotonic()
    try:
        problem = build()
        send(_Built(problem.outline()))
        run_query(query, problem, options, False, folder if options.certificate else None, None, send)
    except InputError as error:  # the worker is none the worse for it
        send(Result(Answer("error", reason=str(error))))
    send(_Took(time.monotonic() - started))


def _answer_in(outcome: Outcome, seconds: float) -> Answer:
    """The last answer that came before the job ended, or was stopped."""
    if outcome.error is not None and not isinstance(outcome.error, Stopped):
        raise outcome.error
    answer, outline, listed = Answer("unknown"), None, []
    for message in outcome.messages:
        if isinstance(message, Bounds | Result):
            answer = message.answer
        elif isinstance(message, Found):
            listed.append(message.solution)
        elif isinstance(message, _Built):
            outline = message.outline
        elif isinstance(message, _Took):
            seconds = message.seconds
    if outcome.error is not None and answer.verdict == "unknown":
        when = " while the problem was being built" if outline is None else ""
        answer = replace(answer, reason=f"{outcome.error}{when}")
    if outline is None or answer.verdict == "error":
        return replace(answer, seconds=round(seconds, 3))
    return completed(replace(answer, solutions=listed or answer.solutions), outline, seconds)


def _put_in_place(answer: Answer, scratch: Path | None, place: Place, has_travelled: bool) -> Answer:
    """The worker's checker accepted files with a certain SHA-256. They count as checked if ours have the same."""
    on_worker = answer.certificate or answer.files
    if scratch is None or on_worker is None:
        return answer
    built = scratch / on_worker.name
    names = (name for name in FILES if (built / name).exists())
    if has_travelled and answer.certified and digest(built, names) != answer.sha256:
        raise CertificationError("a certificate changed on its way from the worker that checked it")
    try:
        return answer.moved_to(*publish(built, place))
    except InputError as error:
        return Answer("error", reason=str(error))
