"""Reading a model as solvers print it, for a formula that was exported."""

import re
from collections.abc import Iterable
from pathlib import Path

from ..errors import InputError
from .solver_files import BYTE_ORDER_MARK, is_binary, open_result

HAS_MODEL = (b"SATISFIABLE", b"SAT", b"OPTIMUM FOUND")
HAS_NONE = (b"UNSATISFIABLE", b"UNSAT")
NO_ANSWER = (b"UNKNOWN", b"INDETERMINATE", b"INDET")
LITERAL = re.compile(rb"(?P<negated>[-~]?)x?(?P<variable>[0-9]{1,18})")
BITS = re.compile(rb"[01]+")


def model_in(path: Path, true: int) -> set[int] | None:
    """The true literals, or None if the file seems to be a proof. `true` is the variable that is always true.

    It takes the competitions' `v` lines, with literals as `-3` or `-x3` or as one string of bits, and MiniSat's file.
    The variables before `true` give the colouring, so a string of bits must cover those.
    """
    lines: list[list[bytes]] = []
    statuses: set[bytes] = set()
    with open_result(path) as file:
        if is_binary(file):
            return None
        for line in file:
            first, *rest = line.removeprefix(BYTE_ORDER_MARK).split() or [b"c"]
            if first in (b"c", b"o", b"*"):
                continue
            if first == b"s" or first in (*HAS_MODEL, *HAS_NONE, *NO_ANSWER):
                statuses.add(b" ".join(rest) if first == b"s" else first)
            elif first == b"v":
                lines.append(rest)
            elif statuses.intersection(HAS_MODEL):
                lines += [[first, *rest]] if LITERAL.fullmatch(first) else []
            elif LITERAL.fullmatch(first) or first == b"d":
                return None
    if statuses.intersection(HAS_NONE):
        raise InputError(f"{path} says that there is no model, but has no proof; give the proof that the solver wrote")
    if not any(lines):
        raise InputError(f"{path} holds neither a model, in lines that begin with v, nor a DRAT or LRAT proof")
    words = [word for line in lines for word in line]
    if all(BITS.fullmatch(word) and len(word) >= max(true - 1, 2) for word in words):
        return {variable for variable, bit in enumerate(words[-1].decode(), 1) if bit == "1"}
    return _last_model([_literal(word, path) for word in line] for line in lines)


def _literal(word: bytes, path: Path) -> int:
    found = LITERAL.fullmatch(word)
    if found is None:
        raise InputError(f"the model in {path} has {word.decode(errors='replace')!r:.40}, which is no literal")
    return -int(found["variable"]) if found["negated"] else int(found["variable"])


def _last_model(lines: Iterable[list[int]]) -> set[int]:
    """A model may take several lines, in any order. The next starts after a 0, or where a variable comes again."""
    values: dict[int, bool] = {}
    for literals in lines:
        if any(literals) and (0 in values or any(abs(literal) in values for literal in literals)):
            values.clear()
        values.update((abs(literal), literal > 0) for literal in literals)
    return {variable for variable, is_true in values.items() if is_true}
