"""Fragments of Lean source: the library's files, numbers, lists and comments."""

import json
import re
from collections.abc import Collection, Iterable, Sequence
from functools import reduce
from importlib.resources import files
from typing import NamedTuple

from ..checker.strict import in_digits
from .project import THEOREM, modules_for

WIDTH = 116
LONGEST_NAME = 100
UNUSED = 0
"""What is written where the library takes a number that it will not depend on."""
DEFINITIONS = "Checker.Definitions"


class Fragment(NamedTuple):
    """Some source, and the modules of the checker that have to come before it."""

    text: str
    modules: tuple[str, ...] = ()


def library(*names: str) -> str:
    """The text of these files, which tie the statement of a grid or a graph to the checker."""
    folder = files(__package__) / "library"
    return "\n".join((folder / f"{name}.lean").read_text(encoding="utf-8") for name in names)


def checker(*names: str, without: Collection[str] = ()) -> str:
    """These modules of the verified checker and all that they import, as one text for the namespace `Prover`."""
    modules = (module for module in modules_for(THEOREM, names) if module.name not in {DEFINITIONS, *without})
    texts = (
        re.sub(r"^(import .*|namespace Prover|end Prover)\n", "", each.text, flags=re.MULTILINE) for each in modules
    )
    return "".join(f"section\n{text}end\n\n" for text in texts)


def checkers_definitions() -> tuple[str, str]:
    """What it means for a set to be in one piece, and then what problems and claims are."""
    (module,) = modules_for(THEOREM, [DEFINITIONS])
    paths, problems = module.text.index("/-- `b` can be reached"), module.text.index("/-- That a vertex has")
    return module.text[paths : problems - 1], module.text[problems:]


def raw(number: int) -> str:
    """A number as the kernel holds it, which spares Lean a search for what the numeral means."""
    return f"({_literal(number)})"


def raw_list(numbers: Iterable[int]) -> str:
    return inline(map(_literal, numbers))


def _literal(number: int) -> str:
    return f"nat_lit {number}" if number < 1_000_000 else f"nat_lit {number:#x}"


def integer(number: int) -> str:
    """As an argument."""
    return f"(-{in_digits(-number)})" if number < 0 else in_digits(number)


def raw_integer(number: int) -> str:
    return f"(Int.ofNat {raw(number)})" if number >= 0 else f"(Int.negSucc {raw(-number - 1)})"


def evaluated(native: bool) -> str:
    """The last arguments of a theorem about a sweep."""
    return "(engine := .compiled) (by native_decide)" if native else "(engine := .kernel) (by decide +kernel)"


def truth(value: bool) -> str:
    return "true" if value else "false"


def optional(number: int | None) -> str:
    return "none" if number is None else f"(some {integer(number)})"


def statements(listed: Iterable[tuple[int, int, bool, int]]) -> list[str]:
    return [f"⟨{v}, {c}, {truth(affirmed)}, {integer(weight)}⟩" for v, c, affirmed, weight in listed]


def text_literal(text: str) -> str:
    """Whatever the text holds, it stays within the quotation marks."""
    plain = text.replace("\\", "\\\\").replace('"', '\\"')
    return '"' + re.sub(r"[\x00-\x09\x0b-\x1f\x7f\ufeff]", lambda found: f"\\u{ord(found[0]):04x}", plain) + '"'


def packed(width: int, entries: Iterable[int]) -> int:
    """One number that holds the entries side by side, each in `width` bits, with the first in the lowest."""
    return sum(entry << (place * width) for place, entry in enumerate(entries))


def digits_of(base: int, entries: Sequence[int]) -> int:
    """The number that has these digits, from the lowest."""
    return reduce(lambda number, digit: number * base + digit, reversed(entries), 0)


def table(entries: Sequence[int]) -> str:
    """The function from each position to its entry."""
    width = max(entries, default=0).bit_length()
    return f"(unpack {width} {raw(packed(width, entries))})"


def inline(items: Iterable[object]) -> str:
    """A list on one line."""
    return f"[{', '.join(map(str, items))}]"


def wrapped(items: Iterable[object], indent: str = "  ") -> str:
    """A list that starts on the current line, with as many items to each later line as fit."""
    lines: list[str] = []
    for item in map(str, items):
        if lines and len(lines[-1]) + len(", ") + len(item) < WIDTH:
            lines[-1] += f", {item}"
        else:
            lines.append(indent + item)
    if not lines:
        return "[]"
    return "[\n" + ",\n".join(lines) + "]"


def remark(about: str, text: str) -> str:
    """A user's text in a line comment. It is quoted in ASCII, so nothing in it can end the line."""
    return f"-- {about} {json.dumps(text[:LONGEST_NAME])}\n"
