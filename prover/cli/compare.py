"""The command that compares back ends and encodings."""

import shlex
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import click
from click.core import ParameterSource

from ..compare import latex
from ..compare.configurations import DEFAULTS, NO_BACKEND, SWITCH, configurations_of, known_values, limits_of, selected
from ..compare.disagreement import disagreements
from ..compare.provenance import versions
from ..compare.results_file import read_rows
from ..compare.rows import AXES, Row
from ..compare.study import QUESTIONS, SPELLINGS, Loaded, Question, Study, problems_in
from ..compare.summary import CHARTS, caveats, charts_for, summary_of
from ..loading import format_for_graph
from ..run.files import write_whole
from .arguments import FILE, F, choice, megabytes, plugin_option, reading_from, reading_options, together
from .compare_tables import print_runs, print_summary
from .helping import Command
from .output import ANSWERED, REJECTED, progress, say, say_json, warn

FOR_SAVED_RUNS = (
    "saved", *AXES, "no_certificate", "solvers", "seeds", "time_limit",
    "as_json", "summary", "pictures", "charts", "latex", "by_problem",
)  # fmt: skip
"""The parameters that mean something with --from."""


class RecordedCommand(Command):
    """It keeps its words as they were typed, for the file of results."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta["typed"] = shlex.join(["prover", "compare", *args])
        return super().parse_args(ctx, args)


def axis_option(axis: str) -> Callable[[F], F]:
    """Its values are checked only when the command runs, by which time the plugins have added theirs."""
    known = known_values(axis)
    what = "Either or both of" if known is SWITCH else "Any of"
    alone = f"; or {NO_BACKEND}, for outside solvers alone" if axis == "backend" else ""
    words = f"{what} {', '.join(known)}{alone}.  [default: {DEFAULTS[axis]}]"
    return click.option(f"--{axis.replace('_', '-')}", multiple=True, metavar="LIST", help=words)


def _words(context: click.Context, parameter: click.Parameter, given: Sequence[str]) -> list[str]:
    return [word.strip().lower() for each in given for word in each.split(",")]


def _seeds(context: click.Context, parameter: click.Parameter, given: Sequence[str]) -> list[int]:
    return [click.INT(word, parameter, context) for word in _words(context, parameter, given)]


def _ending_in(*suffixes: str) -> Callable[[click.Context, click.Parameter, Any], Any]:
    def check(context: click.Context, parameter: click.Parameter, given: Any) -> Any:
        for path in given if parameter.multiple else [given]:
            if path is not None and path.suffix.lower() not in suffixes:
                raise click.BadParameter(f"the name must end in {' or '.join(suffixes)}")
        return given

    return check


question_options = together(
    click.option(
        "--question",
        type=choice(*QUESTIONS, *SPELLINGS),
        default="prove",
        metavar="NAME",
        help=f"What each run asks: {', '.join(QUESTIONS)}.  [default: prove]",
    ),
    click.option("--colour", "--color", "colour", metavar="C", help="For minimise and maximise: the colour to count."),
    click.option("--up-to-symmetry", is_flag=True, help="For count: count once under rotation and reflection."),
    click.option("--up-to-renaming", is_flag=True, help="For count: count once under renaming of the colours."),
)
run_options = together(
    plugin_option,
    *map(axis_option, AXES),
    click.option("--no-certificate", is_flag=True, help="The same as --certificate off: write and check nothing."),
    click.option(
        "--solver",
        "solvers",
        multiple=True,
        metavar="COMMAND",
        help="Add this DIMACS solver. With {proof}, it is certified. Repeatable.",
    ),
    click.option(
        "--seed",
        "--seeds",
        "seeds",
        multiple=True,
        callback=_seeds,
        metavar="LIST",
        help="Run with each of these seeds.  [default: 0]",
    ),
    click.option(
        "--repeats", type=click.IntRange(1), default=1, metavar="R", help="Runs of each setting and seed.  [default: 1]"
    ),
    click.option(
        "--time-limit",
        type=float,
        metavar="SECONDS",
        help="For each run, by the clock.  [default: 60, or twice the CPU limit if that is more]",
    ),
    click.option("--cpu-limit", type=float, metavar="SECONDS", help="For all of a run's processes together."),
    click.option("--memory-limit", callback=megabytes, metavar="MB", help="The same for memory, such as 500 or 8G."),
)
result_options = together(
    click.option(
        "--out",
        type=FILE,
        callback=_ending_in(".csv", ".json"),
        help="Write the rows, with versions, machine and command, to this .csv or .json file.",
    ),
    click.option("--resume", is_flag=True, help="Add to that file, and do no run again that it holds."),
    click.option(
        "--from",
        "saved",
        type=FILE,
        multiple=True,
        help="Solve nothing, and take the rows from this file. The axes then pick among them. Repeatable.",
    ),
    click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each run, and no table."),
    click.option("--summary", is_flag=True, help="Print only the summary. With --json, an object for each line of it."),
    click.option(
        "--picture",
        "pictures",
        type=FILE,
        multiple=True,
        callback=_ending_in(".svg", ".pdf", ".png"),
        help="Draw the charts in this .svg, .pdf or .png file. Repeatable.",
    ),
    click.option(
        "--chart",
        "charts",
        multiple=True,
        callback=_words,
        metavar="LIST",
        help=f"Any of {', '.join(CHARTS)}.  [default: all that apply]",
    ),
    click.option("--latex", type=FILE, callback=_ending_in(".tex"), help="Write the summary to this .tex file."),
    click.option("--by-problem", is_flag=True, help="With --latex: a line for each problem instead."),
)


@click.command(cls=RecordedCommand)
@click.argument("sources", metavar="PROBLEM...", nargs=-1)
@question_options
@run_options
@result_options
@reading_options
def compare(**given: Any) -> int:
    """Compare back ends and encodings.

    Each run has its own process. A LIST is values separated by commas, or "all"; every combination
    is run. A run that crashes or reaches a limit is a row too. If two runs disagree, the status is 1.
    """
    _check_usage(given)
    streams = given["as_json"] and not given["summary"]
    rows = []
    for row in _saved_rows(given) if given["saved"] else _new_rows(given):
        rows.append(row)
        if streams:
            say_json(row if given["saved"] else row | {"versions": versions()})
    if not given["as_json"] and not given["summary"]:
        print_runs(rows)
        say("")
    if not streams:
        _summarise(rows, given["as_json"])
    if given["latex"] or not streams:
        for caveat in caveats(rows):
            warn(caveat)
    found = disagreements(rows)
    for disagreement in found:
        warn(disagreement, "DISAGREEMENT")
    if given["latex"]:
        table = latex.problems_in_latex(rows) if given["by_problem"] else latex.summary_in_latex(rows)
        write_whole(given["latex"], table.encode())
    for picture in given["pictures"]:
        from ..compare.api import plot_runs

        plot_runs(rows, picture, chart=given["charts"])
    return REJECTED if found else ANSWERED


def _check_usage(given: Mapping[str, Any]) -> None:
    context = click.get_current_context()
    if not given["sources"] and not given["saved"]:
        raise click.UsageError("name a PROBLEM to run, or saved results with --from")
    if given["saved"]:
        for parameter in context.command.params:
            is_typed = context.get_parameter_source(parameter.name or "") is ParameterSource.COMMANDLINE
            if is_typed and parameter.name not in FOR_SAVED_RUNS and given.get(parameter.name or "") != ():
                what = "PROBLEM" if parameter.name == "sources" else parameter.opts[0]
                raise click.UsageError(f"--from solves nothing, so it takes no {what}")
    if given["no_certificate"] and given["certificate"]:
        raise click.UsageError("give --certificate or --no-certificate, but not both")
    if given["charts"] and not given["pictures"]:
        raise click.UsageError("--chart needs --picture, the file to draw in")
    if given["by_problem"] and not given["latex"]:
        raise click.UsageError("--by-problem needs --latex, the file to write")


def _axes(given: Mapping[str, Any]) -> dict[str, Any]:
    """Those that the user gave."""
    axes = {axis: given[axis] for axis in AXES if given[axis]}
    return axes | {"certificate": False} if given["no_certificate"] else axes


def _saved_rows(given: Mapping[str, Any]) -> list[Row]:
    return selected(read_rows(given["saved"]), _axes(given), given["solvers"], given["seeds"], given["time_limit"])


def _new_rows(given: Mapping[str, Any]) -> Iterable[Row]:
    question = Question(given["question"], given["colour"], given["up_to_symmetry"], given["up_to_renaming"])
    limits = limits_of(given["time_limit"], given["cpu_limit"], given["memory_limit"])
    configurations = configurations_of(_axes(given), given["solvers"], limits)
    charts_for(given["charts"], len(configurations))
    problems: dict[str, Loaded] = {}
    for name in given["sources"]:  # each is read as the question's own command would read it
        reading = {**given, "source": name}
        if question.name == "chromatic":
            reading |= {"enough_colours": True, "format": format_for_graph(name, given["format"])}
        problems |= problems_in(name, name, reading_from(reading), limits["time_limit"])
    study = Study(problems, question, configurations, given["seeds"] or [0], given["repeats"])
    command = click.get_current_context().meta["typed"]
    with progress() as show:
        yield from study.rows(given["out"], resume=given["resume"], command=command, progress=show)


def _summarise(rows: Sequence[Row], as_json: bool) -> None:
    if as_json:
        for line in summary_of(rows):
            say_json(line)
    else:
        print_summary(rows)
