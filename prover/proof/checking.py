"""Checking a certificate from Python, with an outside checker's second opinion if one is named."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

from .. import checker
from ..checker import sentences
from ..checker.certificate import ANOTHER_PROBLEM, OneCore
from ..checker.claim import Claim
from ..checker.memory import TooWide
from ..checker.parts import LEMMAS, folders_of_parts, hashes_of, numbered_folders
from ..checker.problem import Problem as CheckersProblem
from ..checker.problem_file import LATEST_FORMAT, read_problem_and_names, states_a_family
from ..checker.strict import escaped
from ..errors import InputError, Stopped, needing_memory
from ..flat.analysis.palette import with_colours
from ..flat.problem import Problem, check_size
from ..integers import checked_workers
from ..version import VERSION
from .outside_checker import objection_of
from .side_by_side import Cores
from .sweeping import Sweeping


class NeedsClauses(InputError):
    """What was asked for cannot be done with a sweep. That is no fault of the certificate, so it is not rejected."""


@dataclass(frozen=True)
class Check:
    verdict: str
    """verified or rejected."""
    certificate: Path
    statement: str | None = None
    sha256: str | None = None
    reason: str | None = None
    second_opinion: str | None = None
    about: tuple[str, ...] = ()
    """Lines on the board and the objective, and then the author's own words, which are not checked."""
    checker: str = "python"
    """Which checker decided: python, or lean for the one that is proved sound."""

    @property
    def verified(self) -> bool:
        return self.verdict == "verified"

    def __bool__(self) -> bool:
        return self.verified

    def __str__(self) -> str:
        report = checker.Report(self.verified, self.statement, self.sha256, self.reason, self.about)
        lines = [str(report)]
        if self.checker == "lean":
            lines.append("checker: the one that is proved sound in Lean")
        if self.second_opinion:
            lines.append(f"second opinion: {escaped(self.second_opinion)}")
        return "\n".join(lines)

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"certificate": str(self.certificate)}


class _Wording(Cores):
    """For a certificate that the verified checker decides. Only its statement and its digest are wanted.

    A sweep is still done, and done first, since the verified checker has no limit on its memory.
    """

    def check_whole(self, problem: CheckersProblem, claim: Claim, folder: Path) -> None:
        pass

    def check_in_parts(self, problem: CheckersProblem, claim: Claim, folders: Sequence[Path]) -> list[tuple[str, ...]]:
        return list(map(hashes_of, folders))


def check(
    certificate: str | PathLike[str],
    problem: Problem | Mapping[str, Any] | None = None,
    *,
    outside: str | None = None,
    workers: int = 1,
    verified: Callable[[Path], str | None] | None = None,
    sweeping: Sweeping | None = None,
) -> Check:
    """Check a certificate's folder. With `problem`, reject one of any other problem. A family is given as its JSON.

    `outside` is the command of a DRAT or LRAT checker, which must then accept the proof too. `verified` gives the
    verified checker's objection to a folder, and has that checker decide.
    """
    cores, folder = Cores(checked_workers(workers), sweeping=sweeping), Path(certificate)
    if outside is not None:
        _refuse_a_sweep(folder)
    with needing_memory():
        if verified is None:
            return _check(folder, problem, outside, workers, cores)
        worded = _check(folder, problem, outside, workers, _Wording(1, sweeping=sweeping))
        if (objection := verified(folder)) is not None:
            return Check("rejected", folder, reason=objection, checker="lean")
        return replace(worded, checker="lean")


def _refuse_a_sweep(folder: Path) -> None:
    if _stated(folder / "claim.json", "claim") == "formula":
        evidence, advice = "the sweep of a family", ""
    elif _stated(folder / "claim.json", "sweep") is not None:
        evidence = "a sweep"
        advice = "; for a certificate that lists its solutions and has a DRAT proof, ask again with --backend cadical"
    else:
        return
    raise NeedsClauses(
        f"the evidence in {escaped(str(folder))} is {evidence}, and it has no DRAT proof for an outside checker. "
        f"Plain `prover check` verifies it{advice}"
    )


def as_compared(problem: Problem, folder: Path, any_colours: bool = False) -> Problem:
    """A graph's chromatic number does not depend on how many colours it came with. Any other problem's does."""
    if any_colours or (problem.only_differs and is_about_fewest_colours(folder)):
        return with_stated_colours(problem, folder)
    return problem


def note_on_releases(folder: Path, problem: Problem) -> str:
    """For a certificate that is not of this problem. A model's lowering may change from one release to another."""
    if _stated(folder / "claim.json", "claim") == "formula":
        return ", which is a family; name that with an open range, as in --set n=1.."
    record = _stated(folder / "claim.json", "record")
    is_ours = isinstance(record, dict) and record.get("prover") == VERSION
    if problem.stated is None or (is_ours and _stated(folder / "claim.json", "format") == LATEST_FORMAT):
        return ""
    return (
        ". Another release stated it, and may have stated the same rules in another way. It still checks without "
        "--problem; to tie it to this problem, ask the question again with this release"
    )


def _check(
    folder: Path, problem: Problem | Mapping[str, Any] | None, outside: str | None, workers: int, cores: OneCore
) -> Check:
    expected = as_compared(problem, folder).to_json() if isinstance(problem, Problem) else problem
    try:
        report = checker.check(folder, expected, cores)
    except TooWide:
        raise Stopped(Sweeping(cores.megabytes).nothing_is_settled) from None
    if not report.verified:
        is_of_another = str(report.reason).endswith(ANOTHER_PROBLEM)
        note = note_on_releases(folder, problem) if isinstance(problem, Problem) and is_of_another else ""
        return Check("rejected", folder, reason=f"{report.reason}{note}")
    result = Check("verified", folder, report.statement, report.sha256, about=report.about)
    if outside is None:
        return result
    if _stated(folder / "claim.json", "claim") == "possible":
        return replace(result, second_opinion="not asked, as a witness comes with no proof")
    parts = _stated(folder / "claim.json", "parts")
    lemmas = numbered_folders(folder / LEMMAS, len(_stated(folder / "claim.json", "lemmas") or ()))
    objection = objection_of(outside, [*(folders_of_parts(folder, parts) if parts else [folder]), *lemmas], workers)
    if objection is not None:
        return Check("rejected", folder, reason=objection)
    which = (f" of each of {parts} parts" if parts else "") + (", and that of each lemma" if lemmas else "")
    return replace(result, second_opinion=f"{outside} accepts the proof{which}")


def is_about_fewest_colours(folder: Path) -> bool:
    return bool(_stated(folder / "claim.json", "claim") == "chromatic")


def family_in(source: object) -> Mapping[str, Any] | None:
    """The content of a problem file that states a family, if that is what the source names."""
    path = Path(source) if isinstance(source, str | PathLike) else None
    if path is None or path.suffix.lower() != ".json" or not path.is_file() or _stated(path, "strands") is None:
        return None
    data: Mapping[str, Any] = json.loads(path.read_bytes())
    return data


def in_words(folder: Path) -> Iterator[str]:
    """The problem of a verified certificate, in full."""
    data = json.loads((folder / "problem.json").read_bytes())
    if not states_a_family(data):
        return sentences.in_words(*read_problem_and_names(data))
    from ..checker.family_file import read_family_and_columns
    from ..checker.family_sentences import family_in_words

    return family_in_words(*read_family_and_columns(data), data.get("names", {}))


def with_stated_colours(graph: Problem, folder: Path) -> Problem:
    """A graph file says nothing of colours, so it is compared as having as many as the certificate's problem."""
    try:
        colours = _stated(folder / "problem.json", "colours")
        if type(colours) is not int:
            return graph
        if _stated(folder / "problem.json", "values") is None:
            return replace(graph, colours=colours)
        check_size(0, colours)
        return with_colours(graph, colours)
    except InputError:
        return graph


def _stated(path: Path, key: str) -> Any:
    """What a file says, or None if it cannot be read: the checker will then say what is wrong."""
    try:
        return json.loads(path.read_bytes())[key]
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return None
