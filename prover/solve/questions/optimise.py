"""How small, or how large, can the objective be? By default it is the number of non-helper vertices of one colour.

Both are put as finding the least *cost*, which is the objective for a minimum, and minus the objective for a maximum.
"""

import time
from collections import defaultdict
from dataclasses import replace
from math import inf
from typing import Any, Literal

from ...flat.constraints import Count
from ...flat.grid import Cell
from ...flat.objective import Objective
from ...flat.problem import Colouring, Problem
from ...frozen import frozen
from ...io.names import chosen_objective
from ...native.sweep import Purpose
from ...proof.certificate import Claim
from ..answer import Answer
from ..backends.arguments import LARGE_OBJECTIVE
from ..backends.borrowed import borrowed_solution, is_worth_borrowing
from ..backends.interface import Task
from ..backends.race import Race
from ..context import Context
from ..events import Bounds, Events, Progress, Result
from ..refutation import Evidence
from ..search import Search, require_solution
from .decide import impossible
from .minimising import improvements

Sense = Literal["minimum", "maximum"]
ODDS = 6  # of the sweep, as a solver that has not soon proved an optimum is likely to take very long
REPORTING_SHARE = 0.1  # of the time limit. Bounds that move more often than that are not all certified
IMPORTING_HIGHS = 0.1  # nominal seconds


@frozen
class _Goal:
    sense: Sense
    objective: Objective
    colours: list[int] | None
    """The colours that are counted, unless the objective is the problem's own."""

    @property
    def details(self) -> dict[str, Any]:
        """How a claim says what it is about."""
        return {} if self.colours is None else {"colours": self.colours}

    def cost(self, colouring: Colouring) -> int:
        value = self.objective.value(colouring)
        return value if self.sense == "minimum" else -value

    def as_cost(self) -> Objective:
        return self.objective if self.sense == "minimum" else self.objective.negated()

    def cost_at_most(self, cost: int) -> Count:
        return self.objective.between(None, cost) if self.sense == "minimum" else self.objective.between(-cost, None)

    def values_between(self, least_cost: int, most_cost: int) -> tuple[int, int]:
        return (least_cost, most_cost) if self.sense == "minimum" else (-most_cost, -least_cost)


def _neighbours_together(problem: Problem) -> list[int]:
    """The non-helper vertices. A board's are halved again and again, so that a totalizer counts compact blocks."""

    def halved(cells: list[Cell]) -> list[Cell]:
        if len(cells) == 1:
            return cells
        height, width = (len(set(coordinates)) for coordinates in zip(*cells, strict=True))
        cells = sorted(cells, key=lambda cell: cell if height >= width else cell[::-1])
        return halved(cells[: len(cells) // 2]) + halved(cells[len(cells) // 2 :])

    if problem.shape is None:
        return list(range(problem.visible))
    rows, columns = problem.shape
    return [r * columns + c for r, c in halved([(r, c) for r in range(rows) for c in range(columns)])]


def _range_of(objective: Objective, problem: Problem) -> tuple[int, int]:
    """The least and the most that the domains alone allow."""
    weights: dict[int, dict[int, int]] = defaultdict(lambda: defaultdict(int))
    for vertex, colour, weight in objective.terms:
        weights[vertex][colour] += weight
    choices = [[0, *(weight for c, weight in each.items() if c in problem.domain(v))] for v, each in weights.items()]
    return objective.constant + sum(map(min, choices)), objective.constant + sum(map(max, choices))


def optimise(problem: Problem, context: Context, *, sense: Sense, colour: int | str | None) -> Events:
    goal = _Goal(sense, *chosen_objective(problem, colour, _neighbours_together(problem)))
    lowest, highest = _range_of(goal.objective, problem)
    yield Bounds(Answer("unknown", lower=lowest, upper=highest))
    floor = lowest if sense == "minimum" else -highest
    race = context.race(problem, Purpose.WITNESS, ODDS, optimum={"claim": sense, **goal.details})
    race.odds_in_doubt = 1
    race.longest = context.options.time_limit or inf  # the solver has bounds to show at the limit, and a sweep has none
    if not context.backend.sweeps:
        method = _by_descent if context.backend.optimises else _by_bounds
        with race.running():
            yield from method(problem, context, goal, floor)
            return
    yield from _by_a_sweep(problem, context, goal, race)


def _by_a_sweep(problem: Problem, context: Context, goal: _Goal, race: Race) -> Events:
    sweeper = race.sweeper
    sweeper.finish()
    best = sweeper.witness
    if best is None:
        yield Result(context.certify(Answer("impossible"), Claim("impossible", problem), sweeper.evidence))
    else:
        require_solution(problem, best)
        yield Result(_certified(problem, context, goal, best, goal.cost(best), sweeper.evidence))


def _by_descent(problem: Problem, context: Context, goal: _Goal, floor: int) -> Events:
    """The back end takes the objective itself, and says how it is getting on."""
    cost = goal.as_cost()
    _, ceiling = _range_of(cost, problem)
    best = None
    for standing in improvements(problem, context, cost, floor):
        best = standing.best
        if best is None:
            lower, upper = goal.values_between(min(standing.floor, ceiling), ceiling)
            yield Bounds(Answer("unknown", lower=lower, upper=upper))
        else:
            lower, upper = goal.values_between(standing.floor, goal.cost(best))
            answer = _certified(problem, context, goal, best, standing.floor, None)
            yield Result(answer) if lower == upper else Bounds(answer)
        yield Progress(f"solving: between {lower} and {upper}")
    if best is None:
        yield from impossible(context.search(problem), context)  # it is not run, so it has no refutation


def _by_bounds(problem: Problem, context: Context, goal: _Goal, floor: int) -> Events:
    """From the first witness, aim ever further towards the far bound while that succeeds, and then bisect.

    No solution costs less than `floor`, as `refuted` shows.
    """
    task, best, is_good = Task(problem, context.options, context.meter), None, False
    if "witness_first" in context.backend.takes and is_worth_borrowing(task, goal.objective):
        best, is_good = borrowed_solution(task, goal.as_cost())
    if best is not None:
        require_solution(problem, best)
    else:
        search = context.search(problem, witness_first=not problem.integers)
        if (best := search.next_solution()) is None:
            yield from impossible(search, context)
            return
    refuted = context.search(problem, bound=goal.cost_at_most(floor - 1))  # it is run only if its proof is wanted
    if (
        len(goal.objective.terms) >= LARGE_OBJECTIVE
        and not is_good
        and context.options.branching
        and "branching" in context.backend.takes
    ):
        from ..backends.arguments.good_solutions import good_solution

        context.meter.spend(IMPORTING_HIGHS)
        yield Progress("looking for a good solution")
        started = time.monotonic()
        best = good_solution(problem, goal.cost_at_most(goal.cost(best) - 1)) or best
        context.meter.spend(int(time.monotonic() - started))  # it is either quick, or ended by the clock
    stride = goal.cost(best) - floor if problem.integers and not is_good else 1  # an integer may be far from its best
    next_report = -inf
    while (cost := goal.cost(best)) > floor:
        lower, upper = goal.values_between(floor, cost)
        yield Progress(f"solving: between {lower} and {upper}")
        target = max(cost - stride, (floor + cost) // 2)
        search = context.search(problem, bound=goal.cost_at_most(target))
        if context.options.time_limit and time.monotonic() >= next_report:
            yield Bounds(_certified(problem, context, goal, best, floor, _proof(refuted)))
            next_report = time.monotonic() + REPORTING_SHARE * context.options.time_limit
            better = search.next_solution()
        elif (better := search.step()) is None and not search.exhausted:  # it will take long
            if context.options.time_limit:
                yield Bounds(_certified(problem, context, goal, best, floor, _proof(refuted)))
            better = search.next_solution()
        if better is None:
            floor, refuted = target + 1, search
            stride = 1
        else:
            best = better
            stride *= 2
    yield Result(_certified(problem, context, goal, best, floor, _proof(refuted)))


def _proof(refuted: Search) -> Evidence | None:
    refuted.next_solution()
    return refuted.refutation


def _certified(
    problem: Problem, context: Context, goal: _Goal, best: Colouring, floor: int, refutation: Evidence | None
) -> Answer:
    lower, upper = goal.values_between(floor, goal.cost(best))
    answer = Answer("unknown", solutions=[problem.solution(best)], lower=lower, upper=upper)
    if lower == upper:
        answer = replace(answer, verdict="optimal", value=lower)
    details = {**goal.details, "lower": lower, "upper": upper}
    if goal.colours is not None:
        value = problem.value(goal.colours[0]) if goal.colours else -1
        if 0 <= value < len(problem.legend.colour_names):
            answer = answer.with_note(f"colour {value} is the one called {problem.legend.colour_names[value]}")
    elif goal.objective.words:
        answer = answer.with_note(f"the objective is called {goal.objective.words}")
    cheapest, _ = _range_of(goal.as_cost(), problem)
    has_no_bound = floor == cheapest and lower < upper
    return context.certify(answer, Claim(goal.sense, problem, [best], details), refutation, is_trivial=has_no_bound)
