"""Reduce the givens and clues of an impossible board to an unsatisfiable core, which pages call "what clashes"."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import assert_never

from ..flat.problem import Problem
from ..solve.questions.core import shrink_core
from .board import board_cells, palette


@dataclass(frozen=True)
class Given:
    """A cell that has fewer colours open to it than a blank one has."""

    cell: int


@dataclass(frozen=True)
class Clue:
    words: str
    constraints: tuple[int, ...]
    """The positions of the constraints that state it."""
    cells: tuple[int, ...]
    """The cells that a picture marks for it."""


Condition = Given | Clue
"""Something that a setter could rub out."""


@dataclass(frozen=True)
class Core:
    problem: Problem
    """The original with only the `kept` conditions. It has no solution either."""
    kept: tuple[Condition, ...]
    out_of: int
    """How many conditions the original has."""
    minimal: bool
    """Is it known that there is a solution once any one more is dropped?"""


@dataclass(frozen=True)
class ByKind:
    given_cells: list[int]
    clues: list[Clue]


def by_kind(mixed: Iterable[Condition]) -> ByKind:
    found = ByKind(given_cells=[], clues=[])
    for condition in mixed:
        match condition:
            case Given():
                found.given_cells.append(condition.cell)
            case Clue():
                found.clues.append(condition)
            case _:
                assert_never(condition)
    return found


def conditions(problem: Problem) -> list[Condition]:
    """The givens, and then the clues."""
    clues = []
    homes = set()
    for rule, positions in problem.rules().items():
        if rule.role == "clue":
            clues.append(Clue(rule.words, tuple(positions), rule.cells))
            homes.add(rule.home)
    blank = set(palette(problem))
    givens = []
    for cell in board_cells(problem):
        domain = set(problem.domain(cell))
        # A clue's own cell has its colour by a rule of the genre. If it has none left, a given took that away.
        coloured_by_the_genre = cell in homes and bool(domain)
        if domain != blank and not coloured_by_the_genre:
            givens.append(Given(cell))
    return [*givens, *clues]


def keeping(problem: Problem, every: Sequence[Condition], kept: Sequence[Condition]) -> Problem:
    """The problem with all its conditions rubbed out, except for the kept ones."""
    dropped = by_kind(set(every) - set(kept))
    blanked = dict.fromkeys(dropped.given_cells, palette(problem))
    removed = {position for clue in dropped.clues for position in clue.constraints}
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
