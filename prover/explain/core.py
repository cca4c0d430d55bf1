"""Reduce the givens and clues of an impossible board to an unsatisfiable core, which pages call "what clashes"."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ..flat.problem import Problem
from ..frozen import frozen
from ..solve.cores.shrinking import shrink_core
from .board import board_cells, palette


@frozen
class Condition:
    """Something that a setter could rub out: a clue, or a given, which leaves its cell fewer colours than a blank."""

    words: str
    """What a clue is called."""
    constraints: tuple[int, ...]
    """The positions of the constraints that state it."""
    cells: tuple[int, ...]
    """The cells that a picture marks for it."""
    is_given: bool = False


@frozen
class Core:
    problem: Problem
    """The original with only the `kept` conditions. It has no solution either."""
    kept: tuple[Condition, ...]
    out_of: int
    """How many conditions the original has."""
    minimal: bool
    """Is it known that there is a solution once any one more is dropped?"""


def conditions(problem: Problem) -> list[Condition]:
    """The givens, and then the clues."""
    clues = []
    homes = set()
    for rule, positions in problem.rules().items():
        if rule.role == "clue":
            clues.append(Condition(rule.words, tuple(positions), rule.cells))
            homes.add(rule.home)
    blank = set(palette(problem))
    givens = []
    for cell in board_cells(problem):
        domain = set(problem.domain(cell))
        # A clue's own cell has its colour by a rule of the genre. If it has none left, a given took that away.
        coloured_by_the_genre = cell in homes and bool(domain)
        if domain != blank and not coloured_by_the_genre:
            givens.append(Condition("", (), (cell,), is_given=True))
    return [*givens, *clues]


def keeping(problem: Problem, every: Sequence[Condition], kept: Sequence[Condition]) -> Problem:
    """The problem with all its conditions rubbed out, except for the kept ones."""
    dropped = set(every) - set(kept)
    blanked = dict.fromkeys((each.cells[0] for each in dropped if each.is_given), palette(problem))
    removed = {position for each in dropped for position in each.constraints}
    remaining = [constraint for position, constraint in enumerate(problem.constraints) if position not in removed]
    return replace(problem, domains={**problem.domains, **blanked}, constraints=remaining)


def minimal_core(
    every: Sequence[Condition],
    stated_with: Callable[[Sequence[Condition]], Problem],
    is_possible: Callable[[Problem], bool | None],
) -> Core:
    """Drop conditions while the problem stays impossible. `is_possible` may give up on a trial, with None."""
    kept, minimal = shrink_core(every, lambda rest: is_possible(stated_with(rest)))
    return Core(stated_with(kept), tuple(kept), len(every), minimal)
