"""The layout of --help: commands and options in groups, under headings."""

from collections import defaultdict

import click

OWN = "Options"
OPTIONS = {
    "Reading the problem": (
        "--connect --adjacency --colours --fix --set --drop-loops --standard-rules --genre --convention --format"
    ),
    "Solving": "--backend --connectivity --cardinality --solver --plugin --seed",
    "Speed-ups and arguments": (
        "--walls --symmetry --witness-first --construction --counting --parity --branching --automorphisms --planarity"
    ),
    "Limits and cores": "--time-limit --cpu-limit --memory-limit --workers --cluster",
    "Output": (
        "--out --no-certificate --certificate --json --picture --chart --latex --save --b-file --drat --map "
        "--expect --help"
    ),
}
"""An option that is not listed is its command's own, and comes first."""
COMMANDS = {
    "Asking": ("prove", "unique", "count", "solutions", "minimise", "maximise", "chromatic"),
    "Your own drafts and grids": ("clues", "core", "verify", "show"),
    "Proofs": ("check", "lean", "explain"),
    "Research": ("table", "compare", "crosscheck", "export", "certify"),
}
LONGEST_SUMMARY = 100


class Command(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        heading_of = {name: heading for heading, names in OPTIONS.items() for name in names.split()}
        records = defaultdict(list)
        for parameter in self.get_params(ctx):
            if isinstance(parameter, click.Option) and (record := parameter.get_help_record(ctx)):
                records[next(filter(None, map(heading_of.get, parameter.opts)), OWN)].append(record)
        for heading in filter(records.__contains__, (OWN, *OPTIONS)):
            with formatter.section(heading):
                formatter.write_dl(records[heading], col_max=24)


def list_commands(group: click.Group, ctx: click.Context, formatter: click.HelpFormatter) -> None:
    width = max(len(name) for names in COMMANDS.values() for name in names)
    for heading, names in COMMANDS.items():
        commands = {name: command for name in names if (command := group.get_command(ctx, name))}
        with formatter.section(heading):
            formatter.write_dl(
                [(name.ljust(width), each.get_short_help_str(LONGEST_SUMMARY)) for name, each in commands.items()]
            )
