"""The query. What it reports depends on whether the draft has one solution, several or none."""

import random
from collections.abc import Generator, Sequence
from dataclasses import replace
from itertools import islice

from ...checker.statement import plural
from ...errors import CertificationError
from ...flat.grid import cell_name
from ...flat.problem import Colouring, Problem
from ...proof.certificate import Claim
from ...solve.answer import Answer
from ...solve.context import Context
from ...solve.events import Events, Progress, Result
from ...solve.questions.decide import multiple
from ...solve.search import Search
from ..diagram import agreed_part, diagram_of
from ..stating import puzzle
from ..writing import url_of
from .drafts import Clue, Draft, PlainDraft, PuzzleDraft, draft_of, printed_among
from .trials import StaysUnique, clashing, trial_of_uniqueness, witnesses_of_every_difference

UNCERTIFIED = "the certificate is of the verdict, and does not cover the list of clues or cells"


def clues(problem: Problem, context: Context, *, thin: bool, hide: bool) -> Events:
    draft = draft_of(problem, hide)
    search = context.search(draft.problem, all_solutions=True)
    match list(islice(search.solutions(), 2)):
        case []:
            answer = context.certify(Answer("impossible"), Claim("impossible", search.problem), search.refutation)
            yield Result(answer)
            yield Progress("looking for what clashes")
            yield Result(_with_clash(answer, draft))
        case [only]:
            yield from _unique(draft, context, search, only, thin, hide)
        case [first, second]:
            yield from _multiple(draft, context, first, second)


# One solution


def _unique(draft: Draft, context: Context, search: Search, only: Colouring, thin: bool, hide: bool) -> Events:
    stays_unique = trial_of_uniqueness(draft, only)
    redundant = []
    for number, clue in enumerate(draft.clues, 1):
        yield Progress(f"trying clue {number} of {len(draft.clues)}")
        if stays_unique({clue}):
            redundant.append(clue)
    fate = "become a ?" if hide else "go"
    share = f"{len(redundant)} of {plural(len(draft.clues), 'clue')}"
    notes = [f"{share} can each {fate}, if the others stay{_listed(redundant)}"]
    if isinstance(draft, PuzzleDraft) and not hide and not redundant and draft.genre.can_hide and not draft.only_drops:
        notes.append("to remove a clue changes the rules of this genre; --hide says which can become a ?")
    answer = Answer("unique", notes=tuple(notes), extra={"clues": len(draft.clues), "redundant": _names(redundant)})
    if thin:
        gone = yield from _thinned(draft, redundant, stays_unique, context.options.seed)
        yield Result(_certified_without(gone, draft, only, answer, context))
        return
    solution = draft.problem.solution(only)
    answer = _with_marks(replace(answer, solutions=[solution]), draft, redundant).with_note(UNCERTIFIED)
    yield Result(context.certify(answer, Claim("unique", search.problem, [only]), search.refutation))


def _thinned(
    draft: Draft, redundant: Sequence[Clue], stays_unique: StaysUnique, seed: int
) -> Generator[Progress, None, set[Clue]]:
    """Clues that can all go, and leave none that could. Where removal changes the rules, one may free another."""
    gone: set[Clue] = set()
    candidates = list(redundant)
    while candidates:
        if seed:
            random.Random(seed).shuffle(candidates)
        before = len(gone)
        for clue in candidates:
            yield Progress(f"thinning: {len(draft.clues) - len(gone)} clues are left")
            if stays_unique(gone | {clue}):
                gone.add(clue)
        may_be_more = len(gone) > before and not draft.only_drops
        candidates = [clue for clue in draft.clues if clue not in gone] if may_be_more else []
    return gone


def _certified_without(gone: set[Clue], draft: Draft, only: Colouring, answer: Answer, context: Context) -> Answer:
    """A puzzle is read afresh from the URL that is printed, so that the certificate is of nothing else."""
    if isinstance(draft, PuzzleDraft):
        thinned = puzzle(url_of(draft.puzzle_without(gone)), convention=draft.puzzle.clues.conventions)
    else:
        thinned = draft.without(gone)
    search = context.search(thinned, all_solutions=True)
    found = list(islice(search.solutions(), 2))
    solution = draft.problem.solution(only)
    if len(found) != 1 or not draft.is_the_same(solution, thinned.solution(found[0]), thinned):
        raise CertificationError("the thinned puzzle does not have the one solution that it should")
    removed = [clue for clue in draft.clues if clue in gone]
    left = plural(len(draft.clues) - len(gone), "clue")
    source = thinned.origin.puzzle
    answer = replace(
        answer,
        solutions=[thinned.solution(found[0])],
        problem=thinned if isinstance(draft, PlainDraft) else None,
        diagram=None if source is None else source.solved([thinned.solution(found[0])])[0],
        notes=(*answer.notes, f"thinned to {left}, none of which can go, without{_listed(removed) or ' any change'}"),
        extra={**answer.extra, "removed": _names(removed)},
    )
    answer = answer.with_note("the certificate says that the thinned puzzle is unique, and does not cover the lists")
    return context.certify(answer, Claim("unique", thinned, found), search.refutation)


# Several solutions


def _multiple(draft: Draft, context: Context, first: Colouring, second: Colouring) -> Events:
    problem = draft.problem
    answer = multiple(problem, context, first, second).answer
    witnesses = [first]
    for witness in witnesses_of_every_difference(problem, first, second):
        witnesses.append(witness)
        yield Progress(f"comparing solutions: {len(witnesses)} so far")
    if isinstance(draft, PuzzleDraft):
        diagram = agreed_part(diagram_of(draft.puzzle, problem).solved(list(map(problem.solution, witnesses))))
        agreed, every = (
            list(map(cell_name, diagram.settled_cells)),
            len(draft.puzzle.cells) - len(draft.puzzle.clues.blocks),
        )
        note = f"all solutions agree on {len(agreed)} of {plural(every, 'cell')}; a ? is drawn wherever they differ"
        answer = replace(answer, diagram=diagram, notes=(note,))
    else:
        vertices = [vertex for vertex in range(problem.visible) if vertex not in problem.legend.holes]
        agreed = [problem.vertex_name(v) for v in vertices if len({each[v] for each in witnesses}) == 1]
        answer = answer.with_note(
            f"all solutions agree on {len(agreed)} of {len(vertices)}: {' '.join(agreed)}".rstrip(": ")
        )
    yield Result(replace(answer, extra={**answer.extra, "redundant": [], "agreed": agreed}).with_note(UNCERTIFIED))


# No solution


def _with_clash(answer: Answer, draft: Draft) -> Answer:
    core, is_minimal = clashing(draft)
    gap = ", " if any(" " in clue.words for clue in core) else " "
    reason = (
        f"these clues clash: {gap.join(clue.words for clue in core)}"
        if core
        else "the board has none, whatever its clues say"
    )
    notes = [UNCERTIFIED] if is_minimal else ["fewer of them may clash too", UNCERTIFIED]
    extra = {**answer.extra, "redundant": [], "clashing": _names(core)}
    return _with_marks(replace(answer, reason=reason, notes=(*answer.notes, *notes), extra=extra), draft, core)


def _with_marks(answer: Answer, draft: Draft, marked: Sequence[Clue]) -> Answer:
    if isinstance(draft, PlainDraft):
        return replace(answer, marked=frozenset(vertex for clue in marked for vertex in clue.cells))
    (diagram,) = diagram_of(draft.puzzle, draft.problem).solved(answer.solutions[:1])
    return replace(answer, diagram=diagram.with_marks_on(printed_among(marked)))


def _names(clues: Sequence[Clue]) -> list[str]:
    return [clue.name for clue in clues]


def _listed(clues: Sequence[Clue]) -> str:
    gap = ", " if any(" " in clue.name for clue in clues) else " "
    return f": {gap.join(_names(clues))}" if clues else ""
