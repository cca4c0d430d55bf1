"""An LRAT proof, in the form that `Checker/KernelReplay.lean` takes."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from pathlib import Path

from ..checker.replay import Clause
from .limits import Budget, too_large
from .pieces import Item, listed, pieces_of
from .syntax import digits_of, raw

HINT_WORK = 4
BYTES_TO_A_HINT = 12  # at most, in any proof that is worth reading to the end


def code_of(literal: int) -> int:
    return 2 * abs(literal) + (literal < 0)


def replay(folder: Path, formula: Sequence[Clause], order: Sequence[int], budget: Budget) -> str:
    """Source for the theorem `unsatisfiable`, of `clauses`. Those are the formula's, in this order."""
    budget.foresee((folder / "proof.lrat").stat().st_size // BYTES_TO_A_HINT)
    clauses, chains = [formula[place] for place in order], []
    for lemma, hints in _lemmas(folder, order):
        chains.append(list(_propagations(lemma, hints, clauses)))
        clauses.append(lemma)
    base = 2 * max((abs(literal) for clause in clauses for literal in clause), default=0) + 2
    width = 1 + base // 20_000  # a set of literals is one number, which grows with them
    steps = [
        Item(
            raw(digits_of(place * base, [hint + place * forced for hint, forced in chain])),
            width * (HINT_WORK * len(chain) + len(clauses[place])),
        )
        for place, chain in enumerate(chains, len(formula))
    ]
    budget.spend(sum(step.work for step in steps))
    shelves: list[str] = []
    _shelve([digits_of(base, list(map(code_of, clause))) for clause in clauses], shelves)
    text = [*shelves, f"noncomputable def clause : Nat → Nat := shelf{len(shelves) - 1}.clause {raw(base)}\n"]
    known = len(formula)
    text.append(f"theorem known{known} : Known clauses clause {known} := .start (by decide +kernel)\n")
    for piece in pieces_of(steps, most_items=2000):
        before, known = known, known + len(piece)
        proof = f"known{before}.extend {raw(base)} {listed(piece)} (by decide +kernel)"
        text.append(f"theorem known{known} : Known clauses clause {known} := {proof}\n")
    proof = f"Known.refuted (n := {known - 1}) known{known} (by decide +kernel)"
    return "".join(text) + f"theorem unsatisfiable : Unsatisfiable clauses := {proof}\n"


def _lemmas(folder: Path, order: Sequence[int]) -> Iterator[tuple[Clause, list[int]]]:
    """Each with the places of its hints, among the formula's clauses and the lemmas so far."""
    places, clauses = {b"%d" % (old + 1): new for new, old in enumerate(order)}, len(order)
    with (folder / "proof.lrat").open("rb") as lines:
        for words in map(bytes.split, lines):
            if len(words) >= 2 and words[1] != b"d":
                end = words.index(b"0", 1)
                hints = takewhile(places.__contains__, words[end + 1 :])
                yield tuple(map(int, words[1:end])), list(map(places.__getitem__, hints))
                places[words[0]] = clauses
                clauses += 1


def _propagations(lemma: Clause, hints: list[int], clauses: Sequence[Clause]) -> Iterator[tuple[int, int]]:
    """Each hint with the code of the literal that it forces, and then with 0 for the conflict."""
    false = set(lemma)
    for hint in hints:
        forced = next((literal for literal in clauses[hint] if literal not in false), 0)
        yield hint, code_of(forced)
        if forced == 0:
            return
        false.add(-forced)
    raise too_large("the proof has RAT steps, which the kernel does not replay")


def _shelve(numbers: Sequence[int], definitions: list[str], most: int = 512) -> str:
    """A large tree is defined in several parts. The last definition is the whole, and its name is returned."""

    def tree(part: Sequence[int]) -> str:
        if len(part) == 1:
            return f"(Shelf.leaf {raw(part[0])})"
        return f"(Shelf.node {tree(part[::2])}\n  {tree(part[1::2])})"

    if len(numbers) <= most:
        term = tree(numbers)
    else:
        term = f"Shelf.node {_shelve(numbers[::2], definitions)} {_shelve(numbers[1::2], definitions)}"
    name = f"shelf{len(definitions)}"
    definitions.append(f"noncomputable def {name} : Shelf := {term}\n")
    return name
