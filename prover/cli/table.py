"""The command that shows which balanced grids exist."""

from collections.abc import Mapping
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from ..flat.grid import MAX_SIDE
from ..solve.balanced.table import table as entries
from .arguments import grid_options, json_option, options_from, picture_option, solving_options
from .helping import Command
from .output import overall, progress, say, say_json, status_of, warn

SIGNS = {"possible": "Y", "impossible": "-"}


@click.command(cls=Command)
@click.option("--max-n", type=click.IntRange(1, MAX_SIDE), required=True, metavar="N", help="The largest side.")
@grid_options
@solving_options
@json_option
@picture_option
def table(
    max_n: int, connect: str | None, adjacency: str | None, as_json: bool, picture: Path | None, **given: Any
) -> int:
    """Show for which N and K a balanced grid exists.

    Each entry gets a certificate. Run it again, and it resumes: entries whose
    certificates still check are not solved again.
    """
    verdicts: dict[tuple[int, int], str] = {}
    certificates: list[Path] = []
    total = sum(n + 1 for n in range(1, max_n + 1))
    options = options_from(given)
    with progress() as show:
        if show:
            options = replace(options, progress=lambda line: show(f"{len(verdicts)} of {total}; {line}"))
        with closing(entries(max_n, connect or "black", adjacency or "orthogonal", options)) as answers:
            for answer in answers:
                n, k = answer.extra["n"], answer.extra["k"]
                verdicts[n, k] = answer.verdict
                if answer.certificate:
                    certificates.append(answer.certificate)
                if answer.verdict == "error":
                    warn(f"grid:{n},{k}: {answer.reason}", "error")
                if as_json:
                    say_json(answer.to_json())
                elif answer.earlier:
                    warn(f"grid:{n},{k}: the earlier result is kept in {answer.earlier}")
    if not as_json:
        _print_table(verdicts, max_n)
        if certificates:
            say(f"{len(certificates)} of {total} entries verified, in {certificates[0].parent}")
        else:
            say("not certified")
    if picture:
        from ..draw import charts, figures

        figures.save(charts.table_chart(verdicts), picture)
    return overall(map(status_of, verdicts.values()))


def _print_table(verdicts: Mapping[tuple[int, int], str], max_n: int) -> None:
    width = len(str(max_n)) + 1
    say("N\\K" + "".join(f"{k:>{width}}" for k in range(max_n + 1)))
    for n in range(1, max_n + 1):
        say(f"{n:>3}" + "".join(f"{SIGNS.get(verdicts[n, k], '?'):>{width}}" for k in range(n + 1)))
    say("", "Y: a grid exists; -: none does; ?: unknown")
