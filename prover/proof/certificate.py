"""Writing the files of a certificate. `docs/certificate.md` describes them."""

import json
import os
import shutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import pysat

from prover_encodings.formula import Sum

from ..checker.certificate import WITNESS_FILES
from ..checker.parts import Receipt, name_of_part
from ..checker.problem_file import LATEST_FORMAT
from ..flat.problem import Colouring, Problem
from ..solve.encode.dimacs import write_core
from ..solve.encode.encoding import Encoding
from ..version import VERSION
from .lemmas import TrimmedProof
from .text_forms import write_proof

BUFFER = 1 << 20
_compact = json.JSONEncoder(separators=(",", ":"), default=list, check_circular=False).encode

ClaimKind = Literal["possible", "impossible", "unique", "count", "minimum", "maximum", "chromatic"]


@dataclass(frozen=True)
class Claim:
    """What a certificate says of a problem."""

    kind: ClaimKind
    problem: Problem
    solutions: Sequence[Colouring] = ()
    details: Mapping[str, Any] = field(default_factory=dict)
    """The further keys that its kind has in claim.json."""

    @property
    def needs_refutation(self) -> bool:
        return self.kind != "possible"


@dataclass(frozen=True)
class Part:
    """The refutation of one cube, which is on disk already."""

    folder: Path
    receipt: Receipt | None
    """From the checker, where the part was made. There is none if its encoding is taken on trust."""


@dataclass(frozen=True)
class Refutation:
    """Why a search has no solution beyond those that it found."""

    encoding: Encoding
    proof: Callable[[], TrimmedProof] | Sequence[Part]
    """Its parts, or else what trims the solver's proof. That is put off until it is wanted, and can be called once."""
    whose: str | None = None
    """What to call a proof that came from outside, and so is no fault of ours if it is false."""

    @property
    def parts(self) -> Sequence[Part]:
        return () if callable(self.proof) else self.proof


def write_claim(folder: Path, claim: Claim, options: Mapping[str, Any]) -> None:
    """Write problem.json and claim.json. `options` go on record, and the checker ignores them."""
    record = {"prover": VERSION, "python-sat": pysat.__version__, "options": options}
    data = {"format": LATEST_FORMAT, "claim": claim.kind, **claim.details, "record": record}
    data["solutions"] = claim.solutions
    (folder / "problem.json").write_text(_laid_out(claim.problem.to_json()), "utf-8", newline="\n")
    (folder / "claim.json").write_text(_laid_out(data), "utf-8", newline="\n")


def write_refutation(folder: Path, refutation: Refutation) -> None:
    if callable(refutation.proof):
        _write_whole(folder, refutation.encoding, refutation.proof())
    for number, part in enumerate(refutation.parts, 1):
        copy_refutation(part.folder, folder / "parts" / name_of_part(number, len(refutation.parts)))


def write_part(
    folder: Path, cube: Sequence[int], excused: Sequence[Colouring], encoding: Encoding, proof: TrimmedProof
) -> None:
    data = {"cube": cube, "solutions": excused} if excused else {"cube": cube}
    (folder / "part.json").write_text(_laid_out(data), "utf-8", newline="\n")
    _write_whole(folder, encoding, proof)


def copy_refutation(source: Path, target: Path) -> None:
    """Its files are never changed, so where the disk allows it, a copy is only another name for the same file."""
    target.mkdir(parents=True, exist_ok=True)
    for path in source.iterdir():
        if path.is_dir():
            copy_refutation(path, target / path.name)
        elif path.name not in WITNESS_FILES:
            try:
                os.link(path, target / path.name)
            except OSError:
                shutil.copyfile(path, target / path.name)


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
                    file.write(_compact(line) + "\n")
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
            texts.append(f'["{bound[0]}",{bound[1]}]' if is_plain else _compact(bound))
    return '{"rule":"sum","bounds":[' + ",".join(texts) + "]}\n"


def _laid_out(data: Mapping[str, Any]) -> str:
    """JSON with a line for each key, each constraint and each solution. Neither of those has a list of its like."""
    entries = []
    for key, value in data.items():
        text = _compact(value)
        if key in ("constraints", "solutions") and value:
            closing, opening = text[-2], text[1]
            text = "[\n  " + text[1:].replace(f"{closing},{opening}", f"{closing},\n  {opening}")
        entries.append(f'"{key}": {text}')
    return "{" + ",\n ".join(entries) + "}\n"
