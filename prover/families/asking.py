"""Putting a question about families to the supervisor, which knows only of single problems."""

from collections.abc import Sequence
from dataclasses import fields
from functools import partial
from importlib.util import find_spec

from ..errors import InputError
from ..flat.problem import Problem
from ..integers import plain
from ..solve.context import Context, Query
from ..solve.events import Events
from ..solve.options import Options
from ..solve.supervisor import ask
from ..sources.family import Family
from .formula import Formula

LONGEST_GUESS = 10_000


def stand_in_for(family: Family) -> Problem:
    """An empty problem that has the family's name. The family's own are all built in the child, within its time."""
    return Problem(0, 0, origin=family.origin)


def query_about(
    families: Sequence[Family],
    kind: str,
    options: Options,
    colour: int | str | None = None,
    guess: Sequence[int] | None = None,
) -> Query:
    """It is to be put to the stand-in of any one of them."""
    if options.backend not in ("auto", "sweep") or options.solver:
        raise InputError("only the sweep answers for every n, so leave out the back end or the solver")
    if find_spec("flint") is None:
        raise InputError("a formula for every n needs the package python-flint, which is not installed")
    return partial(_answer, families, kind, colour, None if guess is None else _checked(guess))


def _checked(guess: Sequence[int]) -> list[int]:
    coefficients = list(map(plain, guess)) if hasattr(guess, "__getitem__") and not isinstance(guess, dict) else [None]
    if not 0 < len(coefficients) <= LONGEST_GUESS or any(type(each) is not int for each in coefficients):
        raise InputError(f"a guess is a list of up to {LONGEST_GUESS:,} whole numbers c₁, c₂, …, not {guess!r:.40}")
    return [each or 0 for each in coefficients]


def _answer(
    families: Sequence[Family],
    kind: str,
    colour: int | str | None,
    guess: Sequence[int] | None,
    stand_in: Problem,
    context: Context,
) -> Events:
    with context.meter.phase("import"):
        from .question import answer_for_every_n

    family = next(each for each in families if each.origin.read_as == stand_in.origin.read_as)
    return answer_for_every_n(family, context, kind, colour, guess)


def formula_for(
    family: Family, kind: str, options: Options, colour: int | str | None = None, guess: Sequence[int] | None = None
) -> Formula:
    answer = ask(query_about([family], kind, options, colour, guess), stand_in_for(family), options)
    return Formula(**{each.name: getattr(answer, each.name) for each in fields(answer)})
