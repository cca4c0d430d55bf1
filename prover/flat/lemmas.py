"""What a user states in `implied()`, as counts that have only a lower bound, and the problems that are made with them.

A *flag* is a helper that is on just if some such count holds. The checker builds the same problems in its `lemmas`.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import field, replace
from typing import Any

from ..frozen import frozen
from .constraints import Count
from .problem import Colouring, Hints, Problem


def opposite(count: Count) -> Count:
    least, whole = count.bounds
    return Count.of_terms([(v, c, not affirmed, weight) for v, c, affirmed, weight in count.terms()], whole - least + 1)


def lower_bounds_of(count: Count) -> list[Count]:
    """Its two bounds, where they say something. The upper is a lower bound on the negations."""
    least, most = count.bounds
    halves = Count.of_terms(count.terms(), least), opposite(Count.of_terms(count.terms(), most + 1))
    return [half for half in halves if half.bounds[0] > 0]


def unless(excuses: Iterable[tuple[int, int, bool]], count: Count) -> Count:
    """Each excuse is worth just enough to meet the bound by itself."""
    least, _ = count.bounds
    return Count.of_terms([*count.terms(), *((*excuse, max(least, 1)) for excuse in excuses)], least)


@frozen
class Strengthening:
    """The flags and lemmas that have been added to a problem so far. A flag is added when a lemma first needs it."""

    problem: Problem
    stated_flags: Sequence[Count] = ()
    """As lemmas name them: they are the vertices after the problem's own, in this order."""
    flags: tuple[Count, ...] = ()
    vertex_of: Mapping[int, int] = field(default_factory=dict)
    """For each stated flag that has been added."""
    constraints: tuple[Count, ...] = ()
    lemmas: tuple[Mapping[str, Any], ...] = ()
    """As claim.json has them."""

    def with_lemma(self, stated: Sequence[Count]) -> tuple[Strengthening, Problem]:
        """With these counts too; and the problem that has no solution if that is right."""
        needed = self._flags_needed_by(stated)
        vertex_of = {**self.vertex_of, **{flag: vertex for vertex, flag in enumerate(needed, self._vertices)}}

        def renamed(count: Count) -> Count:
            terms = [(vertex_of.get(v, v), c, affirmed, weight) for v, c, affirmed, weight in count.terms()]
            return Count.of_terms(terms, count.min)

        flags = [renamed(self.stated_flags[flag - self.problem.vertices]) for flag in needed]
        counts, defined = list(map(renamed, stated)), replace(self._with_flags(flags), vertex_of=vertex_of)
        if len(counts) == 1:
            denied = defined._with([opposite(counts[0])])
        else:
            are_off = [(defined._vertices + number, self.problem.colours, True, 1) for number in range(len(counts))]
            denied = defined._with_flags(counts)._with([Count.of_terms(are_off, 1)])
        entry = {"flags": list(map(_entry, flags))} if flags else {}
        proved = replace(defined._with(counts), lemmas=(*self.lemmas, entry | {"counts": list(map(_entry, counts))}))
        return proved, denied.applied_to(self.problem).lowered_from(None, None)

    def applied_to(self, problem: Problem) -> Problem:
        """It is our problem, but may have smaller domains, or further constraints. Those stay last."""
        if not self.constraints:
            return problem
        own, off = len(self.problem.constraints), problem.colours
        constraints = (*problem.constraints[:own], *self.constraints, *problem.constraints[own:])
        if not self.flags:
            return replace(problem, constraints=constraints).lowered_from(None, problem.hints)
        domains = {vertex: problem.domain(vertex) for vertex in range(problem.vertices)}
        domains |= dict.fromkeys(range(problem.vertices, self._vertices), (off, off + 1))
        larger = Problem(
            self._vertices, off + 2, problem.edges, (), problem.shape, domains, problem.helpers + len(self.flags)
        )
        assumed = [each for each in problem.hints.assumptions if each[0] < problem.vertices] if problem.hints else []
        hints = Hints(larger.vertices, larger.colours, larger, tuple(assumed)) if assumed else None
        return replace(larger, constraints=constraints, integers=problem.integers).lowered_from(None, hints)

    def extended(self, solution: Colouring) -> Colouring:
        return with_flags(solution, self.flags, self.problem.colours)

    @property
    def _vertices(self) -> int:
        return self.problem.vertices + len(self.flags)

    def _flags_needed_by(self, counts: Sequence[Count]) -> list[int]:
        first, needed, waiting = self.problem.vertices, set[int](), list(counts)
        while waiting:
            new = {
                vertex for vertex in waiting.pop().scope if vertex >= first and vertex not in self.vertex_of
            } - needed
            needed |= new
            waiting += [self.stated_flags[flag - first] for flag in new]
        return sorted(needed)

    def _with_flags(self, counts: Sequence[Count]) -> Strengthening:
        off, definitions = self.problem.colours, list[Count]()
        for flag, count in enumerate(counts, self._vertices):
            definitions += unless([(flag, off, True)], count), unless([(flag, off + 1, True)], opposite(count))
        return replace(self._with(definitions), flags=(*self.flags, *counts))

    def _with(self, counts: Sequence[Count]) -> Strengthening:
        return replace(self, constraints=(*self.constraints, *counts))


def with_flags(solution: Colouring, flags: Sequence[Count], off: int) -> Colouring:
    colouring = list(solution)
    for count in flags:
        colouring.append(off + count.holds(colouring, ()))
    return tuple(colouring)


def _entry(count: Count) -> dict[str, Any]:
    return {key: value for key, value in count.to_json().items() if key != "kind"}
