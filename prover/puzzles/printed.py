"""The clues that are printed on a puzzle, one by one, and the puzzle without some of them."""

from collections.abc import Collection
from typing import NamedTuple

from ..flat.grid import Cell, cell_name
from .marks import marks_in, with_marks
from .puzzle import Arrow, Clues, written

FIELDS = ("numbers", "corners", "runs", "pearls", "arrows", "across", "down", "dots")
SUMS = ("across", "down")


class Printed(NamedTuple):
    place: Cell
    field: str

    @property
    def name(self) -> str:
        """Its cell's name. The margin is row or column 0, and a corner goes by the cell below it and to its right."""
        if self.field == "dots":
            return cell_name((self.place[0] // 2, self.place[1] // 2))
        return f"{cell_name(self.place)} {self.field}" if self.field in SUMS else cell_name(self.place)

    def in_words(self, clues: Clues) -> str:
        """Such as r2c3=5."""
        value = marks_in(clues, self.field)[self.place]
        if self.field in ("pearls", "dots"):
            return self.name
        if isinstance(value, Arrow):
            return f"{self.name}={written(value.number)}"
        return f"{self.name}={written(*value) if self.field == 'runs' else written(value)}"


def printed(clues: Clues) -> list[Printed]:
    """In reading order. Rooms, blocks and trees are part of the board, and a sum of 0 is no sum."""
    every = ((Printed(place, field), value) for field in FIELDS for place, value in marks_in(clues, field).items())
    return sorted(clue for clue, value in every if clue.field not in SUMS or value > 0)


def is_unknown(clues: Clues, clue: Printed) -> bool:
    value = marks_in(clues, clue.field)[clue.place]
    return (value.number if isinstance(value, Arrow) else value) is None


def removed(clues: Clues, gone: Collection[Printed]) -> Clues:
    for field in {clue.field for clue in gone}:
        marks = marks_in(clues, field)
        clues = with_marks(clues, field, {place: marks[place] for place in marks if (place, field) not in gone})
    return clues


def hidden(clues: Clues, gone: Collection[Printed]) -> Clues:
    """Each of these becomes a ?."""
    for field in {clue.field for clue in gone}:
        marks = dict(marks_in(clues, field))
        for place in [place for place in marks if (place, field) in gone]:
            marks[place] = marks[place]._replace(number=None) if field == "arrows" else None
        clues = with_marks(clues, field, marks)
    return clues
