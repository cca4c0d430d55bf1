"""The puzzle that prover started from."""

from ..errors import InputError
from ..legend import Legend
from ..problem import Connected, Constraint, Count, Problem
from ..structure.grid import grid_edges, lines

MAX_SIDE = 200
CONNECTS = {"black": (1,), "both": (1, 0), "none": ()}
SHADES = ("white", "black")


def balanced_grid(n: int, k: int | None = None, *, connect: str = "black", adjacency: str = "orthogonal") -> Problem:
    """An n×n black-and-white grid with k black cells (by default n // 2) in every row and column.

    `connect` says which cells must form one piece: "black", "both" colours each, or "none".
    `adjacency` says which cells touch: "orthogonal", "king" or "torus".
    """
    if type(n) is not int or not 1 <= n <= MAX_SIDE:
        raise InputError(f"N must be a whole number from 1 to {MAX_SIDE}, not {n!r}")
    k = n // 2 if k is None else k
    if type(k) is not int or k < 0:
        raise InputError(f"K must be a whole number, 0 or more, not {k!r}")
    if connect not in CONNECTS:
        raise InputError(f"connect must be one of {', '.join(CONNECTS)}, not {connect!r}")
    constraints: list[Constraint] = [
        Count([(cell, 1) for cell in line], min=k, max=k, label=f"{kind} {number}")
        for kind, half in zip(("row", "column"), lines((n, n)), strict=True)
        for number, line in enumerate(half, 1)
    ]
    constraints += [Connected(colour) for colour in CONNECTS[connect]]
    name = (
        f"grid-{n}-{k}" + f"-connect-{connect}" * (connect != "black") + f"-{adjacency}" * (adjacency != "orthogonal")
    )
    legend = Legend(name=name, colour_names=SHADES)
    return Problem(n * n, 2, grid_edges(n, n, adjacency), constraints, (n, n), legend=legend)
