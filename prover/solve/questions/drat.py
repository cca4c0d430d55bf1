"""`prove` for a CNF file, with a DRAT proof that is valid against that file itself.

The file's variables keep their numbers, and each clause is encoded as itself. So the proof of clause learning alone,
which a certificate has for the clauses that it uses, is one for the whole file too.
"""

import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

from ...errors import InputError
from ...flat.problem import Problem
from ...run.files import replacing, require_writable
from ..answer import Answer
from ..options import ARGUMENTS, Options
from ..supervisor import ask
from .decide import prove

WRITE_DRAT = ("cadical", "glucose")


def prove_with_drat(path: Path, problem: Problem, options: Options) -> Answer:
    if not problem.origin.is_cnf or problem.domains:
        raise InputError("--drat is for a CNF file as it stands; for any other problem, use `check --with`")
    options = _by_clause_learning_alone(options)
    require_writable(path)
    if options.certificate:
        return _with_proof_in(path, ask(prove, problem, options))
    with tempfile.TemporaryDirectory() as folder:
        answer = _with_proof_in(path, ask(prove, problem, replace(options, certificate=True, out=Path(folder, "own"))))
    return replace(answer, certified=False, certificate=None, statement=None, sha256=None)


def _by_clause_learning_alone(options: Options) -> Options:
    backend = WRITE_DRAT[0] if options.backend == Options.backend else options.backend
    if backend not in WRITE_DRAT or options.solver or options.distributed:
        raise InputError(f"--drat takes one worker, and the back end {' or '.join(WRITE_DRAT)}")
    switched_off = dict.fromkeys(("symmetry", *ARGUMENTS), False)
    return replace(options, backend=backend, cardinality=Options.cardinality, **switched_off)  # type: ignore[arg-type]


def _with_proof_in(path: Path, answer: Answer) -> Answer:
    if answer.verdict != "impossible" or answer.certificate is None:
        return answer.with_note(f"there is no refutation, so {path} is not written")
    with replacing(path) as partial:
        shutil.copyfile(answer.certificate / "proof.drat", partial)
    return replace(answer, extra={**answer.extra, "drat": str(path)}).with_note(f"the DRAT proof is in {path}")
