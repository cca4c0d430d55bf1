"""Kakuro. The first row and column of a printed board are its margin, which a URL does not count."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from ...errors import InputError
from ...flat.grid import Cell, cell_name
from ...model.board import Board
from .. import codecs, layers, places, typing_in
from ..formats.puzzlink_body import DIGITS, Body, Code, with_runs_of_blanks
from ..formats.pzprv3 import Sheet
from ..formats.typed_grid import BLANK, Typed
from ..genre import Genre, Look, Removal
from ..puzzle import MARGIN, Clues, Entries, Puzzle
from ..rules import known

SUM_CODES = DIGITS[:20] + "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
"""For the sums from 0 to 45. A sum of 0 is no clue."""
Sums = tuple[int | None, int | None]
"""Across, and down."""


def state(board: Board, clues: Clues) -> None:
    for start in [*sorted(clues.blocks), *places.in_order(places.margin, board.height, board.width)]:
        for way, sums, (down, right) in (("across", clues.across, (0, 1)), ("down", clues.down, (1, 0))):
            first = (start[0] + down, start[1] + right)
            if not board.within([first]):
                continue
            run, name = [first, *board.sees(first, [(down, right)])], f"{cell_name(start)} {way}"
            board.differ(run, label=f"the run {way} from {board.name(first)}")
            if sums.get(start):
                with board.clue(f"the {sums[start]} {way} from {board.name(first)}", run, name=name):
                    board.distinct_sum(sums[start], run)


def _clues(blocks: Mapping[Cell, Sums]) -> Clues:
    """From the sums in each block, and in the margin wherever a run starts there."""
    across = {
        (r, c): sums[0] for (r, c), sums in blocks.items() if r != MARGIN and not (c == MARGIN and (r, 0) in blocks)
    }
    down = {
        (r, c): sums[1] for (r, c), sums in blocks.items() if c != MARGIN and not (r == MARGIN and (0, c) in blocks)
    }
    on_board = frozenset(cell for cell in blocks if MARGIN not in cell)
    return Clues(across=dict(known(across)), down=dict(known(down)), blocks=on_board)


def _starts_of_runs(rows: int, columns: int, blocks: Collection[Cell]) -> list[Cell]:
    return [(r, c) for r, c in places.in_order(places.margin, rows, columns) if (max(r, 0), max(c, 0)) not in blocks]


def _sum(body: Body) -> int | None:
    character = body.character()
    if character not in SUM_CODES + "-":
        raise body.unexpected()
    return None if character == "-" else SUM_CODES.index(character)


def _code(body: Body) -> Code[Sums]:
    """k to z are 1 to 16 white cells. A block is a dot, or its sum down and then its sum across."""
    for blanks, letter in enumerate(DIGITS[20:], 1):
        if body.skip(letter):
            return Code(blanks=blanks)
    down, across = (None, None) if body.skip(".") else (_sum(body), _sum(body))
    return Code([(across, down)])


def _read(body: Body, clues: Clues) -> Clues:
    blocks = body.fill(places.in_order(places.cells, body.rows, body.columns), _code)
    margin = body.fill(_starts_of_runs(body.rows, body.columns, blocks), lambda body: Code([_sum(body)]))
    return _clues(blocks | {place: (total, total) for place, total in margin.items()})


def _write(puzzle: Puzzle) -> str:
    def code(total: int | None) -> str:
        if total is not None and total >= len(SUM_CODES):
            raise InputError(f"a sum in kakuro is at most 45, unlike {total}")
        return "-" if total is None else SUM_CODES[total]

    clues = puzzle.clues
    codes = {
        cell: (code(clues.down.get(cell)) + code(clues.across.get(cell))).replace("--", ".") for cell in clues.blocks
    }
    starts = _starts_of_runs(puzzle.rows, puzzle.columns, clues.blocks)
    margin = "".join(code(clues.down.get(place, clues.across.get(place))) for place in starts)
    return with_runs_of_blanks(map(codes.get, puzzle.cells), one_blank="k") + margin


def _read_file(sheet: Sheet, page: layers.Page) -> layers.Page:
    """A block has both its sums, with -1 for none, and a place in the margin has one."""
    total = f"(-1|{layers.NUMBER})"
    words = sheet.grid(places.cells_and_margin(sheet.rows, sheet.columns), rf"{total}(,{total})?|\.", "clues")
    numbers = {
        place: [None if part == "-1" else int(part) for part in word.split(",")]
        for place, word in words.items()
        if word != "."
    }
    return replace(page, clues=_clues({place: (sums[0], sums[-1]) for place, sums in numbers.items()}))


def _write_file(puzzle: Puzzle, entries: Entries) -> Iterator[str]:
    def word(place: Cell) -> str:
        across, down = puzzle.clues.across.get(place, -1), puzzle.clues.down.get(place, -1)
        if MARGIN in place:
            return "0" if place == (MARGIN, MARGIN) else str(max(across, down))
        return f"{across},{down}" if place in puzzle.clues.blocks else "."

    return ("".join(f"{word(place)} " for place in row) for row in places.cells_and_margin(puzzle.rows, puzzle.columns))


def _typed(text: Typed) -> typing_in.Drawn:
    advice = "a block as DOWN\\ACROSS, such as 16\\7 or \\7, or as #, and . for a white cell"
    grid = text.grid(rf"{BLANK}|{typing_in.BLOCK}|[0-9]{{0,2}}\\[0-9]{{0,2}}", advice)
    rows, columns = typing_in.size_of(places.cells_and_margin, grid)
    blocks: dict[Cell, Sums] = {}
    for r, c in places.in_order(places.cells_and_margin, rows, columns):
        word = grid[r + 1][c + 1]
        if not re.fullmatch(BLANK, word):
            down, across = (int(part) if part.isdecimal() else None for part in word.partition("\\")[::2])
            blocks[r, c] = across, down
        elif MARGIN in (r, c):
            raise InputError("the first row and the first column of a kakuro are all blocks")
    for (r, c), sums in blocks.items():
        for way, total, first in zip(("across", "down"), sums, ((r, c + 1), (r + 1, c)), strict=True):
            if total and (first in blocks or first[0] == rows or first[1] == columns):
                raise InputError(f"the {total} {way} in row {r + 2} has no white cell after it; write {advice}")
    return typing_in.Drawn(rows, columns, _clues(blocks))


GENRE = Genre(
    name="kakuro",
    rules="Each white cell has a digit from 1 to 9. The digits of a run all differ, and add up to its clue.",
    url=(codecs.Part(_read, _write),),
    state=state,
    saved=(layers.Layer(_read_file, _write_file), layers.digits),
    typed=_typed,
    colours=tuple("123456789"),
    style="digits",
    look=Look(symbols=()),
    leaves_blanks=False,
    removal=Removal.DROPS,
)
