"""The commands that ask what becomes of a problem without some of its clues or rules."""

from functools import partial
from typing import Any

import click

from .answering import answer_source
from .helping import Command
from .questions import question_options


@click.command(cls=Command)
@click.option("--thin", is_flag=True, help="Remove clues until none can go, and certify what is left.")
@click.option("--hide", is_flag=True, help="Turn a number into a ?, where a removal would change the rules.")
@question_options("unique", "multiple", "impossible")
def clues(thin: bool, hide: bool, **given: Any) -> int:
    """Say which of a puzzle's clues can go, with the solution still unique.

    A draft with several solutions gets the cells on which they all agree, and one with none gets a few
    clues that clash. With --thin, --seed varies the order in which the clues are tried.
    """
    from ..puzzles.clues import clues

    return answer_source(partial(clues, thin=thin, hide=hide), given)


@click.command(cls=Command)
@click.option("--among", multiple=True, metavar="NAME", help="Only this rule may go, and the rest stay. Repeatable.")
@question_options("possible", "impossible")
def core(among: tuple[str, ...], **given: Any) -> int:
    """Say why there is no solution: name rules that clash, none of which can go.

    The certificate proves that these rules clash. In a model, the rules that have no name always stay.
    """
    from ..solve.questions.core import core

    return answer_source(partial(core, among=among or None), given)
