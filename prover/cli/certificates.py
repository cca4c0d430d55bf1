"""The command that checks a certificate."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import click

from ..checker import certificates_in
from ..checker.certificate import ANOTHER_PROBLEM
from ..checker.statement import plural
from ..checker.strict import escaped
from ..errors import InputError
from ..flat.problem import Problem
from ..frozen import frozen
from ..integers import checked_megabytes
from ..loading import format_for_graph
from ..proof import checking
from ..proof.matching import Certificates, Wanted
from ..proof.sweeping import Sweeping
from ..sources import GRAPH_FORMATS, kind_of
from ..sources.family import Family
from .arguments import expect_option, is_open, json_option, memory_option, reading_from, reading_options, source_from
from .helping import Command
from .output import BAD_INPUT, overall, progress, say, say_json, status_of, warn

Expected = Problem | Family | Mapping[str, Any] | None
"""What a certificate is to be about. The third is the content of a family's problem file."""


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
@memory_option
@reading_options
@json_option
@expect_option("verified", "rejected")
def check(
    certificate: Path,
    outside: str | None,
    verified: bool,
    words: bool,
    workers: int,
    memory_limit: float,
    as_json: bool,
    expect: str | None,
    **given: Any,
) -> int:
    """Check a certificate, or each one in a folder of them.

    With --problem and a folder of certificates, each of the problems must have one there.
    """
    if not certificate.is_dir():
        raise click.UsageError(f"{certificate} is a file; name the certificate's folder")
    folders = certificates_in(certificate)
    if given["source"] and checking.is_about_fewest_colours(folders[0]):
        given["format"] = format_for_graph(given["source"], given["format"])  # as `chromatic` read it
    checker = _Checker(certificate, outside, verified, words, workers, memory_limit, as_json, expect)
    if not given["source"]:
        return overall([checker.check(folder) for folder in folders])
    if stored := checking.family_in(given["source"]):
        return overall([checker.check(folder, stored) for folder in folders])
    if is_open(given["set"]):
        return overall(list(_check_families(checker, folders, given)))
    asked = _asked(given)
    if folders == [certificate] and (len(asked) == 1 or (certificate / "problem.json").exists()):
        return checker.check(certificate, _problem_of_one(certificate, asked))
    return overall(list(_check_batch(checker, folders, asked)))


@frozen
class _Checker:
    """The command's options. Each method but `result` prints one result, and returns its exit status."""

    named: Path
    outside: str | None
    verified: bool
    words: bool
    workers: int
    memory_limit: float
    as_json: bool
    expect: str | None

    def check(self, folder: Path, problem: Expected = None, number: int | None = None) -> int:
        try:
            return self.report(self.result(folder, problem), number)
        except checking.NeedsClauses as error:  # the others in its folder are still checked
            warn(str(error), "error")
            return BAD_INPUT

    def report(self, result: checking.Check, number: int | None) -> int:
        folder = result.certificate
        if self.as_json:
            say_json(result.to_json() | ({} if number is None else {"index": number}))
        else:
            if folder != self.named:
                say(f"certificate: {escaped(str(folder))}")
            say(str(result))
            if self.words and result.verified:
                say(*checking.in_words(folder))
        return status_of(result.verdict, self.expect)

    def result(self, folder: Path, problem: Expected) -> checking.Check:
        by_lean = _by_lean if self.verified else None
        with progress() as show:
            sweeping = Sweeping(checked_megabytes(self.memory_limit), show or Sweeping.report)
            check = partial(
                checking.check, folder, outside=self.outside, workers=self.workers, verified=by_lean, sweeping=sweeping
            )
            if not isinstance(problem, Family):
                return check(problem)
            from ..families.tying import check_about

            return check_about(folder, problem, check, sweeping.report)

    def report_missing(self, wanted: str, number: int) -> int:
        result = checking.Check("rejected", self.named, reason=f"the certificate of {wanted} is missing")
        if self.as_json:
            say_json(result.to_json() | {"certificate": None, "index": number, "missing": True})
        else:
            say(str(result))
        return status_of(result.verdict, self.expect)


def _by_lean(folder: Path) -> str | None:
    from ..lean.verified import objection_to

    with progress() as show:
        return objection_to(folder, show)


def _asked(given: Mapping[str, Any]) -> list[Wanted]:
    """The problems that --problem names."""
    entries = source_from({**given, "enough_colours": True}).entries
    any_colours = given["colours"] is None and kind_of(given["source"], given["format"]) in GRAPH_FORMATS
    arguments: list[dict[str, Any]] = [{} for _ in entries]
    if given["set"]:
        from ..io.script import combinations_of

        arguments = combinations_of(given["set"])
    return [Wanted(number, entry, arguments[number - 1], any_colours) for number, entry in enumerate(entries, 1)]


def _problem_of_one(folder: Path, asked: Sequence[Wanted]) -> Problem:
    """The problem that this certificate is about or, if it is none of them, one for the checker to tell from it."""
    if len(asked) > 1:
        stored = Certificates([folder])
        for wanted in filter(stored.may_hold, asked):
            if found := stored.about(wanted):
                return found[folder]
    return checking.as_compared(asked[0].build(), folder, asked[0].any_colours)


def _check_batch(checker: _Checker, folders: Sequence[Path], asked: Sequence[Wanted]) -> Iterator[int]:
    """A status for each problem, in order, and then for each further certificate of one of them."""
    stored = Certificates(folders)
    checked: set[Path] = set()
    further: dict[Path, Wanted] = {}
    for wanted in asked:
        found: dict[Path, Problem] = {}
        if wanted.number == 1 or stored.may_hold(wanted):  # the first is always built, to show a misspelt argument
            try:
                found = stored.about(wanted)
            except InputError as error:
                warn(f"{wanted}: {error}", "error")
                yield BAD_INPUT
        if found:
            first, *rest = found
            yield checker.check(first, found[first], wanted.number)
            checked.add(first)
            further |= dict.fromkeys(rest, wanted)
        else:
            yield checker.report_missing(str(wanted), wanted.number)
    for folder, wanted in further.items():
        if folder not in checked:
            yield checker.check(folder, checking.as_compared(wanted.build(), folder, wanted.any_colours), wanted.number)
    for folder in stored.unreadable:
        yield checker.check(folder)  # the checker says what is wrong with it
    _mention_others(len(stored.unmatched) + len(stored.of_families))


def _check_families(checker: _Checker, folders: Sequence[Path], given: Mapping[str, Any]) -> Iterator[int]:
    """A status for each certificate of each family that --problem names, or for its lack of one."""
    from ..families.source import families_in

    families, matched = families_in(given["source"], reading_from(given)), set()
    if folders == [checker.named] and len(families) == 1:
        yield checker.check(checker.named, families[0])
        return
    for number, family in enumerate(families, 1):
        results = [checker.result(folder, family) for folder in Certificates(folders).of_families]
        own = [result for result in results if ANOTHER_PROBLEM not in (result.reason or "")]
        matched |= {result.certificate for result in own}
        yield from [checker.report(result, number) for result in own] or [
            checker.report_missing(family.origin.read_as, number)
        ]
    _mention_others(len(folders) - len(matched))


def _mention_others(others: int) -> None:
    if others:
        which = "of other problems, or that another release stated in another way"
        warn(f"passed over {plural(others, 'certificate')} {which}; to check all, leave out --problem")
