"""The clauses of the connected constraints: a subgraph for each colour, with walls and the chosen strategy on it."""

from collections.abc import Container

from prover_encodings.separators import LazySeparators
from prover_encodings.subgraph import ColourSubgraph, ColourVertices
from prover_encodings.walls import add_walls

from ...flat.analysis.grid import adjacency_of, shape_of
from ...flat.grid import Shape
from ...flat.problem import Problem
from .encoding import Encoding
from .strategies import CONNECTIVITY
from .variables import Variables


def add_connectivity(encoding: Encoding) -> None:
    problem, recipe = encoding.problem, encoding.recipe
    if not problem.connected_colours:
        return
    literals, demands = _literals_by_colour(encoding.variables), encoding.demands
    grid = _plane_grid(problem) if recipe.walls else None
    strategy = CONNECTIVITY[recipe.connectivity]
    for colour, position in problem.connected_colours.items():
        subgraph = ColourSubgraph(encoding.formula, position, literals[colour], problem.neighbours, demands[colour])
        if grid is not None:
            add_walls(subgraph, *grid)
        start = len(encoding.formula.reasons)
        lazy_cuts = strategy.encode(subgraph)
        encoding.note_trust(recipe.connectivity, start)
        if lazy_cuts is not None:
            encoding.lazy_cuts[colour] = lazy_cuts


def add_separators(encoding: Encoding, only: Container[int] | None = None) -> None:
    """In place of `add_connectivity`, for a first try. This adds no clause until a model calls for one.

    `only` has the positions of the constraints to add, if that is not all of them.
    """
    problem, literals = encoding.problem, _literals_by_colour(encoding.variables)
    for colour, position in problem.connected_colours.items():
        if only is not None and position not in only:
            continue
        demands = encoding.demands[colour]
        vertices = ColourVertices(encoding.formula, position, literals[colour], problem.neighbours, demands)
        encoding.lazy_cuts[colour] = LazySeparators(vertices)


def _literals_by_colour(variables: Variables) -> dict[int, dict[int, int]]:
    """For each connected colour, the literal of each vertex that may take it."""
    literals: dict[int, dict[int, int]] = {colour: {} for colour in variables.problem.connected_colours}
    for vertex, row in enumerate(variables.table):
        for colour, literal in row.items():
            if colour in literals:
                literals[colour][vertex] = literal
    return literals


def _plane_grid(problem: Problem) -> Shape | None:
    shape = shape_of(problem)
    return shape if shape and adjacency_of(problem, shape) == "orthogonal" else None
