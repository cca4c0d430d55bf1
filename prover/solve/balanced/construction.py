"""A connected balanced grid for every N and K that have one. docs/grids.md has pictures.

A grid is the set of its black cells (i, j), from 0. A *switch* whitens two opposite corners of a rectangle and blackens
the other two, so it keeps the count of every line.
"""

from itertools import product

from ...flat.analysis.grid import BalancedGrid
from ...flat.grid import Cell
from ...flat.problem import Colouring
from .small_grids import SMALL_GRIDS

Cells = set[Cell]


def exists(n: int, k: int, adjacency: str) -> bool:
    """The theorem that is proved in Lean: is there an n×n grid with k connected black cells in each line?"""
    if k in (0, n):
        return True
    if not 0 < k < n:
        return False
    if adjacency == "orthogonal":
        return k >= 4 or (n, k) == (4, 3)
    return adjacency == "king" or k > 1


def construct(grid: BalancedGrid) -> Colouring | None:
    """None if there is no such grid."""
    n = grid.side
    if not grid.connected:
        colour, cells = 1, _circulant(n, grid.black)
    elif grid.connected == {0, 1} and grid.black not in (0, n):
        return None
    else:
        colour = max(grid.connected)
        k = grid.in_each_line(colour)
        if grid.adjacency is None or not exists(n, k, grid.adjacency):
            return None
        cells = connected_cells(n, k, grid.adjacency)
    return tuple(colour if cell in cells else 1 - colour for cell in product(range(n), repeat=2))


def connected_cells(n: int, k: int, adjacency: str) -> Cells:
    if k in (0, n) or adjacency == "torus":
        return _circulant(n, k)
    if adjacency == "king" and k < 4:
        return _blocks_corner_to_corner(n, k)
    if (n, k) in SMALL_GRIDS:
        rows = SMALL_GRIDS[n, k].split()
        return {(i, j) for i, j in product(range(n), repeat=2) if rows[i][j] == "#"}
    return _dense(n, k) if n < 2 * k else _sparse(n, k)


def _circulant(n: int, k: int) -> Cells:
    """Row i is black from column i on, wrapping round. On a torus, each row touches the next."""
    return {(i, (i + step) % n) for i in range(n) for step in range(k)}


def _blocks_corner_to_corner(n: int, k: int) -> Cells:
    """Full k×k blocks down the diagonal. The last takes up the remainder, so its side is below 2k."""
    start_of_last = n - k - n % k
    cells = {(start + i, start + j) for start in range(0, start_of_last, k) for i in range(k) for j in range(k)}
    return cells | {(start_of_last + i, start_of_last + j) for i, j in _joined_circulant(n - start_of_last, k)}


def _joined_circulant(n: int, k: int) -> Cells:
    """The cells of a circulant that wrap round make a triangle. Moving its longest row up joins it to the band."""
    exchanged = {n - k + 1: n - 1, n - 1: n - k + 1} if k > 1 else {}
    return {(exchanged.get(i, i), j) for i, j in _circulant(n, k)}


def _dense(n: int, k: int) -> Cells:
    cells = _joined_circulant(n, k)
    if n == 2 * k - 1:  # then the moved row touches the band only at a corner
        _switch(cells, (0, k - 2), (k - 1, k))
    return cells


def _sparse(n: int, k: int) -> Cells:
    """A band along the diagonal, with a block at each end. A few switches there join its strands."""
    cells = _band(n, k)
    reach = k // 2
    if k == 4:
        switches = [((4, 6), (6, 4)), ((1, 2), (5, 4)), ((3, 5), (5, 2))]
    elif k == 5:
        switches = [((2, 2), (5, 5))]
    else:
        switches = [((k - reach - 1, k - reach), (k - 1, k))]
    for first, second in switches:
        _switch(cells, first, second)
        _switch(cells, _half_turn(first, n), _half_turn(second, n))
    return cells


def _band(n: int, k: int) -> Cells:
    """It has k cells in each line. For an even k, that means leaving out the diagonal."""
    reach = k // 2
    block = {(i, j) for i in range(k) for j in range(k)}
    end = {(i, j) for i, j in block if i + j <= 2 * k - reach - 2}
    band = {(i, j) for i in range(n) for j in range(max(i - reach, 0), min(i + reach + 1, n)) if i != j or k % 2 == 1}
    middle = band - block - {_half_turn(cell, n) for cell in block}
    return end | middle | {_half_turn(cell, n) for cell in end}


def _half_turn(cell: Cell, n: int) -> Cell:
    i, j = cell
    return n - 1 - i, n - 1 - j


def _switch(cells: Cells, first: Cell, second: Cell) -> None:
    """Whiten these two corners of a rectangle, and blacken the other two."""
    cells -= {first, second}
    cells |= {(first[0], second[1]), (second[0], first[1])}
