"""The command that tests encodings and back ends against brute force."""

from collections.abc import Sequence

import click

from ..solve.backends.registry import TABLES
from .arguments import NameOption, plugin_option, together
from .helping import Command
from .output import ANSWERED, REJECTED, say


@click.command(cls=Command)
@plugin_option
@together(
    *(
        click.option(f"--{table.kind}", cls=NameOption, table=table, multiple=True, help="Test this one. Repeatable.")
        for table in TABLES
    )
)
@click.option("--cases", type=click.IntRange(0), default=200, show_default=True, help="How many to draw at random.")
@click.option("--seed", type=int, default=0, show_default=True, metavar="S", help="Varies those cases.")
def crosscheck(cases: int, seed: int, **named: Sequence[str]) -> int:
    """Test an encoding or a back end against brute force.

    With no name, it tests all that --plugin registers. If one fails, it prints the smallest failing
    case, and the status is 1.
    """
    from .. import plugins

    if not any(named.values()):
        named = {table.kind: table.registered() for table in TABLES}
    if not any(named.values()):
        raise click.UsageError("there is nothing to test; give a name, or a --plugin that registers one")
    status = ANSWERED
    for kind, names in named.items():
        for name in names:
            try:
                say(str(plugins.crosscheck(cases=cases, seed=seed, **{kind: name})))  # type: ignore[arg-type]
            except plugins.Mismatch as mismatch:
                say(str(mismatch))
                status = REJECTED
    return status
