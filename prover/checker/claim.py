"""A claim: test its solutions, and work out which problem is left to refute."""

from dataclasses import dataclass, replace
from typing import Any

from .problem import Count, Problem
from .statement import describe, is_plain_graph, plural
from .strict import Rejected, fields, index, integer, items, require

KEYS = {  # for each kind of claim, its own required and optional keys
    "possible": ("", ""),
    "impossible": ("", ""),
    "unique": ("", ""),
    "count": ("count", "classes"),
    "minimum": ("lower upper colours", ""),
    "maximum": ("lower upper colours", ""),
    "chromatic": ("lower upper", ""),
}


@dataclass(frozen=True)
class Claim:
    statement: str
    refute: Problem | None  # the statement is true if this problem has no solution but the excused ones
    excused: list[list[int]] | None = None  # None where the block rule is barred


def read_claim(data: Any, problem: Problem) -> Claim:
    fields(data, "format claim solutions", "record count classes lower upper colours")
    require(integer(data["format"], "format") == 1, f"unknown format version {data['format']}")
    kind, solutions = data["claim"], items(data["solutions"])
    require(isinstance(kind, str) and kind in KEYS, f"unknown claim {kind!r:.40}")
    fields(data, "format claim solutions " + KEYS[kind][0], "record " + KEYS[kind][1])
    for number, solution in enumerate(solutions, 1):
        try:
            problem.test(solution)
        except Rejected as fault:
            raise Rejected(f"listed solution {number} is no solution: {fault}") from None
    visible = {tuple(solution[: problem.visible]) for solution in solutions}
    require(len(visible) == len(solutions), "a solution is listed twice")
    subject = describe(problem)

    if kind == "possible":
        require(solutions, "a claim of possible lists no solution")
        some = "A solution exists" if len(solutions) == 1 else f"At least {len(solutions)} solutions exist"
        return Claim(f"{some}: {subject}.", None)
    if kind == "impossible":
        require(not solutions, "a claim of impossible lists a solution")
        return Claim(f"No solution exists: {subject}.", problem)
    if kind == "count":
        require(integer(data["count"]) == len(solutions), "the count is not the number of listed solutions")
        total = f"Exactly {plural(len(solutions), 'solution')}"
        if "classes" in data:
            require(integer(data["classes"]) == _classes(problem, visible), "the number of classes is wrong")
            total += f", {data['classes']} up to rotation and reflection"
        return Claim(f"{total}: {subject}.", problem, solutions)
    require(len(solutions) == 1, f"a claim of {kind} lists exactly one solution")
    if kind == "unique":
        return Claim(f"Exactly one solution: {subject}.", problem, solutions)
    return _optimum(data, problem, solutions[0])


def _optimum(data: dict[str, Any], problem: Problem, witness: list[int]) -> Claim:
    """The witness attains one bound. What is left to refute is a solution beyond the other."""
    lower, upper = integer(data["lower"]), integer(data["upper"])
    require(0 <= lower <= upper, "the bounds are not in order")
    value = f"is {lower}" if lower == upper else f"is between {lower} and {upper}"
    if data["claim"] == "chromatic":
        require(max(witness, default=-1) + 1 == upper, "the claimed value is not the witness's")
        fewer = {domain: tuple(c for c in domain if c < lower - 1) for domain in set(problem.domains)}
        better = replace(problem, domains=tuple(fewer[domain] for domain in problem.domains))
        if lower == 0:  # nothing has fewer than no colours
            better = replace(better, constraints=(*problem.constraints, Count((), 1, 0)))
        name = "chromatic number" if is_plain_graph(problem) else "least C for which colours 0 to C-1 suffice"
        return Claim(f"The {name} {value}: {describe(problem, with_colours=False)}.", better)
    colours = sorted({index(c, problem.colours, "a colour") for c in items(data["colours"])})
    counted = tuple((v, c, True) for v in range(problem.visible) for c in colours)
    least = data["claim"] == "minimum"
    attained = sum(witness[v] == c for v, c, _ in counted)
    require(attained == (upper if least else lower), "the claimed value is not the witness's")
    beyond = Count(counted, 0, lower - 1) if least else Count(counted, upper + 1, len(counted))
    vertices = "non-helper vertices" if problem.visible < len(witness) else "vertices"
    which = f"{vertices} of colour {' or '.join(map(str, colours)) or 'none'}"
    statement = f"The {data['claim']} number of {which} {value}: {describe(problem)}."
    return Claim(statement, replace(problem, constraints=(*problem.constraints, beyond)))


def _classes(problem: Problem, solutions: set[tuple[int, ...]]) -> int:
    """How many grids there are, if those that a rotation or reflection makes equal count as one."""
    if problem.shape is None:
        raise Rejected("only a problem with a shape has rotations and reflections")
    width, least_images = problem.shape[1], set()
    for solution in solutions:
        rows = tuple(solution[start : start + width] for start in range(0, len(solution), width))
        images = []
        for _ in range(4):
            rows = tuple(zip(*rows[::-1], strict=True))
            images += [rows, rows[::-1]]
        least_images.add(min(images))
    return len(least_images)
