"""Tapa."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, product

from ..board import Board
from .clues import Clues, Number, written
from .rules import SHADED, leave_unshaded, no_square

RING = ((-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1))


def tapa(board: Board, clues: Clues) -> None:
    """A clue lists the shaded runs round it. Shaded cells are connected and fill no 2×2 square."""
    leave_unshaded(board, clues.runs)
    for (r, c), runs in clues.runs.items():
        ring = [(r + down, c + right) for down, right in RING]
        free = [cell for cell in board.within(ring) if cell not in clues.runs]
        for start in _dead_ends(tuple(runs), tuple(cell in free for cell in ring)):
            facts = [board.has(cell, shade) for cell, shade in zip(free, start, strict=False)]
            board.require([~fact for fact in facts], label=f"the clue {written(*runs)} at {board.name((r, c))}")
    no_square(board, SHADED)
    board.connected(SHADED)


@lru_cache(maxsize=4096)
def _dead_ends(clue: tuple[Number, ...], free: tuple[bool, ...]) -> list[tuple[int, ...]]:
    """The shortest ways to start shading a ring's free cells that cannot be finished to suit the clue."""
    rings = product(*((0, 1) if each else (0,) for each in free))
    good = [tuple(shade for shade, each in zip(ring, free, strict=True) if each) for ring in rings if _fits(ring, clue)]
    starts = {ring[:length] for ring in good for length in range(len(ring) + 1)}
    steps = {(), *((*start, shade) for start in starts if len(start) < sum(free) for shade in (0, 1))}
    return sorted(steps - starts)


def _fits(ring: tuple[int, ...], clue: Sequence[Number]) -> bool:
    if not any(ring):
        return list(clue) in ([0], [None])
    gap = ring.index(0) if 0 in ring else 0
    runs = [len(list(run)) for shade, run in groupby(ring[gap:] + ring[:gap]) if shade]
    return len(runs) == len(clue) and Counter(n for n in clue if n is not None) <= Counter(runs)
