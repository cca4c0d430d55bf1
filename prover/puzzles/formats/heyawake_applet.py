"""The body of a link to the Heyawake applet: WIDTHxHEIGHT for each room, or NUMBERinWIDTHxHEIGHT."""

import re
from itertools import product

from ...errors import InputError
from ...flat.grid import Cell
from .puzzlink import Address

ROOM = r"(?:([0-9]{1,5})in)?([1-9][0-9]{0,4})x([1-9][0-9]{0,4})"


def as_kanpen_lines(address: Address) -> list[str]:
    """The rooms as kanpen.net lists them. Each has its top left corner in the first cell that is still free."""
    covered: set[Cell] = set()
    free = (cell for cell in product(range(address.rows), range(address.columns)) if cell not in covered)
    lines = []
    for text in address.body.split("/"):
        room = re.fullmatch(ROOM, text)
        if not room:
            raise InputError(f"{text[:40]!r} is no room; write one as 3x2, or as 1in3x2 with its number")
        top, left = next(free, (address.rows, 0))
        bottom, right = top + int(room[3]) - 1, left + int(room[2]) - 1
        if bottom >= address.rows or right >= address.columns:
            raise InputError(f"the room {text} does not fit on the board")
        covered.update(product(range(top, bottom + 1), range(left, right + 1)))
        lines.append(f"{top} {left} {bottom} {right} {room[1] or ''}")
    return [str(len(lines)), *lines]
