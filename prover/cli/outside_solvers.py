"""The commands for a solver on another machine: export a formula, and certify what comes back."""

import sys
from functools import partial
from pathlib import Path
from typing import Any, Literal

import click

from ..solve.encode import export as exporting
from .answering import answer_one
from .arguments import (
    FILE,
    cardinality_option,
    choice,
    expect_option,
    json_option,
    limit_option,
    picture_option,
    plugin_option,
    problem_argument,
    source_from,
)
from .helping import Command
from .output import say, say_json

EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command(cls=Command)
@problem_argument
@click.option("--out", type=FILE, help="Write to this file, not to standard output.")
@click.option("--to", type=choice(*exporting.FORMATS), help="The format.  [default: by the file's name, or dimacs]")
@plugin_option
@cardinality_option
@click.option("--connectivity", default="flow", show_default=True, metavar="NAME", help="One that is not lazy.")
@click.option("--speed-ups/--no-speed-ups", help="Add walls, planarity and symmetry breaking.  [default: off]")
@click.option("--minimise", "--minimize", "minimise", is_flag=True, help="For OPB and WCNF: add an objective.")
@click.option("--maximise", "--maximize", "maximise", is_flag=True, help="Likewise.")
@click.option("--colour", "--color", "colour", metavar="C", help="What it counts.  [default: the problem's objective]")
@click.option("--map", "map_file", type=FILE, help="Also write what each variable means to this JSON file.")
@json_option
def export(
    out: Path | None, map_file: Path | None, minimise: bool, maximise: bool, as_json: bool, **given: Any
) -> None:
    """Write a problem for any outside solver, as DIMACS CNF, OPB or WCNF.

    Connectivity is encoded as flow, so the formula is complete in itself. No solution is lost, unless
    --speed-ups breaks symmetries. Comments say what each variable stands for. `prover certify` takes
    the model or the proof that comes back.
    """
    if as_json and out is None:
        raise click.UsageError("--json needs --out FILE, as the formula cannot share standard output with it")
    if minimise and maximise:
        raise click.UsageError("give --minimise or --maximise, not both")
    if map_file is not None and map_file.resolve() in (Path(given["source"]).resolve(), out and out.resolve()):
        raise click.UsageError(f"--map would overwrite {map_file}")
    sense: Literal["minimise", "maximise"] | None = None
    if minimise or maximise:
        sense = "minimise" if minimise else "maximise"
    problem = source_from(given | {"out": out}).only()
    encodings = given["cardinality"], given["connectivity"].lower()
    to = exporting.format_for(out, given["to"])
    request = exporting.Request(to, *encodings, given["speed_ups"], sense, given["colour"])
    figures = exporting.export(problem, out or sys.stdout, request, map_file)
    if as_json:
        say_json({"file": str(out), "format": to, **figures})
    elif out:
        unit = "constraints" if request.is_opb else "clauses"
        say(f"wrote {out}: {figures['variables']} variables, {figures['clauses']} {unit}")


@click.command(cls=Command)
@problem_argument
@click.argument("result", type=EXISTING_FILE)
@click.option("--formula", type=EXISTING_FILE, help="The exported file. A proof needs it, unless it had no options.")
@click.option("--out", type=click.Path(path_type=Path), metavar="DIR", help="The certificate's folder.")
@plugin_option
@limit_option
@json_option
@picture_option
@expect_option("possible", "impossible")
def certify(result: Path, formula: Path | None, **given: Any) -> int:
    """Make a certificate of what an outside solver made of an exported problem.

    RESULT is the solver's output with a model, or else its proof: DRAT or LRAT, as text or in binary,
    and perhaps compressed as .gz, .bz2 or .xz.
    """
    from ..solve.questions import certify as returned

    return answer_one(partial(returned.certify, result=result, formula=formula), given)
