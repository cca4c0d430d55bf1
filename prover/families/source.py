"""What a user gives to ask about every n: a function of n, or a script with an open range."""

import hashlib
import os
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from types import CellType, CodeType, FunctionType
from typing import Any, Unpack

from ..errors import InputError
from ..flat.origin import Origin
from ..flat.problem import Problem
from ..integers import plain
from ..io.reading import Reading
from ..io.script import OpenRange, combinations_of, open_argument, open_range
from ..io.text import located, read_bytes
from ..sources import ReadingKeywords, kind_of, script_member
from ..sources.family import Family
from ..sources.kinds import name_of_file


def family(
    source: Callable[[int], Any] | str | PathLike[str], first: int | None = None, **reading: Unpack[ReadingKeywords]
) -> Family:
    """The problems that a function gives for every n from `first`, which is 1 by default.

    The source may instead be a script, with an open range such as {"n": "1.."} in `set`.
    """
    if callable(source):
        if reading:
            raise InputError(f"{next(iter(reading))} applies to a script, and not to a function")
        return _of_a_function(source, plain(1 if first is None else first))
    if not isinstance(source, str | PathLike):
        raise InputError(f"a family is made of a function of n, or of a script, not of a {type(source).__name__}")
    settings = reading.get("set", ())
    if isinstance(settings, Mapping):
        settings = {name: open_range(value) or value for name, value in settings.items()}
    if first is not None or open_argument(settings) is None:
        raise InputError('the family of a script is given by an open range, as in set={"k": 4, "n": "1.."}')
    only, *others = families_in(os.fsdecode(source), replace(Reading(**reading), set=settings))
    if others:
        raise InputError(f"these arguments give {1 + len(others)} families, and this takes one")
    return only


def _of_a_function(function: Callable[[int], Any], first: int) -> Family:
    if type(first) is not int:
        raise InputError(f"a family begins at a whole number, not at {first!r:.40}")
    name = getattr(function, "__name__", "")
    name = name if name.isidentifier() else "family"
    origin = Origin(name=f"{name}-from-{first}", source=f"the function {name}" if name != "family" else "")
    return Family(function, first, "n", origin, frozenset(_numbers_in(function, set())))


def families_in(path: str, reading: Reading) -> list[Family]:
    """One for each choice of the script's other arguments."""
    if kind_of(path, reading.format) != "script":
        raise InputError("--set applies only to scripts")
    content, name = read_bytes(path), open_argument(reading.set) or ""
    try:
        code = compile(content, path, "exec", dont_inherit=True)
    except (SyntaxError, ValueError):  # running it will say what is wrong
        code = None
    families = []
    for arguments in combinations_of(reading.set):
        start: OpenRange = arguments[name]
        words = f"{Path(path).name} with {', '.join(f'{key}={value!r}' for key, value in arguments.items())}"
        settings = {**arguments, name: f"from-{start.first}"}
        origin = Origin(
            name=name_of_file(path) + "".join(f"-{key}-{value}" for key, value in settings.items()),
            source=f"{words}, whose SHA-256 is {hashlib.sha256(content).hexdigest()}",
            arguments={**arguments, name: repr(start)},
            read_as=words,
        )
        build = partial(_member, path, content, replace(reading, set=()), arguments, name)
        numbers = frozenset(_numbers_in((code, *arguments.values()), set()))
        families.append(Family(build, start.first, name, origin, numbers))
    return families


def _member(path: str, content: bytes, reading: Reading, arguments: Mapping[str, Any], name: str, n: int) -> Problem:
    with located(path):
        return script_member(path, content, reading, {**arguments, name: n})


def _numbers_in(thing: Any, seen: set[FunctionType]) -> Iterator[int]:
    """In a function, they are those of its code, of what it has enclosed, and of what it uses from its own module."""
    parts: list[Any] = []
    if type(thing) is int:
        yield thing
    elif isinstance(thing, tuple | frozenset):
        parts = list(thing)
    elif isinstance(thing, CodeType):
        parts = list(thing.co_consts)
    elif isinstance(thing, partial):
        parts = [thing.func, *thing.args, *thing.keywords.values()]
    elif isinstance(thing, FunctionType) and thing not in seen:
        seen.add(thing)
        used = [thing.__globals__.get(name) for name in thing.__code__.co_names]
        own = [each for each in used if not callable(each) or getattr(each, "__module__", None) == thing.__module__]
        enclosed = [cell.cell_contents for cell in thing.__closure__ or () if cell != CellType()]
        parts = [thing.__code__, thing.__defaults__, *own, *enclosed]
    for part in parts:
        yield from _numbers_in(part, seen)
