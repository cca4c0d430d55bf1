"""A puzzle's solution as the marks that a solver would enter on its board, and back."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from ..errors import Misfit
from ..flat.grid import Cell, cell_name
from ..flat.problem import Problem, Solution
from ..flat.scene import CELLS, Group, Scene
from . import places
from .catalogue import genre_called
from .puzzle import Border, Entries, Puzzle
from .rooms import areas_within


def entries_of(puzzle: Puzzle, scene: Scene | None, solution: Solution) -> Entries:
    parts: Mapping[str, Any] = solution if isinstance(solution, dict) else {CELLS: solution}
    cells = {(r, c): parts[CELLS][r][c] for r, c in _open_cells(puzzle)} if CELLS in parts else {}
    lines = Counter[Border]()
    borders: frozenset[Border] = frozenset()
    for group in scene.groups if scene else ():
        if group.kind == "edges":
            lines.update(step for ends in parts[group.name] for step in _steps(*ends))
            continue
        areas = [each[CELLS] if group.kind == "tiles" else each for each in parts[group.name]]
        area_of = {cell: number for number, area in enumerate(areas) for cell in area}
        pairs = places.in_order(places.adjacent_cells, puzzle.rows, puzzle.columns)
        borders = frozenset((a, b) for a, b in pairs if a in area_of and b in area_of and area_of[a] != area_of[b])
    return _completed(puzzle, Entries(cells, dict(lines), borders))


def solution_of(puzzle: Puzzle, problem: Problem, entries: Entries) -> Solution:
    """It may yet break the rules. Raises Misfit if the entries cannot be put in that form."""
    entries, scene = _completed(puzzle, entries), problem.legend.scene
    solution: Solution
    if scene is None:
        solution = _rows(puzzle, problem, entries)
    else:
        solution = {CELLS: _rows(puzzle, problem, entries)} if scene.coloured else {}
        lines = Counter(entries.lines)
        for group in scene.groups:
            members = [[scene.places[place] for place in member] for member in group.members]
            if group.kind == "edges":
                solution[group.name] = list(_edges_along(lines, members))
            else:
                areas = areas_within(_open_cells(puzzle), entries.drawn_borders)
                solution[group.name] = list(_tiles(group, members, areas)) if group.kind == "tiles" else areas
    _require_nothing_left_over(entries, entries_of(puzzle, scene, solution), puzzle)
    return solution


def _completed(puzzle: Puzzle, entries: Entries) -> Entries:
    completed = genre_called(puzzle.genre).completed
    return entries if completed is None else completed(puzzle, entries)


def _open_cells(puzzle: Puzzle) -> list[Cell]:
    return [cell for cell in puzzle.cells if cell not in puzzle.clues.blocks]


def _steps(start: Cell, end: Cell) -> list[Border]:
    """A straight line, a cell at a time."""
    (top, left), (bottom, right) = sorted((start, end))
    across = [((top, c), (top, c + 1)) for c in range(left, right)]
    return across + [((r, left), (r + 1, left)) for r in range(top, bottom)]


def _rows(puzzle: Puzzle, problem: Problem, entries: Entries) -> list[list[int]]:
    """A cell in which nothing is entered has its given value, if it has one."""
    leaves_blanks = genre_called(puzzle.genre).leaves_blanks

    def value(cell: Cell) -> int:
        domain = problem.domain(cell[0] * puzzle.columns + cell[1])
        if cell in entries.cells and cell not in puzzle.clues.blocks:
            if entries.cells[cell] not in values:
                raise Misfit(f"{cell_name(cell)} may not be {entries.cells[cell]}")
            return entries.cells[cell]
        if leaves_blanks and cell not in puzzle.clues.blocks:
            return 0
        if len(domain) == 1:
            return problem.value(domain[0])
        raise Misfit(f"{cell_name(cell)} is empty")

    values = set(problem.values) - {problem.legend.hole}
    return [list(map(value, row)) for row in places.cells(puzzle.rows, puzzle.columns)]


def _edges_along(lines: Counter[Border], members: list[list[Any]]) -> Iterator[tuple[Cell, Cell]]:
    """Each takes up one line all along its way."""
    for start, end in members:
        steps = _steps(start, end)
        if all(lines[step] > 0 for step in steps):
            lines.subtract(steps)
            yield start, end


def _tiles(group: Group, members: list[list[Any]], areas: list[list[Cell]]) -> Iterator[dict[str, Any]]:
    pieces = dict(zip(map(tuple, members), group.pieces, strict=True))
    for area in areas:
        if tuple(area) not in pieces:
            raise Misfit(f"the area at {cell_name(area[0])} is none of the {group.name} that the clues allow")
        yield {"piece": pieces[tuple(area)], CELLS: area}


def _require_nothing_left_over(entered: Entries, understood: Entries, puzzle: Puzzle) -> None:
    for a, b in entered.lines:
        if entered.lines[a, b] != understood.lines.get((a, b)):
            raise Misfit(f"the line between {cell_name(a)} and {cell_name(b)} is not one that the rules allow")
    for a, b in sorted(entered.drawn_borders - understood.drawn_borders):
        if puzzle.clues.blocks.isdisjoint((a, b)):
            raise Misfit(f"the border between {cell_name(a)} and {cell_name(b)} has the same region on both sides")
    for cell, value in entered.cells.items():
        if value != understood.cells.get(cell):
            instead = f", as its region has {understood.cells[cell]} cells" if cell in understood.cells else ""
            raise Misfit(f"{cell_name(cell)} may not be {value}{instead}")
