"""The keys of a TOML problem file, and the checks that its keys and values go through."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

from ...errors import InputError, suggestion

SHARED_KEYS = ("title", "colours", "givens", "regions", "differ", "count", "connected", "objective")
"""Boards and maps both take these."""
BOARD_KEYS = ("rows", "columns", "adjacency", "symbols", "forbid", "boxes", "cages")
CHOICE_KEYS = ("tiling", "packing", "loop", "path")
RANGE_KEYS = ("min", "max")
SPELLINGS = {"colors": "colours", "neighbors": "neighbours"}

# In TOML, every key below a [heading] belongs to that table, which surprises people who add a line at the end.
MOVE_IT_UP = "move it above the first [table]"

T = TypeVar("T")
Table = Mapping[str, Any]


def check_keys(keys: Iterable[str], known: Sequence[str]) -> None:
    for key in keys:
        if key in known:
            continue
        if key in SHARED_KEYS or key in BOARD_KEYS:
            raise InputError(f"unknown key {key!r}; {MOVE_IT_UP}")
        raise unknown("key", key, known)


def unknown(what: str, word: str, known: Sequence[str]) -> InputError:
    """The error for a word that is none of those known. It names the one that was probably meant, or lists them."""
    advice = suggestion(word, known)
    if not advice:
        advice = "; the known ones are " + ", ".join(known[:16])
    return InputError(f"unknown {what} {word[:40]!r}{advice}")


def of_type(value: Any, kind: type[T], advice: str) -> T:
    """The value, if it is of this type. Otherwise the advice is the error."""
    if not isinstance(value, kind):
        raise InputError(advice)
    return value


def one_or_more(value: Any) -> list[Any]:
    """Wherever a list is wanted, a single item may be written without brackets."""
    return value if isinstance(value, list) else [value]


def bounds(count: Any, *, signed: bool = False) -> tuple[int | None, int | None]:
    """The least and the most that a count allows. It is a number, or a range that may leave either of them out."""
    limits = count if isinstance(count, dict) else {"min": count, "max": count}
    check_keys(limits, RANGE_KEYS)
    if not limits or any(type(limit) is not int or (limit < 0 and not signed) for limit in limits.values()):
        raise InputError(f"a count is a whole number or a range such as {{ min = 1, max = 3 }}, not {count!r:.40}")
    return limits.get("min"), limits.get("max")
