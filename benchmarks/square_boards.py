"""Rules on an n×n board, for `benchmarks.sweeps`. Each is asked as `--set rules=NAME --set n=N`."""

from collections.abc import Callable

from prover import Board

Rules = Callable[[int], Board]
RULES: dict[str, Rules] = {}


def listed(rules: Rules) -> Rules:
    RULES[rules.__name__] = rules
    return rules


def problem(rules: str, n: int) -> Board:
    return RULES[rules](n)


@listed
def independent_sets(n: int) -> Board:
    board = Board(n, n)
    for pattern in ("##", "#/#"):
        board.forbid_pattern(pattern)
    return board


@listed
def dominating_sets(n: int) -> Board:
    board = Board(n, n)
    for cell in board.cells:
        board.at_least(1, [cell, *board.neighbours(cell)], "black")
    return board


@listed
def minimal_dominating_sets(n: int) -> Board:
    """Each black cell is the only one to cover some cell: itself, or a *private* neighbour."""
    board = Board(n, n, colours=["white", "private", "black"])
    for cell in board.cells:
        beside = board.neighbours(cell)
        board.at_least(2, beside, "black", only_if=board.has(cell, "white"))
        board.exactly(1, beside, "black", only_if=board.has(cell, "private"))
        for other in beside:
            both_black = [board.has(cell, "black"), board.has(other, "black")]
            board.require([each for each in beside if each != other], "private", only_if=both_black)
    return board


@listed
def connected_sets(n: int) -> Board:
    board = Board(n, n)
    board.connected("black")
    board.require(board.cells, "black")
    return board


@listed
def connected_dominating_sets(n: int) -> Board:
    board = dominating_sets(n)
    board.connected("black")
    return board


@listed
def three_colourings(n: int) -> Board:
    board = Board(n, n, colours=3)
    for pair in board.edges:
        board.differ(pair)
    return board


@listed
def latin_squares(n: int) -> Board:
    board = Board(n, n, colours=n)
    for line in (*board.rows, *board.columns):
        board.differ(line)
    return board


@listed
def domino_tilings(n: int) -> Board:
    board = Board(n, n)
    board.tile("##")
    return board


@listed
def corner_paths(n: int) -> Board:
    board = Board(n, n)
    board.choose_edges().path((0, 0), (n - 1, n - 1))
    return board


@listed
def tours(n: int) -> Board:
    board = Board(n, n)
    board.choose_edges().loop(board.cells)
    return board


@listed
def spanning_trees(n: int) -> Board:
    board = Board(n, n)
    board.choose_edges().tree(board.cells)
    return board
