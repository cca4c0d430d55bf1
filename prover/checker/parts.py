"""A refutation in parts. Each part refutes the problem within one *cube*, which is a list of literals to assume.

A part is checked alone, on any machine, and that gives a *receipt*. One more step, which reads no proof, sees that the
receipts are for this problem and these files, and that together they leave no solution.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from . import refutation
from .claim import Claim
from .problem import Problem
from .refutation import FILES, CheckProof, check_reasons
from .rules import Rules
from .strict import Rejected, as_integer, as_list, blaming, parse_json, require, require_keys, sha256_of

FORMAT = 2
PARTS, LEMMAS = "parts", "lemmas"  # folders
PART_FILES = tuple(sorted(("part.json", *FILES)))
Cube = tuple[int, ...]


@dataclass(frozen=True)
class Receipt:
    """Within the cube, the problem has no solution but the excused ones, or none that comes first in the order."""

    problem: str  # its fingerprint
    hashes: tuple[str, ...]  # of the part's files
    cube: Cube
    excused: tuple[tuple[int, ...], ...]  # without their helpers
    order: tuple[tuple[int, int], ...] | None  # in which its symmetry clauses compare solutions, if it may have any


def folders_of_parts(certificate: Path, parts: int) -> list[Path]:
    for name in FILES:
        require(not (certificate / name).exists(), f"{name} has no place in a certificate that is in parts")
    return numbered_folders(certificate / PARTS, parts)


def numbered_folders(parent: Path, number: int) -> list[Path]:
    """They are numbered from 1, with as many digits each as the last has."""
    kind = parent.name
    present = sum(not entry.name.startswith(".") for entry in parent.iterdir()) if number else 0
    require(present == number, f"the claim has {number} {kind}, but the folder of {kind} has {present}")
    return [parent / name_of_part(each, number) for each in range(1, number + 1)]


def name_of_part(number: int, parts: int) -> str:
    return str(number).zfill(len(str(parts)))


def check_part(problem: Problem, folder: Path, check_proof: CheckProof = refutation.check_proof) -> Receipt:
    with blaming(f"part {folder.name}"):
        hashes = hashes_of(folder)
        with blaming("part.json"):
            data = parse_json((folder / "part.json").read_text("utf-8-sig"))
            require_keys(data, "cube", optional=["solutions"])
            cube = tuple(map(as_integer, as_list(data["cube"])))
            excused = as_list(data["solutions"]) if "solutions" in data else None
            for solution in excused or ():
                problem.require_solution(solution)
            rules = Rules(problem, excused, FORMAT, cube)
        check_proof(folder, *check_reasons(folder, rules), FORMAT)
    visible = tuple(tuple(solution[: problem.visible]) for solution in excused or ())
    order = rules.symmetries.order
    return Receipt(fingerprint(problem), hashes, cube, visible, None if order is None else tuple(order))


def require_whole(problem: Problem, claim: Claim, folders: Sequence[Path], receipts: Sequence[Receipt]) -> None:
    """The receipts, one for each folder, must leave the problem no solution but those that the claim excuses."""
    require(len(receipts) == len(folders), "a part has not been checked")
    listed = {tuple(solution[: problem.visible]) for solution in claim.excused or ()}
    about = fingerprint(problem)
    for folder, receipt in zip(folders, receipts, strict=True):
        with blaming(f"part {folder.name}"):
            require(receipt.problem == about, "it was checked against another problem")
            require(receipt.hashes == hashes_of(folder), "it has changed since it was checked")
            require(listed.issuperset(receipt.excused), "it excuses a solution that the claim does not list")
            require(claim.excused is None or receipt.order is None, "symmetry does not go with this kind of claim")
    require(len({receipt.order for receipt in receipts} - {None}) <= 1, "the parts have two orders of symmetry")
    require_cover([receipt.cube for receipt in receipts])


def require_cover(cubes: Sequence[Cube]) -> None:
    """The cubes must be the leaves of a tree in which each branch has a sibling with the opposite literal.

    Any assignment then leads from the root to a leaf whose literals all hold.
    """
    leaves = set(cubes)
    require(len(leaves) == len(cubes), "two parts have the same cube")
    has_enough_siblings = len(cubes) > 0 and all(len(cube) < len(cubes) for cube in cubes)
    require(has_enough_siblings, "the cubes leave a gap: there are too few of them")
    inner = {cube[:length] for cube in cubes for length in range(len(cube))}
    require(leaves.isdisjoint(inner), "one part's cube lies within another's")
    nodes = leaves | inner
    for *path, last in nodes - {()}:
        if (*path, -last) not in nodes:
            raise Rejected(f"the cubes leave a gap: no part covers {[*path, -last]}")


def hashes_of(part: Path) -> tuple[str, ...]:
    return tuple(sha256_of(part / name) for name in PART_FILES)


def fingerprint(problem: Problem) -> str:
    """Of all that a part's reasons can cite."""
    domains = list(map(tuple, problem.domains))
    cited = problem.colours, domains, sorted(problem.edges), problem.constraints, problem.visible
    return hashlib.sha256(repr(cited).encode()).hexdigest()
