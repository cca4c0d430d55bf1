"""One incremental solver for a problem and for every version of it that lacks some clues.

Each clue gets a helper, its *switch*, and binds only while that is on. A question assumes that the switches of the
clues that remain are on, so whatever the solver learns holds for the next question too.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from ...flat.constraints import Constraint, Count, Statement
from ...flat.problem import Colouring, Problem
from ...solve.backends.cadical import Cadical
from ...solve.backends.cdcl.engine import Workload
from ...solve.encode import pipeline
from ...solve.encode.strategies import Recipe
from ...solve.options import Options
from .drafts import Clue

SLICE = 20_000  # conflicts


def can_be_switched(problem: Problem, clues: Iterable[Clue]) -> bool:
    return all(position in problem.counts for clue in clues for position in clue.constraints)


class Switched:
    def __init__(self, problem: Problem, clues: Sequence[Clue]) -> None:
        self._problem = problem
        switched = _with_switches(problem, clues)
        recipe = Recipe(Options.cardinality, Options.connectivity)
        self._encoding = pipeline.encode(switched, recipe)
        literal = self._encoding.variables.literal
        self._switches = {
            clue: literal(vertex, switched.colours - 1) for vertex, clue in enumerate(clues, problem.vertices)
        }
        workload = Workload.LAZY_CUTS if problem.connected_colours else Workload.PLAIN
        self._engine = Cadical.start(self._encoding.formula, seed=0, proof=False, workload=workload)
        self.needed: set[Clue] = set()
        """After a question that has no solution: those of its clues that were enough to rule one out."""

    def require_a_difference(self, colouring: Colouring, vertices: Iterable[int]) -> None:
        """From now on, a solution has to show another value than this one does, at one of these vertices at least."""
        table, value = self._encoding.variables.table, self._problem.value
        clause = [
            literal for v in vertices for colour, literal in table[v].items() if value(colour) != value(colouring[v])
        ]
        self._encoding.formula.add(clause, None)

    def solution(self, kept: Collection[Clue]) -> Colouring | None:
        """Of the problem with only these clues."""
        assumptions = [self._switches[clue] for clue in kept]
        while True:
            satisfiable = self._engine.solve(SLICE, assumptions)
            if satisfiable is False:
                failed = set(self._engine.failed_assumptions())
                self.needed = {clue for clue in kept if self._switches[clue] in failed}
                return None
            if satisfiable and not self._encoding.separate(model := self._engine.model()):
                return self._encoding.decode(model)[: self._problem.vertices]


def _with_switches(problem: Problem, clues: Sequence[Clue]) -> Problem:
    """The switches are its last vertices, and its last colour means on."""
    off, on = problem.colours, problem.colours + 1
    domains = {vertex: problem.domain(vertex) for vertex in range(problem.vertices)}
    in_a_clue = {position for clue in clues for position in clue.constraints}
    constraints: list[Constraint] = [
        each
        for position, each in enumerate(problem.constraints)
        if position not in in_a_clue and not (clues and each.rule and each.rule.role == "implied")
    ]
    for switch, clue in enumerate(clues, problem.vertices):
        domains[switch] = off, on
        counts = [problem.counts[position] for position in clue.constraints]
        for vertex, colours in clue.freed:
            counts.append(Count([(vertex, colour) for colour in domains[vertex]], min=1))
            domains[vertex] = colours
        constraints += [half for count in counts for half in _unless((switch, off), count)]
    return replace(
        problem,
        vertices=problem.vertices + len(clues),
        helpers=problem.helpers + len(clues),
        colours=on + 1,
        domains=domains,
        constraints=constraints,
    )


def _unless(excuse: Statement, count: Count) -> list[Count]:
    """Each bound as a least number of statements, which the excuse is worth just enough to meet by itself."""
    terms, (least, most) = list(count.terms()), count.bounds
    total = sum(weight for *_, weight in terms)
    halves = []
    for sense, needed in ((True, least), (False, total - most)):
        if needed > 0:
            is_ = [((v, c), weight) for v, c, affirmed, weight in terms if affirmed == sense] + [(excuse, needed)]
            is_not = [((v, c), weight) for v, c, affirmed, weight in terms if affirmed != sense]
            weights = [min(weight, needed) for _, weight in is_ + is_not]
            halves.append(Count([each for each, _ in is_], [each for each, _ in is_not], needed, weights=weights))
    return halves
