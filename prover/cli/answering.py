"""Putting a query to what the user named, which is one problem or a batch, and printing the answers."""

import json
import time
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click

from ..checker.strict import escaped
from ..model.problem import Problem, Solution
from ..options import Options
from ..proof.folders import default_folder, start_batch
from ..queries.answer import Answer
from ..queries.context import Query
from ..queries.events import Events, Found, Result
from ..render import terminal
from ..runtime.batch import Entry, answer_all
from ..runtime.posing import Posing, answer_posed, from_entry
from ..runtime.supervisor import ask, supervise
from ..sources import Source, may_hold_several
from .arguments import options_from, posing_from, reading_from, source_from
from .output import overall, progress, say, say_json, status_of, warn
from .sequences import BFile

MOST_PICTURED = 12  # solutions of a listing


def answer_source(query: Query, given: Mapping[str, Any], *, listing: bool = False, optimum: bool = False) -> int:
    """`given` has the command's arguments by name. Returns the exit status."""
    options = options_from(given)
    b_file = BFile(given["b_file"], reading_from(given)) if given.get("b_file") else None
    if may_hold_several(given["source"], reading_from(given)):
        source = source_from(given)
        if len(source.entries) > 1:
            with progress() as show:
                return _answer_batch(query, source, replace(options, progress=show), given, optimum, b_file)
        posing: Posing = from_entry(source.entries[0])
    else:
        posing = posing_from(given)
    answering = partial(_list, query, given["as_json"]) if listing else partial(_ask_after_start_up, query)
    answer = _with_progress(posing, options, partial(_of_a_puzzle, answering) if given.get("save") else answering)
    if listing:
        return conclude(answer, given, printed=answer.problem is not None)
    if b_file is not None:
        b_file.add(answer)
    return conclude(answer.with_bounds() if optimum else answer, given)


def answer_one(query: Query, given: Mapping[str, Any]) -> int:
    """For a command that takes no batch."""
    answer = _with_progress(posing_from(given), options_from(given), partial(_ask_after_start_up, query))
    return conclude(answer, given)


def answer_with_solution(query: Callable[..., Events], typed: str, given: Mapping[str, Any]) -> Answer:
    """For a query that takes a `solution` of the user's own, which can be read only once the problem is known."""
    from ..formats.solution_text import solution_from

    def answer(problem: Problem, options: Options) -> Answer:
        return _ask_after_start_up(partial(query, solution=solution_from(typed, problem)), problem, options)

    return _with_progress(posing_from(given), options_from(given), answer)


def _with_progress(posing: Posing, options: Options, answer: Callable[[Problem, Options], Answer]) -> Answer:
    with progress() as show:
        return answer_posed(posing, replace(options, progress=show), answer)


def conclude(answer: Answer, given: Mapping[str, Any], printed: bool = False) -> int:
    """Print and draw the answer to a single problem. Returns the exit status."""
    if not printed:
        say(json.dumps(answer.to_json()) if given["as_json"] else str(answer).rstrip())
    if given["picture"]:
        answer.picture(given["picture"])
    if given.get("save"):
        answer.save(given["save"])
    return status_of(answer.verdict, given["expect"])


def _of_a_puzzle(answering: Callable[[Problem, Options], Answer], problem: Problem, options: Options) -> Answer:
    """Anything else has no pzprv3 file, and is refused before time is spent on it."""
    from ..genres.common.stating import source_of

    source_of(problem)
    return answering(problem, options)


def _ask_after_start_up(query: Query, problem: Problem, options: Options) -> Answer:
    """All that this process has done so far, from starting Python to building the problem, is booked as importing."""
    start_up = time.process_time()
    return ask(query, problem, options).with_import_time(start_up)


def _list(query: Query, as_json: bool, problem: Problem, options: Options) -> Answer:
    """Print each solution at once and keep only a few, so that memory stays constant."""
    pictured: list[Solution] = []
    opening = '{"solutions": ['  # the one JSON object is printed a piece at a time
    if problem.legend.read_as and not as_json:
        say(escaped(f"read as {problem.legend.read_as}"))
    with closing(supervise(query, problem, options)) as events:
        for event in events:
            if isinstance(event, Result):
                answer = event.answer
            elif isinstance(event, Found):
                if as_json:
                    click.echo((", " if pictured else opening) + json.dumps(event.solution), nl=False)
                else:
                    say(*terminal.draw_one(problem, event.solution), "")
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
    folder = Path(options.out or default_folder(source.name))

    clear_earlier_batch = partial(start_batch, folder) if options.certificate else None
    jobs = [Entry(entry, folder / str(number)) for number, entry in enumerate(source.entries, 1)]
    verdicts = Counter[str]()
    statuses = set()
    if show := options.progress:
        options = replace(options, progress=lambda line: show(f"{verdicts.total()} of {len(jobs)} done; {line}"))
    with closing(answer_all(query, jobs, options, clear_earlier_batch)) as answers:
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
            if picture := given["picture"]:
                answer.picture(picture.with_stem(f"{picture.stem}-{number}"))
            if saved := given.get("save"):
                answer.save(saved.with_stem(f"{saved.stem}-{number}"))
            verdicts[answer.verdict] += 1
            statuses.add(status_of(answer.verdict, given["expect"]))
    if not given["as_json"]:
        say(f"{len(jobs)} problems: " + ", ".join(f"{number} {verdict}" for verdict, number in verdicts.items()))
    return overall(statuses)
