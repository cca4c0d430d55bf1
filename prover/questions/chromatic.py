"""The fewest colours. Refutations raise the lower bound from a clique's size, while tabu search lowers the upper."""

from dataclasses import replace

from ..backends.local_search import STEP, Tabu, dsatur
from ..problem import Colouring, Count, Differ
from ..structure.conflicts import conflict_graph, enough_colours, is_plain_colouring, large_clique
from .answer import Answer
from .deciding import tell_impossible
from .inquiry import Inquiry, Run

LARGEST_STEP = 100_000
NEVER = Count(min=1)  # stands for "fewer than no colours"


def chromatic(inquiry: Inquiry) -> None:
    problem, options = inquiry.problem, inquiry.options
    if all(isinstance(each, Differ) for each in problem.constraints):  # a graph, whatever colours it came with
        problem = replace(problem, colours=max(problem.colours, enough_colours(problem)))
    graph, plain = conflict_graph(problem), is_plain_colouring(problem)

    def attempt(colours: int) -> Run:
        fewer = problem.narrowed(dict.fromkeys(range(problem.vertices), range(colours)))
        return inquiry.run(
            fewer if colours >= 0 else replace(fewer, constraints=(*fewer.constraints, NEVER)), witness_first=False
        )

    inquiry.tell(Answer("unknown", lower=min(problem.vertices, 1), extra={"upper": None}))
    best: Colouring | None = tuple(dsatur(problem, graph))
    if best is None or not problem.is_solution(best):
        run = inquiry.run(problem)
        if (best := next(run.solutions(), None)) is None:
            return tell_impossible(inquiry, run, Answer("impossible", extra={"lower": None, "upper": None}))
    upper = max(best, default=-1) + 1
    inquiry.tell(Answer("unknown", solutions=[problem.solution(best)], lower=min(upper, 1), upper=upper))
    clique = large_clique(graph)
    lower = max(len(clique), *(domain[0] + 1 for domain in problem.domains.values()), 0)
    refuted = attempt(lower - 1)  # never run on a back end that could write no proof of it

    def tell(best: Colouring) -> None:
        notes = [f"a clique of {lower}: {' '.join(map(problem.vertex_name, clique))}"] * (0 < lower == len(clique))
        answer = Answer(
            "optimal" if lower == upper else "unknown", solutions=[problem.solution(best)], notes=tuple(notes)
        )
        answer = replace(answer, colours=upper if lower == upper else None, lower=lower, upper=upper)
        if options.certifies:
            if not refuted.exhausted:  # the bounds stand even if the time runs out while they are certified
                inquiry.tell(replace(answer, verdict="unknown", colours=None))
            list(refuted)
        claim = {"claim": "chromatic", "lower": lower, "upper": upper}
        inquiry.tell(inquiry.certify(answer, claim, [best], refuted.refutation, problem))

    tabu, trying, step, told = None, None, STEP, None
    while lower < upper:
        inquiry.meter.report(f"solving: between {lower} and {upper} colours")
        if options.time_limit and told != (lower, upper) and (told is None or tabu is not None):
            told = lower, upper
            tell(best)
        found = None
        if plain and (tabu is None or (trying and not trying.exhausted)):
            tabu = tabu or Tabu(problem, graph, best, upper - 1, options.seed)
            found = tabu.run(step)
        if found is None:
            trying = trying if trying and not trying.exhausted else attempt(lower)
            found = trying.step()
            if trying.exhausted:
                lower, refuted = lower + 1, trying
            else:
                step = min(step * 3 // 2, LARGEST_STEP)
        if found is not None:
            best, upper, tabu = found, max(found) + 1, None
    return tell(best)
