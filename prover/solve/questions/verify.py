"""Is this a solution? And is it the only one?"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from numbers import Integral
from typing import Any

from ...draw.style import shown
from ...errors import InputError, Misfit
from ...flat.legend import Legend
from ...flat.problem import Colouring, Problem, Solution
from ...flat.scene import CELLS, Scene
from ...frozen import frozen
from ...model.listing import in_order
from ...proof.certificate import Claim
from ..answer import Answer
from ..context import Context
from ..events import Events, Result
from ..search import probe, require_solution
from .decide import MOST_CELLS_NAMED, differences, multiple
from .faults import constraint_name, faults, name_for, value_name

MOST_FAULTS = 10

Offered = Solution | Callable[[Problem], Solution]
"""A solution, or what reads one for a problem and raises Misfit if it cannot."""


@frozen
class _Invalid:
    reason: str


def verify(problem: Problem, context: Context, *, solution: Offered) -> Events:
    read = _as_solution(problem, solution)
    if isinstance(read, _Invalid):
        yield Result(Answer("invalid", reason=read.reason))
        return
    values = _values(problem, read)
    answer = Answer("valid", solutions=[problem.rows(values)])
    completed = _completed(problem.without_implied() if problem.assumptions else problem, values)
    if isinstance(completed, _Invalid):
        answer = replace(answer, verdict="invalid", reason=completed.reason)
    yield Result(answer)


def unique_as_intended(problem: Problem, context: Context, *, solution: Offered) -> Events:
    """Like unique, but the intended solution comes first, and a rival comes with the givens that would rule it out."""
    read = _as_solution(problem, solution)
    intended = read if isinstance(read, _Invalid) else _completed(problem, _values(problem, read))
    if isinstance(intended, _Invalid):
        yield Result(Answer("invalid", reason=f"the intended grid is no solution: {intended.reason}"))
        return
    search = context.search_or_sweep(problem, all_solutions=True)
    rival = next((each for each in search.solutions() if differences(problem, intended, each)), None)
    if rival is None:
        answer = Answer("unique", solutions=[problem.solution(intended)])
        yield Result(context.certify(answer, Claim("unique", problem, [intended]), search.refutation))
        return
    cells = differences(problem, intended, rival)[:MOST_CELLS_NAMED]
    givens = " ".join(dict.fromkeys(f"{name_for(problem, v)}={_as_given(problem, v, intended)}" for v in cells))
    yield multiple(problem, context, intended, rival, f"the second is a rival; any one of these rules it out: {givens}")


def colouring_of(problem: Problem, solution: Solution) -> Colouring | None:
    """With its helpers. None if it is no solution."""
    return probe(problem.narrowed(_colours_showing(problem, _values(problem, solution)))).next_solution()


def _colours_showing(problem: Problem, values: list[int]) -> dict[int, list[int]]:
    return {v: [c for c in problem.domain(v) if problem.value(c) == value] for v, value in enumerate(values)}


def _as_solution(problem: Problem, given: Offered) -> Solution | _Invalid:
    try:
        solution = given(problem) if callable(given) else given
    except Misfit as misfit:
        return _Invalid(str(misfit))
    if not isinstance(solution, Mapping):
        return solution
    for lowest, highest, _, _, name in problem.integers:
        if name and not isinstance(value := solution.get(name, lowest), Integral):
            raise InputError(f"{name} must be a whole number, not {value!r:.40}")
        if name and not lowest <= value <= highest:
            return _Invalid(f"{name} is {value}, but runs from {lowest} to {highest}")
    return solution


def _as_given(problem: Problem, vertex: int, colouring: Colouring) -> str:
    """What --fix would take. An edge or a tile goes by its group's name, since its value means nothing to a user."""
    if vertex in problem.digits:
        return str(problem.integers[problem.digits[vertex]].value(colouring))
    scene, value = problem.legend.scene, problem.value(colouring[vertex])
    return value_name(problem, value) if scene is not None and scene.group_of(vertex) else shown(problem, value)


def _values(problem: Problem, solution: Solution) -> list[int]:
    """The values in vertex order, once their number and range are seen to fit the problem."""
    if problem.legend.scene is not None:
        return _values_of_scene(problem, problem.legend.scene, solution)
    if isinstance(solution, str | Mapping) or not isinstance(solution, Iterable):
        raise InputError(f"a solution is a list of values, or of rows, not {solution!r:.40}")
    given: list[Any] = in_order(solution, "the values of a solution")
    rows = [row for row in given if not isinstance(row, int) and hasattr(row, "__len__")]
    if problem.shape and len(rows) > 1:
        height, width = problem.shape
        if len(rows) != height:
            raise InputError(f"the solution has {len(rows)} rows, but the problem has {height}")
        for number, row in enumerate(rows, 1):
            if len(row) != width:
                raise InputError(f"row {number} has {len(row)} cells, but the problem has {width} columns")
    values = [value for row in rows or [given] for value in in_order(row, "the values of a row")]
    if len(values) != problem.visible:
        raise InputError(f"the solution has {len(values)} values, but the problem needs {problem.visible}")
    known = set(map(problem.value, range(problem.colours)))
    for vertex, value in enumerate(values):
        # Too high a colour makes a graph's colouring invalid, but a board with a foreign value is no grid at all.
        if isinstance(value, Integral) and (problem.shape is None or value in known):
            continue
        where = f"row {vertex // problem.shape[1] + 1}" if problem.shape else f"vertex {problem.vertex_name(vertex)}"
        span = f"{min(known)} to {max(known)}" if known else "none"
        raise InputError(f"{where} has the value {value!r}, but the values are {span}")
    return list(map(int, values))


def _values_of_scene(problem: Problem, scene: Scene, solution: Any) -> list[int]:
    chosen = scene.chosen_in(solution, problem.legend.holes)
    if scene.coloured:
        _check_cells(solution[CELLS])
        legend = Legend(values=problem.legend.values, vertex_names=problem.legend.vertex_names)
        values = _values(Problem(len(scene.places), problem.colours, shape=scene.shape, legend=legend), solution[CELLS])
    else:
        values = [problem.value(min(problem.domain(place), default=0)) for place in range(len(scene.places))]
    for group in scene.groups:
        values += [problem.value(group.colour if v in chosen else group.colour - 1) for v in group.vertices]
    for integer in scene.integers:
        values += map(problem.value, integer.colours_for(int(solution[integer.name])))
    return values


def _check_cells(cells: Any) -> None:
    is_a_list = isinstance(cells, Iterable) and not isinstance(cells, str | Mapping)
    if not is_a_list or len({isinstance(each, Iterable) for each in cells}) > 1:
        raise InputError(f"{CELLS} must be a list of values, or of rows, not {cells!r:.40}")


def _completed(problem: Problem, values: list[int]) -> Colouring | _Invalid:
    """A solution, helpers and all, that shows these values."""
    allowed = _colours_showing(problem, values)
    barred = [vertex for vertex, colours in allowed.items() if not colours]
    if barred:
        return _listed([f"{problem.vertex_name(v)} may not be {value_name(problem, values[v])}" for v in barred])
    leaves_a_choice = problem.helpers > 0 or any(len(colours) > 1 for colours in allowed.values())
    if leaves_a_choice:
        narrowed = problem.narrowed(allowed)
        completed = probe(narrowed).next_solution()
        return _first_rule_broken(narrowed) if completed is None else completed
    colouring = tuple(colours[0] for colours in allowed.values())
    found = list(faults(problem, colouring))
    if found:
        return _listed(found)
    require_solution(problem, colouring)
    return colouring


def _first_rule_broken(impossible: Problem) -> _Invalid:
    """Bisect for the first constraint that cannot hold along with those before it."""
    constraints = impossible.constraints
    if not constraints:
        return _Invalid("a helper vertex has no colour")

    def solution_of_first(length: int) -> Colouring | None:
        return probe(replace(impossible, constraints=constraints[:length])).next_solution()

    lengths = range(1, len(constraints))
    position = bisect_left(lengths, True, key=lambda length: solution_of_first(length) is None)
    nearly = solution_of_first(position)
    if nearly:
        return _Invalid(next(faults(impossible, nearly)))
    return _Invalid(f"it breaks {constraint_name(impossible, position)}")


def _listed(found: list[str]) -> _Invalid:
    listed = found[:MOST_FAULTS]
    if len(found) > MOST_FAULTS:
        listed.append(f"and {len(found) - MOST_FAULTS} more")
    return _Invalid("; ".join(listed))
