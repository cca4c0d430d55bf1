"""The grids of words that pzprv3 files and kanpen.net's links are made of. A genre lists its own, in order.

A file may end before the layers that hold nothing but somebody's answer.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from itertools import product
from operator import itemgetter
from re import escape, fullmatch
from typing import Any

from ..errors import InputError
from ..flat.grid import Cell, cell_name
from ..frozen import frozen
from ..io.text import whole_number
from . import places
from .formats.pzprv3 import Sheet
from .marks import marks_in, with_marks
from .places import Places
from .puzzle import BLACK, WHITE, Clues, Entries, Number, Puzzle
from .rooms import borders_between, numbers_of_rooms, with_rooms

NUMBER = "[0-9]{1,7}"
CLUE = f"(?:{NUMBER}|-)"
PENCIL_MARKS = r"(?:\[[0-9,]*\])?"
"""The small digits that people note in a cell."""
ENTRY_FIELDS = ("cells", "lines", "drawn_borders")


@frozen
class Page:
    """What has been read so far."""

    clues: Clues
    entries: Entries


@frozen
class Layer:
    read: Callable[[Sheet, Page], Page]
    """Reads the next lines of the sheet, and adds what they say."""
    write: Callable[[Puzzle, Entries], Iterable[str]]


@frozen
class Words:
    """How one field of Clues or of Entries is written."""

    field: str
    pattern: str
    value_of: Callable[[str], Any]
    word_for: Callable[[Any], str | None]
    """None for a value that is left blank."""


def spelt(field: str, values: Mapping[str, Any]) -> Words:
    """Where several words have one value, the first is the one that is written."""
    words = {value: word for word, value in reversed(list(values.items()))}
    return Words(field, "|".join(map(escape, values)), values.__getitem__, words.get)


def number_in(word: str) -> Number:
    return None if word == "-" else int(word)


def word_for(number: Number) -> str:
    return "-" if number is None else str(number)


def grid(where: Places, *kinds: Words, blank: str = ".", notes: str = "") -> Layer:
    """Each place has the blank, a word of one of these kinds, or a solver's note of this pattern, which is ignored."""
    pattern = "|".join([escape(blank), *(kind.pattern for kind in kinds), *filter(None, [notes])])
    has_clues = any(kind.field not in ENTRY_FIELDS for kind in kinds)

    def read(sheet: Sheet, page: Page) -> Page:
        if sheet.is_finished and not has_clues:
            return page
        words = sheet.grid(where(sheet.rows, sheet.columns), pattern, "clues" if has_clues else "answer's marks")
        words = {place: word for place, word in words.items() if word != blank}
        unclaimed = dict(words)
        for kind in kinds:
            marks = {place: kind.value_of(word) for place, word in words.items() if fullmatch(kind.pattern, word)}
            if kind.field in ENTRY_FIELDS:
                page = replace(page, entries=with_marks(page.entries, kind.field, marks))
            else:
                page = replace(page, clues=with_marks(page.clues, kind.field, marks))
                unclaimed = {place: word for place, word in unclaimed.items() if place not in marks}
        sheet.has_answer |= bool(unclaimed)
        return page

    def write(puzzle: Puzzle, entries: Entries) -> Iterable[str]:
        words: dict[Any, str] = {}
        for kind in reversed(kinds):  # so that an earlier kind prevails
            marks = marks_in(entries if kind.field in ENTRY_FIELDS else puzzle.clues, kind.field)
            words |= {place: word for place, value in marks.items() if (word := kind.word_for(value)) is not None}
        return ("".join(words.get(place, blank) + " " for place in row) for row in where(puzzle.rows, puzzle.columns))

    return Layer(read, write)


def since(version: int, layer: Layer, before: Layer | None = None) -> Layer:
    """Files of an earlier version have the other layer in its place, or none."""

    def read(sheet: Sheet, page: Page) -> Page:
        if sheet.version >= version:
            return layer.read(sheet, page)
        return page if before is None else before.read(sheet, page)

    return Layer(read, layer.write)


def never_written(read: Callable[[Sheet, Page], Page]) -> Layer:
    return Layer(read, lambda puzzle, entries: ())


# Clues

NUMBERS = Words("numbers", CLUE, number_in, word_for)
MARGIN_NUMBERS = Words(
    "numbers",
    f"c?(?:{NUMBER}|-2)",
    lambda word: None if "-" in word else int(word.lstrip("c")),
    lambda number: str(-2 if number is None else number),
)
"""A c marks one that the solver has ticked off."""
SHADING = spelt("cells", {"#": 1})
UNSHADED_MARK = r"\+"

numbers = grid(places.cells, NUMBERS)
corner_numbers = grid(places.corners, replace(NUMBERS, field="corners"))
pearls = grid(places.cells, spelt("pearls", {"1": WHITE, "2": BLACK}))
numbers_among_shading = grid(places.cells, NUMBERS, SHADING, notes=UNSHADED_MARK)
numbered_blocks = grid(places.cells, spelt("numbers", {"0": 0, "1": 1, "2": 2, "3": 3, "4": 4, "5": None}))


# Answers

shading = grid(places.cells, SHADING, notes=UNSHADED_MARK)
digits = grid(
    places.cells,
    Words("cells", NUMBER + PENCIL_MARKS, lambda word: int(word.partition("[")[0]), str),
    notes="[-+=%c.]" + PENCIL_MARKS,
)
LINES = Words("lines", "[1-9]", int, str)
lines = grid(places.adjacent_cells, LINES, blank="0", notes="-[0-9]")
DRAWN_BORDERS = spelt("drawn_borders", {"1": True, "2": True})
drawn_borders = grid(places.adjacent_cells, DRAWN_BORDERS, blank="0", notes="-1")
tints = grid(places.cells, blank="0", notes="[0-9]")
"""Colours that people give to cells to keep track of them."""
guide_lines = never_written(grid(places.adjacent_cells, blank="0", notes="-?[0-9]").read)
"""Lines and crosses between cells, which people draw to keep track of what is connected."""


# Rooms


def _read_room_map(sheet: Sheet, page: Page) -> Page:
    """The number of rooms, and then the room of each cell."""
    _number_of_rooms(sheet)
    room_of = sheet.grid(places.cells(sheet.rows, sheet.columns), rf"{NUMBER}|\.", "rooms")
    borders = borders_between(sheet.rows, sheet.columns, room_of)
    return replace(page, clues=with_rooms(page.clues, sheet.rows, sheet.columns, borders))


def _write_room_map(puzzle: Puzzle, entries: Entries) -> Iterable[str]:
    room_of = {cell: number for number, room in enumerate(puzzle.clues.rooms) for cell in room}
    yield str(len(puzzle.clues.rooms))
    for row in places.cells(puzzle.rows, puzzle.columns):
        yield "".join(f"{room_of[cell]} " for cell in row)


def _read_room_borders(sheet: Sheet, page: Page) -> Page:
    words = sheet.grid(places.adjacent_cells(sheet.rows, sheet.columns), "[01]", "room borders")
    borders = frozenset(pair for pair, word in words.items() if word == "1")
    return replace(page, clues=with_rooms(page.clues, sheet.rows, sheet.columns, borders))


def _read_room_numbers(sheet: Sheet, page: Page) -> Page:
    clues = numbers.read(sheet, page).clues
    return replace(page, clues=replace(clues, numbers=numbers_of_rooms(clues.rooms, clues.numbers)))


def _write_room_numbers(puzzle: Puzzle, entries: Entries) -> Iterable[str]:
    """puzz.link keeps each at the top of its room's leftmost column."""
    clues = puzzle.clues
    moved = {
        min(room, key=itemgetter(1, 0)): clues.numbers[room[0]] for room in clues.rooms if room[0] in clues.numbers
    }
    return numbers.write(replace(puzzle, clues=Clues(numbers=moved)), entries)


def _read_rectangular_rooms(sheet: Sheet, page: Page) -> Page:
    """The number of rooms, and a line for each: its first row and column, its last ones, and any number."""
    room_of: dict[Cell, int] = {}
    found = {}
    for room in range(_number_of_rooms(sheet)):
        line, words = sheet.line("rooms")
        if len(words) not in (4, 5):
            raise InputError(f"line {line}: a room is its first row and column, its last ones, and any number")
        top, left, bottom, right, *number = (whole_number(word, f"line {line}: each entry") for word in words)
        if not (top <= bottom < sheet.rows and left <= right < sheet.columns):
            raise InputError(f"line {line}: this room does not fit on the board")
        for cell in product(range(top, bottom + 1), range(left, right + 1)):
            if room_of.setdefault(cell, room) != room:
                raise InputError(f"line {line}: this room overlaps another at {cell_name(cell)}")
        if number:
            found[top, left] = number[0]
    if len(room_of) < sheet.rows * sheet.columns:
        raise InputError("the rooms do not cover the board")
    borders = borders_between(sheet.rows, sheet.columns, room_of)
    return replace(page, clues=with_rooms(with_marks(page.clues, "numbers", found), sheet.rows, sheet.columns, borders))


def _number_of_rooms(sheet: Sheet) -> int:
    line, words = sheet.line("rooms")
    return whole_number(" ".join(words), f"line {line}: the number of rooms")


room_map = Layer(_read_room_map, _write_room_map)
printed_borders = Layer(_read_room_borders, grid(places.adjacent_cells, spelt("borders", {"1": True}), blank="0").write)
room_borders = since(1, printed_borders, before=room_map)
room_numbers = Layer(_read_room_numbers, _write_room_numbers)
rectangular_rooms = never_written(_read_rectangular_rooms)
