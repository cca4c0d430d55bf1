"""The options that several commands share."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

import click

from ..flat.grid import ADJACENCIES
from ..loading import Loader, loader_of
from ..model.standard.balanced import CONNECTS
from ..run.registration.table import Table
from ..solve.backends.registry import BACKENDS, check_names, names_that_certify
from ..solve.encode.strategies import CARDINALITY, CONNECTIVITY
from ..solve.options import ARGUMENTS, Options
from ..sources import EXTENSIONS, Reading, Source, read_source
from .output import warn

MEGABYTES_IN = {"": 1, "m": 1, "g": 1024}
USUAL_TERMS, MOST_TERMS = 1000, 1_000_000
F = TypeVar("F", bound=Callable[..., Any])


def together(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    def apply(function: F) -> F:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return apply


def choice(*names: str) -> "click.Choice[str]":
    return click.Choice(names, case_sensitive=False)


class NameOption(click.Option):
    """It chooses from a table, to which plugins add. The names are listed only for help or for an error."""

    def __init__(self, declarations: Sequence[str], table: Table[Any], **settings: Any) -> None:
        super().__init__(declarations, type=self._name, metavar="NAME", **settings)
        self.table = table
        self.purpose = self.help

    def _name(self, typed: str) -> str:
        if typed.lower() not in self.table:
            raise click.BadParameter(f"{typed!r} is not one of {', '.join(map(repr, self.table))}.")
        return typed.lower()

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        self.help = f"One of {', '.join(self.table)}. {self.purpose}"
        return super().get_help_record(ctx)


def _load_plugins(context: click.Context, parameter: click.Parameter, named: Sequence[str]) -> None:
    for each in named:
        from ..run.registration.loading import load

        load(each)


def megabytes(context: click.Context, parameter: click.Parameter, given: str | None) -> float | None:
    if given is None:
        return None
    size = re.fullmatch(r"([0-9]*\.?[0-9]+) *(?:([mg])(?:i?b)?)?", given.strip().lower())
    if size is None:
        raise click.BadParameter(f"write megabytes, as in 500, or gigabytes, as in 8G, not {given!r:.40}")
    return float(size[1]) * MEGABYTES_IN[size[2] or ""]


def coefficients(context: click.Context, parameter: click.Parameter, given: str | None) -> list[int] | None:
    """They may be pasted as the OEIS writes a signature, in brackets."""
    if given is None:
        return None
    parts = given.replace("−", "-").strip().strip("()[]{}").split(",")
    if not all(re.fullmatch(r"\s*[+-]?[0-9]{1,4000}\s*", part) for part in parts):
        raise click.BadParameter(f"write whole numbers with commas between them, as in 3,-1, not {given!r:.40}")
    return list(map(int, parts))


def _picture(context: click.Context, parameter: click.Parameter, path: Path | None) -> Path | None:
    if path and path.suffix.lower() not in (".svg", ".pdf", ".png"):
        raise click.BadParameter("the name must end in .svg, .pdf or .png")
    return path


VERDICTS = (
    "possible", "impossible", "counted", "unique", "multiple", "optimal", "formula",
    "valid", "invalid", "verified", "rejected", "unknown",
)  # fmt: skip
FILE = click.Path(dir_okay=False, path_type=Path)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line, and nothing else.")
picture_option = click.option("--picture", type=FILE, callback=_picture, help="Also draw it, as .svg, .pdf or .png.")
save_option = click.option(
    "--save",
    type=FILE,
    metavar="FILE.pzprv3",
    help="For a puzzle: also write its board with the first solution entered.",
)
b_file_option = click.option(
    "--b-file", type=FILE, help="With --set n=A..B or n=A..: also write the answers here, as an OEIS b-file."
)
terms_option = click.option(
    "--terms",
    type=click.IntRange(1, MOST_TERMS),
    metavar="M",
    help=f"With --set n=A..: how many terms the b-file gets.  [default: {USUAL_TERMS}]",
)
limit_option = click.option("--time-limit", type=float, metavar="SECONDS", help="Give up on a problem after this long.")
memory_option = click.option(
    "--memory-limit",
    callback=megabytes,
    default=str(Options.memory_limit),
    metavar="MB",
    help="For the tables of a sweep, such as 500 or 8G.  [default: 2G]",
)
adjacency_option = click.option(
    "--adjacency", type=choice(*ADJACENCIES), help="For grids: which cells touch.  [default: orthogonal]"
)
grid_options = together(
    click.option(
        "--connect",
        type=choice(*CONNECTS),
        help="For grid:N,K: which cells must form one piece.  [default: black]",
    ),
    adjacency_option,
)
reading_options = together(
    grid_options,
    click.option(
        "--colours",
        "--colors",
        "colours",
        type=click.IntRange(0),
        metavar="C",
        help="For graphs: how many colours.",
    ),
    click.option(
        "--fix",
        multiple=True,
        metavar="VERTEX=COLOUR",
        help="Colour a vertex, or cell rRcC, in advance. Repeatable.",
    ),
    click.option(
        "--set",
        multiple=True,
        metavar="NAME=VALUE",
        help="For scripts: an argument of the function. "
        "A range such as n=3..9 makes a batch, and n=1.. asks for a formula. Repeatable.",
    ),
    click.option("--drop-loops", is_flag=True, help="For graphs: ignore edges from a vertex to itself."),
    click.option("--standard-rules", is_flag=True, help="For URLs marked v: (variant): use the genre's usual rules."),
    click.option("--genre", metavar="NAME", help="For a puzzle that is typed as a plain grid: its genre."),
    click.option(
        "--convention",
        multiple=True,
        metavar="NAME",
        help="For puzzles: another reading of the rules than puzz.link's, such as fill in Numberlink. Repeatable.",
    ),
    click.option(
        "--format",
        type=choice(*EXTENSIONS),
        metavar="FORMAT",
        help=f"Whatever the extension, read the file as: {', '.join(EXTENSIONS)}.",
    ),
)
problem_argument = together(click.argument("source", metavar="PROBLEM"), reading_options)
plugin_option = click.option(
    "--plugin",
    multiple=True,
    is_eager=True,  # so that its names are known when the other options are read
    expose_value=False,
    callback=_load_plugins,
    metavar="FILE.py",
    help="Run this file, or import this module, for the encodings and back ends that it registers. Repeatable.",
)
cardinality_option = click.option(
    "--cardinality",
    cls=NameOption,
    table=CARDINALITY,
    default=Options.cardinality,
    help="How counts are encoded. The pysat ones are not certified.  [default: totalizer]",
)
solving_options = together(
    plugin_option,
    click.option(
        "--backend",
        cls=NameOption,
        table=BACKENDS,
        default=Options.backend,
        show_default=True,
        help="By default, cadical races the sweep. "
        f"Of prover's own, only {names_that_certify()} certify that there is no solution.",
    ),
    click.option(
        "--connectivity",
        cls=NameOption,
        table=CONNECTIVITY,
        default=Options.connectivity,
        show_default=True,
        help="Cuts are added as models violate them, and flow is complete from the start.",
    ),
    cardinality_option,
    click.option("--walls/--no-walls", default=True, help="Encode many cuts of a grid at once.  [default: on]"),
    click.option("--symmetry/--no-symmetry", default=True, help="Use the problem's symmetries.  [default: on]"),
    click.option(
        "--witness-first/--no-witness-first",
        default=True,
        help="First look for a grid of an easy kind.  [default: on]",
    ),
    click.option(
        "--construction/--no-construction",
        default=True,
        help="Write a balanced grid down, where one can be, instead of searching.  [default: on]",
    ),
    *(
        click.option(f"--{name}/--no-{name}", default=True, help=f"{what}  [default: on]")
        for name, what in ARGUMENTS.items()
    ),
    click.option("--solver", metavar="COMMAND", help="Use this DIMACS solver. With {proof}, it is certified."),
    click.option("--seed", type=int, default=0, show_default=True, metavar="S", help="Varies the solver's search."),
    limit_option,
    memory_option,
    click.option("--workers", type=int, default=1, show_default=True, metavar="W", help="Use this many cores."),
    click.option("--cluster", metavar="ADDRESS", help="Use the Dask cluster whose scheduler is here."),
    click.option(
        "--out",
        type=click.Path(path_type=Path),
        metavar="DIR",
        help="The certificate's folder.  [default: certificates/NAME]",
    ),
    click.option("--no-certificate", "certificate", flag_value=False, default=True, help="Write and check nothing."),
)


def expect_option(*verdicts: str) -> Callable[[F], F]:
    return click.option(
        "--expect",
        type=choice(*VERDICTS),
        metavar="VERDICT",
        help=f"Exit with status 1 unless the verdict is this: {', '.join(verdicts)}.",
    )


def _chosen(kind: type[Options] | type[Reading], given: Mapping[str, Any]) -> dict[str, Any]:
    return {field.name: given[field.name] for field in fields(kind) if field.name in given}


def options_from(given: Mapping[str, Any]) -> Options:
    options = Options(**_chosen(Options, given), warn=warn)
    check_names(options)  # here, as a batch would get to it only on its workers
    return options


def reading_from(given: Mapping[str, Any]) -> Reading:
    for name in ("out", "b_file", "save", "drat"):
        if given.get(name) and os.path.realpath(given[name]) == os.path.realpath(given["source"]):
            raise click.UsageError(f"--{name.replace('_', '-')} would overwrite the problem, {given['source']}")
    return Reading(**_chosen(Reading, given))


def is_open(settings: Sequence[str]) -> bool:
    """Does --set give a range that has no end?"""
    if not settings:
        return False
    from ..io.script import open_argument

    return open_argument(settings) is not None


def source_from(given: Mapping[str, Any]) -> Source:
    return read_source(given["source"], reading_from(given))


def loader_from(given: Mapping[str, Any]) -> Loader:
    """For a command that takes one problem, and has a time limit that is to cover reading it."""
    return loader_of(given["source"], reading_from(given))
