"""The boxes and the cages of a TOML file's board, which Sudoku's variants are made of."""

import re
from collections.abc import Mapping
from itertools import product
from typing import Any

from ...errors import InputError
from ...flat.grid import Cell
from ...model.board import Board
from ...model.text_boards import OPEN, drawn_rows
from ..text import located
from .keys import Table, check_keys, of_type, one_or_more

CAGE_ADVICE = 'write a drawing, or a list such as [{ sum = 3, cells = "r1c1 r1c2" }]'


def boxes_of(shape: Any, board: Board) -> dict[str, list[Cell]]:
    """They are named by number, in reading order."""
    sides = [shape, shape] if type(shape) is int else shape
    if not isinstance(sides, list) or len(sides) != 2 or any(type(side) is not int or side < 1 for side in sides):
        raise InputError("write the side of a box, such as 3, or its rows and columns, such as [2, 3]")
    height, width = sides
    if board.height % height != 0 or board.width % width != 0:
        raise InputError(f"a {board.height}×{board.width} board cannot be cut into boxes of {height}×{width}")
    corners = product(range(0, board.height, height), range(0, board.width, width))
    boxes = (board.within(product(range(r, r + height), range(c, c + width))) for r, c in corners)
    return {str(number): box for number, box in enumerate(boxes, 1)}


def is_listed(cages: Any) -> bool:
    """A drawing may be a list too, of its rows."""
    return isinstance(cages, list) and any(isinstance(cage, dict) for cage in cages)


def cages_of(cages: Any, board: Board) -> dict[str, list[Cell]]:
    """Drawn cages are named by their characters, and listed ones by number."""
    if not is_listed(cages):
        return _drawn_cages(drawn_rows(cages), board)
    found = {}
    places = {board.name(cell): cell for cell in board.cells}
    for number, cage in enumerate(cages, 1):
        with located(f"cage {number}"):
            check_keys(of_type(cage, dict, CAGE_ADVICE), ("sum", "cells"))
            found[str(number)] = _cells(cage.get("cells", []), places)
    return found


def _drawn_cages(drawing: list[str], board: Board) -> dict[str, list[Cell]]:
    """As regions are, they are in order of first appearance, even if that is on a hole."""
    drawn: dict[str, list[Cell]] = {mark: [] for mark in "".join(drawing)}
    for r, c in board.cells:
        drawn[drawing[r][c]].append((r, c))
    return {mark: cells for mark, cells in drawn.items() if cells and mark not in OPEN}


def listed_sums(data: Table) -> dict[str, Any]:
    """The sums that stand in the list of cages, if there is one, by the cages' names."""
    cages = data["cages"] if is_listed(data.get("cages")) else []
    return {str(number): cage["sum"] for number, cage in enumerate(cages, 1) if "sum" in cage}


def _cells(written: Any, places: Mapping[str, Cell]) -> list[Cell]:
    texts = [of_type(text, str, CAGE_ADVICE) for text in one_or_more(written)]
    cells: dict[Cell, str] = {}
    for name in (name for text in texts for name in re.findall(r"[^\s,;]+", text.lower())):
        if name not in places:
            raise InputError(f"{name!r:.40} is a hole or no cell")
        if places[name] in cells:
            raise InputError(f"it has {name} twice")
        cells[places[name]] = name
    if not cells:
        raise InputError(f"it has no cells; {CAGE_ADVICE}")
    return sorted(cells)
