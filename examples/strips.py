"""Rules on a board of k rows and n columns, to ask about for every n."""

import prover


def connected(board):
    """Some cells are black, and they are in one piece."""
    board.connected("black")
    board.at_least(1, board.cells, "black")


def knights_tour(board):
    """A knight visits every cell once, and comes back to the first."""
    board.choose_edges(moves="knight").loop(through=board.cells)


def dominating(board):
    """Every cell is black, or is beside one that is."""
    for cell in board.cells:
        board.require([cell, *board.neighbours(cell)], "black")


def problem(rules="connected", k=2, n=10):
    board = prover.Board(k, n)
    state = {"connected": connected, "knight": knights_tour, "dominating": dominating}[rules]
    state(board)
    return board
