"""Recognising a grid in a Problem. These test its edges and constraints, and believe no name or legend."""

from ...frozen import frozen
from ..constraints import Count
from ..grid import ADJACENCIES, Shape, grid_edges, lines
from ..problem import Problem


def shape_of(problem: Problem) -> Shape | None:
    """The stated shape, or else the one whose grid the edges form."""
    if problem.shape or problem.visible < 4:
        return problem.shape
    # The cell below the first is one of its first three neighbours, and its number is the width.
    widths = {neighbour + shift for neighbour in problem.neighbours[0][:3] for shift in (0, 1)}
    for columns in widths:
        if 1 < columns < problem.visible and problem.visible % columns == 0:
            shape = problem.visible // columns, columns
            if adjacency_of(problem, shape):
                return shape
    return None


def adjacency_of(problem: Problem, shape: Shape) -> str | None:
    """Which kind of grid of this shape the edges form, if any."""
    edges = [(u, v) for u, others in enumerate(problem.neighbours) for v in others if u < v]
    rows, columns = shape
    orthogonal = rows * (columns - 1) + columns * (rows - 1)
    kinds = ADJACENCIES if len(edges) == orthogonal else ("king", "torus")  # only to save building the wrong one
    return next((kind for kind in kinds if edges == grid_edges(rows, columns, kind)), None)


@frozen
class LineSums:
    """A black-and-white board whose only rules are how many black cells each line has, and connectivity."""

    rows: tuple[int, ...]
    columns: tuple[int, ...]
    connected: frozenset[int]
    """The colours that must be connected."""


def line_sums(problem: Problem) -> LineSums | None:
    """The problem's sums, if it is such a board. They may be stated of either colour, and as two bounds."""
    if problem.colours != 2 or problem.helpers or problem.differs:
        return None
    shape = shape_of(problem)
    if shape is None or any(len(domain) < 2 for domain in problem.domains.values()):
        return None
    across, down = lines(shape)
    rows, columns = list(map(tuple, across)), list(map(tuple, down))
    bounds = {line: (0, len(line)) for line in (*rows, *columns)}
    for count in problem.counts.values():
        line = tuple(sorted(count.scope))
        black = _bounds_on_black(count)
        if line not in bounds or black is None:
            return None
        bounds[line] = max(bounds[line][0], black[0]), min(bounds[line][1], black[1])
    if any(least != most for least, most in bounds.values()):
        return None
    return LineSums(
        rows=tuple(bounds[row][0] for row in rows),
        columns=tuple(bounds[column][0] for column in columns),
        connected=frozenset(problem.connected_colours),
    )


def _bounds_on_black(count: Count) -> tuple[int, int] | None:
    """None if some of its statements ask for black, and some for white, or if they have weights."""
    if count.weights:
        return None
    asked_for = {colour for _, colour in count.is_} | {1 - colour for _, colour in count.is_not}
    least, most = count.bounds
    if asked_for == {1}:
        return least, most
    if asked_for == {0}:
        return count.size - most, count.size - least
    return None


@frozen
class BalancedGrid:
    """A square board with the same number of black cells in every line."""

    side: int
    black: int
    connected: frozenset[int]
    adjacency: str | None
    """None if the edges form no kind of grid."""

    def in_each_line(self, colour: int) -> int:
        return self.black if colour == 1 else self.side - self.black


def balanced_grid_in(problem: Problem) -> BalancedGrid | None:
    sums = line_sums(problem)
    if sums is None or len(sums.rows) != len(sums.columns) or len({*sums.rows, *sums.columns}) != 1:
        return None
    side = len(sums.rows)
    return BalancedGrid(side, sums.rows[0], sums.connected, adjacency_of(problem, (side, side)))
