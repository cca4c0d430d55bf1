"""Which solutions are there, and how many?"""

from collections.abc import Hashable, Sequence
from itertools import islice
from typing import Any

from ...checker.classes import Classes
from ...checker.problem_file import read_problem
from ...checker.strict import in_digits
from ...errors import InputError, Stopped
from ...flat.analysis.grid import line_sums
from ...flat.constraints import LARGEST_PRINTED
from ...flat.problem import Colouring, Problem
from ...native.sweep import Purpose
from ...proof.certificate import Claim
from ..answer import Answer
from ..backends.race import Overtaken, Race
from ..backends.schedule import ODDS_FOR_A_COUNT
from ..balanced.theorem import CONSTRUCTED, cautions, constructed
from ..context import Context
from ..events import Caution, Events, Found, Progress, Result
from ..refutation import Refutation
from .decide import impossible

MANY = 10_000
"""A count warns when it has listed this many solutions. A listing certifies no more than the first so many."""
SMALL_SAMPLES, SAMPLE = (2, 20), 200
"""With this many solutions listed, it is worth asking whether the list can ever end."""
MOST_LISTED = 500_000
"""A count that has to keep its solutions gives up here."""
WITHOUT_LISTING = "`count --backend sweep` counts without listing them, if the problem is narrow enough"
ONE_AT_A_TIME = "classes of solutions are counted for one n at a time, and not for a family"
WITHOUT_KEEPING = "`count --backend search` counts without keeping them, but gives no certificate"


def solutions(problem: Problem, context: Context, *, limit: int | None) -> Events:
    witness = constructed(problem, context.options) if limit == 1 else None
    if witness is not None:
        yield Found(problem.solution(witness))
        answer = Answer("possible", notes=("1 listed", CONSTRUCTED), extra={"listed": 1, "complete": False})
        yield Result(context.certify(answer, Claim("possible", problem, [witness])))
        return
    yield from cautions(problem)
    context.take_up_lemmas(problem)
    search = context.search(problem, all_solutions=limit != 1)
    kept: list[Colouring] = []
    listed = 0
    for colouring in islice(search.solutions(), limit):
        yield Found(problem.solution(colouring))
        listed += 1
        if listed <= MANY and context.options.certificate:
            kept.append(colouring)
    if listed == 0:
        yield from impossible(search, context)
        return
    refutation = search.refutation
    is_on_trust = isinstance(refutation, Refutation) and refutation.encoding.on_trust
    proves_the_count = refutation is not None and not is_on_trust and len(kept) == listed
    note = f"{listed} listed"
    if search.exhausted:
        note += ", and there are no others"
        if not proves_the_count:
            note += " (that is not certified)"
    answer = Answer("possible", notes=(note,), extra={"listed": listed, "complete": search.exhausted})
    if proves_the_count:
        yield Result(context.certify(answer, Claim("count", problem, kept, {"count": listed}), refutation))
    else:
        yield Result(context.certify(answer, Claim("possible", problem, kept)))


def count(problem: Problem, context: Context, *, up_to_symmetry: bool, up_to_renaming: bool = False) -> Events:
    if problem.origin.why_not_to_count:
        raise InputError(problem.origin.why_not_to_count)
    up_to = [name for name, wanted in (("symmetry", up_to_symmetry), ("renaming", up_to_renaming)) if wanted]
    context.take_up_lemmas(problem)
    if context.backend.counts_without_listing and not up_to:
        total = context.solver.count(problem, context.meter)
        if total is not None:
            yield Result(context.certify(Answer("counted", count=total), Claim("count", problem)))
            return
    if up_to:  # only a list of the solutions shows which are alike
        yield from _count_by_listing(problem, context, up_to, None)
        return
    race = context.race(problem, Purpose.COUNT, ODDS_FOR_A_COUNT)
    if not context.backend.sweeps:
        with race.running():
            yield from _count_by_listing(problem, context, (), race if race.odds else None)
            return
    yield from _count_by_a_sweep(problem, context, race)


def _weigh_up(race: Race, solution: Colouring, listed: int) -> None:
    """The more solutions there are so far, the more there are likely to be. A listing that cannot end is given up."""
    race.odds = max(race.odds, listed / 4)
    race.after_a_solution()
    if listed == SAMPLE or (listed in SMALL_SAMPLES and race.has_begun):
        from ..backends.sweep.listing import has_more_than

        if has_more_than(race.sweeper, solution, MOST_LISTED):
            raise Overtaken
    if listed > MOST_LISTED:
        raise Overtaken


def _count_by_a_sweep(problem: Problem, context: Context, race: Race) -> Events:
    sweeper = race.sweeper
    try:
        sweeper.finish()
    except Stopped as stop:
        reason = f"there are over {MOST_LISTED:,} solutions, too many to list, and {stop}" if race.odds else str(stop)
        if line_sums(problem):
            reason += ". `count --backend search` reaches further on a balanced grid, but gives no certificate"
        yield Result(Answer("unknown", reason=reason))
        return
    total = sweeper.result or 0
    claim = Claim("count", problem, details={"count": total if total <= LARGEST_PRINTED else in_digits(total)})
    yield Result(context.certify(Answer("counted", count=total), claim, sweeper.evidence))


def _count_by_listing(problem: Problem, context: Context, up_to: Sequence[str], race: Race | None) -> Events:
    alike = _classes(problem, up_to) if up_to else None
    yield from cautions(problem)
    advice = WITHOUT_KEEPING if up_to or race else WITHOUT_LISTING
    search = context.search(problem, all_solutions=True)
    kept: list[Colouring] = []
    classes: set[Hashable] = set()
    total = 0
    for colouring in search.solutions():
        total += 1
        if race is not None:
            _weigh_up(race, colouring, total)
        if total % 1000 == 0:
            yield Progress(f"counting: {total:,} solutions so far")
        if alike is not None:
            classes.add(alike.least_image(colouring))
        if context.backend.lists_in_constant_memory:
            continue
        kept.append(colouring)
        if total == MANY:
            yield Caution(f"over {MANY:,} solutions, and this count lists every one. {advice}")
        if total > MOST_LISTED:
            reason = f"there are over {MOST_LISTED:,} solutions, too many to list. {advice}"
            yield Result(Answer("unknown", reason=reason))
            return
    details: dict[str, Any] = {"count": total}
    if alike is not None:
        note = f"counted once under {alike.in_words()}; there are {total} in all"
        answer = Answer("counted", count=len(classes), extra={"total": total}, notes=(note,))
        details["classes"] = len(classes)
        if "renaming" in up_to:
            details["up_to"] = up_to
    else:
        answer = Answer("counted", count=total)
    yield Result(context.certify(answer, Claim("count", problem, kept, details), search.refutation))


def _classes(problem: Problem, up_to: Sequence[str]) -> Classes:
    """Which solutions count as one is for the checker to say."""
    scene = problem.legend.scene
    if problem.integers:
        raise InputError(f"--up-to-{up_to[0]} does not apply to a model with integers, as nothing says how they move")
    if "symmetry" in up_to and (scene.shape if scene else problem.shape) is None:
        raise InputError("--up-to-symmetry needs a board, and this problem has no shape")
    if "renaming" in up_to and scene is not None and not scene.coloured:
        raise InputError("--up-to-renaming renames the colours of cells or vertices, and no rule speaks of those")
    if problem.has_look_alikes:
        raise InputError(f"--up-to-{up_to[0]} does not apply to a puzzle whose model has colours that look alike")
    return Classes(read_problem(problem.to_json()), up_to)
