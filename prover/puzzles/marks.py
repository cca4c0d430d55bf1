"""The fields of Clues and Entries, each as a dictionary from places, so that codecs can treat them alike."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypeVar

from .puzzle import Clues, Entries

Holder = TypeVar("Holder", Clues, Entries)


def marks_in(holder: Clues | Entries, field: str) -> Mapping[Any, Any]:
    """A field that is a set has True at each of its places."""
    marks = getattr(holder, field)
    return dict.fromkeys(sorted(marks), True) if isinstance(marks, frozenset) else marks


def with_marks(holder: Holder, field: str, marks: Mapping[Any, Any]) -> Holder:
    """These take the place of the field's own."""
    is_a_set = isinstance(getattr(holder, field), frozenset)
    changes: dict[str, Any] = {field: frozenset(marks) if is_a_set else dict(sorted(marks.items()))}
    return replace(holder, **changes)
