"""The command that checks a certificate."""

from pathlib import Path
from typing import Any

import click

from ..checker import certificates_in
from ..checker.strict import escaped
from ..errors import Stopped
from ..model.problem import Problem
from ..proof import checking
from ..runtime.subjects import format_for_graph
from ..sources import GRAPH_FORMATS, Source, kind_of
from .arguments import expect_option, json_option, reading_options, source_from
from .helping import Command
from .output import overall, progress, say, say_json, status_of, warn


@click.command(cls=Command)
@click.argument("certificate", type=click.Path(exists=True, path_type=Path))
@click.option("--problem", "source", metavar="PROBLEM", help="Also reject a certificate of any other problem.")
@click.option(
    "--with",
    "outside",
    metavar="COMMAND",
    help="Also ask this outside checker. It is given formula.cnf and proof.drat, "
    "or the files that it names as {formula}, {drat} and {lrat}.",
)
@click.option("--verified", is_flag=True, help="Let the checker that is proved sound in Lean decide. It needs Lean 4.")
@click.option("--words", is_flag=True, help="Also list the whole problem in words.")
@click.option("--workers", type=int, default=1, show_default=True, metavar="W", help="Use this many cores.")
@reading_options
@json_option
@expect_option("verified", "rejected")
def check(
    certificate: Path,
    outside: str | None,
    verified: bool,
    words: bool,
    workers: int,
    as_json: bool,
    expect: str | None,
    **given: Any,
) -> int:
    """Check a certificate, or each one in a folder of them."""
    if not certificate.is_dir():
        raise click.UsageError(f"{certificate} is a file; name the certificate's folder")
    if given["source"] and checking.is_about_fewest_colours(certificates_in(certificate)[0]):
        given["format"] = format_for_graph(given["source"], given["format"])  # as `chromatic` read it
    source = source_from(given | {"enough_colours": True}) if given["source"] else None
    statuses = set()
    for folder in certificates_in(certificate):
        problem = None
        if source is not None:
            problem = _problem_for(folder, source)
            if given["colours"] is None and kind_of(given["source"], given["format"]) in GRAPH_FORMATS:
                problem = checking.with_stated_colours(problem, folder)
        result = checking.check(
            folder, problem, outside=outside, workers=workers, verified=_by_lean if verified else None
        )
        if as_json:
            say_json(result.to_json())
        else:
            if folder != certificate:
                say(f"certificate: {escaped(str(folder))}")
            say(str(result))
            if words and result.verified:
                say(*checking.in_words(folder))
        statuses.add(status_of(result.verdict, expect))
    return overall(statuses)


def _by_lean(folder: Path) -> str | None:
    from ..lean.verified import objection_to

    try:
        with progress() as show:
            return objection_to(folder, show)
    except Stopped as stop:
        warn(str(stop), "error")
        raise click.exceptions.Exit(status_of("unknown")) from None


def _problem_for(folder: Path, source: Source) -> Problem:
    """A batch's certificates are in folders that are numbered, from 1, as its problems are."""
    is_batch = len(source.entries) > 1
    if is_batch and folder.name.isdecimal() and 1 <= int(folder.name) <= len(source.entries):
        return source.entries[int(folder.name) - 1]()
    return source.only()
