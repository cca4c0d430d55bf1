"""Tapa. A clue becomes a clause against each way to start shading its ring that cannot be finished."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, product

from ...model.board import Board
from .. import codecs, layers, places, typing_in
from ..formats.puzzlink_body import Body, Code, digits_of, in_base
from ..genre import SHADED, Genre
from ..puzzle import Clues, Number, written
from ..rules import leave_unshaded, no_square

RING = ((-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1))
SEVERAL_RUNS = ((360, 6, 2), (396, 4, 3), (460, 2, 4))
"""For clues of two, three and four runs: their first code, and the base and number of the digits that they take."""

Shading = tuple[int, ...]
"""1 for a shaded cell and 0 for an unshaded one, in order round a ring."""


def _code(body: Body) -> Code[Sequence[Number]]:
    """A dot is ?, 0 to 8 are one run, 9 is four runs of one, and g to z are blanks. a to f start a longer code."""
    if body.skip("."):
        return Code([[None]])
    value = body.number(36)
    if value >= 16:
        return Code(blanks=value - 15)
    if value < 10:
        return Code([[1, 1, 1, 1] if value == 9 else [value]])
    value = 36 * value + body.number(36)
    for first, base, length in SEVERAL_RUNS:
        if value < first + base**length:
            return Code([[None if digit == 0 else digit for digit in digits_of(value - first, base, length)]])
    return Code(blanks=1)  # the code stands for no clue, and puzz.link leaves its cell blank


def _code_of(runs: Sequence[Number]) -> str:
    digits = [number or 0 for number in runs]
    if list(runs) in ([None], [1, 1, 1, 1]):
        return "." if len(runs) == 1 else "9"
    if len(runs) == 1:
        return in_base(digits[0], 9, 1)
    first, base, _ = SEVERAL_RUNS[len(runs) - 2]
    return in_base(first + int("".join(in_base(digit, base, 1) for digit in digits), base), 36, 2)


SAVED_RUNS = layers.Words(
    "runs",
    f"{layers.CLUE}(,{layers.CLUE}){{0,3}}",
    lambda word: [layers.number_in(run) for run in word.split(",")],
    lambda runs: ",".join(map(layers.word_for, runs)),
)
TYPED_RUNS = layers.Words(
    "runs", "[0-8?](,?[1-8?]){0,3}", lambda word: [typing_in.number_in(run) for run in word.replace(",", "")], str
)


def state(board: Board, clues: Clues) -> None:
    leave_unshaded(board, clues.runs)
    for (r, c), runs in clues.runs.items():
        ring = [(r + down, c + right) for down, right in RING]
        free = [cell for cell in board.within(ring) if cell not in clues.runs]
        with board.clue(
            f"the clue {written(*runs)} at {board.name((r, c))}", [(r, c)], home=(r, c), name=board.name((r, c))
        ):
            for start in _dead_ends(tuple(runs), tuple(cell in free for cell in ring)):
                board.require([~board.has(cell, shade) for cell, shade in zip(free, start, strict=False)])
    no_square(board, SHADED)
    board.connected(SHADED)


@lru_cache(maxsize=4096)
def _dead_ends(clue: tuple[Number, ...], is_free: tuple[bool, ...]) -> list[Shading]:
    """The shortest ways to start shading a ring's free cells that cannot be finished to suit the clue."""
    good_starts: set[Shading] = set()
    for ring in product(*((0, 1) if free else (0,) for free in is_free)):
        if _fits(ring, clue):
            shades = tuple(shade for shade, free in zip(ring, is_free, strict=True) if free)
            good_starts.update(shades[:length] for length in range(len(shades) + 1))
    one_step_on = {(*start, shade) for start in good_starts if len(start) < sum(is_free) for shade in (0, 1)}
    return sorted({(), *one_step_on} - good_starts)


def _fits(ring: Shading, clue: Sequence[Number]) -> bool:
    if not any(ring):
        return list(clue) in ([0], [None])
    gap = ring.index(0) if 0 in ring else 0  # start there, so that no run wraps round
    runs = [len(list(run)) for shaded, run in groupby(ring[gap:] + ring[:gap]) if shaded]
    known = Counter(number for number in clue if number is not None)
    return len(runs) == len(clue) and known <= Counter(runs)


GENRE = Genre(
    name="tapa",
    rules="A clue lists the shaded runs round it. Shaded cells are connected and fill no 2×2 square.",
    url=(codecs.coded("runs", places.cells, _code, _code_of),),
    state=state,
    saved=(layers.grid(places.cells, SAVED_RUNS, layers.SHADING, notes=layers.UNSHADED_MARK), layers.guide_lines),
    typed=typing_in.drawn(places.cells, TYPED_RUNS, advice="a clue as 3 or 12 or 1?"),
)
