"""Hashiwokakero. A solution lists the pairs of islands that have a bridge, and those that have a second."""

from collections import defaultdict
from itertools import pairwise, product

from ...model.board import Board
from .. import codecs, layers, typing_in
from ..genre import Genre, Look
from ..puzzle import Clues
from ..rules import clue_at, known


def state(board: Board, clues: Clues) -> None:
    islands = clues.numbers
    pairs = [pair for line in board.rows + board.columns for pair in pairwise(cell for cell in line if cell in islands)]
    bridges, seconds = board.choose_edges(pairs, name="bridges"), board.choose_edges(pairs, name="doubles")
    passing_over = defaultdict(list)
    for a, b in pairs:
        board.implies(seconds.has(a, b), bridges.has(a, b), label="a double bridge is a bridge")
        for cell in product(range(a[0], b[0] + 1), range(a[1], b[1] + 1)):
            passing_over[cell].append(bridges.has(a, b))
    for cell, facts in passing_over.items():
        if cell not in islands and len(facts) > 1:
            board.forbid(facts, label=f"no crossing at {board.name(cell)}")
    for island, number in known(islands):
        with clue_at(board, island, number, [island]):
            board.exactly(number, bridges.at(island) + seconds.at(island))
    for island in islands:
        board.require(bridges.visits(island), label=f"a bridge to {board.name(island)}")
    board.require(bridges.number >= 1, label="bridges: at least one")
    bridges.connected()


GENRE = Genre(
    name="hashikake",
    rules=(
        "Straight bridges, single or double, join all the islands into one piece, and do not cross. "
        "A number counts the bridges at its island."
    ),
    url=(codecs.cell_numbers,),
    state=state,
    counts_from_one=True,
    saved=(layers.numbers, layers.lines),
    typed=typing_in.numbers,
    kanpen=(layers.numbers,),
    aliases=("hashi", "bridges", "hashiwokakero"),
    in_urls="hashi",
    look=Look(numbers="circled", grid="none"),
    can_hide=True,
)
