"""What a query works with: searches on the chosen back end, and a place to build and check certificates."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from .. import checker
from ..checker.parts import LEMMAS, name_of_part
from ..errors import CertificationError
from ..flat.constraints import Count
from ..flat.problem import Problem
from ..native.sweep import Purpose
from ..proof.certificate import Claim, copy_refutation, write_claim
from ..proof.side_by_side import Cores
from .answer import Answer
from .backends.interface import Steps, Task
from .backends.race import Race, unless_it_stalls
from .backends.registry import backend_for, may_race, names_that_certify
from .events import Events
from .meter import Meter
from .options import Options
from .refutation import Evidence, Refutation, Swept, write_refutation
from .search import Search

if TYPE_CHECKING:
    from .lemmas import Lemmas

A = TypeVar("A", bound=Answer)
NOT_ASKED_FOR = "not certified: no certificate was asked for"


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
        self._built: list[tuple[Path, Evidence | None]] = []
        self._lemmas: Lemmas | None = None

    @property
    def wants_proofs(self) -> bool:
        return self._staging is not None and self.backend.certifies

    def take_up_lemmas(self, problem: Problem, why_not: str = "") -> None:
        """Searches of this problem then rest on those of its lemmas that are proved. Raises FalseLemma."""
        if problem.hints is None or not problem.hints.lemmas:
            return
        from .lemmas import Lemmas

        folder = self._staging / LEMMAS if self._staging is not None and self.wants_proofs else None
        self._lemmas = Lemmas(problem, problem.hints, self.options, self.meter, folder)
        if self.backend.sweeps or self.backend.lists_in_constant_memory:
            why_not = f"{self.backend} has no use for it"
        if why_not:
            self._lemmas.leave_out(why_not)
        self._lemmas.have_a_head_start()

    def with_lemmas(self, problem: Problem) -> tuple[Problem, Sequence[Mapping[str, Any]]]:
        """With those that are proved so far; and those, for a Refutation."""
        if self._lemmas is None:
            return problem, ()
        return self._lemmas.strengthening.applied_to(problem), self._lemmas.strengthening.lemmas

    def search(
        self, problem: Problem, *, without: Iterable[str] = (), bound: Count | None = None, **how: Any
    ) -> Search:
        """No work is done until it is asked for a solution.

        It does `without` some switches of the options. `bound` is a further constraint, on an objective.
        `how` has further fields of its Task.
        """
        switches: dict[str, Any] = dict.fromkeys(without, False)
        options = replace(self.options, **switches)
        problem = problem if bound is None else problem.with_constraint(bound)
        task = Task(
            problem,
            options,
            self.meter,
            resume_folder=self._resume_folder,
            bounds_an_objective=bound is not None,
            **how,
        )
        return Search(task, self._steps)

    def search_or_sweep(self, problem: Problem, *, all_solutions: bool = False) -> Search:
        """For a question that one or two solutions settle. The sweep takes over if the solver stalls."""
        task = Task(problem, self.options, self.meter, all_solutions, self._resume_folder)
        return Search(task, partial(unless_it_stalls, self._steps) if may_race(self.options) else self._steps)

    def _steps(self, task: Task) -> Steps:
        if self._lemmas is None:
            return self.solver.solve(task)
        return self._lemmas.beside(task, self.solver.solve, may_start_again=self.backend.takes_turns)

    def race(self, problem: Problem, purpose: Purpose, odds: float, optimum: Mapping[str, Any] | None = None) -> Race:
        """For a count or an optimum. If the options name one back end, it is the only runner."""
        return Race(Task(problem, self.options, self.meter), purpose, odds if may_race(self.options) else 0, optimum)

    def certify(
        self, answer: Answer, claim: Claim, refutation: Evidence | None = None, *, is_trivial: bool = False
    ) -> Answer:
        """Write the claim's certificate and have the checker read it back, or else note why there can be none.

        If the refutation `is_trivial`, it shows only what the domains allow, and the answer does not speak of a proof.
        """
        if self._lemmas is not None:
            self._lemmas.require_unbroken_by(claim.solutions)
            answer = self._lemmas.accounted_for_in(answer)
        argued = None if is_trivial else refutation
        if self._staging is None:
            return _with_argument(answer, argued).with_note(NOT_ASKED_FOR)
        if claim.needs_refutation and refutation is None:
            return answer.with_note(f"not certified: {self.backend} gives no proof; {self._how_to_certify()}")
        folder = self._staging / str(len(self._built))
        with self.meter.phase("writing"):
            self._write(folder, claim, refutation)
        answer = _with_argument(answer, argued)
        proof = refutation if isinstance(refutation, Refutation) else None
        if proof is not None and proof.encoding.on_trust:
            trusted = " and ".join(sorted(proof.encoding.on_trust))
            return replace(answer, files=folder).with_note(f"not certified: the {trusted} encoding is taken on trust")
        return self._checked(answer, folder, self._cores_for(refutation), proof.whose if proof else None)

    def certify_files(self, answer: A, write: Callable[[Path], None], cores: Cores) -> A:
        """For a claim whose files `write` puts in a folder, and that needs no refutation."""
        if self._staging is None:
            return answer.with_note(NOT_ASKED_FOR)
        folder = self._staging / "own"
        with self.meter.phase("writing"):
            folder.mkdir()
            write(folder)
        return self._checked(answer, folder, cores)

    def _checked(self, answer: A, folder: Path, cores: Cores, whose: str | None = None) -> A:
        """`whose` names a proof that is not prover's own."""
        with self.meter.phase("checking"):
            report = checker.check(folder, cores=cores)
        if not report.verified and whose is not None:
            raise CertificationError(f"{whose} does not hold: {report.reason}")
        if not report.verified:
            raise CertificationError(f"the checker rejected prover's own certificate: {report.reason}")
        return replace(answer, certified=True, certificate=folder, statement=report.statement, sha256=report.sha256)

    def _cores_for(self, refutation: Evidence | None) -> Cores:
        """With what the checker's own steps have already given."""
        if isinstance(refutation, Swept):
            return Cores(1, sweeping=refutation.sweeping)
        return Cores(self.options.workers, [part.receipt for part in refutation.parts] if refutation else [])

    def _how_to_certify(self) -> str:
        if self.options.solver:
            return "to certify this, add {proof} to its command, where it takes the name of a DRAT or LRAT file"
        return f"{names_that_certify()} do, so to certify this, ask again with --backend cadical"

    def _write(self, folder: Path, claim: Claim, refutation: Evidence | None) -> None:
        """An optimum's certificates can share a refutation, which can be trimmed only once. So it is copied."""
        with_same_proof = [built for built, used in self._built if used is refutation]
        self._built.append((folder, refutation))
        folder.mkdir()
        if isinstance(refutation, Swept):
            claim = replace(claim, details={**claim.details, "sweep": refutation.order})
            write_claim(folder, claim, {"backend": "sweep"})
            return
        if refutation is not None and with_same_proof:
            copy_refutation(with_same_proof[0], folder)
        elif refutation is not None:
            write_refutation(folder, refutation)
            for number in range(1, len(refutation.lemmas) + 1):
                name = name_of_part(number, len(refutation.lemmas))
                copy_refutation(folder.parent / LEMMAS / str(number), folder / LEMMAS / name)
        if refutation is not None and refutation.lemmas:
            claim = replace(claim, details={**claim.details, "lemmas": refutation.lemmas})
        if refutation is not None and refutation.parts:
            claim = replace(claim, details={**claim.details, "parts": len(refutation.parts)})
        write_claim(folder, claim, self.options.record(self.backend.name))
        if refutation is not None:
            self.meter.figures["proof_bytes"] = sum(path.stat().st_size for path in folder.rglob("proof.lrat"))


def _with_argument(answer: Answer, refutation: Evidence | None) -> Answer:
    """Plain clause learning goes without saying."""
    if refutation is None:
        return answer
    if isinstance(refutation, Swept):
        return replace(answer, extra={**answer.extra, "argument": "sweep"}).with_note("the proof is by a sweep")
    arguments = refutation.encoding.arguments
    answer = replace(answer, extra={**answer.extra, "argument": " and ".join(arguments) or "clause learning"})
    return answer.with_note(f"the proof is by {' and '.join(arguments)}") if arguments else answer


Query = Callable[[Problem, Context], Events]
"""It runs in a child process, so it must be fit to pickle: a module's function, or a `partial` of one."""
