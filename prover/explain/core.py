"""Reduce the givens and clues of an impossible board to an unsatisfiable core, which pages call "what clashes"."""

from collections.abc import Callable, Sequence

from ..flat.problem import Problem
from ..frozen import frozen
from ..solve.cores.removable import Removable, dropping
from ..solve.cores.shrinking import shrink_core
from .board import board_cells, palette


@frozen
class Core:
    problem: Problem
    """The original with only the `kept` conditions. It has no solution either."""
    kept: tuple[Removable, ...]
    out_of: int
    """How many conditions the original has."""
    minimal: bool
    """Is it known that there is a solution once any one more is dropped?"""


def conditions(problem: Problem) -> list[Removable]:
    """What a setter could rub out: the givens, which leave their cells fewer colours than a blank, and the clues."""
    clues = []
    homes = set()
    for rule, positions in problem.rules().items():
        if rule.role == "clue":
            clues.append(Removable(rule.words, rule.words, tuple(positions), cells=frozenset(rule.cells)))
            homes.add(rule.home)
    blank = tuple(palette(problem))
    givens = []
    for cell in board_cells(problem):
        domain = set(problem.domain(cell))
        # A clue's own cell has its colour by a rule of the genre. If it has none left, a given took that away.
        coloured_by_the_genre = cell in homes and bool(domain)
        if domain != set(blank) and not coloured_by_the_genre:
            givens.append(Removable("", "", freed=((cell, blank),), cells=frozenset([cell])))
    return [*givens, *clues]


def keeping(problem: Problem, every: Sequence[Removable], kept: Sequence[Removable]) -> Problem:
    """The problem with all its conditions rubbed out, except for the kept ones."""
    return dropping(problem, set(every).difference(kept))


def minimal_core(
    every: Sequence[Removable],
    stated_with: Callable[[Sequence[Removable]], Problem],
    is_possible: Callable[[Problem], bool | None],
) -> Core:
    """Drop conditions while the problem stays impossible. `is_possible` may give up on a trial, with None."""
    kept, minimal = shrink_core(every, lambda rest: is_possible(stated_with(rest)))
    return Core(stated_with(kept), tuple(kept), len(every), minimal)
