"""Tilings of a board by dominoes. A chessboard has 12,988,816 (OEIS A004003)."""

import prover


def problem(n=8):
    board = prover.Board(n, n)
    board.tile("##")
    return board
