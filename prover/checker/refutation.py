"""One refutation: a formula, a reason for each of its clauses, and a proof that they cannot all hold."""

from collections.abc import Callable
from pathlib import Path

from .replay import EVERY_LEMMA, Clause, Share, read_formula, replay
from .rules import Rules
from .strict import Rejected, blaming, parse_json, require

FILES = ("formula.cnf", "reasons.jsonl", "proof.lrat", "proof.drat")
CheckProof = Callable[[Path, int, list[Clause], int], None]


def check_reasons(folder: Path, rules: Rules) -> tuple[int, list[Clause]]:
    """If the problem had a solution, would the formula have a model? Returns its number of variables, and clauses."""
    variables, formula = formula_in(folder)
    unjustified = iter(formula)
    with (folder / "reasons.jsonl").open(encoding="utf-8-sig", errors="surrogateescape") as lines:
        for number, line in enumerate(lines, 1):
            try:
                line.encode()  # which fails unless the file has UTF-8 there
                if line.strip(" \t\n"):
                    rules.read(parse_json(line), unjustified)
            except (Rejected, ValueError) as fault:
                raise Rejected(f"reasons.jsonl, line {number}: {fault}") from None
    require(next(unjustified, None) is None, "formula.cnf: a clause has no reason")
    return variables, formula


def check_proof(folder: Path, variables: int, formula: list[Clause], version: int, share: Share = EVERY_LEMMA) -> None:
    """Does the formula have no model?"""
    with blaming("proof.lrat"), (folder / "proof.lrat").open("rb") as lrat, (folder / "proof.drat").open("rb") as drat:
        replay(variables, formula, lrat, drat, version, share)


def formula_in(folder: Path) -> tuple[int, list[Clause]]:
    with blaming("formula.cnf"), (folder / "formula.cnf").open("rb") as lines:
        return read_formula(lines)
