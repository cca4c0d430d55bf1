"""The one pipeline from a Problem to clauses. Every CNF back end, and `export`, goes through it.

It has two halves, so that a search can look for an easy witness before it pays for the second:

1. `start` encodes what is local: each vertex has one colour, and the counts and differs hold.
2. `finish` adds what is global: connectivity, and symmetry breaking.
"""

from collections.abc import Sequence
from dataclasses import replace

from ...flat.analysis.automorphisms import symmetries_of
from ...flat.analysis.cliques import best_start, clique_first
from ...flat.analysis.grid import shape_of
from ...flat.analysis.kernel import kernel_of
from ...flat.problem import Problem
from .connectivity import add_connectivity, add_separators
from .encoding import Encoding
from .hanging import colours_in_every_row
from .local import add_further_constraints, add_local_constraints
from .redundant import add_full_cliques, add_planarity
from .strategies import CONNECTIVITY, CUTS, Recipe
from .symmetry_breaking import VERTICES_AFTER_CLIQUE, add_symmetry_breaking, graph_of


def encode(problem: Problem, recipe: Recipe) -> Encoding:
    encoding = start(problem, recipe)
    finish(encoding)
    return encoding


def start(problem: Problem, recipe: Recipe) -> Encoding:
    encoding = Encoding(problem, recipe, kernel_of(problem) if recipe.kernel_only else None)
    add_local_constraints(encoding, _enough_to_refute(problem) if recipe.kernel_only else None)
    add_full_cliques(encoding)
    if recipe.planarity:
        add_planarity(encoding)
    return encoding


def _enough_to_refute(problem: Problem) -> list[int] | None:
    """The position of a count that must be negative, if there is one. A bound beyond the domains is such a count."""
    return next(([position] for position, count in problem.counts.items() if (count.max or 0) < 0), None)


def finish(encoding: Encoding) -> None:
    add_connectivity(encoding)
    if encoding.recipe.break_symmetry:
        add_symmetry_breaking(encoding)


def suits_separators(started: Encoding) -> bool:
    """Is `with_separators` worth a try? Where every row calls for a colour, it is walls that settle the matter."""
    has_lazy_cuts = started.problem.connected_colours and CONNECTIVITY[started.recipe.connectivity] is CUTS
    return bool(has_lazy_cuts) and not (started.recipe.walls and colours_in_every_row(started))


def with_separators(started: Encoding) -> Encoding:
    """A copy of a started encoding, finished as cheaply as can be. That is enough for most published puzzles."""
    encoding = started.copy()
    add_separators(encoding)
    if encoding.recipe.break_symmetry:
        add_symmetry_breaking(encoding)
    return encoding


def of_some_constraints(problem: Problem, recipe: Recipe, positions: Sequence[int]) -> Encoding:
    """Like `start`, for these alone. Its refutations are the problem's, but its models need not be."""
    encoding = Encoding(problem, recipe)
    add_local_constraints(encoding, positions)
    return encoding


def with_some_separators(started: Encoding, positions: Sequence[int]) -> Encoding:
    encoding = started.copy()
    add_separators(encoding, set(positions))
    return encoding


def extend(encoding: Encoding, positions: Sequence[int]) -> None:
    """Add more constraints to what `with_some_separators` gave."""
    add_further_constraints(encoding, positions)
    add_separators(encoding, set(positions))


def with_more_symmetry(encoding: Encoding) -> Recipe | None:
    """For a problem that has proved hard: a recipe that breaks more symmetries, or breaks them better, if any does."""
    problem, recipe = encoding.problem, encoding.recipe
    already_broken = sum(line["rule"] == "mapping" for line in encoding.formula.declarations)
    if not recipe.break_symmetry or (problem.connected_colours and shape_of(problem)):
        return None  # a board whose edges matter has no more than its turns and flips
    if problem.only_differs:  # a graph's colours are dealt with already
        graph = graph_of(encoding)
        if not already_broken or not any(graph):
            return None
        leading = best_start(graph, VERTICES_AFTER_CLIQUE)
        is_usual = leading == clique_first(graph, VERTICES_AFTER_CLIQUE)
        return None if is_usual else replace(recipe, leading=tuple(leading))
    automorphisms = tuple(symmetries_of(problem))
    return replace(recipe, automorphisms=automorphisms) if len(automorphisms) > already_broken else None
