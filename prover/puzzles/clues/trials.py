"""What becomes of a draft without some of its clues. No proof is kept of any of this."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from ...errors import InputError
from ...flat.problem import Colouring, Problem
from ...solve.cores.shrinking import minimal_clash, shrink_core
from ...solve.cores.switched import Switched, can_be_switched
from ...solve.questions.verify import colouring_of
from ...solve.search import probe
from ..genre import Relaxation
from ..stating import problem_of
from .drafts import Clue, Draft, PuzzleDraft, printed_among

PATIENCE = 3
"""How many of its pauses the solver gets, to find that a smaller set of clues still clashes."""

StaysUnique = Callable[[Collection[Clue]], bool]
"""Without these clues, is the solution still a solution, and still the only one?"""


def trial_of_uniqueness(draft: Draft, only: Colouring) -> StaysUnique:
    if not (draft.only_drops and can_be_switched(draft.problem, draft.clues)):
        return partial(_stays_unique_afresh, draft, only)
    solver = Switched(draft.problem, draft.clues)
    solver.require_a_difference(only, range(draft.problem.visible))
    enough: list[set[Clue]] = []  # sets of clues that are known to leave no rival

    def stays_unique(gone: Collection[Clue]) -> bool:
        if any(each.isdisjoint(gone) for each in enough):
            return True
        if solver.solution([clue for clue in draft.clues if clue not in gone]) is not None:
            return False
        enough.append(set(solver.needed))
        return True

    return stays_unique


def _stays_unique_afresh(draft: Draft, only: Colouring, gone: Collection[Clue]) -> bool:
    problem = draft.without(gone)
    solution = draft.carried_over(draft.problem.solution(only), problem)
    if solution is None or colouring_of(problem, solution) is None:
        return False
    return len(list(islice(probe(problem, all_solutions=True).solutions(), 2))) == 1


def witnesses_of_every_difference(problem: Problem, first: Colouring, second: Colouring) -> Iterator[Colouring]:
    """More solutions, until each vertex on which any two solutions differ has been seen to differ."""
    solver = Switched[Clue](problem, ())
    agreed: Sequence[int] = range(problem.visible)
    found: Colouring | None = second
    while found is not None:
        yield found
        agreed = [vertex for vertex in agreed if problem.value(found[vertex]) == problem.value(first[vertex])]
        solver.require_a_difference(first, agreed)
        found = solver.solution(())


def clashing(draft: Draft) -> tuple[list[Clue], bool]:
    """For a draft with no solution: some clues that are enough to rule one out, and whether each is needed."""
    if isinstance(draft, PuzzleDraft) and draft.genre.relaxed is not None:
        return shrink_core(draft.clues, partial(_is_possible_when_relaxed, draft, draft.genre.relaxed))
    return minimal_clash(draft.problem, [*draft.clues, *_clues_of_the_board(draft)]), True


def _clues_of_the_board(draft: Draft) -> list[Clue]:
    """Such as a room of Star Battle, or an empty line of a Nonogram. They can clash, but are not printed."""
    taken = {position for clue in draft.clues for position in clue.constraints}
    groups = draft.problem.rules().items()
    return [
        Clue(rule.name or rule.words, rule.words, tuple(positions))
        for rule, positions in groups
        if rule.role == "clue" and taken.isdisjoint(positions)
    ]


def _is_possible_when_relaxed(draft: PuzzleDraft, relaxed: Relaxation, kept: Sequence[Clue]) -> bool | None:
    clues = relaxed(draft.puzzle.clues, printed_among(draft.clues) - printed_among(kept))
    try:
        return probe(problem_of(replace(draft.puzzle, clues=clues))).is_possible_within(PATIENCE)
    except InputError:  # with so little to go on, its model is too large
        return None
