"""The one supervisor. It runs a query in a child process, keeps the time limit, and puts the certificate in place.

It holds no state between calls, so any number of threads may use it at once.
"""

import time
import warnings
from collections.abc import Generator
from contextlib import closing, nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import assert_never

from prover_encodings.formula import TooLarge

from ..errors import CertificationError, InputError, Interrupted, Stopped
from ..flat.problem import Problem, Solution
from ..proof.folders import Place, ResumeFolder, default_folder, name_of, staging
from ..proof.publishing import publish
from ..run.child import TICK, run_in_child, will_fork
from ..run.work import Send
from .answer import Answer
from .backends.registry import backend_for, names_that_take, plugins_in_use, warnings_about
from .context import Context, Query
from .events import Bounds, Caution, Document, Event, Found, Progress, Result
from .meter import Meter
from .options import Options

Output = Found | Document | Result
"""The events that the supervisor passes on. It deals with the others itself."""


def ask(query: Query, problem: Problem, options: Options) -> Answer:
    """The query's answer, with any solutions that it listed on the way."""
    answer, _ = ask_for_document(query, problem, options)
    return answer


def ask_for_document(query: Query, problem: Problem, options: Options) -> tuple[Answer, str | None]:
    """The answer, and the text of the query's Document if it gave one."""
    listed: list[Solution] = []
    document = None
    for event in supervise(query, problem, options):
        match event:
            case Found(solution):
                listed.append(solution)
            case Document(text):
                document = text
            case Result():
                answer = event.answer
            case _:
                assert_never(event)
    return replace(answer, solutions=listed or answer.solutions), document


def supervise(query: Query, problem: Problem, options: Options) -> Generator[Output, None, None]:
    """Pass on the query's solutions and documents as they come, and end with exactly one Result."""
    started = time.monotonic()
    deadline = None if options.time_limit is None else started + options.time_limit
    import_seconds = prepare_backend(options)
    place = _place_for(problem, options) if options.certificate else None
    with nullcontext() if place is None else staging(place) as scratch:
        resume = None if place is None else ResumeFolder(place)
        resume_path = None if resume is None else resume.path
        is_watched = options.progress is not None
        work = partial(run_query, query, problem, options.portable(), is_watched, scratch, resume_path)
        is_interrupted = False
        try:
            with closing(run_in_child(work, deadline, reusable=not options.distributed)) as events:
                answer = yield from _follow(events, options)
        except Interrupted as interruption:
            answer, is_interrupted = interruption.answer, True
        built = answer.certificate or answer.files
        if place is not None and built is not None:
            answer = answer.moved_to(*publish(built, place))
        if resume is not None and answer.verdict != "unknown":
            resume.remove_what_was_used()
    answer = completed(answer.with_import_time(import_seconds), problem, time.monotonic() - started)
    if is_interrupted:
        raise Interrupted(answer)
    yield Result(answer)


def _place_for(problem: Problem, options: Options) -> Place:
    if options.out:
        return Place(Path(options.out), named_by_user=True)
    return Place(default_folder(name_of(problem)))


def completed(answer: Answer, problem: Problem, seconds: float) -> Answer:
    """With what the query leaves to its caller. An answer that has a problem is about that one, as a thinned one is."""
    notes = (*problem.origin.notes, *answer.notes)
    return replace(answer, notes=notes, problem=answer.problem or problem, seconds=round(seconds, 3))


def prepare_backend(options: Options) -> float:
    """Check the options against the back end. Returns the CPU time spent on importing it here."""
    backend = backend_for(options)
    warn = options.warn or warnings.warn
    for text in warnings_about(options):
        warn(text)
    if options.cluster and "cluster" in backend.takes:
        from ..run.cluster import require_dask

        require_dask()
    elif options.cluster or (options.distributed and "workers" not in backend.takes):
        warn(f"only {names_that_take('cluster')} split one problem over a cluster, so none is used")
    before = time.thread_time()
    if will_fork():  # each fork then has it, so a batch imports it only once
        backend.load()
    return time.thread_time() - before


def _follow(events: Generator[Event | None, None, None], options: Options) -> Generator[Output, None, Answer]:
    """Returns the last answer that came before the query ended, or was stopped."""
    answer = Answer("unknown")
    doing = "starting"
    last_shown = 0.0
    try:
        for event in events:
            match event:
                case Found() | Document():
                    yield event
                case Bounds() | Result():
                    answer = event.answer
                case Caution(text):
                    (options.warn or warnings.warn)(text)
                case Progress(line):
                    doing = line
                case None:
                    pass  # a quiet tick
                case _:
                    assert_never(event)
            if options.progress and time.monotonic() > last_shown + TICK:
                last_shown = time.monotonic()
                options.progress(doing)
    except Stopped as stop:
        if answer.verdict == "unknown":
            answer = replace(answer, reason=str(stop))
    except KeyboardInterrupt:
        if answer.verdict == "unknown" and answer.solutions:
            raise Interrupted(replace(answer, reason="it was interrupted")) from None
        raise
    return answer


def run_query(
    query: Query,
    problem: Problem,
    options: Options,
    is_watched: bool,
    scratch: Path | None,
    resume: Path | None,
    send: Send,
) -> None:
    """This is what runs in the child."""
    meter = Meter(lambda line: send(Progress(line)) if is_watched else None, lambda text: send(Caution(text)))
    try:
        for event in query(problem, Context(options, meter, scratch, resume)):
            if isinstance(event, Bounds | Result):
                event = replace(event, answer=replace(event.answer, statistics=meter.statistics()))
            send(event)
    except TooLarge as error:
        raise InputError(str(error)) from None
    except CertificationError as error:
        suspects = " or ".join(plugins_in_use(options))
        if not suspects:
            raise
        raise CertificationError(f"{error}. The likely cause is {suspects}; try it with prover crosscheck") from None
