"""Decide a board, find the page that explains the verdict, and write it."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from ..errors import CertificationError, InputError
from ..flat.analysis.grid import shape_of
from ..flat.problem import Problem
from ..loading import ProblemSource, load_and_answer
from ..proof.certificate import Claim
from ..run.files import write_whole
from ..solve.answer import Answer
from ..solve.context import Context
from ..solve.events import Document, Events, Progress, Result
from ..solve.options import Options
from ..solve.search import probe
from ..solve.supervisor import ask_for_document
from .audit import audit
from .bits import is_two_coloured
from .board import MOST_CELLS, NOT_A_BOARD, has_hidden_colours
from .building import find_tree
from .core import Core, conditions, keeping, minimal_core
from .islands import island_clues, keeping_sizes
from .lines import fullest_lines_fail, totals_differ
from .page import core_page, solution_page, tree_page
from .replay import check_looser, replay
from .sums import CellSum, RuleSum

MOST_LEAVES = 200
MOST_PAUSES = 3
"""How many of its pauses the solver gets, where an answer can be done without."""
TOO_LARGE = f"the search found no proof with at most {MOST_LEAVES} dead ends, and a longer one is too large to read"
NOT_TWO_COLOURS = "cases are drawn only where every cell is a choice between two plain colours"
NO_SUM = "it found no one sum or parity that settles it"


def explain(
    problem: ProblemSource,
    out: str | os.PathLike[str],
    *,
    time_limit: float | None = None,
    progress: Callable[[str], None] | None = None,
    warn: Callable[[str], None] | None = None,
) -> Answer:
    """Write a self-contained HTML page with a solution of a board, or with the reason why it has none.

    The answer's `extra` has the page's `file`, and the `leaves` of its tree of cases; each is None if there is none.
    If the page shows one sum, a note says which kind.
    """
    options = Options(certificate=False, time_limit=time_limit, progress=progress, warn=warn)
    answer = load_and_answer(problem, options, partial(_write_page, Path(out)))
    return replace(answer, extra={"file": None, "leaves": None, **answer.extra})


def _write_page(path: Path, problem: Problem, options: Options) -> Answer:
    scene = problem.legend.scene
    if problem.integers:
        raise InputError("explain draws boards, and this model has integers; prover core says which of its rules clash")
    is_plain_board = scene is None and shape_of(problem) is not None
    if is_plain_board:
        problem = problem.without_weights("explain")
    elif problem.only_differs and not problem.legend.authored:  # a graph file or a map
        raise InputError(NOT_A_BOARD)
    cells = problem.visible if scene is None else len(scene.places)
    if cells > MOST_CELLS and (is_plain_board or scene is not None):
        raise InputError(f"explain draws at most {MOST_CELLS:,} cells, and this board has {cells:,}")
    if path.is_dir():
        raise InputError(f"{path} is a folder; name the page's file")
    answer, page = ask_for_document(_explain if is_plain_board else _explain_model, problem, options)
    if page is None:
        return replace(answer, extra={})
    write_whole(path, page.encode())
    return replace(answer, extra={"file": path, "leaves": answer.extra.get("leaves")})


def _explain_model(problem: Problem, context: Context) -> Events:
    """For all but a board of coloured cells. There is no tree of cases, so one sum is the only argument."""
    from .areas import equal_regions_fail
    from .scene_page import scene_page
    from .weighing import can_be_weighed, periodic_sum

    yield Progress("looking for a colouring argument")
    argument: CellSum | RuleSum | None = None
    if can_be_weighed(problem):
        argument = periodic_sum(problem) or equal_regions_fail(problem)
    if argument is not None:
        yield from _by_one_sum(problem, argument)
        return
    search, scene = context.search(problem), problem.legend.scene
    witness = search.solution_within(1)
    if witness is None and (argument := _any_sum(problem)) is not None:
        yield from _by_one_sum(problem, argument)
        return
    if witness is None:
        witness = search.next_solution()
    if witness is None:
        raise _refusal(NO_SUM)
    if scene is None:
        raise InputError(f"this has a solution, which prover prove prints; {NOT_A_BOARD}")
    page = scene_page(problem, scene, witness)
    yield Result(Answer("possible", solutions=[problem.solution(witness)]))
    yield Document(page)


def _any_sum(problem: Problem) -> CellSum | RuleSum | None:
    from .weighing import any_sum, can_be_weighed

    return any_sum(problem) if can_be_weighed(problem) else None


def _by_one_sum(problem: Problem, argument: CellSum | RuleSum) -> Events:
    from .areas import area_page, is_about_area
    from .cell_page import cell_page
    from .rule_page import rule_page

    audit(problem, argument)
    if isinstance(argument, CellSum):
        page, weighted = cell_page(problem, argument), "cells"
    elif is_about_area(problem, argument):
        page, weighted = area_page(problem, argument), "sizes of the regions"
    else:
        page, weighted = rule_page(problem, argument), "rules"
    kind = "a counting argument" if argument.modulus is None else f"a parity argument modulo {argument.modulus}"
    yield Result(Answer("impossible", notes=(f"the page shows {kind}, with weights on the {weighted}",)))
    yield Document(page)


def _explain(problem: Problem, context: Context) -> Events:
    argument: CellSum | RuleSum | None = totals_differ(problem)
    if argument is not None:
        yield from _by_one_sum(problem, argument)
        return
    search = context.search(problem)
    may_have_tree = is_two_coloured(problem) and not has_hidden_colours(problem)
    witness = search.solution_within(MOST_PAUSES) if may_have_tree else search.next_solution()
    if witness is not None:
        page = solution_page(problem, witness)
        yield Result(Answer("possible", solutions=[problem.solution(witness)]))
        yield Document(page)
        return
    yield Progress("looking for what clashes")
    if has_hidden_colours(problem):
        yield from _core_alone(problem, context, _core_of_islands(problem), NOT_TWO_COLOURS)
        return
    every = tuple(conditions(problem))
    core = whole = Core(problem, every, len(every), minimal=False)
    if search.exhausted:
        core = minimal_core(every, partial(keeping, problem, every), _is_possible)
        check_looser(problem, core.problem)
    yield Progress("looking for a small tree of cases")
    # Fewer givens can mean many more cases, so all of them are the second choice.
    for each in [core] if core.kept == every else [core, whole]:
        tree = find_tree(each.problem) if is_two_coloured(each.problem) else None
        if (not tree or tree.leaves > 1) and (argument := fullest_lines_fail(problem)) is not None:
            yield from _by_one_sum(problem, argument)
            return
        if tree and tree.leaves <= MOST_LEAVES:
            replay(each.problem, tree)
            page = tree_page(problem, each, tree)
            yield Result(Answer("impossible", extra={"leaves": tree.leaves}))
            yield Document(page)
            return
    has_nothing_to_show = not search.exhausted or not core.out_of
    if has_nothing_to_show and (argument := _any_sum(problem)) is not None:
        yield from _by_one_sum(problem, argument)
        return
    if not search.exhausted:
        raise InputError(f"no solution turned up quickly, and {TOO_LARGE}; try prover prove")
    yield from _core_alone(problem, context, core, TOO_LARGE if is_two_coloured(core.problem) else NOT_TWO_COLOURS)


def _core_of_islands(problem: Problem) -> Core:
    every = island_clues(problem)
    if every is None:
        raise _refusal("its cells have hidden colours, which is followed only in a Nurikabe without --fix")
    return minimal_core(every, partial(keeping_sizes, problem), _is_possible)


def _core_alone(problem: Problem, context: Context, core: Core, why_no_tree: str) -> Events:
    if not core.out_of:
        raise _refusal(why_no_tree)
    _certify_impossible(core.problem, context)
    page = core_page(problem, core, why_no_tree)
    yield Result(Answer("impossible", notes=(f"the page shows what clashes, with no tree of cases: {why_no_tree}",)))
    yield Document(page)


def _refusal(why: str) -> InputError:
    return InputError(f"this has no solution, as prover prove can certify, but explain cannot show why: {why}")


def _is_possible(problem: Problem) -> bool | None:
    return probe(problem).is_possible_within(MOST_PAUSES)


def _certify_impossible(problem: Problem, outer: Context) -> None:
    """With no tree to replay, the page rests on the checker."""
    with TemporaryDirectory() as scratch:
        context = Context(Options(), outer.meter, Path(scratch))
        search = context.search(problem)
        if search.next_solution() is not None:
            raise CertificationError("the clashing set has a solution")
        if not context.certify(Answer("impossible"), Claim("impossible", problem), search.refutation).certified:
            raise CertificationError("the clashing set has no certificate")
