"""An outside solver's proof of a formula, as a refutation like any other."""

import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path

from ...checker.replay import MAX_VARIABLES
from ...proof.hints import with_hints
from ...proof.lemmas import TrimmedProof
from ...proof.solver_files import BadProof, Step, steps_in
from ...proof.trim import BLOCK, trim
from ...run.files import TEMPORARY_FILES, needing_room_for
from ..encode.encoding import Encoding
from ..refutation import Refutation

LARGEST_ID = 2**62


def refutation_in(path: Path, encoding: Encoding, whose: str) -> Refutation:
    """The file is read only when the refutation is trimmed. `whose` names the proof in messages."""

    def trimmed() -> TrimmedProof:
        try:
            with needing_room_for(TEMPORARY_FILES):
                proof = _trimmed(path, encoding)
        except BadProof as fault:
            raise BadProof(f"{whose} {fault}") from None
        encoding.formula.fresh(max(proof.variables - encoding.formula.variables, 0))
        return proof

    return Refutation(encoding, trimmed, whose)


def _trimmed(path: Path, encoding: Encoding) -> TrimmedProof:
    if not path.exists():
        raise BadProof("is missing")
    formula = encoding.formula
    steps = steps_in(path)
    opening = []  # up to the first lemma, which tells DRAT from LRAT
    for step in steps:
        opening.append(step)
        if not step.deletes:
            break
    all_steps = _of_one_format(chain(opening, steps), is_lrat=opening[-1].hints is not None)
    if opening[-1].hints is None:
        return with_hints(formula.variables, formula.clauses, all_steps)
    return _trimmed_lrat(len(formula.clauses), all_steps)


def _of_one_format(steps: Iterable[Step], is_lrat: bool) -> Iterator[Step]:
    for step in steps:
        if not step.deletes and (step.hints is not None) != is_lrat:
            raise BadProof("is neither DRAT nor LRAT: only some of its lemmas have hints")
        if 0 in step.numbers or 0 in (step.hints or ()):
            raise BadProof("is neither DRAT nor LRAT: a step has a 0 in its midst")
        yield step


def _trimmed_lrat(inputs: int, steps: Iterable[Step]) -> TrimmedProof:
    """It is written out again as the plain trace that `trim` takes. Whether its hints hold is for the checker."""
    trace = tempfile.TemporaryFile(buffering=BLOCK)  # noqa: SIM115 (trimming closes it)
    last_name, variables = inputs, 0
    for deletes, numbers, hints in steps:
        if deletes or hints is None:
            continue
        if not numbers or not last_name < numbers[0] < LARGEST_ID:
            raise BadProof(f"is not of this formula, or is not in order: no lemma can follow clause {last_name} there")
        last_name, *literals = numbers
        if max(map(abs, hints), default=0) >= last_name:
            raise BadProof(f"is false: lemma {last_name} cites a later clause")
        variables = max([variables, *map(abs, literals)])
        trace.write(" ".join(map(str, (last_name, *dict.fromkeys(literals), 0, *hints, 0))).encode() + b"\n")
    if variables > MAX_VARIABLES:
        raise BadProof(f"uses variable {variables}, far beyond those of the formula")
    proof = trim(trace)
    if any(position >= inputs for position in proof.core.values()):
        raise BadProof("is false: it cites a clause that is not there")
    return replace(proof, variables=variables, may_have_rat_steps=True)
