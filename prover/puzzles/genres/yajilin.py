"""Yajilin."""

import re
from dataclasses import replace

from ...errors import InputError
from ...model.board import Board
from .. import codecs, layers, places, typing_in
from ..formats.puzzlink_body import Body, Code, in_base, with_runs_of_blanks
from ..genre import SHADED, Genre, Look
from ..puzzle import Arrow, Clues, Puzzle
from ..rules import clue_at, leave_unshaded, shaded_cells_do_not_touch

OUTSIDE, GREY_CLUES = "o", "b"
"""The first flag adds a rule: every shaded cell is outside the loop. The second only changes how puzz.link draws."""
ARROWS = (None, (-1, 0), (1, 0), (0, -1), (0, 1))
"""By their numbers in URLs and files."""
TYPED_ARROWS = {
    sign: arrow for signs, arrow in zip(("^u↑", "vd↓", "<l←", ">r→"), ARROWS[1:], strict=True) for sign in signs
}


def state(board: Board, clues: Clues) -> None:
    free = [cell for cell in board.cells if cell not in clues.arrows]
    loop = board.choose_edges([edge for edge in board.edges if clues.arrows.keys().isdisjoint(edge)], name="loop")
    loop.loop()
    leave_unshaded(board, clues.arrows)
    shaded_cells_do_not_touch(board)
    for cell in free:
        board.exactly(
            1, [board.has(cell, SHADED), loop.visits(cell)], label=f"{board.name(cell)}: shaded or on the loop"
        )
    for (r, c), (direction, number) in clues.arrows.items():
        if number is not None and direction is None:
            raise InputError(f"the {number} at {board.name((r, c))} has no arrow")
        if number is not None and direction is not None:
            steps = range(1, max(board.height, board.width))
            ahead = board.within((r + step * direction[0], c + step * direction[1]) for step in steps)
            with clue_at(board, (r, c), number, [(r, c)]):
                board.exactly(number, ahead, SHADED)
    if OUTSIDE in clues.flags:
        upright = [(a, b) for a, b in loop if a[1] == b[1]]
        for (
            r,
            c,
        ) in free:  # from outside, a ray just below the middle of the row crosses the loop an even number of times
            crossings = [loop.has(a, b) for a, b in upright if a[0] == r and a[1] < c]
            board.even(crossings, only_if=board.has((r, c), SHADED), label="shaded cells are outside the loop")


def _code(body: Body) -> Code[Arrow | None]:
    """A + is a block, which is None here. a to z are blanks. Otherwise a digit for the arrow precedes the number."""
    if body.skip("+"):
        return Code([None])
    if body.skip("-"):
        return Code([Arrow(ARROWS[body.number(5)], body.number(16, 3))])
    value = body.number(36)
    if value >= 10:
        return Code(blanks=value - 9)
    extra_digits, arrow = divmod(value, 5)
    return Code([Arrow(ARROWS[arrow], None if body.skip(".") else body.number(16, 1 + extra_digits))])


def _read(body: Body, clues: Clues) -> Clues:
    found = body.fill(places.in_order(places.cells, body.rows, body.columns), _code)
    arrows = {cell: arrow for cell, arrow in found.items() if arrow is not None}
    return replace(clues, arrows=arrows, blocks=frozenset(found.keys() - arrows.keys()))


def _write(puzzle: Puzzle) -> str:
    codes = dict.fromkeys(puzzle.clues.blocks, "+")
    for cell, (direction, number) in puzzle.clues.arrows.items():
        arrow = ARROWS.index(direction)
        if number is None or number < 16:
            codes[cell] = f"{arrow}{codecs.hex_code(number)}"
        else:
            codes[cell] = f"{arrow + 5}{number:x}" if number < 256 else f"-{arrow}{in_base(number, 16, 3)}"
    return with_runs_of_blanks(map(codes.get, puzzle.cells), one_blank="a")


SAVED = layers.Words(
    "arrows",
    f"[0-4],{layers.CLUE}",
    lambda word: Arrow(ARROWS[int(word[0])], layers.number_in(word[2:])),
    lambda arrow: f"{ARROWS.index(arrow.direction)},{layers.word_for(arrow.number)}",
)
TYPED = layers.Words(
    "arrows",
    rf"\?|({layers.NUMBER}|\?)[{''.join(map(re.escape, TYPED_ARROWS))}]",
    lambda word: Arrow(TYPED_ARROWS.get(word[-1]), typing_in.number_in(word[:-1] or "?")),
    str,
)

GENRE = Genre(
    name="yajilin",
    rules=(
        "Each cell without a clue is shaded or on one loop. Shaded cells do not touch. "
        "A number counts the shaded cells that its arrow points at."
    ),
    url=(codecs.Part(_read, _write),),
    state=state,
    saved=(layers.grid(places.cells, SAVED, layers.spelt("blocks", {"#": True})), layers.shading, layers.lines),
    typed=typing_in.drawn(
        places.cells, TYPED, typing_in.BLOCKS, advice="a clue as 2> or 2r, with spaces between cells"
    ),
    aliases=("yajirin",),
    flags=OUTSIDE + GREY_CLUES,
    look=Look(),
    can_hide=True,
)
