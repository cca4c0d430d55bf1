"""Why each clause holds. A rule is handed the literals that are false if the clause is."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from .meanings import Meanings
from .problem import Connected, Count, Differ, Problem
from .strict import Rejected, fields, index, integer, items, pick, require
from .symmetry import Symmetries
from .walls import Walls

Literals = tuple[int, ...]


class Rules:
    def __init__(self, problem: Problem, excused: list[list[int]] | None) -> None:
        self.problem, self.excused = problem, excused
        self.meanings = Meanings(problem)
        walls, symmetries = Walls(self.meanings), Symmetries(self.meanings)
        self.declarations = {"define": self.meanings.define, "walls": walls.declare}
        self.rules = {"sum": self.sum, "cut": self.cut, "wall": walls.step}
        if excused is None:  # breaking symmetry loses solutions, so it never goes with a list of them
            self.declarations |= {"order": symmetries.declare_order, "mapping": symmetries.declare}
            self.rules["symmetry"] = symmetries.step
        else:
            self.rules["block"] = self.block
        self.counted = lru_cache(maxsize=None)(lambda i: self.meanings.literals(problem.cited(i, Count)))

    def read(self, line: Any, clauses: Iterator[Literals]) -> None:
        """Take in one line of reasons.jsonl. Unless it declares something, it justifies the next clause."""
        name = line.get("rule") if isinstance(line, dict) else None
        require(isinstance(name, str), "the line names no rule")
        if name in self.declarations:
            self.declarations[name](line)
            return
        if name not in self.rules:
            raise Rejected(f"there is no rule {name!r:.40} for this kind of claim")
        clause = next(clauses, None)
        if clause is None:
            raise Rejected("there are more reasons than clauses")
        self.rules[name](line, {-self.meanings.true, *map(self.meanings.known, clause)})

    def sum(self, reason: Any, false: set[int]) -> None:
        """The cited bounds add up to an inequality that no 0/1 point meets while the clause is false."""
        bounds = items(fields(reason, "rule bounds", "times")["bounds"])
        if any(-literal in false for literal in false):
            return  # the clause cannot be false at all
        terms, needed = [], 0
        for bound, times in zip(bounds, items(reason.get("times", [1] * len(bounds)), len(bounds)), strict=True):
            require(integer(times) > 0, "sum: a multiplier is not positive")
            sign, literals, limit = self.bound(items(bound), false)
            terms.append((sign * times, literals))
            needed += sign * times * limit
        best, weights = _add_up(tuple(terms))
        for variable, weight in weights:
            if -variable in false or (weight > 0 and variable not in false):
                best += weight
        require(best < needed, "sum: the cited bounds do not imply the clause")

    def bound(self, cited: list[Any], false: set[int]) -> tuple[int, Literals, int]:
        """(1, literals, j) if at least j of the literals hold, and (-1, literals, j) if at most j do."""
        problem, literal = self.problem, self.meanings.literal
        match cited:
            case ["define", variable] if integer(variable) in self.meanings.defines:
                least, literals = self.meanings.defines[variable]
                require(variable in false or -variable in false, "sum: the clause leaves a cited define open")
                return (-1, literals, least - 1) if variable in false else (1, literals, least)
            case ["min", position]:
                return 1, self.counted(integer(position)), problem.cited(position, Count).least
            case ["max", position]:
                return -1, self.counted(integer(position)), problem.cited(position, Count).most
            case ["some_colour" | "one_colour" as kind, vertex]:
                domain = pick(problem.domains, vertex, "a vertex")
                return 1 if kind == "some_colour" else -1, tuple([literal(vertex, c) for c in domain]), 1
            case ["differ", position, colour]:
                index(colour, problem.colours, "a colour")
                return -1, tuple([literal(v, colour) for v in problem.cited(position, Differ).vertices]), 1
        raise Rejected(f"sum: there is no bound {cited!r:.60}")

    def cut(self, reason: Any, false: set[int]) -> None:
        """Were the clause false, the colour would lie on both sides of a cut with no edge in use."""
        fields(reason, "rule constraint side inside outside")
        colour, meanings = self.problem.cited(reason["constraint"], Connected).colour, self.meanings
        side = {index(v, len(self.problem.domains), "a vertex") for v in items(reason["side"])}
        crossing = ((u, v) for u in side for v in self.problem.neighbours[u] if v not in side)
        require(all(meanings.unused(u, v, colour, false) for u, v in crossing), "cut: it does not separate")
        inside = meanings.holds_colour(reason["inside"], colour, lambda v: v in side, false)
        outside = meanings.holds_colour(reason["outside"], colour, lambda v: v not in side, false)
        require(inside and outside, "cut: one side need not hold the colour")

    def block(self, reason: Any, false: set[int]) -> None:
        """The clause is false only on one listed solution, helpers apart."""
        solution = pick(self.excused or [], fields(reason, "rule solution")["solution"], "the solution")
        negation = {-self.meanings.literal(v, solution[v]) for v in range(self.problem.visible)}
        require(false == negation | {-self.meanings.true}, "block: the clause does not negate that solution")


@lru_cache(maxsize=1024)  # the clauses of one counter all add up the same lists
def _add_up(terms: tuple[tuple[int, Literals], ...]) -> tuple[int, list[tuple[int, int]]]:
    """Weighted lists of literals as a constant and a weight for each variable, reading ¬x as 1 − x."""
    constant, weights = 0, Counter[int]()
    for weight, literals in terms:
        for literal in literals:
            weights[abs(literal)] += weight if literal > 0 else -weight
            constant += 0 if literal > 0 else weight
    return constant, [(variable, weight) for variable, weight in weights.items() if weight]
