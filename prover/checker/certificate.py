"""The checker's steps, in order."""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .claim import read_claim
from .problem import read_problem
from .replay import read_formula, replay
from .rules import Rules
from .strict import Rejected, parse_json, require

FILES = ("problem.json", "claim.json", "formula.cnf", "reasons.jsonl", "proof.lrat", "proof.drat")


@dataclass(frozen=True)
class Report:
    verified: bool
    statement: str | None = None
    sha256: str | None = None
    reason: str | None = None

    def __str__(self) -> str:
        return f"verified: {self.statement}\nsha256: {self.sha256}" if self.verified else f"rejected: {self.reason}"


def check(folder: Path, expected: Any = None) -> Report:
    """Check one certificate. `expected` is the JSON form of the problem that it should be about."""
    place = "problem.json"
    try:
        problem = read_problem(parse_json((folder / place).read_text("utf-8-sig")))
        if expected is not None:
            other = read_problem(expected)
            same_shape = None in (problem.shape, other.shape) or problem.shape == other.shape
            require(same_shape and problem.essence() == other.essence(), "it is about another problem")
        place = "claim.json"
        claim = read_claim(parse_json((folder / place).read_text("utf-8-sig")), problem)
        if claim.refute is None:
            return Report(True, claim.statement, digest(folder, FILES[:2]))
        place = "formula.cnf"
        with (folder / place).open("rb") as lines:
            variables, formula = read_formula(lines)
        rules, unjustified = Rules(claim.refute, claim.excused), iter(formula)
        place = "reasons.jsonl"
        with (folder / place).open(encoding="utf-8-sig") as reasons:
            for number, line in enumerate(reasons, 1):
                place = f"reasons.jsonl, line {number}"
                if not line.isspace():
                    rules.read(parse_json(line), unjustified)
        place = "formula.cnf"
        require(next(unjustified, None) is None, "a clause has no reason")
        place = "proof.lrat"
        with (folder / place).open("rb") as lrat, (folder / "proof.drat").open("rb") as drat:
            replay(variables, formula, lrat, drat)
        return Report(True, claim.statement, digest(folder, FILES))
    except OSError as error:
        return Report(False, reason=f"cannot read {error.filename or place}: {error.strerror}")
    except (Rejected, ValueError) as error:  # ValueError: not a number, or not UTF-8
        return Report(False, reason=f"{place}: {error}")


def digest(folder: Path, names: tuple[str, ...]) -> str:
    """What `sha256sum NAMES | sha256sum` prints."""
    listing = ""
    for name in names:
        with (folder / name).open("rb") as file:
            listing += f"{hashlib.file_digest(file, 'sha256').hexdigest()}  {name}\n"
    return hashlib.sha256(listing.encode()).hexdigest()


def certificates_in(folder: Path) -> list[Path]:
    """The folder itself, unless it is only the parent of other folders. Never empty."""
    if not folder.is_dir() or any((folder / name).exists() for name in FILES):
        return [folder]
    children = [child for child in folder.iterdir() if child.is_dir() and not child.name.startswith(".")]
    children.sort(key=lambda child: (len(child.name), child.name))
    return [found for child in children for found in certificates_in(child)] or [folder]
