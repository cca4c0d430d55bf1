"""Star Battle."""

from dataclasses import replace

from ...errors import InputError
from ...io.text import whole_number
from ...model.board import Board
from .. import codecs, layers, typing_in
from ..formats.puzzlink_body import Body
from ..formats.pzprv3 import Sheet
from ..formats.typed_grid import Typed
from ..genre import Genre, Look
from ..puzzle import Clues
from ..rules import no_two_touch_even_at_a_corner

EMPTY, STAR = "empty", "star"


def state(board: Board, clues: Clues) -> None:
    for kind, lines in (("row", board.rows), ("column", board.columns)):
        for number, line in enumerate(lines, 1):
            board.exactly(clues.stars, line, STAR, label=f"{kind} {number}")
    for room in clues.rooms:
        with board.clue(f"the room at {board.name(room[0])}", room):
            board.exactly(clues.stars, room, STAR)
    no_two_touch_even_at_a_corner(board, STAR)


def _read_stars(body: Body, clues: Clues) -> Clues:
    digits = ""
    while not body.is_finished and not body.skip("/"):
        digits += body.character()
    return replace(clues, stars=whole_number(digits or "1", "the number of stars"))


def _read_line_of_stars(sheet: Sheet, page: layers.Page) -> layers.Page:
    line, words = sheet.line("stars")
    return replace(page, clues=Clues(stars=whole_number(" ".join(words), f"line {line}: the number of stars")))


def _typed(text: Typed) -> typing_in.Drawn:
    grid, said = text.without(r"stars?[\s:=,;]*([0-9]{1,3})|([0-9]{1,3})[\s,;]*(?:stars?|★|\*)")
    if len(said) != 1:
        raise InputError("say how many stars each line and room has, on one line such as: stars 2")
    drawn = typing_in.rooms(grid)
    return drawn._replace(clues=replace(drawn.clues, stars=int(said[0][1] or said[0][2])))


GENRE = Genre(
    name="starbattle",
    rules="Each row, column and room has the same given number of stars. Stars do not touch, even at a corner.",
    url=(codecs.Part(_read_stars, lambda puzzle: f"{puzzle.clues.stars}/"), codecs.rooms),
    state=state,
    saved=(
        layers.Layer(_read_line_of_stars, lambda puzzle, _: [str(puzzle.clues.stars)]),
        layers.room_map,
        layers.shading,
    ),
    typed=_typed,
    colours=(EMPTY, STAR),
    look=Look(symbols=(".", "★")),
)
