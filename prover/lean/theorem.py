"""Settle a problem or take a certificate, write the answer as a theorem, and have Lean check the file as written."""

import os
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from prover_encodings.formula import TooLarge

from ..errors import CertificationError, InputError, Stopped
from ..flat.problem import Problem
from ..io.reading import Reading
from ..loading import ProblemSource, load_and_answer, loader_of
from ..proof.certificate import Claim
from ..proof.checking import check as check_certificate
from ..proof.folders import name_of
from ..run.child import Report, call_in_child
from ..run.files import require_writable, temporary_folder, write_whole
from ..solve.answer import Answer
from ..solve.context import Context
from ..solve.events import Document, Events, Result
from ..solve.options import Options
from ..solve.supervisor import ask_for_document
from .certified import Certified, json_in
from .checking import check_file
from .families import source_of_a_formula
from .instances import Instance, instance_of, large_instance_named
from .limits import BeyondLimits, check_choices, too_large
from .running import HOW_TO_GET
from .source import source
from .statements.grid import grid_statement

MOST_PAUSES = 4
"""A problem that the ordinary search cannot refute by then is far beyond the kernel."""

Written = tuple[Answer, str]
"""The answer, before Lean has ruled, and the text of the file."""


class Rejected(CertificationError):
    """Lean did not accept the file."""

    def __init__(self, answer: Answer) -> None:
        super().__init__(answer.reason)
        self.answer = answer

    def __reduce__(self) -> tuple[type["Rejected"], tuple[Answer]]:
        return Rejected, (self.answer,)


def to_lean(
    problem: ProblemSource,
    out: str | PathLike[str],
    *,
    check: bool = True,
    native: bool = False,
    time_limit: float | None = None,
    progress: Callable[[str], None] | None = None,
) -> Answer:
    """Write a Lean 4 file that proves the problem "possible" or "impossible", and run Lean on it.

    In place of a problem it takes a certificate's folder, and then proves whatever that claims. With `native`, compiled
    code does the kernel's work, which reaches much further, and the theorem rests on one more axiom.
    The answer is certified only if Lean accepts the file. Without `check`, or with no `lean` on the
    path, the file is only written. Its `extra` has the `file` and the `axioms` that Lean listed.
    A large balanced grid is an instance of a theorem that is built once, into the folder `extra["lean_path"]`.
    Raises InputError if the problem is too large, and CertificationError if Lean rejects the file.
    """
    options = Options(certificate=False, time_limit=time_limit, progress=progress)
    return theorem_of(problem, Reading(enough_colours=True), lambda name: Path(out), check, native, options)


def theorem_of(
    named: ProblemSource, reading: Reading, path_for: Callable[[str], Path], check: bool, native: bool, options: Options
) -> Answer:
    """`path_for` gives the file to write, from the name of the problem or the certificate."""
    started = time.monotonic()
    deadline = None if options.time_limit is None else started + options.time_limit

    def finished(name: str, write: Callable[[], Written]) -> Answer:
        _check_name(path := path_for(name))
        try:
            unchecked, text = write()
        except Stopped as stop:
            return Answer("unknown", reason=str(stop))
        return _write_and_check(path, check, unchecked, text, deadline, options.progress)

    def of_a_problem(problem: Problem, options: Options) -> Answer:
        answer = finished(name_of(problem), partial(_settle_and_write, problem, native, options))
        return replace(answer, problem=problem)

    if not isinstance(named, str | PathLike):
        answer = load_and_answer(named, options, of_a_problem)
    elif os.path.isdir(named):
        if replace(reading, enough_colours=False) != Reading():
            raise InputError("a certificate's problem is as it stands, so it takes no options for reading")
        folder = Path(named).resolve()
        answer = finished(folder.name, partial(call_in_child, partial(_of_a_certificate, folder, native), deadline))
    elif not native and (instance := large_instance_named(os.fsdecode(named), reading)) is not None:
        answer = finished(instance.name, partial(_as_an_instance, instance))
    else:
        answer = load_and_answer(loader_of(os.fsdecode(named), reading), options, of_a_problem)
    extra = {"file": None, "axioms": None, **answer.extra}
    return replace(answer, extra=extra, seconds=round(time.monotonic() - started, 3))


def _settle_and_write(problem: Problem, native: bool, options: Options) -> Written:
    with temporary_folder() as scratch:
        certifying = replace(options, certificate=True, out=scratch / "certificate")
        unchecked, text = ask_for_document(partial(_write_theorem, native), problem, certifying)
    if text is None:
        raise Stopped(unchecked.reason or "the time limit was reached")
    return unchecked, text


def _check_name(path: Path) -> None:
    if path.suffix != ".lean":
        raise InputError(f"the name of a Lean file must end in .lean, unlike {str(path)!r}")
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is not a regular file")


def _write_and_check(
    path: Path, check: bool, unchecked: Answer, text: str, deadline: float | None, progress: Report | None
) -> Answer:
    """A file that is there already gives way only once Lean has accepted the new one, which waits beside it."""
    program, wanted = shutil.which("lean"), path
    if check and program is not None and path.exists() and path.read_bytes() != text.encode():
        require_writable(path)
        path = path.with_suffix(".unchecked.lean")
    write_whole(path, text.encode())
    unchecked = replace(unchecked, extra={"file": path, "axioms": None, **unchecked.extra})
    if not check:
        return unchecked.with_note("not certified: Lean was not run")
    if program is None:
        return unchecked.with_note(f"not certified: there is no `lean` on the path; {HOW_TO_GET}")

    is_instance = "lean_path" in unchecked.extra
    try:
        ruling, lean_path = check_file(program, path, unchecked.verdict, is_instance, deadline, progress)
    except Stopped as stop:
        return _no_answer(unchecked, str(stop))
    extra = {**unchecked.extra, "axioms": list(ruling.axioms)}
    if is_instance:
        extra["lean_path"] = lean_path
    unchecked = replace(unchecked, extra=extra)
    objection = ruling.objection or ruling.foreign_axioms(native=bool(unchecked.extra.get("native")))
    if objection is None and path.read_bytes() != text.encode():
        objection = "the file changed during the check"
    if objection is not None:
        raise Rejected(_no_answer(unchecked, f"Lean did not verify {path}: {objection}"))
    if path != wanted:
        write_whole(wanted, text.encode())
        path.unlink()
    return replace(unchecked, certified=True, certificate=wanted, extra={**extra, "file": wanted})


def _no_answer(unchecked: Answer, reason: str | None) -> Answer:
    """What is known of the file stays, and nothing of what it claims."""
    extra = {key: value for key, value in unchecked.extra.items() if key != "total"}
    unclaimed = replace(unchecked, count=None, colours=None, value=None, lower=None, upper=None, extra=extra)
    return replace(unclaimed, verdict="unknown", solutions=[], statement=None, reason=reason)


def _as_an_instance(instance: Instance) -> Written:
    """Only the answer for an instance has a `lean_path`, which says where Lean finds the theorem."""
    words = instance.grid.in_words(instance.possible)
    return Answer(instance.verdict, statement=words, extra={"lean_path": None}), instance.source()


def _written(instance: Instance | None, standing_alone: Callable[[], Written]) -> Written:
    if instance is None:
        return standing_alone()
    if instance.is_small:
        with suppress(BeyondLimits):
            return standing_alone()
    return _as_an_instance(instance)


def _write_theorem(native: bool, problem: Problem, context: Context) -> Events:
    def standing_alone() -> Written:
        return _standing_alone(_settled(problem, context, native), native)

    unchecked, text = _written(None if native else instance_of(grid_statement(problem)), standing_alone)
    yield Result(unchecked)
    yield Document(text)


def _of_a_certificate(folder: Path, native: bool) -> Written:
    report = check_certificate(folder)
    if not report.verified:
        raise Rejected(Answer("unknown", reason=f"the certificate is rejected: {report.reason}"))
    if json_in(folder / "claim.json")["claim"] == "formula":
        words, text, is_native = source_of_a_formula(folder, native)
        return Answer("formula", statement=words, extra={"native": True} if is_native else {}), text
    certified = Certified(folder)
    is_plain = certified.says_only_whether and not native
    instance = instance_of(grid_statement(certified.as_modelled)) if is_plain else None
    unchecked, text = _written(instance, partial(_standing_alone, certified, native))
    return replace(unchecked, problem=certified.as_modelled.outline()), text


def _standing_alone(certified: Certified, native: bool) -> Written:
    words, text, is_native = source(certified, native)
    shown = [] if certified.verdict == "counted" else list(map(certified.as_modelled.solution, certified.solutions))
    figures: dict[str, Any] = certified.figures
    extra = ({"total": figures.pop("total")} if "total" in figures else {}) | ({"native": True} if is_native else {})
    return Answer(certified.verdict, solutions=shown, statement=words, extra=extra, **figures), text


def _settled(problem: Problem, context: Context, native: bool) -> Certified:
    """The problem's certificate. A search that is long is given up, unless there is a time limit or no kernel."""
    if not native:
        check_choices(map(problem.domain, range(problem.vertices)))
    context.take_up_lemmas(problem)
    try:
        search = context.search(problem, without=("walls", "witness_first"))
        witness = search.solution_within(1)  # a proof with fewer rules is quicker to check, if it is short
        if witness is None and not search.exhausted:
            search.close()
            search = context.search(problem)
            is_patient = native or context.options.time_limit
            witness = search.next_solution() if is_patient else search.solution_within(MOST_PAUSES)
    except TooLarge as error:
        raise InputError(f"too large for Lean: {error}") from None
    if witness is not None:
        answer = context.certify(Answer("possible"), Claim("possible", problem, [witness]))
    elif search.exhausted:
        answer = context.certify(Answer("impossible"), Claim("impossible", problem), search.refutation)
    else:
        raise too_large("a refutation would be too long, and no solution turned up (a time limit buys more search)")
    if answer.certificate is None:
        raise InputError(f"Lean needs a certificate, and this is {answer.notes[-1]}")
    return Certified(answer.certificate, problem)
