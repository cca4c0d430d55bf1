"""Writing the files of a certificate. `docs/certificate.md` describes them."""

import json
import os
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import field
from pathlib import Path
from typing import Any, Literal

import pysat

from ..checker.certificate import WITNESS_FILES
from ..checker.problem_file import LATEST_FORMAT
from ..flat.problem import Colouring, Problem
from ..frozen import frozen
from ..version import VERSION

compact = json.JSONEncoder(separators=(",", ":"), default=list, check_circular=False).encode

ClaimKind = Literal["possible", "impossible", "unique", "count", "minimum", "maximum", "chromatic"]


@frozen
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


def write_claim(folder: Path, claim: Claim, options: Mapping[str, Any]) -> None:
    """Write problem.json and claim.json. `options` go on record, and the checker ignores them."""
    record = {"prover": VERSION, "python-sat": pysat.__version__, "options": options}
    data = {"format": LATEST_FORMAT, "claim": claim.kind, **claim.details, "record": record}
    data["solutions"] = claim.solutions
    (folder / "problem.json").write_text(laid_out(claim.problem.to_json()), "utf-8", newline="\n")
    (folder / "claim.json").write_text(laid_out(data), "utf-8", newline="\n")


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


def laid_out(data: Mapping[str, Any]) -> str:
    """JSON with a line for each key, column, lemma, constraint and solution. The last two hold no lists like them."""
    entries = []
    for key, value in data.items():
        text = compact(value)
        if key in ("columns", "lemmas"):
            text = "[\n  " + ",\n  ".join(map(compact, value)) + "]"
        elif key in ("constraints", "solutions") and value:
            closing, opening = text[-2], text[1]
            text = "[\n  " + text[1:].replace(f"{closing},{opening}", f"{closing},\n  {opening}")
        entries.append(f'"{key}": {text}')
    return "{" + ",\n ".join(entries) + "}\n"
