"""Balanced grids: the puzzle that prover started from."""

from ...errors import InputError
from ...flat.constraints import Connected, Constraint, Count
from ...flat.grid import MAX_SIDE, SHADES, grid_edges, named_lines
from ...flat.legend import Legend
from ...flat.origin import Origin
from ...flat.problem import Problem
from ...integers import plain

WHITE, BLACK = 0, 1
CONNECTS = {"black": (BLACK,), "both": (BLACK, WHITE), "none": ()}
"""The colours that each choice of `connect` requires to be connected."""


def balanced_grid(n: int, k: int | None = None, *, connect: str = "black", adjacency: str = "orthogonal") -> Problem:
    """An n×n black-and-white grid with k black cells (by default n // 2) in every row and column.

    `connect` says which cells must form one piece: "black", "both" colours each, or "none".
    `adjacency` says which cells touch: "orthogonal", "king" or "torus".
    """
    n, k = plain(n), plain(k)
    if type(n) is not int or not 1 <= n <= MAX_SIDE:
        raise InputError(f"N must be a whole number from 1 to {MAX_SIDE}, not {n!r}")
    if k is None:
        k = n // 2
    if type(k) is not int or k < 0:
        raise InputError(f"K must be a whole number, 0 or more, not {k!r}")
    if connect not in CONNECTS:
        raise InputError(f"connect must be one of {', '.join(CONNECTS)}, not {connect!r}")
    constraints: list[Constraint] = []
    for name, line in named_lines((n, n)).items():
        constraints.append(Count([(cell, BLACK) for cell in line], min=k, max=k, label=name))
    for colour in CONNECTS[connect]:
        constraints.append(Connected(colour))
    legend, origin = Legend(colour_names=SHADES), Origin(name=f"grid-{n}-{k}{variant_suffix(connect, adjacency)}")
    return Problem(n * n, 2, grid_edges(n, n, adjacency), constraints, shape=(n, n), legend=legend, origin=origin)


def variant_suffix(connect: str, adjacency: str) -> str:
    """What a folder's name says of the rules, where they are not the usual ones."""
    suffix = ""
    if connect != "black":
        suffix += f"-connect-{connect}"
    if adjacency != "orthogonal":
        suffix += f"-{adjacency}"
    return suffix
