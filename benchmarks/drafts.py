"""A setter's draft of a puzzle: its URL with one clue changed or removed."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from prover.flat.grid import Cell
from prover.puzzles.decoding import from_link
from prover.puzzles.formats.puzzlink import read_address
from prover.puzzles.formats.puzzlink_body import DIGITS
from prover.puzzles.puzzle import Border, Clues, Number

ATTEMPTS = 5_000
UNKNOWN = -1
"""This stands for a clue that is printed as ?."""
GENRES_WITH_ONLY_BORDERS = ("lits",)


@dataclass(frozen=True)
class Marks:
    """What is printed on a board, with each clue as one number."""

    numbers: dict[Cell, int]
    borders: frozenset[Border]


def draft(url: str, chance: Random, *, remove: bool) -> str | None:
    """Try small edits of the text until one has just the wanted effect. Return None if none is found.

    A number is removed, or changed by one. LITS has no clues but its room borders, so one is removed or added.
    """
    address = read_address(url)
    body = address.body
    if not body:
        return None
    head = url[: url.rindex(body)]
    before = _marks(url)
    for _ in range(ATTEMPTS):
        place = chance.randrange(len(body))
        character = chance.choice(DIGITS + ".")
        edited = head + body[:place] + character + body[place + 1 :]
        try:
            after = _marks(edited)
        except ValueError:
            continue
        if _is_wanted_edit(before, after, address.genre, remove):
            return edited
    return None


def _is_wanted_edit(before: Marks, after: Marks, genre: str, remove: bool) -> bool:
    cells = before.numbers.keys() | after.numbers.keys()
    changed_cells = [cell for cell in cells if before.numbers.get(cell) != after.numbers.get(cell)]
    changed_borders = before.borders ^ after.borders
    if len(changed_cells) + len(changed_borders) != 1:
        return False
    if changed_borders:
        was_removed = changed_borders <= before.borders
        return genre in GENRES_WITH_ONLY_BORDERS and was_removed == remove
    (cell,) = changed_cells
    if cell not in after.numbers:
        return remove
    if remove or cell not in before.numbers:
        return False
    old, new = before.numbers[cell], after.numbers[cell]
    return new != UNKNOWN and abs(new - old) == 1


def printed_clues(url: str) -> Clues:
    return from_link(url, standard_rules=False).puzzle.clues


def _marks(url: str) -> Marks:
    clues = printed_clues(url)
    runs = {cell: _as_one_number(run) for cell, run in clues.runs.items()}
    written = {**clues.numbers, **clues.corners, **clues.pearls, **runs}
    numbers = {cell: UNKNOWN if number is None else number for cell, number in written.items()}
    return Marks(numbers, clues.borders)


def _as_one_number(run: Sequence[Number]) -> int:
    """Tapa's clue 1,2 becomes 12, with 0 for a ?. A change by one is then a change to its last number."""
    digits = ["0" if number is None else str(number) for number in run]
    return int("".join(digits))
