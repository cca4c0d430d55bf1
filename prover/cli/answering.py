"""Putting a query to what the user named, which is one problem or a batch, and printing the answers."""

import json
import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from ..checker.strict import escaped
from ..draw import terminal
from ..errors import Interrupted, Stopped
from ..flat.problem import Problem, Solution
from ..loading import Loader, load_and_answer
from ..proof.folders import Place, default_folder, prepare
from ..run.child import will_fork
from ..solve.answer import Answer
from ..solve.context import Query
from ..solve.drawing import draw_in_time
from ..solve.events import Events, Found, Result
from ..solve.options import Options
from ..solve.supervisor import ask, supervise
from ..sources import Source, may_hold_several
from ..sources.kinds import name_of_file
from .arguments import USUAL_TERMS, is_open, loader_from, options_from, reading_from, source_from
from .output import ANSWERED, UNKNOWN, overall, progress, say, say_json, status_of, warn
from .sequences import BFile

MOST_PICTURED = 12  # solutions of a listing
OF_THE_QUESTION = ("colour", "up_to_symmetry", "up_to_renaming")  # the options that change what a term is


def answer_source(query: Query, given: Mapping[str, Any], *, listing: bool = False, optimum: bool = False) -> int:
    """`given` has the command's arguments by name. Returns the exit status."""
    options = options_from(given)
    b_file = _b_file(given) if given.get("b_file") else None
    if may_hold_several(given["source"], reading_from(given)):
        source = source_from(given)
        if len(source.entries) > 1:
            with progress() as show:
                return _answer_batch(query, source, replace(options, progress=show), given, optimum, b_file)
        loader = Loader(source.entries[0])
    else:
        loader = loader_from(given)
    answering = partial(_list, query, given["as_json"]) if listing else partial(_ask_after_start_up, query)
    try:
        answer = _with_progress(loader, options, partial(_of_a_puzzle, answering) if given.get("save") else answering)
    except Interrupted as interruption:
        conclude(interruption.answer.with_bounds(), given)
        raise
    if listing:
        return conclude(answer, given, printed=answer.problem is not None)
    return conclude(answer.with_bounds() if optimum else answer, given, b_file=b_file)


def asks_about_every_n(given: Mapping[str, Any]) -> bool:
    if given["terms"] and not (is_open(given["set"]) and given["b_file"]):
        raise click.UsageError("--terms needs --b-file and an open range, as in --set n=1..")
    return is_open(given["set"])


def answer_families(
    kind: str, given: Mapping[str, Any], colour: str | None = None, guess: Sequence[int] | None = None
) -> int:
    """Like `answer_source`, for a script with an open range."""
    from ..families.asking import query_about, stand_in_for
    from ..families.source import families_in

    if given["save"]:
        raise click.UsageError("--save writes one puzzle, and an open range has no end of them")
    options, families = options_from(given), families_in(given["source"], reading_from(given))
    b_file = _b_file(given) if given["b_file"] else None
    query = query_about(families, kind, options, colour, guess)
    with progress() as show:
        options = replace(options, progress=show)
        if len(families) > 1:
            source = Source(name_of_file(given["source"]), [partial(stand_in_for, each) for each in families])
            return _answer_batch(query, source, options, given, optimum=False, b_file=None)
        answer = _ask_after_start_up(query, stand_in_for(families[0]), options)
    status = conclude(answer, given)
    if b_file is not None:
        b_file.add_formula(answer, given["terms"] or USUAL_TERMS)
    return status


def _b_file(given: Mapping[str, Any]) -> BFile:
    context = click.get_current_context()
    question = {name: context.params.get(name) for name in OF_THE_QUESTION} | {"command": context.command.name}
    return BFile(given["b_file"], given["source"], reading_from(given), question)


def answer_one(query: Query, given: Mapping[str, Any]) -> int:
    """For a command that takes no batch."""
    return answer_with(partial(_ask_after_start_up, query), given)


def answer_with(answering: Callable[[Problem, Options], Answer], given: Mapping[str, Any]) -> int:
    return conclude(_with_progress(loader_from(given), options_from(given), answering), given)


def answer_with_solution(query: Callable[..., Events], typed: str, given: Mapping[str, Any]) -> Answer:
    """For a query that takes a `solution` of the user's own, which can be read only once the problem is known."""
    from ..io.solution_text import solution_from, text_of
    from ..puzzles.solved import solved_board

    def answer(problem: Problem, options: Options) -> Answer:
        text = text_of(typed)
        solution = solved_board(text) or solution_from(text, problem)
        return _ask_after_start_up(partial(query, solution=solution), problem, options)

    return _with_progress(loader_from(given), options_from(given), answer)


def _with_progress(loader: Loader, options: Options, answer: Callable[[Problem, Options], Answer]) -> Answer:
    with progress() as show:
        return load_and_answer(loader, replace(options, progress=show), answer)


def conclude(answer: Answer, given: Mapping[str, Any], printed: bool = False, b_file: BFile | None = None) -> int:
    """Print and draw the answer to a single problem. Returns the exit status."""
    if not printed and given["as_json"]:
        say_json(answer.to_json())
    elif not printed:
        say(str(answer).rstrip())
    if b_file is not None:
        b_file.add(answer)
    written = _write_files(answer, given["picture"], given.get("save"), given["time_limit"])
    return overall([status_of(answer.verdict, given["expect"]), written])


def _write_files(answer: Answer, picture: Path | None, saved: Path | None, time_limit: float | None) -> int:
    """Write what --picture and --save ask for, and return the exit status of doing so."""
    if answer.problem is None or (answer.verdict == "unknown" and not answer.solutions):
        for path in filter(None, (picture, saved)):  # a bare board must not take the place of an earlier answer
            warn(f"there is no answer to show, so {path} is not written")
        return ANSWERED
    if saved:
        answer.save(saved)
    if picture:
        try:
            draw_in_time(answer, picture, time_limit)
        except Stopped as stop:
            warn(f"{picture} is not drawn: {stop}", "error")
            return UNKNOWN
    return ANSWERED


def _numbered(path: Path | None, number: int) -> Path | None:
    return path and path.with_stem(f"{path.stem}-{number}")


def _of_a_puzzle(answering: Callable[[Problem, Options], Answer], problem: Problem, options: Options) -> Answer:
    """Anything else has no pzprv3 file, and is refused before time is spent on it."""
    from ..puzzles.stating import source_of

    source_of(problem)
    return answering(problem, options)


def _ask_after_start_up(query: Query, problem: Problem, options: Options) -> Answer:
    """All that this process has done so far, from starting Python to building the problem, is booked as importing."""
    start_up = time.process_time()
    return ask(query, problem, options).with_import_time(start_up)


def _list(query: Query, as_json: bool, problem: Problem, options: Options) -> Answer:
    """Print each solution at once and keep only a few, so that memory stays constant."""
    pictured: list[Solution] = []
    draw = terminal.stencil(problem)
    opening = '{"solutions": ['  # the one JSON object is printed a piece at a time
    if problem.origin.read_as and not as_json:
        say(escaped(f"read as {problem.origin.read_as}"))
    with closing(supervise(query, problem, options)) as events:
        for event in events:
            if isinstance(event, Result):
                answer = event.answer
            elif isinstance(event, Found):
                if as_json:
                    click.echo((", " if pictured else opening) + json.dumps(event.solution), nl=False)
                else:
                    say(*draw(event.solution), "")
                if len(pictured) < MOST_PICTURED:
                    pictured.append(event.solution)
    if as_json:
        other_keys = {key: value for key, value in answer.to_json().items() if key != "solutions"}
        click.echo(("" if pictured else opening) + "], " + json.dumps(other_keys).removeprefix("{"))
    else:
        if pictured and (key := terminal.key(problem)):
            say(*key)
        if answer.url:
            say(f"url: {answer.url}")
        say(str(replace(answer, problem=None)))  # what was read has been said
    return replace(answer, solutions=pictured)


def _answer_batch(
    query: Query, source: Source, options: Options, given: Mapping[str, Any], optimum: bool, b_file: BFile | None
) -> int:
    from ..solve.batch import Entry, answer_all

    folder = Path(options.out or default_folder(source.name))
    if options.certificate:
        prepare(folder)
    if given["picture"] and will_fork():  # each picture is drawn by a fork, which inherits these
        import_module("networkx")
        import_module("..draw.figures", __package__)
        if given["picture"].suffix.lower() != ".svg":
            import_module("..draw.image_files", __package__)
    jobs = [Entry(entry, Place(folder / str(n), in_batch=True)) for n, entry in enumerate(source.entries, 1)]
    verdicts = Counter[str]()
    statuses = set()
    if show := options.progress:
        options = replace(options, progress=lambda line: show(f"{verdicts.total()} of {len(jobs)} done; {line}"))
    with closing(answer_all(query, jobs, options)) as answers:
        for number, answer in enumerate(answers, 1):
            if optimum and answer.verdict != "error":
                answer = answer.with_bounds()
            if given["as_json"]:
                say_json(answer.to_json() | {"index": number})
                if answer.verdict == "error":
                    warn(answer.reason or "", "error")
            else:
                say(f"problem {number}: {answer}\n")
            if b_file is not None:
                b_file.add(answer)
            picture, saved = _numbered(given["picture"], number), _numbered(given.get("save"), number)
            statuses.add(_write_files(answer, picture, saved, options.time_limit))
            verdicts[answer.verdict] += 1
            statuses.add(status_of(answer.verdict, given["expect"]))
    if not given["as_json"]:
        say(f"{len(jobs)} problems: " + ", ".join(f"{number} {verdict}" for verdict, number in verdicts.items()))
    return overall(statuses)
