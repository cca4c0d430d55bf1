"""Country Road."""

from ...model.board import Board
from .. import codecs, layers, typing_in
from ..genre import Genre, Look, Removal
from ..puzzle import Clues
from ..rules import clue_at

MAY_BE_EMPTY = "e"
"""The flag that lets the loop miss a room."""


def state(board: Board, clues: Clues) -> None:
    loop = board.choose_edges(name="loop")
    loop.loop()
    must_visit = MAY_BE_EMPTY not in clues.flags
    for room in clues.rooms:
        visits = [loop.visits(cell) for cell in room]
        pairs = [(a, b) for a in room for b in board.neighbours(a) if (min(a, b), max(a, b)) in clues.borders]
        with board.rule(f"one visit to the room at {board.name(room[0])}"):
            least = 2 if must_visit and len(clues.rooms) > 1 else 0
            board.between(least, 2, [loop.has(a, b) for a, b in pairs])
            if must_visit:
                board.require(visits)
        if (number := clues.numbers.get(room[0])) is not None:
            with clue_at(board, room[0], number, room):
                board.exactly(number, visits)
    for a, b in sorted(clues.borders):
        board.require([loop.visits(a), loop.visits(b)], label=f"the border between {board.name(a)} and {board.name(b)}")


GENRE = Genre(
    name="country",
    rules=(
        "One loop visits each room once. A number counts the cells of its room that are on the loop. "
        "Of two cells on either side of a border, at least one is on the loop."
    ),
    url=(codecs.rooms, codecs.room_numbers),
    state=state,
    counts_from_one=True,
    saved=(
        layers.since(2, layers.printed_borders, before=layers.room_map),
        layers.room_numbers,
        layers.lines,
        layers.tints,
    ),
    version=2,
    typed=typing_in.numbered_rooms,
    flags=MAY_BE_EMPTY,
    look=Look(),
    removal=Removal.DROPS,
)
