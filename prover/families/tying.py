"""`check --problem` for a family: is a certificate's family the one that a script states?"""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..checker.certificate import ANOTHER_PROBLEM
from ..checker.family_file import read_family
from ..checker.formula import read_question
from ..checker.problem_file import states_a_family
from ..checker.strict import Rejected, blaming, parse_json
from ..proof.checking import Check
from ..sources.family import Family
from .finding import PROBES, Compared, Comparison, Differs, Mismatch, Script


def check_about(
    folder: Path, family: Family, check: Callable[[Any], Check], report: Callable[[str], None] = lambda line: None
) -> Check:
    """`check` takes the content of the problem file that the certificate must have."""
    try:
        data, compared = _tied(folder, family, report)
    except Rejected as fault:
        return Check("rejected", folder, reason=str(fault))
    result = check(data)
    return replace(result, about=(*result.about, compared.in_words(family.argument))) if result.verified else result


def _tied(folder: Path, family: Family, report: Callable[[str], None]) -> tuple[Any, Compared]:
    data = _json_in(folder / "problem.json")
    with blaming("problem.json"):
        if not states_a_family(data):
            raise Rejected(f"{ANOTHER_PROBLEM}, which is a single one and no family")
        stored = read_family(data)
        if stored.first != family.first:
            raise Rejected(f"{ANOTHER_PROBLEM}, whose family begins at {family.at(stored.first)}")
    claim = _json_in(folder / "claim.json")
    with blaming("claim.json"):
        question = read_question(claim, stored)
    try:
        script = Script(family, "possible", None, report)
    except Differs:
        raise Rejected(f"problem.json: {ANOTHER_PROBLEM}, as this one is no family of strips") from None
    ways = [*script.ways(restated=False), *script.ways(restated=True)]
    with_objective = question.is_optimum and question.colours is None
    comparisons = [Comparison(script, way._replace(with_objective=with_objective)) for way in ways]
    n = max(stored.first_long, stored.first + PROBES[0])
    mismatches = []
    for comparison in [each for each in comparisons if each.agrees(stored, n)] or comparisons[:1]:
        compared = comparison.with_family(stored)
        if not isinstance(compared, Mismatch):
            return data, compared
        mismatches.append(compared)
    n, culprit, _ = max(mismatches)
    raise Rejected(f"problem.json: {ANOTHER_PROBLEM}, which differs at {family.at(n)}, in {culprit}")


def _json_in(path: Path) -> Any:
    try:
        with blaming(path.name):
            return parse_json(path.read_text("utf-8-sig"))
    except OSError as error:
        raise Rejected(f"cannot read {path}: {error.strerror}") from None
