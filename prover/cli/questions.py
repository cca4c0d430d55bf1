"""The commands that put a question to a problem, or to each problem of a file."""

from collections.abc import Callable
from functools import partial
from typing import Any

import click

from ..loading import format_for_graph
from ..solve.questions import count as counting
from ..solve.questions import decide as deciding
from ..solve.questions import optimise as optimising
from .answering import answer_families, answer_source, answer_with, answer_with_solution, asks_about_every_n, conclude
from .arguments import (
    FILE,
    F,
    b_file_option,
    coefficients,
    expect_option,
    json_option,
    picture_option,
    problem_argument,
    save_option,
    solving_options,
    terms_option,
    together,
)
from .helping import Command


def question_options(*verdicts: str) -> Callable[[F], F]:
    return together(
        problem_argument, solving_options, json_option, picture_option, save_option, expect_option(*verdicts)
    )


@click.command(cls=Command)
@click.option("--drat", type=FILE, help="For a CNF file: also write a DRAT proof for it, by clause learning alone.")
@b_file_option
@terms_option
@question_options("possible", "impossible", "formula")
def prove(**given: Any) -> int:
    """Find a solution, or prove that there is none."""
    if given["drat"] is not None:
        from ..solve.questions.drat import prove_with_drat

        if given["b_file"] or given["save"]:
            raise click.UsageError("--drat is for a CNF file, which has nothing for --b-file or --save")
        return answer_with(partial(prove_with_drat, given["drat"]), given)
    if asks_about_every_n(given):
        return answer_families("possible", given)
    if given["b_file"]:
        raise click.UsageError("prove writes a b-file only for an open range, as in --set n=1..")
    return answer_source(deciding.prove, given)


@click.command(cls=Command)
@click.option("--limit", type=click.IntRange(1, 10**18), metavar="M", help="Stop after this many.")
@question_options("possible", "impossible")
def solutions(limit: int | None, **given: Any) -> int:
    """List the solutions, as they are found."""
    return answer_source(partial(counting.solutions, limit=limit), given, listing=True)


@click.command(cls=Command)
@click.option("--up-to-symmetry", is_flag=True, help="Count grids once under rotation and reflection.")
@click.option("--up-to-renaming", is_flag=True, help="Count solutions once under renaming of the colours.")
@click.option(
    "--guess",
    callback=coefficients,
    metavar="C1,C2,…",
    help="With --set n=1..: also prove a(n) = C1·a(n-1) + C2·a(n-2) + …, or say where it first fails.",
)
@b_file_option
@terms_option
@question_options("counted", "formula")
def count(up_to_symmetry: bool, up_to_renaming: bool, guess: list[int] | None, **given: Any) -> int:
    """Count the solutions.

    A few solutions are listed. Where there are many, a sweep counts them without listing them.
    """
    if asks_about_every_n(given):
        if up_to_symmetry or up_to_renaming:
            raise click.UsageError(counting.ONE_AT_A_TIME)
        return answer_families("count", given, guess=guess)
    if guess is not None:
        raise click.UsageError("--guess needs an open range, as in --set n=1..")
    query = partial(counting.count, up_to_symmetry=up_to_symmetry, up_to_renaming=up_to_renaming)
    return answer_source(query, given)


@click.command(cls=Command)
@click.option(
    "--intended",
    metavar="SOLUTION",
    help="The solution that the setter meant: show a rival, and what would rule it out.",
)
@question_options("unique", "multiple", "impossible")
def unique(intended: str | None, **given: Any) -> int:
    """Prove that there is exactly one solution, or show two."""
    if intended is None:
        return answer_source(deciding.unique, given)
    from ..solve.questions.verify import unique_as_intended

    return conclude(answer_with_solution(unique_as_intended, intended, given), given)


@click.command(cls=Command)
@b_file_option
@question_options("optimal", "impossible")
def chromatic(**given: Any) -> int:
    """Find the fewest colours for a graph, and prove it.

    With --fix, the answer is the least C for which colours 0 to C-1 suffice. At a time limit, the
    bounds reached so far are given, with a certificate of both.
    """
    from ..solve.questions.chromatic import chromatic

    kind = format_for_graph(given["source"], given["format"])
    return answer_source(chromatic, given | {"enough_colours": True, "format": kind}, optimum=True)


colour_option = click.option(
    "--colour",
    "--color",
    "colour",
    metavar="C",
    help="The colour to count, by number or name.  [default: the problem's own objective]",
)


@click.command(cls=Command)
@colour_option
@b_file_option
@terms_option
@question_options("optimal", "impossible", "formula")
def minimise(colour: str | None, **given: Any) -> int:
    """Find the fewest cells of one colour, or the least objective, and prove it. Also spelt minimize."""
    return _optimum("minimum", colour, given)


@click.command(cls=Command)
@colour_option
@b_file_option
@terms_option
@question_options("optimal", "impossible", "formula")
def maximise(colour: str | None, **given: Any) -> int:
    """Find the most cells of one colour, or the largest objective, and prove it. Also spelt maximize."""
    return _optimum("maximum", colour, given)


def _optimum(sense: optimising.Sense, colour: str | None, given: dict[str, Any]) -> int:
    if asks_about_every_n(given):
        return answer_families(sense, given, colour=colour)
    return answer_source(partial(optimising.optimise, sense=sense, colour=colour), given, optimum=True)
