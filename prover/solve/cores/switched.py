"""One incremental solver for a problem and for every version of it that lacks some parts.

Each part gets a helper, its *switch*, and binds only while that is on. A question assumes that the switches of the
parts that remain are on, so whatever the solver learns holds for the next question too.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Generic

from ...flat.constraints import Connected, Constraint, Count
from ...flat.lemmas import lower_bounds_of, unless
from ...flat.problem import Colouring, Problem
from ..backends.cadical import Cadical
from ..backends.cdcl.engine import Workload
from ..encode import pipeline
from ..encode.strategies import Recipe
from ..options import Options
from .removable import R, Removable

SLICE = 20_000  # conflicts


def can_be_switched(problem: Problem, parts: Iterable[Removable]) -> bool:
    return not any(isinstance(problem.constraints[each], Connected) for part in parts for each in part.constraints)


class Switched(Generic[R]):
    def __init__(self, problem: Problem, parts: Sequence[R], left_out: Collection[R] = ()) -> None:
        self._problem = problem
        switched = _with_switches(problem, parts, left_out)
        recipe = Recipe(Options.cardinality, Options.connectivity)
        self._encoding = pipeline.encode(switched, recipe)
        literal = self._encoding.variables.literal
        self._switches = {
            part: literal(vertex, switched.colours - 1) for vertex, part in enumerate(parts, problem.vertices)
        }
        workload = Workload.LAZY_CUTS if problem.connected_colours else Workload.PLAIN
        self._engine = Cadical.start(self._encoding.formula, seed=0, proof=False, workload=workload)
        self.needed: list[R] = []
        """After a question that has no solution: those of its parts that were enough to rule one out."""

    def require_a_difference(self, colouring: Colouring, vertices: Iterable[int]) -> None:
        """From now on, a solution has to show another value than this one does, at one of these vertices at least."""
        table, value = self._encoding.variables.table, self._problem.value
        clause = [
            literal for v in vertices for colour, literal in table[v].items() if value(colour) != value(colouring[v])
        ]
        self._encoding.formula.add(clause, None)

    def is_possible(self, kept: Collection[R], clashing: R | None = None) -> bool | None:
        """With only these parts. None if the solver has not found out within a slice.

        If they are known to clash with one more, any solution breaks that, and it helps to say so.
        """
        denials = [] if clashing is None else self._denials_of(clashing)
        switches = [self._switches[part] for part in kept]
        while satisfiable := self._engine.solve(SLICE, denials + switches):
            if not (self._encoding.lazy_cuts and self._encoding.separate(self._engine.model())):
                return True
        if satisfiable is False:
            failed = set(self._engine.failed_assumptions())
            enough = failed if failed.isdisjoint(denials) else set(switches)
            self.needed = [part for part, switch in zip(kept, switches, strict=True) if switch in enough]
        return satisfiable

    def _denials_of(self, part: R) -> list[int]:
        """The literals that hold if it is broken, for a part that is one clause."""
        count = self._problem.counts.get(part.constraints[0]) if len(part.constraints) == 1 else None
        if part.freed or count is None or count.weights or count.bounds != (1, count.size):
            return []
        return [-literal for literal in self._encoding.variables.literals(count)]

    def solution(self, kept: Collection[R]) -> Colouring | None:
        """Of the problem with only these parts, however long that takes."""
        possible = None
        while possible is None:
            possible = self.is_possible(kept)
        return self.colouring() if possible else None

    def colouring(self) -> Colouring:
        """After a question that has a solution."""
        return self._encoding.decode(self._engine.model())[: self._problem.vertices]


def _with_switches(problem: Problem, parts: Sequence[Removable], left_out: Collection[Removable]) -> Problem:
    """The switches are its last vertices, and its last colour means on."""
    off, on = problem.colours, problem.colours + 1
    domains = {vertex: problem.domain(vertex) for vertex in range(problem.vertices)}
    domains |= {vertex: colours for part in left_out for vertex, colours in part.freed}
    in_a_part = {position for part in (*parts, *left_out) for position in part.constraints}
    constraints: list[Constraint] = [
        each
        for position, each in enumerate(problem.constraints)
        if position not in in_a_part and not ((parts or left_out) and each.rule and each.rule.role == "implied")
    ]
    for switch, part in enumerate(parts, problem.vertices):
        domains[switch] = off, on
        counts = [count for position in part.constraints for count in _as_counts(problem, position)]
        for vertex, colours in part.freed:
            counts.append(Count([(vertex, colour) for colour in domains[vertex]], min=1))
            domains[vertex] = colours
        constraints += [unless([(switch, off, True)], half) for count in counts for half in lower_bounds_of(count)]
    return replace(
        problem,
        vertices=problem.vertices + len(parts),
        helpers=problem.helpers + len(parts),
        colours=on + 1,
        domains=domains,
        constraints=constraints,
    )


def _as_counts(problem: Problem, position: int) -> Iterator[Count]:
    """A differ says that each colour is used at most once."""
    if position in problem.counts:
        yield problem.counts[position]
        return
    for colour in range(problem.colours):
        yield Count([(vertex, colour) for vertex in problem.differs[position].vertices], max=1)
