"""Yin-Yang."""

from itertools import pairwise

from ..model.board import Board
from ..model.builder import trusted_lemma
from ..model.puzzle import Clues
from .common import codecs, layers, places, typing_in
from .common.genre import Genre, Removal
from .common.rules import no_square

WHITE, BLACK = "white", "black"


STONES = layers.grid(places.cells, layers.spelt("cells", {"1": 0, "2": 1}), notes="[-+]")


def state(board: Board, clues: Clues) -> None:
    for cell, colour in clues.pearls.items():
        board.given(cell, colour)
    for name in (BLACK, WHITE):
        no_square(board, name)
        board.connected(name)


def _state_with_lemmas(board: Board, clues: Clues) -> None:
    """Certificates in format 1 have no crossing rule, so their problems state its consequences outright."""
    state(board, clues)
    if board.height > 1 and board.width > 1:
        with trusted_lemma(board):
            _colours_do_not_cross(board)


def _colours_do_not_cross(board: Board) -> None:
    """No 2×2 square is a checkerboard, and the colour changes at most twice round the border."""
    board.forbid_pattern("#o/o#")
    board.forbid_pattern("o#/#o")
    top, right = board.rows[0], board.columns[-1]
    bottom, left = board.rows[-1][::-1], board.columns[0][::-1]
    clockwise = top + right[1:] + bottom[1:] + left[1:]  # it ends where it began
    black_run_starts = []  # every other change of colour is one of these
    for before, after in pairwise(clockwise):
        starts_here = board.flag()
        black_run_starts.append(starts_here)
        board.forbid([board.has(before, WHITE), board.has(after, BLACK), ~starts_here])
    board.at_most(1, black_run_starts, label="the rule that the border changes colour at most twice")


GENRE = Genre(
    name="yinyang",
    rules="Givens keep their colour, each colour is connected, and no 2×2 square is one colour.",
    url=(codecs.pearls,),
    state=state,
    saved=(layers.pearls, STONES),
    typed=typing_in.pearls,
    colours=(WHITE, BLACK),
    style="pearls",
    leaves_blanks=False,
    removal=Removal.DROPS,
    superseded=(_state_with_lemmas,),
)
