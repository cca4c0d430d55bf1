"""Comparisons from Python. Rows are plain dictionaries, so `pandas.DataFrame(rows)` takes them."""

import os
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from ..errors import InputError
from ..io.reading import Reading
from ..loading import Builder, ProblemSource, format_for_graph, load_problem
from .configurations import configurations_of, limits_of, listed
from .disagreement import disagreements
from .labels import distinct
from .latex import problems_in_latex, summary_in_latex
from .results_file import read_rows
from .rows import AXES, Row, all_completed
from .study import Loaded, Question, Study, problems_in
from .summary import caveats, summary_of

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from ..model.facts import Expression

Names = str | Iterable[str]
Switch = bool | str | Iterable[bool | str]
Rows = Iterable[Mapping[str, Any]]


class Axes(TypedDict, total=False):
    backend: Names
    connectivity: Names
    cardinality: Names
    walls: Switch
    symmetry: Switch
    witness_first: Switch
    counting: Switch
    parity: Switch
    branching: Switch
    automorphisms: Switch
    planarity: Switch
    certificate: Switch


def compare(
    problems: ProblemSource | Iterable[ProblemSource] | Mapping[Any, ProblemSource],
    *,
    question: str = "prove",
    colour: "int | str | Expression | None" = None,
    up_to_symmetry: bool = False,
    up_to_renaming: bool = False,
    solver: Names | None = None,
    seed: int | Iterable[int] = 0,
    repeats: int = 1,
    time_limit: float | None = None,
    cpu_limit: float | None = None,
    memory_limit: float | None = None,
    out: str | PathLike[str] | None = None,
    resume: bool = False,
    progress: Callable[[str], None] | None = None,
    **axes: Unpack[Axes],
) -> list[Row]:
    """Put a question to each problem under every combination of the axes, and return a row for each run.

    An axis, `solver` and `seed` each take one value or a list. The limits are in seconds and megabytes, and the time
    limit is 60 s by default. A run that crashes or reaches a limit is a row too. If runs disagree, there is a warning.
    """
    if unknown := [name for name in axes if name not in AXES]:
        raise TypeError(f"compare() got an unexpected keyword argument {unknown[0]!r}")
    asked = Question(question, colour, up_to_symmetry, up_to_renaming)
    limits = limits_of(time_limit, cpu_limit, memory_limit)
    values = {axis: listed(given) for axis, given in axes.items()}
    solvers = [] if solver is None else list(map(str, listed(solver)))
    configurations = configurations_of(values, solvers, limits)
    named = _named(problems, asked, out, limits["time_limit"])
    study = Study(named, asked, configurations, listed(seed), repeats)

    keywords = {"question": question, "colour": colour, "up_to_symmetry": up_to_symmetry or None}
    keywords |= {"up_to_renaming": up_to_renaming or None}
    limited = {"time_limit": time_limit, "cpu_limit": cpu_limit, "memory_limit": memory_limit}
    varied = {**values, "solver": solvers or None, "seed": study.seeds, "repeats": study.repeats}
    written = [f"{name}={value!r}" for name, value in {**keywords, **varied, **limited}.items() if value is not None]
    command = f"prover.compare({list(named)!r}, {', '.join(written)})"

    rows = list(study.rows(None if out is None else Path(out), resume=resume, command=command, progress=progress))
    for sentence in disagreements(rows):
        warnings.warn(f"DISAGREEMENT: {sentence}", stacklevel=2)
    return rows


def _named(
    problems: Any, question: Question, out: str | PathLike[str] | None, time_limit: float | None
) -> dict[str, Loaded]:
    """Without a name from the caller, a problem has that of its source, or its own, or else its place in the list."""
    sources: list[tuple[str | None, Any]]
    if isinstance(problems, Mapping) and not hasattr(problems, "edges"):
        sources = [(str(name), source) for name, source in problems.items()]
    elif isinstance(problems, Builder) or hasattr(problems, "edges"):  # these may be iterable, yet are no list
        sources = [(None, problems)]
    else:
        sources = [(None, source) for source in listed(problems)]
    found: list[tuple[str, Loaded]] = []
    for place, (name, source) in enumerate(sources, 1):
        if isinstance(source, str | PathLike):
            text = os.fsdecode(source)
            if out is not None and os.path.realpath(out) == os.path.realpath(text):
                raise InputError(f"out would overwrite the problem, {text}")
            kind = format_for_graph(text, None) if question.name == "chromatic" else None
            reading = Reading(format=kind, enough_colours=True)
            found += problems_in(name or text, text, reading, time_limit).items()
        else:
            problem = load_problem(source)
            found.append((name or problem.origin.name or f"problem {place}", problem))
    return dict(zip(distinct([name for name, _ in found]), (problem for _, problem in found), strict=True))


def load_runs(path: str | PathLike[str], *more: str | PathLike[str]) -> list[Row]:
    """The rows that `compare` saved in one or more .json or .csv files."""
    return read_rows([Path(each) for each in (path, *more)])


def summarise_runs(rows: Rows) -> list[Row]:
    """A row for each configuration and one for the virtual best: solved, certified, PAR-2, and the spread by seed."""
    return summary_of(_to_summarise(rows))


def plot_runs(rows: Rows, path: str | PathLike[str] | None = None, *, chart: Names = ()) -> "Figure":
    """Draw "scaling", "cactus" or "scatter", or by default all that apply. `path` is an .svg, .pdf or .png file."""
    from ..draw.image_files import save
    from .charts import figure_of

    figure = figure_of(_checked(rows), listed(chart))
    if path is not None:
        save(figure, Path(path))
    return figure


def tabulate_runs(rows: Rows, *, by_problem: bool = False) -> str:
    """The summary as a LaTeX table or, `by_problem`, each problem's time under each configuration."""
    return problems_in_latex(_checked(rows)) if by_problem else summary_in_latex(_to_summarise(rows))


def _checked(rows: Rows) -> Sequence[Row]:
    """A DataFrame will do."""
    if isinstance(rows, str | PathLike):
        raise InputError("this takes rows; load_runs reads them from a file")
    checked = all_completed(rows.to_dict("records") if hasattr(rows, "to_dict") else rows)
    if not checked:
        raise InputError("there are no runs")
    return checked


def _to_summarise(rows: Rows) -> Sequence[Row]:
    checked = _checked(rows)
    for caveat in caveats(checked):
        warnings.warn(caveat, stacklevel=3)
    return checked
