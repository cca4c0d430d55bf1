"""Nonogram."""

from collections import defaultdict
from dataclasses import replace

from ...errors import InputError
from ...flat.grid import Cell, cell_name, check_board
from ...model.board import Board
from .. import codecs, layers, typing_in
from ..formats.pzprv3 import Sheet
from ..formats.typed_grid import Typed
from ..genre import SHADED, Genre, Look
from ..puzzle import MARGIN, Clues, Puzzle, written


def state(board: Board, clues: Clues) -> None:
    lines = [(f"row {r + 1}", (r, MARGIN), row) for r, row in enumerate(board.rows)]
    lines += [(f"column {c + 1}", (MARGIN, c), column) for c, column in enumerate(board.columns)]
    for name, place, line in lines:
        with board.clue(f"the runs in {name}", line, name=cell_name(place)):
            board.runs(clues.runs.get(place, ()), line, SHADED)


# A URL or a file has a slot for each number that a line could need. A line's slots run from the board outwards.


def _slots(rows: int, columns: int) -> dict[Cell, Cell]:
    """For each slot, the place in the margin of the line that it belongs to."""
    above = {(-depth, c): (MARGIN, c) for c in range(columns) for depth in range(1, (rows + 1) // 2 + 1)}
    return above | {(r, -depth): (r, MARGIN) for r in range(rows) for depth in range(1, (columns + 1) // 2 + 1)}


def _slots_and_cells(rows: int, columns: int) -> list[list[Cell]]:
    return [[(r, c) for c in range(-((columns + 1) // 2), columns)] for r in range(-((rows + 1) // 2), rows)]


def _gathered(clues: Clues, rows: int, columns: int) -> Clues:
    slots, runs = _slots(rows, columns), defaultdict(list)
    for slot, number in sorted(clues.numbers.items()):
        if slot not in slots:
            raise InputError("a number stands on the board, or in the corner beside it")
        if number == 0:
            raise InputError("a run has the length 0, with which puzz.link accepts no answer; leave its place blank")
        runs[slots[slot]].append(number)
    return Clues(runs=dict(sorted(runs.items())))


def _spread(puzzle: Puzzle) -> Puzzle:
    numbers = {}
    for (r, c), runs in puzzle.clues.runs.items():
        for depth, number in enumerate(reversed(runs), 1):
            numbers[(-depth, c) if r == MARGIN else (r, -depth)] = number
    return replace(puzzle, clues=Clues(numbers=numbers))


IN_URLS = codecs.coded(
    "numbers", lambda rows, columns: [list(_slots(rows, columns))], codecs.hex_number, codecs.hex_code
)
IN_FILES = layers.grid(_slots_and_cells, layers.MARGIN_NUMBERS, layers.SHADING, notes=layers.UNSHADED_MARK)


def _read_file(sheet: Sheet, page: layers.Page) -> layers.Page:
    page = IN_FILES.read(sheet, page)
    return replace(page, clues=_gathered(page.clues, sheet.rows, sheet.columns))


def _typed(text: Typed) -> typing_in.Drawn:
    sections = text.sections(("rows", "columns"), rf"{layers.NUMBER}|[-.?]")
    rows, columns = len(sections["rows"]), len(sections["columns"])
    check_board(rows, columns)
    lines = [((r, MARGIN), words, columns) for r, words in enumerate(sections["rows"])]
    lines += [((MARGIN, c), words, rows) for c, words in enumerate(sections["columns"])]
    runs = {}
    for place, words, length in sorted(lines):
        if numbers := [typing_in.number_in(word) for word in words if word.strip("0-.")]:
            runs[place] = numbers
        if len(numbers) > (length + 1) // 2:
            raise InputError(f"there is no room for the {len(numbers)} runs {written(*numbers):.60} in {length} cells")
    return typing_in.Drawn(rows, columns, Clues(runs=runs))


GENRE = Genre(
    name="nonogram",
    rules="The numbers beside a line are the lengths of its shaded runs, in order. A line with none is empty.",
    url=(
        codecs.Part(
            lambda body, clues: _gathered(IN_URLS.read(body, clues), body.rows, body.columns),
            lambda puzzle: IN_URLS.write(_spread(puzzle)),
        ),
    ),
    state=state,
    saved=(layers.Layer(_read_file, lambda puzzle, entries: IN_FILES.write(_spread(puzzle), entries)),),
    typed=_typed,
    look=Look(),
)
