"""The encodings of a URL's body. As on puzz.link, a short body leaves the rest blank and surplus text is ignored."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import TypeVar

from ...errors import InputError
from ...problem import Problem
from ..board import Cell
from .clues import Clues, Number, Wall
from .url import Address

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
LONG_NUMBERS = {
    "-": (2, 0),
    "+": (3, 0),
    "=": (3, 4096),
    "@": (3, 8192),
    "%": (3, 8192),
    "*": (4, 12240),
    "$": (5, 77776),
}
"""For each prefix, how many hex digits follow and what to add to them."""

T = TypeVar("T")


class Body:
    """A cursor in the text. Each of the public methods reads a whole puzzle."""

    def __init__(self, address: Address) -> None:
        self.address, self.text, self.position, self.ran_out = address, address.body, 0, False
        self.meaningless = False  # whether a well-formed code stood for no clue
        self.cells = list(product(range(address.rows), range(address.columns)))

    def cell_numbers(self) -> Clues:
        return Clues(numbers=self._spread(self.cells, self._number))

    def rooms(self) -> Clues:
        walls = self._walls_by_letter() if "d" in self.address.flags else self._walls()
        return Clues(walls=walls, rooms=self._enclosed(walls))

    def numbered_rooms(self) -> Clues:
        plan = self.rooms()
        numbers = self._spread([room[0] for room in plan.rooms], self._number)
        return Clues(numbers, walls=plan.walls, rooms=plan.rooms, one_shaded_side="b" in self.address.flags)

    def hitori_numbers(self) -> Clues:
        return Clues(numbers=self._spread(self.cells, self._hitori_number))

    def pearls(self) -> Clues:
        def three() -> tuple[Sequence[int], int]:
            return _digits(self._value(27), 3, 3), 0

        return Clues(pearls={cell: value - 1 for cell, value in self._spread(self.cells, three).items() if value})

    def corner_numbers(self) -> Clues:
        corners = list(product(range(self.address.rows + 1), range(self.address.columns + 1)))
        return Clues(corners=self._spread(corners, self._old_corner if "d" in self.address.flags else self._corner))

    def runs(self) -> Clues:
        return Clues(runs=self._spread(self.cells, self._runs))

    def _spread(self, places: Sequence[Cell], read: Callable[[], tuple[Sequence[T], int]]) -> dict[Cell, T]:
        """Fill the places in order. Each call of `read` gives some clues, and how many blanks follow them."""
        found: dict[Cell, T] = {}
        filled = 0
        while filled < len(places) and self._goes_on():
            clues, blanks = read()
            found.update(zip(places[filled : filled + len(clues)], clues, strict=False))
            filled += len(clues) + blanks
        return found

    def _number(self) -> tuple[Sequence[Number], int]:
        if self._skip("."):
            return [None], 0
        for prefix, (length, offset) in LONG_NUMBERS.items():
            if self._skip(prefix):
                return [self._value(16, length) + offset], 0
        value = self._value(36)
        return ([value], 0) if value < 16 else ([], value - 15)

    def _hitori_number(self) -> tuple[Sequence[Number], int]:
        if self._skip("."):
            return [], 1
        if self._skip("%@"):
            return [None], 0
        return [self._value(36, 2 if self._skip("-") else 1)], 0

    def _corner(self) -> tuple[Sequence[Number], int]:
        if self._skip("."):
            return [None], 0
        value = self._value(36)
        if value == 15:
            raise self._unexpected()
        return ([value % 5], value // 5) if value < 15 else ([], value - 15)

    def _old_corner(self) -> tuple[Sequence[Number], int]:
        character = self._character()
        return ([int(character)], 0) if character in "01234" else ([], 1)

    def _runs(self) -> tuple[Sequence[Sequence[Number]], int]:
        if self._skip("."):
            return [[None]], 0
        value = self._value(36)
        if value >= 16:
            return [], value - 15
        if value < 10:
            return [[1, 1, 1, 1] if value == 9 else [value]], 0
        value = 36 * value + self._value(36)
        for first, base, length in ((360, 6, 2), (396, 4, 3), (460, 2, 4)):
            if value < first + base**length:
                return [[digit or None for digit in _digits(value - first, base, length)]], 0
        self.meaningless = True
        return [], 1

    def _gaps(self, down: int, right: int) -> list[Wall]:
        rows, columns = self.address.rows, self.address.columns
        return [((r, c), (r + down, c + right)) for r in range(rows - down) for c in range(columns - right)]

    def _walls(self) -> frozenset[Wall]:
        walls: list[Wall] = []
        for gaps in (self._gaps(0, 1), self._gaps(1, 0)):
            bits = self._spread([cell for cell, _ in gaps], lambda: (_digits(self._value(32), 2, 5), 0))
            walls += [gap for gap in gaps if bits.get(gap[0])]
        return frozenset(walls)

    def _walls_by_letter(self) -> frozenset[Wall]:
        letters = self._spread(self.cells, lambda: ([self._character()], 0))
        return frozenset((a, b) for a, b in self._gaps(0, 1) + self._gaps(1, 0) if letters.get(a) != letters.get(b))

    def _enclosed(self, walls: frozenset[Wall]) -> list[list[Cell]]:
        number = {cell: position for position, cell in enumerate(self.cells)}
        doors = [(number[a], number[b]) for a, b in self._gaps(0, 1) + self._gaps(1, 0) if (a, b) not in walls]
        pieces = Problem(len(number), 1, doors).pieces(number.values())
        return [[self.cells[vertex] for vertex in sorted(piece)] for piece in pieces]

    def _goes_on(self) -> bool:
        self.ran_out = self.position == len(self.text)
        return not self.ran_out

    def _skip(self, characters: str) -> bool:
        found = self.text[self.position] in characters
        self.position += found
        return found

    def _character(self) -> str:
        if self.position == len(self.text):
            raise InputError("the URL ends in the middle of a clue")
        self.position += 1
        return self.text[self.position - 1]

    def _value(self, base: int, length: int = 1) -> int:
        value = 0
        for _ in range(length):
            digit = DIGITS.find(self._character(), 0, base)
            if digit < 0:
                raise self._unexpected()
            value = value * base + digit
        return value

    def _unexpected(self) -> InputError:
        character = self.text[self.position - 1]
        return InputError(
            f"character {self.position} of the URL's body, {character!r}, is no {self.address.genre} clue"
        )


def _digits(value: int, base: int, length: int) -> list[int]:
    return [value // base**place % base for place in reversed(range(length))]
