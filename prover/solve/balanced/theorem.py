"""What the theorem on balanced grids does for a question: it gives a witness at once, or warns of a long search."""

from collections.abc import Iterator

from ...flat.analysis.grid import balanced_grid_in
from ...flat.problem import Colouring, Problem
from ..events import Caution
from ..options import Options
from .construction import construct, exists

CONSTRUCTED = "the grid was constructed, not searched for"
SLOW_FROM = {1: 200, 2: 100, 3: 38}
"""For each K, the N from which a refutation takes more than about ten seconds."""


def constructed(problem: Problem, options: Options) -> Colouring | None:
    grid = balanced_grid_in(problem) if options.construction else None
    witness = None if grid is None else construct(grid)
    return witness if witness is not None and problem.is_solution(witness) else None


def cautions(problem: Problem) -> Iterator[Caution]:
    """The theorem is no certificate, so the search still has to be made."""
    grid = balanced_grid_in(problem)
    if grid is None or grid.adjacency is None:
        return
    if len(grid.connected) == 2 and grid.adjacency == "orthogonal":  # planarity settles that quickly
        return
    n = grid.side
    for k in sorted(map(grid.in_each_line, grid.connected)):
        if k in SLOW_FROM and n >= SLOW_FROM[k] and not exists(n, k, grid.adjacency):
            adjacency = "" if grid.adjacency == "orthogonal" else f" --adjacency {grid.adjacency}"
            yield Caution(
                "a theorem says that there is no such grid, but the search for a certificate will be long; "
                f"`prover lean grid:{n},{k}{adjacency}` has Lean check that theorem instead"
            )
            return
