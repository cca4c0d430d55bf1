"""Redundant clauses: they follow from the rest, but a solver would be slow to learn them."""

from functools import partial
from itertools import islice, permutations

from prover_encodings.cliques import use_every_colour
from prover_encodings.crossing import forbid_crossings

from ...flat.analysis.cliques import cliques_of_size
from ...flat.analysis.grid import shape_of
from ...flat.grid import grid_edges
from .encoding import Encoding

SMALLEST_FULL_CLIQUE = 6  # smaller ones cost the solver next to nothing
FULL_CLIQUE_LITERALS = 2_000_000
MOST_CROSSING_COLOURS = 3  # the clauses grow as the square of this


def add_full_cliques(encoding: Encoding) -> None:
    """In a kernel, say of the cliques that have as many vertices as there are colours that they use every colour."""
    kernel, table = encoding.kernel, encoding.variables.table
    if kernel is None or kernel.is_clique:
        return
    colours = {colour for vertex in kernel.vertices for colour in table[vertex]}
    states_its_cliques = any(len(differ.vertices) > 2 for differ in encoding.problem.differs.values())
    if len(colours) < SMALLEST_FULL_CLIQUE or states_its_cliques:
        return
    most = FULL_CLIQUE_LITERALS // len(colours) ** 3
    for clique in islice(cliques_of_size(kernel.graph, kernel.vertices, len(colours)), most):
        takers = {colour: [table[v][colour] for v in clique if colour in table[v]] for colour in colours}
        use_every_colour(encoding.formula, clique, takers)


def add_planarity(encoding: Encoding) -> None:
    """Say that no two connected colours cross, if the graph is a plane grid or part of one."""
    problem, literal = encoding.problem, encoding.variables.literal
    shape = shape_of(problem) if 2 <= len(problem.connected_colours) <= MOST_CROSSING_COLOURS else None
    if shape is None or min(shape) < 2:
        return
    edges = {(u, v) for u, others in enumerate(problem.neighbours) for v in others if u < v}
    if not edges.issubset(grid_edges(*shape)):
        return
    encoding.arguments.append("planarity")
    for (first, one), (second, other) in permutations(problem.connected_colours.items(), 2):
        literals = partial(literal, colour=first), partial(literal, colour=second)
        forbid_crossings(encoding.formula, shape, (one, other), *literals)
