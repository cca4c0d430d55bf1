"""A first pass over a TOML file, after which no value is too deep or too large to handle, or to quote in a message."""

import re
import tomllib
from typing import Any

from ...errors import InputError
from ..text import normal_form
from .keys import Table, one_or_more

DEEPEST = 20
LARGEST_INTEGER = 2**63  # as TOML's specification has it

# The parser takes quadratic time and memory over a key such as a.a.a.a.…, so a long one is looked for first.
PART_OF_A_KEY = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
LONG_KEY = rf"(?m)(?:^|[\[{{,])[ \t]*+(?:{PART_OF_A_KEY}\.[ \t]*+){{{DEEPEST},}}+{PART_OF_A_KEY}[=\]]"


def top_table(text: str) -> Table:
    """The file's values, with every name in one normal form."""
    if long_key := re.search(LONG_KEY, text):
        line = text.count("\n", 0, long_key.start()) + 1
        raise InputError(f"line {line}: this key is nested too deeply")
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"this is not valid TOML: {error}") from None
    except RecursionError:
        raise InputError("a value is nested too deeply") from None
    except ValueError:  # Python will not convert thousands of digits
        raise InputError("a number is too large") from None
    return _checked_table(data, path=())


def _checked(value: Any, path: tuple[str, ...]) -> Any:
    """`path` has the keys that lead to the value, and an empty one for each list."""
    if len(path) > DEEPEST:
        raise InputError(f"{_place(path[:1])}: a value is nested too deeply")
    if isinstance(value, int) and abs(value) >= LARGEST_INTEGER:
        raise InputError(f"{_place(path)}: the number is too large")
    if isinstance(value, str):
        return normal_form(value)
    if isinstance(value, list):
        return [_checked(item, (*path, "")) for item in value]
    if isinstance(value, dict):
        return _checked_table(value, path)
    return value


def _checked_table(table: Table, path: tuple[str, ...]) -> Table:
    """Two keys may be one name. A place then has the neighbours of both, but any other values must agree."""
    checked: dict[str, Any] = {}
    for written, item in table.items():
        key = normal_form(written)
        value = _checked(item, (*path, key))
        if key in checked and path in (("neighbours",), ("neighbors",)):
            value = one_or_more(checked[key]) + one_or_more(value)
        elif key in checked and checked[key] != value:
            raise InputError(f"{_place((*path, key))}: it is given twice, with its accents encoded in two ways")
        checked[key] = value
    return checked


def _place(path: tuple[str, ...]) -> str:
    return ".".join(key[:40] if key.isprintable() else "…" for key in path if key)
