"""Reading untrusted JSON. Whatever is not exactly as expected is rejected, never repaired."""

import json
from collections.abc import Sequence
from typing import Any, TypeVar

T = TypeVar("T")


class Rejected(Exception):
    """The certificate does not prove its claim. The message says why."""


def require(condition: object, reason: str) -> None:
    if not condition:
        raise Rejected(reason)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result = dict(pairs)
    require(len(result) == len(pairs), "a key is repeated")
    return result


_DECODER = json.JSONDecoder(object_pairs_hook=_object)


def parse_json(text: str) -> Any:
    try:
        return _DECODER.decode(text)
    except (ValueError, RecursionError) as error:
        raise Rejected(f"malformed JSON: {error}") from None


def fields(value: Any, required: str, optional: str = "") -> dict[str, Any]:
    """An object with all the required keys, and no others but the optional ones."""
    if not isinstance(value, dict):
        raise Rejected(f"expected an object, found {value!r:.40}")
    for key in value.keys() - required.split() - set(optional.split()):
        raise Rejected(f"unknown key {key!r:.40}")
    for key in set(required.split()) - value.keys():
        raise Rejected(f"missing key {key!r}")
    return value


def items(value: Any, length: int | None = None) -> list[Any]:
    if not isinstance(value, list) or length not in (None, len(value)):
        size = "" if length is None else f" of {length}"
        raise Rejected(f"expected a list{size}, found {value!r:.40}")
    return value


def integer(value: Any, what: str = "a number") -> int:
    if type(value) is not int:  # isinstance would let True through
        raise Rejected(f"{what} must be an integer, not {value!r:.40}")
    return value


def index(value: Any, size: int, what: str) -> int:
    if not 0 <= integer(value, what) < size:
        raise Rejected(f"{what} is {value}, out of range ({f'0 to {size - 1}' if size else 'there are none'})")
    return int(value)


def pick(things: Sequence[T], position: Any, what: str) -> T:
    return things[index(position, len(things), what)]
