"""Which symmetries an encoding breaks, and in which order it compares solutions."""

from dataclasses import replace
from itertools import islice, pairwise
from typing import NamedTuple

from prover_encodings.symmetry import Symmetry, break_symmetries

from ...flat.analysis.cliques import clique_first, large_clique
from ...flat.analysis.disequality import DisequalityGraph, disequality_graph
from ...flat.analysis.grid import shape_of
from ...flat.analysis.symmetry import board_symmetries, interchangeable_colours
from ...flat.constraints import Statement
from ...flat.problem import Problem
from .encoding import Encoding

MOST_COMPARED = 60  # statements, for each symmetry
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
