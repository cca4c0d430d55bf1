"""The geometry of a rectangular board, whose cells are vertices numbered in reading order."""

from ..errors import InputError, check_choice
from .graph import Edge

Cell = tuple[int, int]
"""(row, column), each from 0."""
Shape = tuple[int, int]
"""(rows, columns)"""

MAX_SIDE = 200
SHADES = ("white", "black")
ADJACENCIES = ("orthogonal", "king", "torus")


def check_board(rows: int, columns: int) -> None:
    if not all(type(side) is int and side > 0 for side in (rows, columns)):
        raise InputError(f"a board's sides must be whole numbers, 1 or more, not {rows!r:.40} and {columns!r:.40}")
    if rows * columns > MAX_SIDE**2:
        raise InputError(f"a board of {rows:,} rows and {columns:,} columns is over the limit of {MAX_SIDE**2:,} cells")


def cell_name(cell: Cell) -> str:
    """People count from 1, so (0, 2) is r1c3."""
    row, column = cell
    return f"r{row + 1}c{column + 1}"


def cells_beside(cell: Cell) -> list[Cell]:
    """Above, to the left, to the right and below, whether or not they are on a board."""
    row, column = cell
    return [(row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)]


def grid_edges(rows: int, columns: int, adjacency: str = "orthogonal") -> list[Edge]:
    """The pairs (u, v) of adjacent cells with u < v, in order."""
    check_choice("adjacency", adjacency, ADJACENCIES)
    steps = [(0, 1), (1, 0), (1, 1), (1, -1)] if adjacency == "king" else [(0, 1), (1, 0)]
    wraps = adjacency == "torus"
    edges = set()
    for u in range(rows * columns):
        row, column = divmod(u, columns)
        for down, right in steps:
            r, c = row + down, column + right
            if wraps or (r < rows and 0 <= c < columns):
                v = (r % rows) * columns + (c % columns)
                if u != v:
                    edges.add((u, v) if u < v else (v, u))
    return sorted(edges)


def lines(shape: Shape) -> tuple[list[range], list[range]]:
    """The cells of each row, and the cells of each column."""
    rows, columns = shape
    across = [range(r * columns, (r + 1) * columns) for r in range(rows)]
    down = [range(c, rows * columns, columns) for c in range(columns)]
    return across, down


def named_lines(shape: Shape) -> dict[str, range]:
    """The cells of "row 1", "row 2" and so on, and then of "column 1" and the rest."""
    across, down = lines(shape)
    rows = {f"row {number}": row for number, row in enumerate(across, 1)}
    columns = {f"column {number}": column for number, column in enumerate(down, 1)}
    return rows | columns


def turns_and_flips(shape: Shape) -> list[list[int]]:
    """Each rotation and reflection that keeps the shape, except the identity, as the image of each cell."""
    board = [tuple(row) for row in lines(shape)[0]]
    images = set()
    for _ in range(4):
        board = list(zip(*reversed(board), strict=True))  # a quarter turn
        if len(board) == shape[0]:
            for variant in (board, board[::-1]):
                images.add(tuple(cell for row in variant for cell in row))
    identity = tuple(range(shape[0] * shape[1]))
    return [list(image) for image in sorted(images - {identity})]
