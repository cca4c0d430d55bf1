"""The command for a setter's draft."""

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
