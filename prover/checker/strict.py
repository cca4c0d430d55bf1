"""Reading untrusted JSON. Whatever is not exactly as expected is rejected, never repaired."""

import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")


class Rejected(Exception):
    """The certificate does not prove its claim. The message says why."""


def require(condition: object, reason: str) -> None:
    if not condition:
        raise Rejected(reason)


@contextmanager
def blaming(place: str) -> Iterator[None]:
    try:
        yield
    except (Rejected, ValueError) as fault:  # a ValueError is text that is not a number, or not UTF-8
        raise Rejected(f"{place}: {fault}") from None


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _object_without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result = dict(pairs)
    if len(result) < len(pairs):
        raise Rejected("a key is repeated")
    return result


def _no_constant(word: str) -> None:
    raise Rejected(f"malformed JSON: {word} is no number")


_DECODER = json.JSONDecoder(object_pairs_hook=_object_without_repeats, parse_constant=_no_constant)


def parse_json(text: str) -> Any:
    try:
        return _DECODER.decode(text)
    except (ValueError, RecursionError) as error:
        raise Rejected(f"malformed JSON: {error}") from None


def require_keys(value: Any, *required: str, optional: Sequence[str] = ()) -> None:
    """It must be an object with all the required keys, and no others but the optional ones."""
    if not isinstance(value, dict):
        raise Rejected(f"expected an object, found {value!r:.40}")
    for key in value:
        if key not in required and key not in optional:
            raise Rejected(f"unknown key {key!r:.40}")
    for key in required:
        if key not in value:
            raise Rejected(f"missing key {key!r}")


def as_list(value: Any, length: int | None = None) -> list[Any]:
    if not isinstance(value, list) or (length is not None and len(value) != length):
        size = "" if length is None else f" of {length}"
        raise Rejected(f"expected a list{size}, found {value!r:.40}")
    return value


def as_integer(value: Any, what: str = "a number") -> int:
    if type(value) is not int:  # isinstance would let True through
        raise Rejected(f"{what} must be an integer, not {value!r:.40}")
    return value


def as_long_integer(value: Any) -> int:
    """A number that is too long for JSON readers may be written as text."""
    if isinstance(value, str) and re.fullmatch("-?[0-9]+", value):
        return int(Decimal(value))
    return as_integer(value)


def as_index(value: Any, size: int, what: str) -> int:
    """An integer from 0 to size − 1. Python would take a negative one as counting from the end."""
    if type(value) is int and 0 <= value < size:
        return value
    span = f"0 to {size - 1}" if size > 0 else "there are none"
    raise Rejected(f"{what} is {as_integer(value, what)}, out of range ({span})")


def pick(things: Sequence[T], position: Any, what: str) -> T:
    return things[as_index(position, len(things), what)]


def escaped(text: str) -> str:
    """Somebody else's text, fit to print within a line: a line break or a control character is spelt out."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def in_digits(number: int) -> str:
    """Python's own `str` refuses a number of over 4,300 digits."""
    return str(Decimal(number))


def as_text(value: Any) -> str:
    if not isinstance(value, str):
        raise Rejected(f"expected text, found {value!r:.40}")
    return value


def as_weights(value: Any, length: int, what: str = "a weight") -> tuple[int, ...]:
    weights = tuple(as_integer(weight, what) for weight in as_list(value, length))
    require(all(weight > 0 for weight in weights), f"{what} is not positive")
    return weights
