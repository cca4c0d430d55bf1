"""Moves on a board, each a step (rows down, columns right)."""

from collections.abc import Iterable

from ..errors import InputError
from ..flat.grid import Cell
from ..integers import all_plain

Moves = Iterable[Cell] | str

ORTHOGONAL = ((-1, 0), (0, -1), (0, 1), (1, 0))
DIAGONAL = ((-1, -1), (-1, 1), (1, -1), (1, 1))
KING = (*ORTHOGONAL, *DIAGONAL)
KNIGHT = ((-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1))
NAMED_MOVES = {"orthogonal": ORTHOGONAL, "diagonal": DIAGONAL, "king": KING, "knight": KNIGHT}


def checked_moves(moves: Moves) -> list[Cell]:
    if isinstance(moves, str) and moves.lower() in NAMED_MOVES:
        return list(NAMED_MOVES[moves.lower()])
    if isinstance(moves, str) or not isinstance(moves, Iterable):
        raise InputError(f"moves are a list of pairs (down, right), or one of {', '.join(NAMED_MOVES)}")
    steps = []
    for move in moves:
        is_ordered = isinstance(move, Iterable) and not isinstance(move, set | frozenset)
        match all_plain(tuple(move)) if is_ordered else None:
            case (int(down), int(right)):
                steps.append((down, right))
            case _:
                raise InputError(f"a move is a pair of whole numbers (down, right), not {move!r:.40}")
    return steps
