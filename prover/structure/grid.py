"""Boards: their edges, and how to recognise one in a Problem."""

from dataclasses import dataclass

from ..errors import InputError
from ..problem import Connected, Count, Problem

ADJACENCIES = ("orthogonal", "king", "torus")


def grid_edges(rows: int, columns: int, adjacency: str = "orthogonal") -> list[tuple[int, int]]:
    """The pairs (u, v), u < v, of adjacent cells, numbered in reading order."""
    if adjacency not in ADJACENCIES:
        raise InputError(f"unknown adjacency {adjacency!r}; choose from {', '.join(ADJACENCIES)}")
    steps = [(0, 1), (1, 0), (1, 1), (1, -1)] if adjacency == "king" else [(0, 1), (1, 0)]
    edges = set()
    for u in range(rows * columns):
        for down, right in steps:
            r, c = u // columns + down, u % columns + right
            if adjacency == "torus" or (r < rows and 0 <= c < columns):
                v = r % rows * columns + c % columns
                edges.add((min(u, v), max(u, v)))
    return sorted(edge for edge in edges if edge[0] != edge[1])


def shape_of(problem: Problem) -> tuple[int, int] | None:
    """The stated shape, or else the one whose grid the edges form."""
    if problem.shape or problem.visible < 4:
        return problem.shape
    for columns in {v + shift for v in problem.neighbours[0][:3] for shift in (0, 1)}:
        if 1 < columns < problem.visible and problem.visible % columns == 0:
            shape = problem.visible // columns, columns
            if adjacency_of(problem, shape):
                return shape
    return None


def adjacency_of(problem: Problem, shape: tuple[int, int]) -> str | None:
    """Which kind of grid of this shape the edges form, if any."""
    edges = [(u, v) for u, others in enumerate(problem.neighbours) for v in others if u < v]
    return next((kind for kind in ADJACENCIES if edges == grid_edges(*shape, kind)), None)


def lines(shape: tuple[int, int]) -> tuple[list[range], list[range]]:
    """The rows and the columns."""
    rows, columns = shape
    return (
        [range(r * columns, (r + 1) * columns) for r in range(rows)],
        [range(c, rows * columns, columns) for c in range(columns)],
    )


@dataclass(frozen=True)
class LineSums:
    """A black-and-white board whose only rules are how many black cells each line has, and connectivity."""

    rows: tuple[int, ...]
    columns: tuple[int, ...]
    connected: frozenset[int]


def line_sums(problem: Problem) -> LineSums | None:
    shape = shape_of(problem)
    if shape is None or problem.colours != 2 or problem.helpers or problem.domains:
        return None
    sums: dict[tuple[int, ...], int] = {}
    connected = set()
    for each in problem.constraints:
        if isinstance(each, Connected):
            connected.add(each.colour)
            continue
        if not isinstance(each, Count) or each.is_not or any(colour != 1 for _, colour in each.is_):
            return None
        least, most = each.bounds
        if least != most or sums.setdefault(tuple(sorted(v for v, _ in each.is_)), least) != least:
            return None
    rows, columns = ([tuple(line) for line in half] for half in lines(shape))
    if sums.keys() != {*rows, *columns}:
        return None
    return LineSums(tuple(sums[row] for row in rows), tuple(sums[column] for column in columns), frozenset(connected))
