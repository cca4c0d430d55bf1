"""Clauses that are there only for speed, wherever a problem's structure allows them."""

from dataclasses import replace
from functools import partial
from itertools import islice, pairwise, permutations
from typing import NamedTuple

from prover_encodings.cliques import use_every_colour
from prover_encodings.crossing import forbid_crossings
from prover_encodings.hanging import hang_from_top
from prover_encodings.symmetry import Symmetry, break_symmetries

from ...flat.analysis.cliques import clique_first, cliques_of_size, large_clique
from ...flat.analysis.disequality import DisequalityGraph, disequality_graph
from ...flat.analysis.grid import shape_of
from ...flat.analysis.symmetry import board_symmetries, interchangeable_colours
from ...flat.constraints import Statement
from ...flat.grid import Shape, grid_edges, lines
from ...flat.problem import Problem
from .connectivity import add_connectivity
from .encoding import Encoding

SMALLEST_FULL_CLIQUE = 6  # smaller ones cost the solver next to nothing
FULL_CLIQUE_LITERALS = 2_000_000
MOST_COMPARED = 60  # statements, for each symmetry
MOST_CROSSING_COLOURS = 3  # the clauses grow as the square of this
ROWS_COMPARED = 4
VERTICES_AFTER_CLIQUE = 30


class _Breaking(NamedTuple):
    """Symmetries to break, and the one order of statements in which they all compare solutions."""

    order: list[Statement]
    symmetries: list[Symmetry]


def add_symmetry_breaking(encoding: Encoding) -> None:
    """Break those that the recipe lists. Failing that, those among colours, and failing that, those of the board."""
    breaking = _listed(encoding) or _among_colours(encoding) or _of_the_board(encoding.problem)
    if breaking:
        break_symmetries(encoding.formula, breaking.order, breaking.symmetries, encoding.variables.literal)


def _listed(encoding: Encoding) -> _Breaking | None:
    """Solutions are compared vertex by vertex. A vertex's last colour follows from its others."""
    problem, size = encoding.problem, encoding.problem.vertices
    if not encoding.recipe.automorphisms:
        return None
    order = [(vertex, colour) for vertex in range(size) for colour in problem.domain(vertex)[:0:-1]]
    symmetries = []
    for images in encoding.recipe.automorphisms:
        symmetry = Symmetry(images[:size], [image - size for image in images[size:]], len(order))
        moved = (place for place, statement in enumerate(order) if symmetry.image(statement) != statement)
        symmetries.append(replace(symmetry, prefix=next(islice(moved, MOST_COMPARED, None), len(order))))
    encoding.arguments.append("symmetry")
    return _Breaking(order, symmetries)


def _among_colours(encoding: Encoding) -> _Breaking | None:
    """Swapping each colour with the next makes the colours first appear in order, starting on a clique."""
    problem = encoding.problem
    colours = interchangeable_colours(problem)
    if len(colours) < 2:
        return None
    graph = graph_of(encoding)
    if not any(graph):
        return None
    leading = encoding.recipe.leading or clique_first(graph, VERTICES_AFTER_CLIQUE)
    order = [(vertex, colour) for vertex in leading for colour in colours]
    clique = leading[: len(large_clique(graph))]
    # A clique that has just these colours takes them in turn, so a swap is decided by the vertex of its rank.
    takes_them_in_turn = all(list(problem.domain(vertex)) == colours for vertex in clique)
    symmetries = []
    for rank, (colour, following) in enumerate(pairwise(colours)):
        swap = list(range(problem.colours))
        swap[colour], swap[following] = following, colour
        compared = (rank + 1) * len(colours) if takes_them_in_turn and rank < len(clique) else len(order)
        symmetries.append(Symmetry(None, swap, compared))
    return _Breaking(order, symmetries)


def graph_of(encoding: Encoding) -> DisequalityGraph:
    return encoding.kernel.graph if encoding.kernel else disequality_graph(encoding.problem)


def _of_the_board(problem: Problem) -> _Breaking | None:
    shape, images = shape_of(problem), board_symmetries(problem)
    if shape is None or not images:
        return None
    rows, columns = shape
    cells = range(min(ROWS_COMPARED, rows) * columns)
    order = [(cell, colour) for cell in cells for colour in reversed(range(1, problem.colours))]
    return _Breaking(order, [Symmetry(image, None, len(order)) for image in images])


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
