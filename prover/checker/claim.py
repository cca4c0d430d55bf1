"""A claim: test its solutions, and work out which problem is left to refute."""

from dataclasses import dataclass, replace
from typing import Any

from .classes import Classes
from .lemmas import Lemma, read_lemmas, with_lemmas
from .problem import Count, Objective, Problem, Statement
from .problem_file import format_of
from .statement import describe, hidden_parts, is_plain_graph, objective_in_words, plural, vertices_of_colours
from .strict import Rejected, as_integer, as_list, in_digits, require, require_keys

ALWAYS = ("format", "claim", "solutions")
FIRST_FORMAT_OF = {"up_to": 2, "parts": 2, "sweep": 3, "lemmas": 3}


@dataclass(frozen=True)
class SweepTask:
    problem: Problem
    order: tuple[int, ...]
    costs: tuple[Statement, ...] | None
    """A sweep finds the least total of these statements in any solution or, if there is None, counts the solutions."""


@dataclass(frozen=True)
class Claim:
    statement: str
    to_refute: Problem | None
    """The statement is true if this problem has no solution but the excused ones. None if it is already shown."""
    excused: list[list[int]] | None = None
    """The solutions that the block rule may cite. None where that rule is barred."""
    version: int = 1
    parts: int | None = None
    """How many parts the refutation has, if it is not in one piece."""
    lemmas: tuple[Lemma, ...] = ()
    """They are among the constraints of `to_refute`, so each has to be proved too."""
    sweep: SweepTask | None = None
    """If the evidence is a sweep, it takes the place of a refutation."""
    count: str | None = None
    least_cost: int | None = None
    """What a sweep must give, if it counts or if it bounds an optimum. Any other must find no solution."""

    def require_shown_by(self, result: int | None) -> None:
        """`result` is what its sweep gave."""
        if self.count is not None:
            require(in_digits(result or 0) == self.count, "the sweep finds another number of solutions")
        elif self.least_cost is not None:
            require(result is not None and result >= self.least_cost, "the sweep finds a solution beyond the bound")
        else:
            require(result is None, "the sweep finds a solution")


def read_claim(data: Any, problem: Problem) -> Claim:
    require_keys(data, *ALWAYS, optional=("record", "count", "classes", "lower", "upper", "colours", *FIRST_FORMAT_OF))
    for key, first in FIRST_FORMAT_OF.items():
        require(format_of(data) >= first or key not in data, f"format {format_of(data)} has no {key}")
    kind = data["claim"]
    require(isinstance(kind, str) and kind in KINDS, f"unknown claim {kind!r:.40}")
    solutions = as_list(data["solutions"])
    for number, solution in enumerate(solutions, 1):
        try:
            problem.require_solution(solution)
        except Rejected as fault:
            raise Rejected(f"listed solution {number} is no solution: {fault}") from None
    without_helpers = {tuple(solution[: problem.visible]) for solution in solutions}
    require(len(without_helpers) == len(solutions), "a solution is listed twice")
    own = {key: value for key, value in data.items() if key not in ("parts", "sweep", "lemmas")}
    if "sweep" in data:
        require("parts" not in data, "a sweep has no parts")
        claim = _by_a_sweep(own, problem, tuple(map(problem.vertex, as_list(data["sweep"]))))
    else:
        claim = KINDS[kind](own, problem)
    parts = as_integer(data["parts"], "the number of parts") if "parts" in data else None
    require(parts is None or claim.to_refute is not None, "a claim of possible has no parts")
    if "lemmas" in data:
        if claim.to_refute is None:
            raise Rejected("only a refutation can rest on lemmas")
        lemmas = read_lemmas(data["lemmas"], problem)
        claim = replace(claim, lemmas=lemmas, to_refute=with_lemmas(lemmas, problem, claim.to_refute))
    statement = " ".join([claim.statement, *hidden_parts(problem)])
    return replace(claim, statement=statement, version=format_of(data), parts=parts)


def _by_a_sweep(data: dict[str, Any], problem: Problem, order: tuple[int, ...]) -> Claim:
    """A count need not list its solutions, and an optimum needs no constraint to bound it."""
    if data["claim"] == "count" and not data["solutions"] and "classes" not in data:
        require_keys(data, *ALWAYS, "count", optional=["record"])
        count = data["count"] if isinstance(data["count"], str) else str(as_integer(data["count"]))
        statement = f"Exactly {count} solution{'' if count == '1' else 's'}: {describe(problem)}."
        return Claim(statement, None, sweep=SweepTask(problem, order, None), count=count)
    claim = KINDS[data["claim"]](data, problem)
    if claim.to_refute is None:
        raise Rejected("a claim of possible has no sweep")
    if claim.excused is not None:
        return Claim(claim.statement, None, sweep=SweepTask(problem, order, None), count=str(len(claim.excused)))
    if data["claim"] in ("minimum", "maximum"):
        costs, at_no_cost = costs_in(data, problem)
        least_cost = data["lower"] - at_no_cost if data["claim"] == "minimum" else at_no_cost - data["upper"]
        return Claim(claim.statement, None, sweep=SweepTask(problem, order, costs), least_cost=least_cost)
    return Claim(claim.statement, None, sweep=SweepTask(claim.to_refute, order, ()))


def costs_in(data: dict[str, Any], problem: Problem) -> tuple[tuple[Statement, ...], int]:
    """The statements whose total an optimum makes least, and the objective's value if none of them holds."""
    objective, _ = objective_in(data, problem)
    statements, lowest = objective.statements, objective.lowest
    if data["claim"] == "minimum":
        return statements, lowest
    negated = tuple([(vertex, colour, not affirmed, weight) for vertex, colour, affirmed, weight in statements])
    return negated, lowest + sum(weight for *_, weight in statements)


def _possible(data: dict[str, Any], problem: Problem) -> Claim:
    require_keys(data, *ALWAYS, optional=["record"])
    listed = len(data["solutions"])
    require(listed > 0, "a claim of possible lists no solution")
    some = "A solution exists" if listed == 1 else f"At least {listed} solutions exist"
    return Claim(f"{some}: {describe(problem)}.", to_refute=None)


def _impossible(data: dict[str, Any], problem: Problem) -> Claim:
    require_keys(data, *ALWAYS, optional=["record"])
    require(len(data["solutions"]) == 0, "a claim of impossible lists a solution")
    return Claim(f"No solution exists: {describe(problem)}.", problem)


def _unique(data: dict[str, Any], problem: Problem) -> Claim:
    require_keys(data, *ALWAYS, optional=["record"])
    return Claim(f"Exactly one solution: {describe(problem)}.", problem, excused=[_only_solution(data)])


def _count(data: dict[str, Any], problem: Problem) -> Claim:
    require_keys(data, *ALWAYS, "count", optional=["record", "classes", "up_to"])
    solutions = data["solutions"]
    require(as_integer(data["count"]) == len(solutions), "the count is not the number of listed solutions")
    total = f"Exactly {plural(len(solutions), 'solution')}"
    if "classes" in data:
        require(not problem.integers, "a problem with integers has no classes")
        up_to = data.get("up_to", ["symmetry"])
        require(up_to in (["symmetry"], ["renaming"], ["symmetry", "renaming"]), "up_to is symmetry, renaming or both")
        classes = Classes(problem, up_to)
        number = len(set(map(classes.least_image, solutions)))
        require(as_integer(data["classes"]) == number, "the number of classes is wrong")
        total += f", {number} up to {classes.in_words()}"
    return Claim(f"{total}: {describe(problem)}.", problem, excused=solutions)


def _optimum(data: dict[str, Any], problem: Problem) -> Claim:
    """The witness attains one bound. What is left to refute is a solution beyond the other."""
    require_keys(data, *ALWAYS, "lower", "upper", optional=["record", "colours"])
    witness = _only_solution(data)
    lower, upper = _bounds(data)
    objective, what = objective_in(data, problem)
    statements, lowest = objective.statements, objective.lowest
    if data["claim"] == "minimum":
        attained, beyond = upper, Count(statements, 0, lower - 1 - lowest)
    else:
        attained, beyond = lower, Count(statements, upper + 1 - lowest, sum(weight for *_, weight in statements))
    require(lowest + beyond.total(witness) == attained, "the claimed value is not the witness's")
    statement = f"The {data['claim']} {what} {_value(lower, upper)}: {describe(problem)}."
    return Claim(statement, replace(problem, constraints=(*problem.constraints, beyond)))


def objective_in(data: dict[str, Any], problem: Problem) -> tuple[Objective, str]:
    """What an optimum is of, and that in words."""
    if "colours" in data:
        colours = sorted(set(map(problem.colour, as_list(data["colours"]))))
        objective = Objective(tuple((v, c, True, 1) for v in range(problem.visible) for c in colours), lowest=0)
        return objective, f"number of {vertices_of_colours(problem, colours)}"
    if problem.objective is None:
        raise Rejected("the claim names no colours, and the problem has no objective")
    return problem.objective, objective_in_words(problem, problem.objective)


def _chromatic(data: dict[str, Any], problem: Problem) -> Claim:
    """The witness makes do with the first `upper` colours. What is left to refute is that `lower` − 1 suffice."""
    require_keys(data, *ALWAYS, "lower", "upper", optional=["record"])
    require(not problem.integers, "a problem with integers has no chromatic number")
    witness = _only_solution(data)
    lower, upper = _bounds(data)
    require(lower >= 0, "the bounds are not in order")
    counted, place = places_of_colours(problem)
    used = max((place[colour] for colour in witness[:counted]), default=0)
    require(used == upper, "the claimed value is not the witness's")
    fewer = max(lower - 1, 0)
    cut_down = {domain: tuple(c for c in domain if place[c] <= fewer) for domain in set(problem.domains)}
    domains = [cut_down[domain] for domain in problem.domains[:counted]]
    with_fewer = replace(problem, domains=(*domains, *problem.domains[counted:]))
    if lower == 0:  # nothing has fewer than no colours, not even the graph with no vertices
        never = Count((), least=1, most=0)
        with_fewer = replace(with_fewer, constraints=(*problem.constraints, never))
    if is_plain_graph(problem):
        name = "chromatic number"
    elif problem.values is None:
        name = "least C for which colours 0 to C-1 suffice"
    else:
        name = "least C for which the first C colours suffice, hidden vertices and colours apart,"
    return Claim(f"The {name} {_value(lower, upper)}: {describe(problem, with_colours=False)}.", with_fewer)


def places_of_colours(problem: Problem) -> tuple[int, list[int]]:
    """How many of the first vertices count, and each colour's place from 1 among those that count.

    If the problem says what its colours show as, then only what is seen counts: no helper, and no hole.
    """
    if problem.values is None:
        return problem.vertices, list(range(1, problem.colours + 1))
    places = {value: place for place, value in enumerate(sorted(set(problem.values) - {problem.hole}), 1)}
    return problem.visible, [0 if value == problem.hole else places[value] for value in problem.values]


def _only_solution(data: dict[str, Any]) -> list[int]:
    require(len(data["solutions"]) == 1, f"a claim of {data['claim']} lists exactly one solution")
    return as_list(data["solutions"][0])


def _bounds(data: dict[str, Any]) -> tuple[int, int]:
    lower, upper = as_integer(data["lower"]), as_integer(data["upper"])
    require(lower <= upper, "the bounds are not in order")
    return lower, upper


def _value(lower: int, upper: int) -> str:
    return f"is {lower}" if lower == upper else f"is between {lower} and {upper}"


KINDS = {
    "possible": _possible,
    "impossible": _impossible,
    "unique": _unique,
    "count": _count,
    "minimum": _optimum,
    "maximum": _optimum,
    "chromatic": _chromatic,
}
