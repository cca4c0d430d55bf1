"""The checker's long steps on several cores, or in compiled code. This only says where each is done."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from ..checker.certificate import OneCore
from ..checker.claim import Claim, SweepTask
from ..checker.parts import Receipt, check_part, fingerprint
from ..checker.problem import Problem
from ..checker.refutation import check_proof, check_reasons, formula_in
from ..checker.replay import Clause, Share
from ..checker.rules import Rules
from ..native import proofs as compiled
from .sweeping import Sweeping

WORTH_SHARING = 500_000  # bytes of LRAT
COST_OF_REASONS = 3  # for each byte, as a multiple of the proof's

T = TypeVar("T")


class Cores(OneCore):
    def __init__(
        self, processes: int, receipts: Sequence[Receipt | None] = (), sweeping: Sweeping | None = None
    ) -> None:
        """`receipts` are those that the parts were given where they were made. The checker sees whether they apply."""
        self._processes = processes
        self._receipts = receipts
        self._sweeping = sweeping or Sweeping()
        super().__init__(self._sweeping.megabytes)

    def sweep(self, task: SweepTask) -> int | None:
        return self._sweeping.result_of(task)

    def check_proof(self, folder: Path, variables: int, formula: list[Clause], version: int) -> None:
        compiled.check_proof(folder, variables, formula, version)

    def check_whole(self, problem: Problem, claim: Claim, folder: Path) -> None:
        """One worker takes the reasons, and each of the others, or all if that is soon done, a share of the lemmas.

        The compiled replay is too quick to be worth sharing.
        """
        sizes = {path.name: path.stat().st_size for path in folder.iterdir()} if self._processes > 1 else {}
        proof, reasons = sizes.get("proof.lrat", 0), sizes.get("reasons.jsonl", 0)
        if proof < WORTH_SHARING or compiled.IS_BUILT:
            super().check_whole(problem, claim, folder)
            return
        shares = max(round(self._processes * proof / (proof + COST_OF_REASONS * reasons)), 1)
        steps = [partial(_check_share, folder, claim.version, (share, shares)) for share in range(shares)]
        self._call_all([partial(_check_reasons, problem, claim, folder), *steps])

    def check_parts(self, problem: Problem, folders: Sequence[Path]) -> list[Receipt]:
        about = fingerprint(problem)
        receipts = [receipt for receipt in self._receipts if receipt is not None and receipt.problem == about]
        if len(receipts) == len(folders):
            return receipts
        if self._processes == 1:
            return super().check_parts(problem, folders)
        return self._call_all(partial(check_part, problem, folder, compiled.check_proof) for folder in folders)

    def _call_all(self, steps: Iterable[Callable[[], T]]) -> list[T]:
        from ..run.workers import LocalWorkers  # here, so that a small question does not pay for it

        with LocalWorkers(self._processes) as workers:
            return list(workers.values(steps))


def _check_reasons(problem: Problem, claim: Claim, folder: Path) -> None:
    check_reasons(folder, Rules(problem, claim.excused, claim.version))


def _check_share(folder: Path, version: int, share: Share) -> None:
    check_proof(folder, *formula_in(folder), version, share)
