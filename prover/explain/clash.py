"""Reduce the givens and clues of an impossible board to a minimal set that still clashes."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from ..problem import Connected, Constraint, Count, Differ, Problem
from ..questions.clashes import clashing_subset

CLUE_WORDS = re.compile(r"\b(clue|number|view|corner|room)\b")
"""On a board that shows clues or rooms, these words in a label tell a clue from a rule of the genre."""


@dataclass(frozen=True)
class Given:
    cell: int


@dataclass(frozen=True)
class Hint:
    """The constraints that state one clue, and the cells to mark for it."""

    label: str
    rules: tuple[int, ...]
    cells: tuple[int, ...]


Condition = Given | Hint


@dataclass(frozen=True)
class Clash:
    problem: Problem
    """The original with only the `kept` conditions. It has no solution either."""
    kept: tuple[Condition, ...]
    out_of: int
    minimal: bool
    """Is it known that there is a solution once any one more is dropped?"""


def scope(rule: Constraint) -> list[int]:
    if isinstance(rule, Count):
        return sorted({v for v, _ in (*rule.is_, *rule.is_not)})
    return sorted(set(rule.vertices)) if isinstance(rule, Differ) else []


def is_hole(problem: Problem, cell: int) -> bool:
    return [problem.value(colour) for colour in problem.domain(cell)] == [problem.legend.hole]


def palette(problem: Problem) -> list[int]:
    """The colours of a blank cell: the first to show as each value."""
    firsts = {problem.value(colour): colour for colour in reversed(range(problem.colours))}
    return sorted(colour for value, colour in firsts.items() if value != problem.legend.hole)


def conditions(problem: Problem) -> list[Condition]:
    """All that could be rubbed out. A clue's own cell keeps its colour, as that is one of the genre's rules."""
    legend, blank = problem.legend, set(palette(problem))
    cells = [cell for cell in range(problem.visible) if not is_hole(problem, cell)]
    labelled = defaultdict(list)
    if legend.clues or legend.corner_clues or legend.borders:
        for position, rule in enumerate(problem.constraints):
            if not isinstance(rule, Connected) and CLUE_WORDS.search(rule.label):
                labelled[rule.label].append(position)
    names = {problem.vertex_name(cell): cell for cell in legend.clues}
    hints, homes = [], set()
    for label, rules in labelled.items():
        named = [names[word] for word in re.findall(r"\w+", label) if word in names and "room" not in label]
        reached = {v for rule in rules for v in scope(problem.constraints[rule]) if v < problem.visible}
        hints.append(Hint(label, tuple(rules), tuple(named or sorted(reached))))
        homes.update(named)
    givens = [cell for cell in cells if set(problem.domain(cell)) != blank]
    return [*(Given(cell) for cell in givens if cell not in homes or not problem.domain(cell)), *hints]


def keeping(problem: Problem, every: Sequence[Condition], kept: Sequence[Condition]) -> Problem:
    dropped, blank = set(every) - set(kept), palette(problem)
    rules = {rule for each in dropped if isinstance(each, Hint) for rule in each.rules}
    return replace(
        problem,
        domains={**problem.domains, **{each.cell: blank for each in dropped if isinstance(each, Given)}},
        constraints=[rule for position, rule in enumerate(problem.constraints) if position not in rules],
    )


def minimal_clash(
    every: Sequence[Condition],
    stated_with: Callable[[Sequence[Condition]], Problem],
    is_possible: Callable[[Problem], bool | None],
) -> Clash:
    kept, minimal = clashing_subset(every, lambda rest: is_possible(stated_with(rest)))
    return Clash(stated_with(kept), tuple(kept), len(every), minimal)
