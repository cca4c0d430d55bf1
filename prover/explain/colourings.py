"""The periodic colourings that people try first: the chessboard, stripes, blocks, diagonals and lattices."""

from collections.abc import Iterator
from itertools import product

from ..frozen import frozen

LONGEST_PERIOD = 8
LARGEST_BLOCK = 4
DIRECTIONS = {(1, 1): "diagonal", (1, -1): "diagonal", (1, 0): "row", (0, 1): "column"}


@frozen
class Motif:
    """A square of weights, which repeats across the board."""

    words: str
    rows: tuple[tuple[int, ...], ...]

    @property
    def period(self) -> int:
        return len(self.rows)

    def weight(self, row: int, column: int) -> int:
        return self.rows[row % self.period][column % self.period]


def motifs(longest_piece: int) -> Iterator[Motif]:
    """The plainest come first: those with two weights, and then those with three."""
    periods = range(2, min(max(longest_piece, 2), LONGEST_PERIOD) + 1)
    balanced = [*_blocks(1), _bands((1, 0), [-1, 1]), _bands((0, 1), [-1, 1])]
    for size in range(2, min(longest_piece // 2, LARGEST_BLOCK) + 1):
        balanced += _blocks(size)
    yield from balanced
    for motif, dark in product(balanced, (1, -1)):
        yield Motif(motif.words, tuple(tuple(int(weight == dark) for weight in row) for row in motif.rows))
    for period in periods[1:]:
        for direction, dark in product(DIRECTIONS, range(period)):
            yield _bands(direction, [int(band == dark) for band in range(period)])
    for period in periods:
        for spot in product(range(period), repeat=2):
            rows = tuple(tuple(int((r, c) == spot) for c in range(period)) for r in range(period))
            yield Motif(f"in a lattice that repeats every {period} cells", rows)
    for period in periods[1:]:
        for direction, up, down in product(DIRECTIONS, range(period), range(period)):
            if up < down:
                yield _bands(direction, [(band == up) - (band == down) for band in range(period)])


def _blocks(size: int) -> Iterator[Motif]:
    words = "like a chessboard" if size == 1 else f"like a chessboard of {size}×{size} blocks"
    side = range(2 * size)
    for down, right in product(range(size), repeat=2):
        rows = tuple(tuple(1 if ((r + down) // size + (c + right) // size) % 2 else -1 for c in side) for r in side)
        yield Motif(words, rows)


def _bands(direction: tuple[int, int], weights: list[int]) -> Motif:
    (down, right), period = direction, len(weights)
    rows = tuple(tuple(weights[(down * r + right * c) % period] for c in range(period)) for r in range(period))
    return Motif(f"by {DIRECTIONS[direction]}s, repeating every {period}", rows)
