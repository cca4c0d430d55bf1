"""What a back end hands over when no solution is left, and how that goes into a certificate."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from prover_encodings.formula import Sum

from ..checker.parts import Receipt, name_of_part
from ..flat.problem import Colouring
from ..frozen import frozen
from ..proof.certificate import compact, copy_refutation, laid_out
from ..proof.lemmas import TrimmedProof
from ..proof.sweeping import Sweeping
from ..proof.text_forms import write_proof
from .encode.dimacs import write_core
from .encode.encoding import Encoding

BUFFER = 1 << 20


@frozen
class Part:
    """The refutation of one cube, which is on disk already."""

    folder: Path
    receipt: Receipt | None
    """From the checker, where the part was made. There is none if its encoding is taken on trust."""


@frozen
class Refutation:
    """Why a search has no solution beyond those that it found."""

    encoding: Encoding
    proof: Callable[[], TrimmedProof] | Sequence[Part]
    """Its parts, or else what trims the solver's proof. That is put off until it is wanted, and can be called once."""
    whose: str | None = None
    """What to call a proof that came from outside, and so is no fault of ours if it is false."""
    lemmas: Sequence[Mapping[str, Any]] = ()
    """Those that it rests on, as claim.json has them."""

    @property
    def parts(self) -> Sequence[Part]:
        return () if callable(self.proof) else self.proof


@frozen
class Swept:
    """The other kind of evidence: an order in which the checker is to sweep the problem."""

    order: tuple[int, ...]
    sweeping: Sweeping
    """With the results of the sweeps that have been run already."""


Evidence = Refutation | Swept


def write_refutation(folder: Path, refutation: Refutation) -> None:
    if callable(refutation.proof):
        _write_whole(folder, refutation.encoding, refutation.proof())
    for number, part in enumerate(refutation.parts, 1):
        copy_refutation(part.folder, folder / "parts" / name_of_part(number, len(refutation.parts)))


def write_part(
    folder: Path, cube: Sequence[int], excused: Sequence[Colouring], encoding: Encoding, proof: TrimmedProof
) -> None:
    data = {"cube": cube, "solutions": excused} if excused else {"cube": cube}
    (folder / "part.json").write_text(laid_out(data), "utf-8", newline="\n")
    _write_whole(folder, encoding, proof)


def _write_whole(folder: Path, encoding: Encoding, proof: TrimmedProof) -> None:
    """Only the clauses that the refutation uses are kept. Reasons are written only if every clause can have one."""
    core = proof.positions
    encoding.keep_arguments_used_in(core)
    with (folder / "formula.cnf").open("w", encoding="ascii", newline="\n") as file:
        texts = write_core(encoding, file, core)
    if not encoding.on_trust:
        with (folder / "reasons.jsonl").open("w", encoding="ascii", newline="\n") as file:
            for line in encoding.formula.justify(core):
                if isinstance(line, tuple):
                    file.write(_sum_as_text(line))
                else:
                    file.write(compact(line) + "\n")
    with (folder / "proof.lrat").open("wb", BUFFER) as lrat, (folder / "proof.drat").open("wb", BUFFER) as drat:
        write_proof(proof, texts, lrat, drat)


def _sum_as_text(bounds: Sum) -> str:
    """Most reasons are sums of a few bounds, and the JSON encoder is slow to start on each."""
    texts = []
    for bound in bounds:
        if isinstance(bound, int):
            texts.append(f'["define",{bound}]')
        elif bound is not None:
            is_plain = len(bound) == 2 and bound[0] in ("min", "max") and type(bound[1]) is int
            texts.append(f'["{bound[0]}",{bound[1]}]' if is_plain else compact(bound))
    return '{"rule":"sum","bounds":[' + ",".join(texts) + "]}\n"
