"""What the words of a typed grid mean. A genre says which kinds it takes."""

from collections.abc import Callable
from dataclasses import replace
from re import fullmatch
from typing import NamedTuple

from ..errors import InputError
from ..flat.grid import check_board
from . import places
from .formats.typed_grid import BLANK, Typed
from .layers import NUMBER, Words, spelt
from .marks import with_marks
from .places import Places, in_order
from .puzzle import BLACK, WHITE, Clues, Number
from .rooms import borders_between, numbers_of_rooms, with_rooms

ROOM = r"[^\s\-._·:]{1,3}"


class Drawn(NamedTuple):
    rows: int
    columns: int
    clues: Clues


TypedReader = Callable[[Typed], Drawn]


def number_in(word: str) -> Number:
    return None if word == "?" else int(word)


def size_of(where: Places, grid: list[list[str]]) -> tuple[int, int]:
    """The board that has a place for each word."""
    first = len(where(1, 1))
    step = len(where(2, 2)) - first
    sides = [divmod(length - first, step) for length in (len(grid), len(grid[0]))]
    if any(side < 0 or rest != 0 for side, rest in sides):
        raise InputError(f"no board of this genre is drawn as {len(grid)} lines of {len(grid[0])}")
    rows, columns = (side + 1 for side, _ in sides)
    check_board(rows, columns)
    return rows, columns


def drawn(where: Places, *kinds: Words, advice: str, blank: str = BLANK) -> TypedReader:
    def read(text: Typed) -> Drawn:
        grid = text.grid("|".join([blank, *(kind.pattern for kind in kinds)]), f"{advice}, and . for a blank")
        rows, columns = size_of(where, grid)
        words = zip(in_order(where, rows, columns), (word for row in grid for word in row), strict=True)
        written = {place: word for place, word in words if not fullmatch(blank, word)}
        clues = Clues()
        for kind in kinds:
            marks = {place: kind.value_of(word) for place, word in written.items() if fullmatch(kind.pattern, word)}
            clues = with_marks(clues, kind.field, marks)
        return Drawn(rows, columns, clues)

    return read


def _read_rooms(text: Typed, are_numbered: bool) -> Drawn:
    advice = "a letter for each cell's room" + (", as in A:3 where it has a number" if are_numbered else "")
    grid = text.grid(rf"{ROOM}(:({NUMBER}|\?))?" if are_numbered else ROOM, advice)
    rows, columns = size_of(places.cells, grid)
    words = {(r, c): word.partition(":") for r, row in enumerate(grid) for c, word in enumerate(row)}
    borders = borders_between(rows, columns, {cell: room for cell, (room, _, _) in words.items()})
    clues = with_rooms(Clues(), rows, columns, borders)
    written = {cell: number_in(number) for cell, (_, _, number) in words.items() if number}
    return Drawn(rows, columns, replace(clues, numbers=numbers_of_rooms(clues.rooms, written)))


def rooms(text: Typed) -> Drawn:
    return _read_rooms(text, are_numbered=False)


def numbered_rooms(text: Typed) -> Drawn:
    return _read_rooms(text, are_numbered=True)


NUMBERS = Words("numbers", rf"{NUMBER}|\?", number_in, str)
PEARLS = spelt("pearls", dict.fromkeys("ow○◯", WHITE) | dict.fromkeys("#xb*●", BLACK))
BLOCK = "[#x*■█]"
BLOCKS = Words("blocks", BLOCK, bool, str)

numbers = drawn(places.cells, NUMBERS, advice="a number or ? for a clue")
corner_numbers = drawn(places.corners, replace(NUMBERS, field="corners"), advice="a number or ? for each corner's clue")
pearls = drawn(places.cells, PEARLS, advice="o for white, # for black")
numbered_blocks = drawn(
    places.cells,
    Words("numbers", f"[0-4?]|{BLOCK}", lambda word: int(word) if word.isdecimal() else None, str),
    advice="0 to 4 or # for a black cell",
)
