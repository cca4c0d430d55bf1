"""From parts of a problem that clash to a minimal unsatisfiable core of them."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from ...flat.problem import Colouring, Problem
from ..search import probe
from .removable import R, dropping
from .rotation import Rotation
from .switched import Switched, can_be_switched

T = TypeVar("T")


def shrink_core(conditions: Sequence[T], is_possible: Callable[[Sequence[T]], bool | None]) -> tuple[list[T], bool]:
    """An unsatisfiable core of conditions that are impossible together, and whether it is known to be minimal.

    It tries to drop them in ever smaller runs. `is_possible` may give up, with None, and then the run stays.
    """
    core = list(conditions)
    is_minimal = True
    run = len(core)
    while run > 0:
        start = 0
        while start < len(core):
            without_the_run = core[:start] + core[start + run :]
            possible = is_possible(without_the_run)
            if possible is False:
                core = without_the_run
            else:
                start += run
            if possible is None and run == 1:
                is_minimal = False
        run = min(run // 2, len(core))
    return core, is_minimal


def minimal_clash(problem: Problem, parts: Sequence[R], report: Callable[[str], None] = lambda line: None) -> list[R]:
    """The problem is impossible. It stays so with only these of its parts, and none of them can go.

    One incremental solver makes most of the trials. A search of its own makes those that the solver cannot, or finds
    hard, since that has counting, parity and symmetry to argue with.
    """

    def solution_afresh(kept: Iterable[R]) -> Colouring | None:
        return probe(dropping(problem, set(parts).difference(kept))).next_solution()

    switched = [part for part in parts if can_be_switched(problem, [part])]
    others = [part for part in parts if not can_be_switched(problem, [part])]
    others, _ = shrink_core(others, lambda kept: solution_afresh([*switched, *kept]) is not None)
    solver = Switched(problem, switched, left_out=set(parts).difference(switched, others))
    rotation = Rotation(problem, parts)

    needed = set(others)
    waiting = list(solver.needed) if solver.is_possible(switched) is False else list(switched)
    while waiting:
        report(f"{len(needed) + len(waiting):,} clash, of which {len(needed):,} are known to be needed")
        part = waiting.pop()
        rest = [*(each for each in switched if each in needed), *waiting]
        possible = solver.is_possible(rest, clashing=part)
        if possible is False:
            waiting = [each for each in solver.needed if each not in needed]
        elif (colouring := solver.colouring() if possible else solution_afresh([*others, *rest])) is not None:
            needed |= rotation.needed_too(part, colouring, waiting, needed)
            waiting = [each for each in waiting if each not in needed]
    return [part for part in parts if part in needed]
