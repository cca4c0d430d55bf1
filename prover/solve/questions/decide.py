"""Is there a solution? Is there only one?"""

from dataclasses import replace
from itertools import islice

from ...flat.analysis.symmetry import board_symmetries
from ...flat.problem import Colouring, Problem
from ...proof.certificate import Claim
from ..answer import Answer
from ..balanced.theorem import CONSTRUCTED, cautions, constructed
from ..context import Context
from ..events import Events, Result
from ..search import Search
from .contradictions import core_of_givens, obvious_contradiction
from .faults import name_for

MOST_CELLS_NAMED = 40


def prove(problem: Problem, context: Context) -> Events:
    witness = constructed(problem, context.options)
    if witness is not None:
        answer = Answer("possible", solutions=[problem.solution(witness)], notes=(CONSTRUCTED,))
        yield Result(context.certify(answer, Claim("possible", problem, [witness])))
        return
    yield from cautions(problem)
    context.take_up_lemmas(problem)
    search = context.search_or_sweep(problem)
    witness = search.next_solution()
    if witness is None:
        yield from impossible(search, context)
    else:
        answer = Answer("possible", solutions=[problem.solution(witness)])
        yield Result(context.certify(answer, Claim("possible", problem, [witness])))


def unique(problem: Problem, context: Context) -> Events:
    witness = constructed(problem, context.options)
    if witness is not None:
        for image in board_symmetries(problem):
            rival = tuple(witness[vertex] for vertex in image)
            if rival != witness and problem.is_solution(rival):
                yield multiple(problem, context, witness, rival, "they are a constructed grid and its image")
                return
    yield from cautions(problem)
    context.take_up_lemmas(problem)
    search = context.search_or_sweep(problem, all_solutions=True)
    match list(islice(search.solutions(), 2)):
        case []:
            yield from impossible(search, context)
        case [only]:
            answer = Answer("unique", solutions=[problem.solution(only)])
            yield Result(context.certify(answer, Claim("unique", problem, [only]), search.refutation))
        case [first, second]:
            yield multiple(problem, context, first, second)


def impossible(search: Search, context: Context) -> Events:
    """The end of any query whose search found no solution. What clashes in a Sudoku follows, as it takes longer."""
    problem = search.problem
    answer = Answer("impossible", reason=obvious_contradiction(problem))
    answer = context.certify(answer, Claim("impossible", problem), search.refutation)
    yield Result(answer)
    if answer.reason is None and problem.markings.style == "digits" and problem.only_differs:
        yield Result(replace(answer, reason=core_of_givens(problem)))


def multiple(problem: Problem, context: Context, first: Colouring, second: Colouring, *notes: str) -> Result:
    places = list(dict.fromkeys(name_for(problem, vertex) for vertex in differences(problem, first, second)))
    where = f"they differ at: {' '.join(places[:MOST_CELLS_NAMED])}"
    if len(places) > MOST_CELLS_NAMED:
        where += f" and {len(places) - MOST_CELLS_NAMED} more"
    solutions = [problem.solution(first), problem.solution(second)]
    if solutions[0] == solutions[1]:
        where += ", but only in colours that look alike, among which the rules leave a choice"
    answer = Answer("multiple", solutions=solutions, notes=(where, *notes), extra={"differences": places})
    return Result(context.certify(answer, Claim("possible", problem, [first, second])))


def differences(problem: Problem, first: Colouring, second: Colouring) -> list[int]:
    """The vertices at which two solutions look different or, if they look the same, have different colours."""
    differing = [vertex for vertex in range(problem.visible) if first[vertex] != second[vertex]]
    return [v for v in differing if problem.value(first[v]) != problem.value(second[v])] or differing
