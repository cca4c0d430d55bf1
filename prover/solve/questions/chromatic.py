"""The fewest colours. Refutations raise the lower bound from a clique's size, while tabu search lowers the upper."""

from contextlib import closing
from dataclasses import replace

from ...errors import InputError
from ...flat.analysis.cliques import large_clique
from ...flat.analysis.colours_used import counting_colours
from ...flat.analysis.disequality import DisequalityGraph, disequality_graph, is_plain_colouring
from ...flat.analysis.fixed_clique import with_clique_fixed
from ...flat.analysis.palette import Palette, with_enough_colours
from ...flat.constraints import Count
from ...flat.problem import Colouring, Problem
from ...proof.certificate import Claim
from ..answer import Answer
from ..backends import schedule
from ..backends.local_search import FIRST_MOVES, MOVE_SECONDS, Tabu, dsatur
from ..backends.schedule import Method, Schedule, Turns
from ..context import Context
from ..events import Bounds, Events, Progress, Result
from ..search import Search, require_solution
from .decide import impossible
from .minimising import improvements
from .reporting import Reporting

MOST_MOVES = 100_000  # in one turn of tabu search
NEVER = Count(min=1)  # stands for "fewer than no colours"


def chromatic(problem: Problem, context: Context) -> Events:
    if problem.legend.scene is not None or problem.integers:
        raise InputError(
            "chromatic counts colours, and this problem has integers, edges, tiles or regions; try minimise"
        )
    yield Bounds(Answer("unknown", lower=min(problem.visible - len(problem.legend.holes), 1)))
    if problem.only_differs:  # a graph, whatever colours it came with
        problem = with_enough_colours(problem)
    context.take_up_lemmas(problem, why_not="chromatic adds colours to a graph" if problem.only_differs else "")
    graph = disequality_graph(problem)
    first: Colouring | None = tuple(colour for colour in dsatur(problem, graph) if colour is not None)
    if first is None or not problem.is_solution(first):
        search = context.search(problem)
        first = search.next_solution()
        if first is None:
            yield from impossible(search, context)
            return
    yield from _Gap(problem, context, graph, first).close()


class _Gap:
    """`best` shows that `upper` colours suffice, and `refuted` that fewer than `lower` do not."""

    def __init__(self, problem: Problem, context: Context, graph: DisequalityGraph, first: Colouring) -> None:
        self.problem = problem
        self.context = context
        self.graph = graph
        self.best = first
        self.palette = palette = Palette(problem)
        self.clique = [] if problem.has_look_alikes else [v for v in large_clique(graph) if palette.needed_by(v) > 0]
        needed_by_domains = max(map(palette.needed_by, palette.counted), default=0)
        self.lower = max(len(self.clique), needed_by_domains)
        self.refuted = self._search_with(self.lower - 1)  # it is run only when its proof is to be written

    @property
    def upper(self) -> int:
        return self.palette.used(self.best)

    def _search_with(self, colours: int) -> Search:
        fewer = self.palette.cut_to(colours)
        if colours < 0:
            fewer = fewer.with_constraint(NEVER)
        return self.context.search(fewer, without=["witness_first"])

    def close(self) -> Events:
        context = self.context
        tabu_applies = is_plain_colouring(self.problem) and not self.problem.saves_values
        if tabu_applies and context.backend.optimises:
            yield from self._descend()
        turns = Schedule[Colouring | Search](context.meter)
        if tabu_applies:
            turns.add(schedule.TABU_SEARCH, self._lower_the_upper())
        turns.add(schedule.SEARCH, self._raise_the_lower())
        reporting, reported = Reporting(context.options.time_limit), None
        events = iter(turns)
        while self.lower < (upper := self.upper):
            context.meter.standing = f"between {self.lower} and {upper} colours"
            if reported != (self.lower, upper) and reporting.is_due:
                reported = self.lower, upper
                with reporting.booked():
                    yield from self._report()
            context.meter.report("solving")
            while self.lower < self.upper and not isinstance(event := next(events), Method):
                if isinstance(event, Search):
                    self.lower, self.refuted = self.lower + 1, event
                else:
                    self.best = event
        turns.close()
        yield from self._report()

    def _lower_the_upper(self) -> Turns[Colouring | Search]:
        """Tabu search for one colour fewer. While it succeeds at once, it keeps its turn."""
        while True:
            tabu, moves = (
                Tabu(self.problem, self.graph, self.best, self.upper - 1, self.context.options.seed),
                FIRST_MOVES,
            )
            while (found := tabu.run(moves)) is None:
                self.context.meter.spend(MOVE_SECONDS * moves)
                moves = min(moves + moves // 2, MOST_MOVES)
                yield None
            yield found
            if moves > FIRST_MOVES:
                yield None

    def _raise_the_lower(self) -> Turns[Colouring | Search]:
        """A search with as many colours as the lower bound. It is yielded if it shows that they are too few."""
        while True:
            with closing(self._search_with(self.lower)) as attempt:
                while not attempt.exhausted:
                    yield attempt.step() or (attempt if attempt.exhausted else None)
            yield None

    def _descend(self) -> Events:
        """Tabu search while it succeeds quickly, and then the number of colours as the back end's own objective."""
        problem, options = self.problem, self.context.options
        while self.lower < self.upper:
            yield from self._report()
            found = Tabu(problem, self.graph, self.best, self.upper - 1, options.seed).run(FIRST_MOVES)
            if found is None:
                break
            self.best = found
        if self.lower == self.upper:
            return
        fewer = self.palette.cut_to(self.upper - 1)
        if options.symmetry:
            fewer = with_clique_fixed(fewer)
        counting, cost = counting_colours(fewer, self.lower, self.upper - 1)
        for standing in improvements(counting, self.context, cost, self.lower):
            if standing.best is not None:
                self.best = standing.best[: problem.vertices]
            self.lower = min(standing.floor, self.upper)
            if self.lower == self.upper:
                return
            yield Progress(f"solving: between {self.lower} and {self.upper} colours")
            yield from self._report()
        self.lower = self.upper  # there is no solution with fewer colours

    def _report(self) -> Events:
        problem, lower, upper = self.problem, self.lower, self.upper
        require_solution(problem, self.best)
        answer = Answer("unknown", solutions=[problem.solution(self.best)], lower=lower, upper=upper)
        if 0 < lower == len(self.clique):
            answer = answer.with_note(f"a clique of {lower}: {' '.join(map(problem.vertex_name, self.clique))}")
        if self.context.wants_proofs and not self.refuted.exhausted:
            yield Bounds(answer)  # they stand even if the time runs out while they are certified
            self.refuted.next_solution()
        claim = Claim("chromatic", problem, [self.best], {"lower": lower, "upper": upper})
        answer = self.context.certify(answer, claim, self.refuted.refutation)
        if lower == upper:
            yield Result(replace(answer, verdict="optimal", colours=upper))
        else:
            yield Bounds(answer)
