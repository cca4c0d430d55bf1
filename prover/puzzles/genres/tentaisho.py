"""Tentai Show, which is also called Spiral Galaxies."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import product

from ...errors import InputError
from ...flat.grid import Cell
from ...model.board import Board
from .. import codecs, layers, places, typing_in
from ..formats.puzzlink_body import DIGITS, Body, Code, with_runs_of_blanks
from ..formats.pzprv3 import Sheet
from ..genre import Genre, Look
from ..printed import hidden
from ..puzzle import BLACK, WHITE, Clues, Entries, Puzzle
from ..rooms import areas_within


def state(board: Board, clues: Clues) -> None:
    cores = {dot: _cells_under(dot) for dot in clues.dots}
    taken = [cell for core in cores.values() for cell in core]
    if len(set(board.within(taken))) < len(taken):
        raise InputError("two dots share a cell, or a dot lies on a block")
    free = set(board.cells).difference(taken)
    scopes = {
        core[0]: [*core, *(cell for cell in free if _opposite(cell, dot) in free or clues.dots[dot] is None)]
        for dot, core in cores.items()
    }
    regions = board.divide(holding=scopes.keys(), within=scopes)
    for region, (dot, core) in zip(regions, cores.items(), strict=True):
        members = region.members
        with board.rule(f"the symmetry of the region at {board.name(core[0])}"):
            for cell in core:
                board.require(members[cell])
            for cell in members if clues.dots[dot] is not None else ():
                board.implies(members[cell], members[_opposite(cell, dot)])


def _cells_under(dot: Cell) -> list[Cell]:
    return sorted(set(product((dot[0] // 2, (dot[0] + 1) // 2), (dot[1] // 2, (dot[1] + 1) // 2))))


def _opposite(cell: Cell, dot: Cell) -> Cell:
    return dot[0] - cell[0], dot[1] - cell[1]


def _without_stray_borders(puzzle: Puzzle, entries: Entries) -> Entries:
    """puzz.link takes no notice of a border within a region, unless it runs through a dot."""
    areas = areas_within(set(puzzle.cells) - puzzle.clues.blocks, entries.drawn_borders)
    area_of = {cell: area[0] for area in areas for cell in area}
    dot_over = {cell: dot for dot in puzzle.clues.dots for cell in _cells_under(dot)}
    borders = (
        (a, b)
        for a, b in entries.drawn_borders
        if area_of.get(a) != area_of.get(b) or (a in dot_over and dot_over[a] == dot_over.get(b))
    )
    return Entries(drawn_borders=frozenset(borders))


def _code(body: Body) -> Code[int]:
    """A hex digit is a dot, white if it is even, and half as many blanks. g to z are 1 to 20 blanks."""
    value = body.number(36)
    return Code([value % 2], value // 2) if value < 16 else Code(blanks=value - 15)


def _write(puzzle: Puzzle) -> str:
    every, dots = places.in_order(places.half_cells, puzzle.rows, puzzle.columns), puzzle.clues.dots
    codes: list[str | None] = []
    position = 0
    while position < len(every):
        following = [place in dots for place in every[position + 1 : position + 8]]
        blanks = (following.index(True) if True in following else 7) if every[position] in dots else 0
        codes.append(DIGITS[2 * blanks + dots[every[position]]] if every[position] in dots else None)
        position += 1 + blanks
    return with_runs_of_blanks(codes)


def _in_cells(clues: Clues) -> Clues:
    """The blocks have been read in half cells, as the dots are."""
    if any(y % 2 or x % 2 for y, x in clues.blocks):
        raise InputError("a block lies between two cells")
    return replace(clues, blocks=frozenset((y // 2, x // 2) for y, x in clues.blocks))


DOTS = layers.grid(
    places.half_cells, layers.spelt("dots", {"1": WHITE, "2": BLACK}), layers.spelt("blocks", {"X": True})
)


def _read_dots(sheet: Sheet, page: layers.Page) -> layers.Page:
    sheet.part_characters(2 * sheet.rows - 1)
    return replace(page, clues=_in_cells(DOTS.read(sheet, page).clues))


def _write_dots(puzzle: Puzzle, entries: Entries) -> Iterable[str]:
    clues = replace(puzzle.clues, blocks=frozenset((2 * r, 2 * c) for r, c in puzzle.clues.blocks))
    return (line.replace(" ", "") for line in DOTS.write(replace(puzzle, clues=clues), entries))


GENRE = Genre(
    name="tentaisho",
    rules="The board is divided into regions. Each holds one dot, and is the same after a half turn about it.",
    url=(codecs.Part(codecs.coded("dots", places.half_cells, _code, str).read, _write), codecs.blocks),
    state=state,
    saved=(layers.Layer(_read_dots, _write_dots), layers.drawn_borders, layers.tints),
    typed=typing_in.drawn(
        places.half_cells,
        replace(typing_in.PEARLS, field="dots"),
        advice="the cells and the gaps between them, with o or # for a dot",
    ),
    aliases=("galaxies",),
    look=Look(grid="dashes"),
    completed=_without_stray_borders,
    relaxed=hidden,
)
