"""From the borders that a link or a file records to the rooms that they enclose, and back."""

from collections.abc import Collection, Container, Mapping, Sequence
from dataclasses import replace

from ..errors import InputError
from ..flat.graph import components, neighbour_lists
from ..flat.grid import Cell, cell_name
from . import places
from .puzzle import Border, Clues, Number


def borders_between(rows: int, columns: int, room_of: Mapping[Cell, object]) -> frozenset[Border]:
    pairs = places.in_order(places.adjacent_cells, rows, columns)
    return frozenset((a, b) for a, b in pairs if room_of.get(a) != room_of.get(b))


def areas_within(cells: Collection[Cell], borders: Container[Border]) -> list[list[Cell]]:
    """The areas into which the borders cut these cells, each in reading order, and in order of their first cells."""
    ordered = sorted(cells)
    vertex = {cell: number for number, cell in enumerate(ordered)}
    pairs = (((r, c), other) for r, c in ordered for other in ((r, c + 1), (r + 1, c)))
    unbordered = [(vertex[a], vertex[b]) for a, b in pairs if b in vertex and (a, b) not in borders]
    areas = components(neighbour_lists(len(ordered), unbordered), vertex.values())
    return [[ordered[number] for number in sorted(area)] for area in areas]


def with_rooms(clues: Clues, rows: int, columns: int, borders: frozenset[Border]) -> Clues:
    return replace(clues, borders=borders, rooms=areas_within(places.in_order(places.cells, rows, columns), borders))


def numbers_of_rooms(rooms: Sequence[Sequence[Cell]], written: Mapping[Cell, Number]) -> dict[Cell, Number]:
    """A room's number may be written in any of its cells."""
    found = {}
    for room in rooms:
        cells = [cell for cell in room if cell in written]
        if len(cells) > 1:
            raise InputError(f"the room at {cell_name(room[0])} has {len(cells)} numbers, but a room has at most one")
        if cells:
            found[room[0]] = written[cells[0]]
    return found
