"""How small, or how large, can the objective be? By default it is the number of non-helper vertices of one colour.

Both are put as finding the least *cost*, which is the objective for a minimum, and minus the objective for a maximum.
"""

from collections import defaultdict
from collections.abc import Callable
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
from ..backends.race import Race
from ..backends.schedule import ODDS_FOR_AN_OPTIMUM
from ..context import Context
from ..events import Bounds, Events, Progress, Result
from ..refutation import Evidence
from ..search import require_solution
from .decide import impossible
from .minimising import improvements
from .reporting import Reporting
from .tightening import Tightening

Sense = Literal["minimum", "maximum"]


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
    context.take_up_lemmas(problem)
    floor = lowest if sense == "minimum" else -highest
    race = context.race(problem, Purpose.WITNESS, ODDS_FOR_AN_OPTIMUM, optimum={"claim": sense, **goal.details})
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
        yield Result(_certified(problem, context, goal, best, goal.cost(best), lambda: sweeper.evidence))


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
            answer = _certified(problem, context, goal, best, standing.floor, lambda: None)
            yield Result(answer) if lower == upper else Bounds(answer)
        yield Progress(f"solving: between {lower} and {upper}")
    if best is None:
        yield from impossible(context.search(problem), context)  # it is not run, so it has no refutation


def _by_bounds(problem: Problem, context: Context, goal: _Goal, floor: int) -> Events:
    """The bounds are shown as they move, and certified now and then."""
    _, ceiling = _range_of(goal.as_cost(), problem)
    tightening = Tightening(problem, context, goal.as_cost(), goal.cost_at_most, floor)
    reporting, reported = Reporting(context.options.time_limit), None
    may_never_pause = not context.backend.takes_turns and context.options.time_limit
    for _ in tightening.run():
        best, (floor, evidence) = tightening.best, tightening.proved
        lower, upper = goal.values_between(min(floor, ceiling), ceiling if best is None else goal.cost(best))
        standing = f"between {lower} and {upper}"
        if standing != context.meter.standing:
            context.meter.standing = standing
            context.meter.report("solving")
            if reported is None:
                solutions = [] if best is None else [problem.solution(best)]
                yield Bounds(Answer("unknown", solutions=solutions, lower=lower, upper=upper))
        if best is not None and standing != reported and (reporting.is_due or may_never_pause):
            with reporting.booked():
                answer, reported = _certified(problem, context, goal, best, floor, evidence), standing
            yield Bounds(answer)
    if tightening.without_a_solution is not None:
        yield from impossible(tightening.without_a_solution, context)
    elif tightening.best is not None:
        yield Result(_certified(problem, context, goal, tightening.best, *tightening.proved))


def _certified(
    problem: Problem,
    context: Context,
    goal: _Goal,
    best: Colouring,
    floor: int,
    evidence: Callable[[], Evidence | None],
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
    return context.certify(answer, Claim(goal.sense, problem, [best], details), evidence(), is_trivial=has_no_bound)
