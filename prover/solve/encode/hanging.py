"""An encoding in which a connected colour hangs from the top row. It serves only to find a witness quickly."""

from dataclasses import replace

from prover_encodings.hanging import hang_from_top

from ...flat.analysis.grid import shape_of
from ...flat.grid import Shape, grid_edges, lines
from ...flat.problem import Problem
from .connectivity import add_connectivity
from .encoding import Encoding


def witness_encoding(started: Encoding) -> Encoding | None:
    """A copy of a started encoding with a connected colour hanging from the top row, if every row calls for one.

    Its models are easy to find, but most solutions are lost, so it can refute nothing.
    """
    problem, variables = started.problem, started.variables
    shape = shape_of(problem)
    if shape is None:
        return None
    rows, _ = lines(shape)
    for colour in colours_in_every_row(started):
        if _hanging_is_connected(problem, shape, colour):
            restricted = started.copy()
            hang_from_top(restricted.formula, [[variables.literal(cell, colour) for cell in row] for row in rows])
            if len(problem.connected_colours) > 1:
                restricted.recipe = replace(started.recipe, connectivity="cuts")
                add_connectivity(restricted)
            return restricted
    return None


def colours_in_every_row(encoding: Encoding) -> list[int]:
    """The connected colours that each row of the board has a count to call for."""
    shape, variables = shape_of(encoding.problem), encoding.variables
    if shape is None:
        return []
    rows, _ = lines(shape)
    colours = []
    for colour, demands in encoding.demands.items():
        counted = {tuple(sorted(demand.vertices)) for demand in demands if demand.anchor[0] == "count"}
        open_cells = (tuple(v for v in row if abs(variables.literal(v, colour)) != variables.true) for row in rows)
        if all(map(counted.__contains__, open_cells)):
            colours.append(colour)
    return colours


def _hanging_is_connected(problem: Problem, shape: Shape, colour: int) -> bool:
    """It is, if cells that share a side are joined and the colour lies nowhere but on cells."""
    if any(colour in problem.domain(helper) for helper in range(problem.visible, problem.vertices)):
        return False
    open_to_it = {cell for cell in range(problem.visible) if colour in problem.domain(cell)}
    return all(v in problem.neighbours[u] for u, v in grid_edges(*shape) if u in open_to_it and v in open_to_it)
