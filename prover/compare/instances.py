"""An instance is a problem and the question about it. A run gets it as a problem file and a few words."""

import hashlib
import json
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from numbers import Integral
from typing import TYPE_CHECKING

from ..errors import InputError, Stopped, check_choice
from ..flat.problem import Problem
from ..io.names import colours_named
from ..io.problem_json import read_problem_file
from ..io.reading import Reading, Warn
from ..io.text import located
from ..loading import Loader, load_in_time, loader_of, loader_of_entry
from ..solve.options import Options
from ..sources import may_hold_several, read_source
from .rows import Row

if TYPE_CHECKING:
    from ..model.facts import Expression

OPTIMA = ("minimise", "maximise")
QUESTIONS = ("prove", "count", "unique", "chromatic", *OPTIMA)
SPELLINGS = {"minimize": "minimise", "maximize": "maximise"}
START_UP = 1.0  # seconds for the process that builds a problem to start, which the time limit leaves out


@dataclass(frozen=True)
class Question:
    name: str = "prove"
    colour: "int | str | Expression | None" = None
    up_to_symmetry: bool = False
    up_to_renaming: bool = False

    def __post_init__(self) -> None:
        check_choice("question", self.name, [*QUESTIONS, *SPELLINGS])
        object.__setattr__(self, "name", SPELLINGS.get(self.name, self.name))
        if self.colour is not None and self.name not in OPTIMA:
            raise InputError("--colour applies only to --question minimise and maximise")
        if (self.up_to_symmetry or self.up_to_renaming) and self.name != "count":
            raise InputError("--up-to-symmetry and --up-to-renaming apply only to --question count")

    @property
    def is_about_a_graph(self) -> bool:
        """Then a graph file needs no number of colours."""
        return self.name == "chromatic"


@dataclass(frozen=True)
class NotBuilt:
    """It stands for a problem that could not be read and built within the limits. Each of its runs is unsolved."""

    reason: str
    seconds: float


@dataclass(frozen=True)
class Instance:
    name: str
    problem: Problem | NotBuilt
    question: Question
    colour_in_file: str | None
    """What the problem file calls the colour that is counted."""
    sha256: str
    """Of all that can change the answer, and so of no name."""

    def columns(self) -> Row:
        question = self.question
        built = self.problem if isinstance(self.problem, Problem) else None
        arguments = built.origin.arguments if built else {}
        return {
            "problem": self.name,
            "vertices": built.vertices if built else None,
            "question": question.name,
            "colour": str(question.colour) if isinstance(question.colour, Integral | str) else None,
            "up_to_symmetry": bool(question.up_to_symmetry),
            "up_to_renaming": bool(question.up_to_renaming),
            "set": ", ".join(f"{name}={value}" for name, value in arguments.items()),
            "problem_sha256": self.sha256,
        }

    def flags(self) -> Iterator[str]:
        if self.colour_in_file is not None:
            yield f"--colour={self.colour_in_file}"
        if self.question.up_to_symmetry:
            yield "--up-to-symmetry"
        if self.question.up_to_renaming:
            yield "--up-to-renaming"


def problems_in(
    name: str, source: str, reading: Reading, warn: Warn, time_limit: float | None
) -> list[tuple[str, Problem | NotBuilt]]:
    """Each has the time limit for being built. Those of a file that holds several are numbered."""
    if may_hold_several(source, reading):
        loaders: list[Loader] = list(map(loader_of_entry, read_source(source, reading).entries))
    else:
        loaders = [loader_of(source, reading)]
    options = Options(time_limit=None if time_limit is None else time_limit + START_UP, warn=warn)
    if len(loaders) == 1:
        return [(name, _built(loaders[0], options))]
    return [(f"{name}#{number}", _built(loader, options)) for number, loader in enumerate(loaders, 1)]


def _built(loader: Loader, options: Options) -> Problem | NotBuilt:
    started = time.monotonic()
    try:
        problem, _ = load_in_time(loader, options)
    except Stopped as stop:
        return NotBuilt(str(stop), time.monotonic() - started)
    return problem


def instance_of(name: str, problem: Problem | NotBuilt, question: Question) -> Instance:
    from ..model.facts import Expression
    from ..model.finishing import with_objective

    if isinstance(problem, NotBuilt):  # it has no content to be known by
        return Instance(name, problem, question, None, hashlib.sha256(name.encode(errors="replace")).hexdigest())
    goal, colours, colour_in_file = question.colour, None, None
    with located(name):
        if isinstance(goal, Expression):
            problem = with_objective(problem, goal)
        elif goal is not None:
            colours = colours_named(goal, problem) if isinstance(goal, str) else problem.colours_called(goal)
            colour_in_file = _word_in_file(problem, colours)
        elif question.name in OPTIMA and problem.objective is None:
            raise InputError("say which colour to count, with --colour C, or give the problem an objective")
    content = {key: value for key, value in problem.to_json().items() if key != "names"}
    sha256 = hashlib.sha256(json.dumps([content, colours], sort_keys=True).encode()).hexdigest()
    return Instance(name, problem, question, colour_in_file, sha256)


def _word_in_file(problem: Problem, colours: list[int]) -> str:
    """The user's own word may not do. A grid's file has no name for black, and in a Sudoku's the digit 1 is colour 0.

    So the file is read back, and a word is taken only if it picks out the very same colours there.
    """
    saved = read_problem_file(json.dumps(problem.to_json()))
    for word in (str(saved.value(colours[0])), *saved.legend.colour_names):
        with suppress(InputError):
            if colours_named(word, saved) == colours:
                return word
    raise InputError("its problem file has no word for that colour; make the colour's number of cells its objective")
