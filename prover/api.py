"""The questions as Python functions. Each takes the fields of `Options` as keyword arguments.

A `problem` may also be a Model or a Board, or anything that `load` takes. `prove`, `count`, `minimise` and `maximise`
also take a Family, and then give a Formula for every n.
"""

import os
import threading
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from numbers import Number
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TextIO, Unpack, cast, overload

from .errors import InputError, Stopped
from .flat.problem import Problem, Solution
from .integers import checked_megabytes, plain
from .io.text import decode, read_bytes
from .loading import ProblemSource, load_and_answer, load_in_time, load_problem, opened
from .proof.sweeping import Sweeping
from .solve.answer import Answer
from .solve.backends.registry import backend_for
from .solve.context import Query
from .solve.events import Found, Result
from .solve.options import Keywords, Options
from .solve.questions import count as counting
from .solve.questions import decide as deciding
from .solve.questions import optimise as optimising
from .solve.questions import verify as verifying
from .solve.supervisor import ask, supervise
from .sources import GRAPH_FORMATS, kind_of
from .sources.family import Family

if TYPE_CHECKING:
    from .families.formula import Formula
    from .model.facts import Expression
    from .proof.checking import Check

    Goal = int | str | Expression | None


def _ask(query: Query, source: ProblemSource, options: Options) -> Answer:
    return load_and_answer(source, options, partial(ask, query))


def _formula(
    family: Family, kind: str, options: Options, colour: int | str | None = None, guess: Sequence[int] | None = None
) -> "Formula":
    from .families.asking import formula_for

    return formula_for(family, kind, options, colour, guess)


@overload
def prove(problem: Family, **options: Unpack[Keywords]) -> "Formula": ...
@overload
def prove(
    problem: ProblemSource, *, drat: str | PathLike[str] | None = None, **options: Unpack[Keywords]
) -> Answer: ...
def prove(
    problem: ProblemSource | Family, *, drat: str | PathLike[str] | None = None, **options: Unpack[Keywords]
) -> Answer:
    """Find a solution ("possible"), or prove that there is none ("impossible").

    For a CNF file that has none, `drat` is where to write a proof that outside checkers accept against that file.
    """
    if drat is not None:
        from .solve.questions.drat import prove_with_drat

        return load_and_answer(cast(ProblemSource, problem), Options(**options), partial(prove_with_drat, Path(drat)))
    if isinstance(problem, Family):
        return _formula(problem, "possible", Options(**options))
    return _ask(deciding.prove, problem, Options(**options))


def unique(
    problem: ProblemSource, *, intended: Solution | PathLike[str] | None = None, **options: Unpack[Keywords]
) -> Answer:
    """Prove that there is exactly one solution ("unique"), or give two ("multiple"), or none ("impossible")."""
    query = deciding.unique if intended is None else partial(verifying.unique_as_intended, solution=_read(intended))
    return _ask(query, problem, Options(**options))


def clues(problem: ProblemSource, *, thin: bool = False, hide: bool = False, **options: Unpack[Keywords]) -> Answer:
    """Which clues can each be removed, with the solution still unique? They are the answer's `extra["redundant"]`.

    With `thin`, clues are removed until none can be, and the answer is about what is left. With `hide`, a number
    becomes a ? instead. A draft with several solutions has `extra["agreed"]`, and one with none `extra["clashing"]`.
    """
    from .puzzles.clues import clues

    return _ask(partial(clues, thin=bool(thin), hide=bool(hide)), problem, Options(**options))


def core(problem: ProblemSource, *, among: Iterable[str] | None = None, **options: Unpack[Keywords]) -> Answer:
    """Why is it impossible? The answer's `extra["core"]` names rules that cannot all hold, none of which can go.

    Rules that have no name always stay. So do those that are not `among` some names, if that is given.
    """
    from .solve.questions.core import core

    names = None if among is None else [among] if isinstance(among, str) else list(map(str, among))
    return _ask(partial(core, among=names), problem, Options(**options))


@overload
def count(problem: Family, *, guess: Sequence[int] | None = None, **options: Unpack[Keywords]) -> "Formula": ...
@overload
def count(
    problem: ProblemSource, *, up_to_symmetry: bool = False, up_to_renaming: bool = False, **options: Unpack[Keywords]
) -> Answer: ...
def count(
    problem: ProblemSource | Family,
    *,
    up_to_symmetry: bool = False,
    up_to_renaming: bool = False,
    guess: Sequence[int] | None = None,
    **options: Unpack[Keywords],
) -> Answer:
    """Count the solutions. The number is the answer's `count`.

    For a family, `guess` has the coefficients of a recurrence, which is then proved or shown to fail.
    """
    if isinstance(problem, Family):
        if up_to_symmetry or up_to_renaming:
            raise InputError(counting.ONE_AT_A_TIME)
        return _formula(problem, "count", Options(**options), guess=guess)
    if guess is not None:
        raise InputError("a guess is about every n, so it needs a family")
    query = partial(counting.count, up_to_symmetry=up_to_symmetry, up_to_renaming=up_to_renaming)
    return _ask(query, problem, Options(**options))


@overload
def minimise(
    problem: Family, goal: "Goal" = None, *, colour: "Goal" = None, **options: Unpack[Keywords]
) -> "Formula": ...
@overload
def minimise(
    problem: ProblemSource, goal: "Goal" = None, *, colour: "Goal" = None, **options: Unpack[Keywords]
) -> Answer: ...
def minimise(
    problem: ProblemSource | Family, goal: "Goal" = None, *, colour: "Goal" = None, **options: Unpack[Keywords]
) -> Answer:
    """The least value of a sum, or the fewest non-helper vertices of one colour. It is the answer's `value`.

    With neither, it is the problem's own objective. A model's colour goes by its number only as `colour=`.
    """
    return _optimum("minimum", problem, goal, colour, Options(**options))


@overload
def maximise(
    problem: Family, goal: "Goal" = None, *, colour: "Goal" = None, **options: Unpack[Keywords]
) -> "Formula": ...
@overload
def maximise(
    problem: ProblemSource, goal: "Goal" = None, *, colour: "Goal" = None, **options: Unpack[Keywords]
) -> Answer: ...
def maximise(
    problem: ProblemSource | Family, goal: "Goal" = None, *, colour: "Goal" = None, **options: Unpack[Keywords]
) -> Answer:
    """Like `minimise`, for the most."""
    return _optimum("maximum", problem, goal, colour, Options(**options))


def _optimum(
    sense: optimising.Sense, source: ProblemSource | Family, goal: "Goal", colour: "Goal", options: Options
) -> Answer:
    from .model.facts import Expression, as_sum
    from .model.finishing import with_objective

    if goal is not None and colour is not None:
        raise InputError("give a sum or a colour, not both")
    if isinstance(goal, Number) and _has_facts(source):
        raise InputError(
            f"{goal} is a plain number, as Python's sum of no facts is; "
            f"for a colour write colour={goal}, and for a sum use the model's own `sum`"
        )
    wanted = colour if goal is None else goal
    if isinstance(source, Family):
        if isinstance(wanted, Expression):
            raise InputError("a sum is of one model; for a family, let its function state each model's `objective`")
        return _formula(source, sense, options, wanted)
    if isinstance(wanted, Expression):
        total = as_sum(wanted)  # first, since a comparison adds a fact to its model
        source, wanted = with_objective(load_problem(source), total), None
    return _ask(partial(optimising.optimise, sense=sense, colour=wanted), source, options).with_bounds()


def _has_facts(source: ProblemSource | Family) -> bool:
    """Could the caller have made a sum about it? Not if it came from a file or a link."""
    if isinstance(source, Problem):
        return source.stated is not None and not source.origin.source and source.origin.puzzle is None
    return not isinstance(source, str | PathLike | Family)


def chromatic(problem: ProblemSource, **options: Unpack[Keywords]) -> Answer:
    """The least C for which colours 0 to C−1 suffice. The number is the answer's `colours`."""
    from .solve.questions.chromatic import chromatic

    return _ask(chromatic, opened(problem, graph_wanted=True), Options(**options)).with_bounds()


def verify(problem: ProblemSource, solution: Solution | PathLike[str], *, time_limit: float | None = None) -> Answer:
    """Is this a solution? The verdict is "valid", or "invalid" with a `reason`.

    For a puzzle, the solution may be the path of a solved pzprv3 file.
    """
    options = Options(certificate=False, time_limit=time_limit)
    return _ask(partial(verifying.verify, solution=_read(solution)), problem, options)


def _read(solution: Solution | PathLike[str] | str) -> verifying.Offered:
    if not isinstance(solution, PathLike | str):
        return solution
    from .puzzles.solved import solved_board

    is_a_file = isinstance(solution, PathLike) or os.path.isfile(solution)
    board = solved_board(decode(read_bytes(os.fsdecode(solution))) if is_a_file else str(solution))
    if board is None:
        raise InputError(f"a solution is a list of values, or of rows, or a pzprv3 file, not {solution!r:.40}")
    return board


class Solutions(Iterator[Solution]):
    """Solutions, as they are found. Once it has run out, `answer` says how the listing ended."""

    def __init__(self, problem: ProblemSource, limit: int | None, options: Options) -> None:
        backend_for(options)  # so that a wrong name is reported at once, and not at the first solution
        self._events = supervise(partial(counting.solutions, limit=limit), *load_in_time(problem, options))
        self._lock = threading.Lock()
        self.answer: Answer | None = None

    def __next__(self) -> Solution:
        with self._lock:
            for event in self._events:
                if isinstance(event, Found):
                    return event.solution
                if isinstance(event, Result):
                    self.answer = event.answer
                    if self.answer.verdict == "unknown":  # running out quietly would pass for "no more"
                        raise Stopped(self.answer.reason)
        raise StopIteration

    def close(self) -> None:
        """End the search now. Dropping the iterator does so too."""
        with self._lock:
            self._events.close()


def solutions(problem: ProblemSource, *, limit: int | None = None, **options: Unpack[Keywords]) -> Solutions:
    """Iterate lazily over the solutions. A certificate is written only if `out` or `certificate` asks for one."""
    limit = plain(limit)
    if limit is not None and (not isinstance(limit, int) or limit < 1):
        raise InputError(f"the limit must be a whole number, at least 1, not {limit!r}")
    options.setdefault("certificate", options.get("out") is not None)
    return Solutions(problem, limit, Options(**options))


# What follows is imported only when it is used, to keep the command's start-up short.


def check(
    certificate: str | PathLike[str],
    problem: ProblemSource | Family | None = None,
    *,
    outside: str | None = None,
    workers: int = 1,
    verified: bool = False,
    memory_limit: float = Options.memory_limit,
) -> "Check":
    """Check a certificate's folder. With `problem`, reject one of any other problem.

    `outside` is the command of a DRAT or LRAT checker, which must then accept the proof too. `workers` is how
    many cores to use. With `verified`, the checker that is proved sound in Lean decides. A sweep that needs more than
    `memory_limit` megabytes raises Stopped.
    """
    from .proof import checking

    sweeping = Sweeping(checked_megabytes(memory_limit))
    checked = partial(checking.check, certificate, outside=outside, workers=workers, sweeping=sweeping)
    if verified:
        from .lean.verified import objection_to

        checked = partial(checked, verified=objection_to)
    if problem is None:
        return checked()
    if isinstance(problem, Family):
        from .families.tying import check_about

        return check_about(Path(certificate), problem, checked)
    if stored := checking.family_in(problem):
        return checked(stored)
    stated = load_problem(problem, graph_wanted=checking.is_about_fewest_colours(Path(certificate)))
    if isinstance(problem, str | PathLike) and kind_of(os.fsdecode(problem), None) in GRAPH_FORMATS:
        stated = checking.with_stated_colours(stated, Path(certificate))
    return checked(stated)


def export(
    problem: ProblemSource,
    out: str | PathLike[str] | TextIO,
    *,
    cardinality: str = "totalizer",
    connectivity: str = "flow",
    to: str | None = None,
    speed_ups: bool = False,
    sense: Literal["minimise", "maximise"] | None = None,
    colour: int | str | None = None,
    map_file: str | PathLike[str] | None = None,
) -> dict[str, int]:
    """Write the problem for an outside solver, as "dimacs", "opb" or "wcnf", and return its size.

    Without `speed_ups` it loses no solution. With a `sense`, it has an objective: the `colour`, or the problem's own.
    """
    from .solve.encode import export as exporting

    request = exporting.Request(
        exporting.format_for(out, to), cardinality, connectivity, speed_ups, sense, plain(colour)
    )
    return exporting.export(load_problem(problem), out, request, None if map_file is None else Path(map_file))


def certify(
    problem: ProblemSource,
    result: str | PathLike[str],
    *,
    formula: str | PathLike[str] | None = None,
    out: str | PathLike[str] | None = None,
    time_limit: float | None = None,
) -> Answer:
    """Make a certificate of an outside solver's model or proof. `formula` is the exported file that it was given."""
    from .solve.questions.certify import certify

    query = partial(certify, result=Path(result), formula=None if formula is None else Path(formula))
    return _ask(query, problem, Options(out=out, time_limit=time_limit))
