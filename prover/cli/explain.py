"""The command that writes a proof for people to read."""

from pathlib import Path
from typing import Any

import click

from .arguments import FILE, json_option, limit_option, loader_from, problem_argument
from .helping import Command
from .output import progress, say, say_json, status_of, warn


@click.command(cls=Command)
@problem_argument
@click.option("--out", type=FILE, required=True, metavar="FILE.html", help="Write the page to this file.")
@limit_option
@json_option
def explain(out: Path, time_limit: float | None, as_json: bool, **given: Any) -> int:
    """Show in pictures why a board has no solution.

    The page is a tree of cases, each with a drawing of what is supposed, what that forces, and the rule
    that it breaks. Givens and clues are first reduced to a minimal set that clashes. Where one sum or one
    parity settles the problem, as the chessboard colouring does for dominoes, the page shows its weights.
    A board that has a solution gets a page with one.
    """
    from ..explain import explain

    problem = loader_from(given)
    with progress() as show:
        answer = explain(problem, out, time_limit=time_limit, progress=show, warn=warn)
    if as_json:
        say_json(answer.to_json())
    else:
        say(*answer.opening(), *answer.notes)
        if answer.extra["file"]:
            leaves = answer.extra["leaves"]
            size = f": a tree of cases with {leaves} {'leaf' if leaves == 1 else 'leaves'}" if leaves else ""
            say(f"wrote {out}{size}")
    return status_of(answer.verdict)
