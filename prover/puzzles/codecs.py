"""The parts that the body of a puzz.link URL is made of. A genre lists its own, in order. They follow pzprjs."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from ..errors import InputError
from ..frozen import frozen
from . import places
from .formats.puzzlink_body import DIGITS, Body, Code, digits_of, in_base, packed, with_runs_of_blanks
from .marks import marks_in, with_marks
from .places import Places, in_order
from .puzzle import Border, Clues, Number, Puzzle
from .rooms import borders_between, with_rooms

OLD_ENCODING, NEW_ENCODING = "d", "c"
"""The flags of a genre whose encoding has changed. The new one is assumed, except in links to the old applet."""

LONG_NUMBERS = {
    "-": (2, 0),
    "+": (3, 0),
    "=": (3, 4096),
    "@": (3, 8192),
    "%": (3, 8192),
    "*": (4, 12240),
    "$": (5, 77776),
}
"""For each prefix, how many hex digits follow it and what to add to them."""


@frozen
class Part:
    read: Callable[[Body, Clues], Clues]
    """Reads on in the body, and adds what it says to the clues so far."""
    write: Callable[[Puzzle], str]


def coded(
    field: str,
    where: Places,
    read_code: Callable[[Body], Code[Any]],
    code_of: Callable[[Any], str],
    one_blank: str = "g",
) -> Part:
    """A code for each place that has a clue in this field of Clues, and a letter for each run of blank places."""

    def read(body: Body, clues: Clues) -> Clues:
        return with_marks(clues, field, body.fill(in_order(where, body.rows, body.columns), read_code))

    def write(puzzle: Puzzle) -> str:
        marks, every = marks_in(puzzle.clues, field), in_order(where, puzzle.rows, puzzle.columns)
        return with_runs_of_blanks((code_of(marks[place]) if place in marks else None for place in every), one_blank)

    return Part(read, write)


def if_any(part: Part, field: str) -> Part:
    """A last part, which is left out if this field of Clues is empty."""
    return Part(
        lambda body, clues: clues if body.is_finished else part.read(body, clues),
        lambda puzzle: part.write(puzzle) if getattr(puzzle.clues, field) else "",
    )


# Numbers of any size


def hex_number(body: Body) -> Code[Number]:
    """A dot is ?, a hex digit or a prefixed group of them is a number, and g to z are 1 to 20 blanks."""
    if body.skip("."):
        return Code([None])
    for prefix, (length, offset) in LONG_NUMBERS.items():
        if body.skip(prefix):
            return Code([body.number(16, length) + offset])
    value = body.number(36)
    return Code([value]) if value < 16 else Code(blanks=value - 15)


def hex_code(number: Number) -> str:
    if number is None:
        return "."
    if number < 16:
        return DIGITS[number]
    starts = {"$": 77776, "*": 12240, "@": 8192, "=": 4096, "+": 256, "-": 16}
    prefix = next(prefix for prefix, start in starts.items() if number >= start)
    length, offset = LONG_NUMBERS[prefix]
    return prefix + in_base(number - offset, 16, length)


def _first_cells(clues: Clues) -> Places:
    return lambda rows, columns: [[room[0] for room in clues.rooms]]


cell_numbers = coded("numbers", places.cells, hex_number, hex_code)
margin_numbers = coded("numbers", places.margin, hex_number, hex_code)
room_numbers = Part(
    lambda body, clues: coded("numbers", _first_cells(clues), hex_number, hex_code).read(body, clues),
    lambda puzzle: coded("numbers", _first_cells(puzzle.clues), hex_number, hex_code).write(puzzle),
)


# Numbers up to 4


def _small_numbers(field: str, where: Places) -> Part:
    def read(body: Body, clues: Clues) -> Clues:
        code = _old_small_number if OLD_ENCODING in body.flags else _small_number
        return with_marks(clues, field, body.fill(in_order(where, body.rows, body.columns), code))

    def write(puzzle: Puzzle) -> str:
        numbers, every = marks_in(puzzle.clues, field), in_order(where, puzzle.rows, puzzle.columns)
        if max(filter(None, numbers.values()), default=0) > 4:
            raise InputError(f"a number in {puzzle.genre} is at most 4")
        codes: list[str | None] = []
        position = 0
        while position < len(every):
            place, blanks = every[position], 0
            if numbers.get(place) is None:
                codes.append("." if place in numbers else None)
            else:
                following = [other in numbers for other in every[position + 1 : position + 3]]
                blanks = following.index(True) if True in following else 2
                codes.append(DIGITS[5 * blanks + numbers[place]])
            position += 1 + blanks
        return with_runs_of_blanks(codes)

    return Part(read, write)


def _small_number(body: Body) -> Code[Number]:
    """A dot is ?. 0 to e are a number below 5 followed by up to two blanks, and g to z are 1 to 20 blanks."""
    if body.skip("."):
        return Code([None])
    value = body.number(36)
    if value == 15:
        raise body.unexpected()
    if value > 15:
        return Code(blanks=value - 15)
    blanks, number = divmod(value, 5)
    return Code([number], blanks)


def _old_small_number(body: Body) -> Code[Number]:
    character = body.character()
    return Code([int(character)]) if character in "01234" else Code(blanks=1)


small_cell_numbers = _small_numbers("numbers", places.cells)
small_corner_numbers = _small_numbers("corners", places.corners)


# Pearls, blocks and borders


def _read_pearls(body: Body, clues: Clues) -> Clues:
    """Each character holds three cells in base 3: 0 for a blank, 1 for white and 2 for black."""
    cells = in_order(places.cells, body.rows, body.columns)
    digits = body.fill(cells, lambda body: Code(digits_of(body.number(27), 3, 3)))
    return replace(clues, pearls={cell: digit - 1 for cell, digit in digits.items() if digit > 0})


def _write_pearls(puzzle: Puzzle) -> str:
    return packed([puzzle.clues.pearls.get(cell, -1) + 1 for cell in puzzle.cells], 3, 3)


def _marked_by_bits(body: Body, every: Sequence[Any]) -> list[Any]:
    """A bit for each place, five to a character."""
    bits = body.fill(every, lambda body: Code(digits_of(body.number(32), 2, 5)))
    return [place for place, bit in bits.items() if bit]


def _as_bits(marked: frozenset[Any], every: Iterable[Any]) -> str:
    return packed([int(place in marked) for place in every], 2, 5)


def _read_blocks(body: Body, clues: Clues) -> Clues:
    return replace(clues, blocks=frozenset(_marked_by_bits(body, in_order(places.cells, body.rows, body.columns))))


def _both_kinds_of_pair(rows: int, columns: int) -> list[list[Border]]:
    return [in_order(kind, rows, columns) for kind in (places.side_by_side, places.one_above_another)]


def _read_borders(body: Body, clues: Clues) -> Clues:
    kinds = _both_kinds_of_pair(body.rows, body.columns)
    return replace(clues, borders=frozenset(pair for pairs in kinds for pair in _marked_by_bits(body, pairs)))


def _write_borders(puzzle: Puzzle) -> str:
    return "".join(_as_bits(puzzle.clues.borders, pairs) for pairs in _both_kinds_of_pair(puzzle.rows, puzzle.columns))


def _read_rooms(body: Body, clues: Clues) -> Clues:
    """The old encoding has a letter for each cell."""
    if OLD_ENCODING not in body.flags:
        return with_rooms(clues, body.rows, body.columns, _read_borders(body, clues).borders)
    letters = body.fill(in_order(places.cells, body.rows, body.columns), lambda body: Code([body.character()]))
    return with_rooms(clues, body.rows, body.columns, borders_between(body.rows, body.columns, letters))


pearls = Part(_read_pearls, _write_pearls)
blocks = if_any(Part(_read_blocks, lambda puzzle: _as_bits(puzzle.clues.blocks, puzzle.cells)), "blocks")
borders = Part(_read_borders, _write_borders)
rooms = Part(_read_rooms, _write_borders)
