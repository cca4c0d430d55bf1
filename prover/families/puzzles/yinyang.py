"""Yin-Yang."""

from itertools import pairwise

from ..board import Board
from .clues import Clues
from .rules import no_square


def yinyang(board: Board, clues: Clues) -> None:
    """Givens keep their colour, each colour is connected, and no 2×2 square is one colour."""
    for cell, colour in clues.pearls.items():
        board.given(cell, colour)
    for name in ("black", "white"):
        no_square(board, name)
        board.connected(name)
    if board.height > 1 and board.width > 1:
        _colours_do_not_cross(board)


def _colours_do_not_cross(board: Board) -> None:
    """Two consequences of the rules, proved in docs/puzzles.md, that a solver is slow to find for itself.

    No 2×2 square is a checkerboard, and the colour changes at most twice round the border.
    """
    board.forbid_pattern("#o/o#")
    board.forbid_pattern("o#/#o")
    circuit = board.rows[0] + board.columns[-1][1:] + board.rows[-1][-2::-1] + board.columns[0][-2::-1]
    starts = []  # of black runs: every other change is one
    for before, after in pairwise(circuit):
        starts.append(board.flag())
        board.forbid([board.has(before, "white"), board.has(after, "black"), ~starts[-1]])
    board.at_most(1, starts, label="the rule that the border changes colour at most twice")
