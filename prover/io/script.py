"""A Python script that defines `problem`: a Problem, a Model or a Board, or a function that returns one.

A script is run only when the user names it. --set gives the function's arguments, and a range or a list makes a batch.
"""

import hashlib
import inspect
import re
import sys
import traceback
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout
from functools import partial
from itertools import product
from math import prod
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from ..errors import InputError, ProverError, is_lack_of_memory, suggestion
from ..flat.problem import Problem
from ..run.registration.table import registering_again
from .own_modules import fresh_imports
from .reading import Entry, Reading

MOST_PROBLEMS = 100_000
INTEGER = r"[+-]?[0-9]{1,18}"
MODULE_NAME = "prover_script"


class OpenRange(NamedTuple):
    """As in --set n=1.., which asks about every n from there on."""

    first: int

    def __repr__(self) -> str:
        return f"{self.first}.."


def open_range(value: object) -> OpenRange | None:
    start = re.fullmatch(rf"({INTEGER})\s*\.\.", value) if isinstance(value, str) else None
    return start and OpenRange(int(start[1]))


def entries(content: bytes, reading: Reading) -> list[Entry]:
    if name := open_argument(reading.set):
        raise InputError(
            f"only prove, count, minimise and maximise answer for every {name}, in Python through `prover.family`; "
            "here, write a range with both its ends, as in 3..9"
        )
    return [partial(_problem, reading.path, content, arguments) for arguments in combinations_of(reading.set)]


def open_argument(settings: Sequence[str] | Mapping[str, Any]) -> str | None:
    """The name of the one whose range has no end, if any has none."""
    choices = choices_of(settings)
    names = [name for name, values in choices.items() if any(isinstance(value, OpenRange) for value in values)]
    if len(names) > 1:
        raise InputError(f"only one range can be open, and both {names[0]} and {names[1]} are")
    if names and len(choices[names[0]]) > 1:
        raise InputError(f"an open range stands alone, as in --set {names[0]}=1..")
    return names[0] if names else None


def combinations_of(settings: Sequence[str] | Mapping[str, Any]) -> list[dict[str, Any]]:
    """The function's arguments for each problem, in order."""
    choices = choices_of(settings)
    if prod(map(len, choices.values())) > MOST_PROBLEMS:
        raise InputError(f"--set asks for over {MOST_PROBLEMS:,} problems")
    return [dict(zip(choices, values, strict=True)) for values in product(*choices.values())]


def choices_of(settings: Sequence[str] | Mapping[str, Any]) -> dict[str, Sequence[Any]]:
    """For each name, the values that it is to take in turn."""
    if isinstance(settings, Mapping):
        return {name: value if isinstance(value, range) else [value] for name, value in settings.items()}
    choices: dict[str, Sequence[Any]] = {}
    for setting in [settings] if isinstance(settings, str) else settings:
        name, equals, text = (part.strip() for part in setting.partition("="))
        if not (equals and name.isidentifier() and text):
            raise InputError(f"write --set as NAME=VALUE, such as n=8 or n=3..9, not {setting[:60]!r}")
        if name in choices:
            raise InputError(f"--set gives {name} twice; for several values, write {name}=3,5 or {name}=3..9")
        parts = [_values(part.strip()) for part in text.split(",")]
        if sum(map(len, parts)) > MOST_PROBLEMS:
            raise InputError(f"--set asks for over {MOST_PROBLEMS:,} problems")
        choices[name] = [value for part in parts for value in part]
    return choices


def _values(text: str) -> Sequence[Any]:
    if span := re.fullmatch(rf"({INTEGER})\s*\.\.\s*({INTEGER})", text):
        first, last = map(int, span.groups())
        if first > last:
            raise InputError(f"the range {text} is empty")
        return range(first, last + 1)
    if endless := open_range(text):
        return [endless]
    if re.fullmatch(INTEGER, text):
        return [int(text)]
    if re.fullmatch(r"[+-]?[0-9]*\.[0-9]+", text):
        return [float(text)]
    if re.fullmatch(r"[+-]?[0-9]*\.\.+[0-9]*", text) and re.search("[0-9]", text):
        raise InputError(f"write a range as 3..9, or as 3.. if it has no end, not {text!r}")
    return [{"true": True, "false": False, "none": None}.get(text.lower(), text)]


def _problem(path: str, content: bytes, arguments: Mapping[str, Any]) -> Problem:
    with fresh_imports(Path(path).resolve().parent), registering_again():
        stated = _stated(path, content, arguments)
    settings = ", ".join(f"{name}={value!r}" for name, value in arguments.items())
    script = f"{Path(path).name} with {settings}" if settings else Path(path).name
    source = f"{script}, whose SHA-256 is {hashlib.sha256(content).hexdigest()}"
    return stated.with_legend(authored=True).with_origin(source=source, arguments=arguments, read_as=script)


def _stated(path: str, content: bytes, arguments: Mapping[str, Any]) -> Problem:
    with _running(path, content):
        module = _module(path, content)
    if not hasattr(module, "problem"):
        raise InputError("it must define `problem`: a Problem, a Model or a Board, or a function that returns one")
    stated = module.problem
    if callable(stated):
        _check_arguments(stated, arguments)
        with _running(path, content):
            stated = stated(**arguments)
    elif arguments:
        raise InputError("--set needs `problem` to be a function")
    return stated if isinstance(stated, Problem) else _built(stated)


def _built(builder: Any) -> Problem:
    from ..model.builder import Model

    if not isinstance(builder, Model):
        advice = "; does the function end in `return`?" if builder is None else ""
        raise InputError(f"`problem` must give a Problem, a Model or a Board, not {builder!r:.40}{advice}")
    return builder.problem()


def _module(path: str, content: bytes) -> ModuleType:
    """It runs afresh for each problem of a batch, or a board at its top level would keep the rules of earlier ones.

    Its name is not `__main__`, so what it guards for running by itself stays out.
    """
    module = sys.modules[MODULE_NAME] = ModuleType(MODULE_NAME)
    module.__file__ = path
    exec(compile(content, path, "exec", dont_inherit=True), vars(module))
    return module


def _check_arguments(function: Any, arguments: Mapping[str, Any]) -> None:
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # it is built in, and will complain by itself
        return
    named = [each for each in parameters if each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL)]
    names = [each.name for each in named]
    for name in arguments:
        if name not in names and not any(each.kind == each.VAR_KEYWORD for each in parameters):
            advice = suggestion(name, names) or f"; it takes {', '.join(names) or 'none'}"
            raise InputError(f"`problem` has no argument {name!r}{advice}")
    for each in named:
        if each.default is each.empty and each.name not in arguments:
            raise InputError(f"`problem` needs a value for {each.name}; add --set {each.name}=VALUE")


@contextmanager
def _running(path: str, content: bytes) -> Iterator[None]:
    """The script prints to standard error, and has its errors put in one line."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except (Exception, SystemExit) as error:
        if is_lack_of_memory(error):
            raise
        raise InputError(_complaint(error, path, content)) from None


def _complaint(error: BaseException, path: str, content: bytes) -> str:
    """The error, with the last line of the script that led to it."""
    numbers = [number for frame, number in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == path]
    message = str(error) if isinstance(error, ProverError) else f"{type(error).__name__}: {error}"
    if isinstance(error, SyntaxError) and error.filename == path:
        numbers, message = [error.lineno or 0], f"{type(error).__name__}: {error.msg}"
    message = " ".join(message.split()).removesuffix(":")[:500]
    lines = content.splitlines()
    if not numbers or not 1 <= numbers[-1] <= len(lines):
        return message
    code = lines[numbers[-1] - 1].decode(errors="replace").strip().removeprefix("\ufeff")
    return f"line {numbers[-1]}, `{code[:200]}`: {message}"
