"""What a query works with: searches on the chosen back end, and a place to build and check certificates."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from .. import checker
from ..errors import CertificationError
from ..flat.constraints import Count
from ..flat.problem import Problem
from ..proof.certificate import Claim, copy_refutation, write_claim
from ..proof.side_by_side import Cores
from .answer import Answer
from .backends.interface import Task
from .backends.registry import backend_for, names_that_certify
from .events import Events
from .meter import Meter
from .options import Options
from .refutation import Refutation, write_refutation
from .search import Search


class Context:
    def __init__(self, options: Options, meter: Meter, staging: Path | None, resume_folder: Path | None = None) -> None:
        """Certificates are built inside `staging`. Without it, none is wanted."""
        self.options = options
        self.meter = meter
        self.backend = backend_for(options)
        with meter.phase("import"):
            self.solver = self.backend.load()
        self._staging = staging
        self._resume_folder = resume_folder
        self._built: list[tuple[Path, Refutation | None]] = []

    @property
    def wants_proofs(self) -> bool:
        return self._staging is not None and self.backend.certifies

    def search(
        self, problem: Problem, *, all_solutions: bool = False, witness_first: bool = True, bound: Count | None = None
    ) -> Search:
        """No work is done until it is asked for a solution. `bound` is a further constraint, on an objective."""
        options = self.options if witness_first else replace(self.options, witness_first=False)
        problem = problem if bound is None else problem.with_constraint(bound)
        task = Task(problem, options, self.meter, all_solutions, self._resume_folder, bound is not None)
        return Search(problem, self.solver.solve(task))

    def certify(
        self, answer: Answer, claim: Claim, refutation: Refutation | None = None, *, is_trivial: bool = False
    ) -> Answer:
        """Write the claim's certificate and have the checker read it back, or else note why there can be none.

        If the refutation `is_trivial`, it shows only what the domains allow, and the answer does not speak of a proof.
        """
        argued = None if is_trivial else refutation
        if self._staging is None:
            return _with_argument(answer, argued).with_note("not certified: no certificate was asked for")
        if claim.needs_refutation and refutation is None:
            return answer.with_note(f"not certified: {self.backend} gives no proof; {self._how_to_certify()}")
        folder = self._staging / str(len(self._built))
        with self.meter.phase("writing"):
            self._write(folder, claim, refutation)
        answer = _with_argument(answer, argued)
        if refutation is not None and refutation.encoding.on_trust:
            trusted = " and ".join(sorted(refutation.encoding.on_trust))
            return replace(answer, files=folder).with_note(f"not certified: the {trusted} encoding is taken on trust")
        with self.meter.phase("checking"):
            receipts = [part.receipt for part in refutation.parts] if refutation else []
            report = checker.check(folder, cores=Cores(self.options.workers, receipts))
        if not report.verified and refutation is not None and refutation.whose is not None:
            raise CertificationError(f"{refutation.whose} does not hold: {report.reason}")
        if not report.verified:
            raise CertificationError(f"the checker rejected prover's own certificate: {report.reason}")
        return replace(answer, certified=True, certificate=folder, statement=report.statement, sha256=report.sha256)

    def _how_to_certify(self) -> str:
        if self.options.solver:
            return "to certify this, add {proof} to its command, where it takes the name of a DRAT or LRAT file"
        return f"{names_that_certify()} do, so to certify this, ask again with --backend {Options.backend}"

    def _write(self, folder: Path, claim: Claim, refutation: Refutation | None) -> None:
        """An optimum's certificates can share a refutation, which can be trimmed only once. So it is copied."""
        with_same_proof = [built for built, used in self._built if used is refutation]
        folder.mkdir()
        if refutation is not None and with_same_proof:
            copy_refutation(with_same_proof[0], folder)
        elif refutation is not None:
            write_refutation(folder, refutation)
        if refutation is not None and refutation.parts:
            claim = replace(claim, details={**claim.details, "parts": len(refutation.parts)})
        write_claim(folder, claim, self.options.record(self.backend.name))
        self._built.append((folder, refutation))
        if refutation is not None:
            self.meter.figures["proof_bytes"] = sum(path.stat().st_size for path in folder.rglob("proof.lrat"))


def _with_argument(answer: Answer, refutation: Refutation | None) -> Answer:
    """Plain clause learning goes without saying."""
    if refutation is None:
        return answer
    arguments = refutation.encoding.arguments
    answer = replace(answer, extra={**answer.extra, "argument": " and ".join(arguments) or "clause learning"})
    return answer.with_note(f"the proof is by {' and '.join(arguments)}") if arguments else answer


Query = Callable[[Problem, Context], Events]
"""It runs in a child process, so it must be fit to pickle: a module's function, or a `partial` of one."""
