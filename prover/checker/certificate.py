"""The checker's steps, in order."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import refutation
from .claim import Claim, SweepTask, read_claim
from .lemmas import problems_to_refute
from .memory import DEFAULT_LIMIT, Memory
from .names import in_the_authors_words
from .parts import LEMMAS, PART_FILES, PARTS, Receipt, check_part, folders_of_parts, numbered_folders, require_whole
from .problem import Problem
from .problem_file import read_problem, read_problem_and_names, states_a_family
from .refutation import check_proof, check_reasons
from .replay import Clause
from .rules import Rules
from .statement import outline
from .strict import Rejected, blaming, escaped, parse_json, require, sha256_of
from .sweep import Counting, Minimising
from .sweep_plan import plan_for

if TYPE_CHECKING:  # what is about families is imported only if there is one, which keeps other checks quick
    from .family import Strand
    from .formula import Question
    from .transfer import Transfer

WITNESS_FILES = ("problem.json", "claim.json")
FILES = (*WITNESS_FILES, *refutation.FILES)
ANOTHER_PROBLEM = "it is about another problem"


@dataclass(frozen=True)
class Report:
    verified: bool
    statement: str | None = None
    sha256: str | None = None
    reason: str | None = None
    about: tuple[str, ...] = ()
    """Lines that help a reader to recognise the problem."""

    def __str__(self) -> str:
        if self.verified:
            return "\n".join([f"verified: {self.statement}", f"sha256: {self.sha256}", *self.about])
        return f"rejected: {escaped(self.reason or '')}"


class OneCore:
    """The long steps, done here and in turn. A caller may do them on more cores, or in compiled code."""

    def __init__(self, megabytes: float = DEFAULT_LIMIT) -> None:
        self.megabytes = megabytes

    def sweep(self, task: SweepTask) -> int | None:
        """Raises TooWide if that takes more memory than is allowed."""
        memory = Memory.of_megabytes(self.megabytes)
        plan = plan_for(task.problem, task.order, task.costs or (), memory)
        table = Counting(plan, memory) if task.costs is None else Minimising(plan, memory)
        for step in plan.steps:
            table.take(step)
        return table.result()

    def transfer(self, strand: "Strand", question: "Question") -> "Transfer":
        """Raises TooWide likewise, and so may the use of its result."""
        from .transfer import Transfer

        return Transfer(strand, question.costs, Memory.of_megabytes(self.megabytes))

    def check_proof(self, folder: Path, variables: int, formula: list[Clause], version: int) -> None:
        check_proof(folder, variables, formula, version)

    def check_whole(self, problem: Problem, claim: Claim, folder: Path) -> None:
        variables, formula = check_reasons(folder, Rules(problem, claim.excused, claim.version))
        self.check_proof(folder, variables, formula, claim.version)

    def check_parts(self, problem: Problem, folders: Sequence[Path]) -> list[Receipt]:
        return [check_part(problem, folder, self.check_proof) for folder in folders]

    def check_in_parts(self, problem: Problem, claim: Claim, folders: Sequence[Path]) -> list[tuple[str, ...]]:
        """Returns the hashes of each part's files."""
        receipts = self.check_parts(problem, folders)
        require_whole(problem, claim, folders, receipts)
        return [receipt.hashes for receipt in receipts]


def check(folder: Path, expected: Any = None, cores: OneCore | None = None) -> Report:
    """Check one certificate. `expected` is the JSON form of the problem that it should be about."""
    try:
        return _check(folder, expected, cores or OneCore())
    except OSError as error:
        return Report(False, reason=f"cannot read {error.filename or folder}: {error.strerror}")
    except Rejected as fault:
        return Report(False, reason=str(fault))


def _check(folder: Path, expected: Any, cores: OneCore) -> Report:
    # 1. Which problem is it about?
    with blaming("problem.json"):
        data = parse_json((folder / "problem.json").read_text("utf-8-sig"))
        require(expected is None or states_a_family(expected) == states_a_family(data), ANOTHER_PROBLEM)
    if states_a_family(data):
        return _check_family(folder, data, expected, cores)
    with blaming("problem.json"):
        problem, names = read_problem_and_names(data)
        about = (*outline(problem), *in_the_authors_words(names, problem)) if "names" in data else ()
        if expected is not None:
            require(problem.is_same_as(read_problem(expected)), ANOTHER_PROBLEM)

    # 2. Are the listed solutions right, and what else must be impossible for the claim to be true?
    with blaming("claim.json"):
        claim = read_claim(parse_json((folder / "claim.json").read_text("utf-8-sig")), problem)

    # 3. Does a sweep show that? Or else is it refuted, as a whole or in parts that cover it?
    if claim.sweep is not None:
        with blaming("claim.json"):
            claim.require_shown_by(cores.sweep(claim.sweep))
    if claim.to_refute is None:
        return Report(True, claim.statement, digest(folder, WITNESS_FILES), about=about)
    if claim.parts is None:
        cores.check_whole(claim.to_refute, claim, folder)
        hashes = _hashes_in(folder, FILES)
    else:
        hashes, parts = _hashes_in(folder, WITNESS_FILES), folders_of_parts(folder, claim.parts)
        for part, own in zip(parts, cores.check_in_parts(claim.to_refute, claim, parts), strict=True):
            hashes += zip([f"{PARTS}/{part.name}/{name}" for name in PART_FILES], own, strict=True)

    # 4. Is each lemma that the refutation rests on proved, from the problem and the lemmas before it?
    lemmas = numbered_folders(folder / LEMMAS, len(claim.lemmas))
    for lemma, denied in zip(lemmas, problems_to_refute(claim.lemmas, problem), strict=True):
        with blaming(f"lemma {lemma.name}"):
            cores.check_whole(denied, Claim("The lemma holds.", denied, version=claim.version), lemma)
        hashes += _hashes_in(folder, [f"{LEMMAS}/{lemma.name}/{name}" for name in sorted(refutation.FILES)])
    return Report(True, claim.statement, _digest_of(hashes), about=about)


def _check_family(folder: Path, data: Any, expected: Any, cores: OneCore) -> Report:
    from .family_file import read_family
    from .family_sentences import authors_words
    from .formula import check_formula

    with blaming("problem.json"):
        family, about = read_family(data), tuple(authors_words(data.get("names", {})))
        require(expected is None or family == read_family(expected), ANOTHER_PROBLEM)
    with blaming("claim.json"):
        statement = check_formula(parse_json((folder / "claim.json").read_text("utf-8-sig")), family, cores)
    return Report(True, statement, digest(folder, WITNESS_FILES), about=about)


def digest(folder: Path, names: Iterable[str]) -> str:
    """What `sha256sum NAMES | sha256sum` prints."""
    return _digest_of(_hashes_in(folder, names))


def _hashes_in(folder: Path, names: Iterable[str]) -> list[tuple[str, str]]:
    return [(name, sha256_of(folder / name)) for name in names]


def _digest_of(hashes: Iterable[tuple[str, str]]) -> str:
    return hashlib.sha256("".join(f"{sha256}  {name}\n" for name, sha256 in hashes).encode()).hexdigest()


def certificates_in(folder: Path) -> list[Path]:
    """The folder itself, unless it is only the parent of other folders. Never empty."""
    if not folder.is_dir() or any((folder / name).exists() for name in FILES):
        return [folder]
    children = [child for child in folder.iterdir() if child.is_dir() and not child.name.startswith(".")]
    children.sort(key=lambda child: (len(child.name), child.name))  # so that 2 comes before 10
    return [found for child in children for found in certificates_in(child)] or [folder]
