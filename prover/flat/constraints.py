"""The three kinds of constraint. Each says here what it means, what it names, and how it is saved.

Every kind has the same members:

- `scope` and `colours` are the vertices and the colours that it names, with any repeats. `size` is the length of
  its scope.
- `holds(colouring, neighbours)` says whether a colouring satisfies it.
- `permuted(image)` is the constraint with each vertex v renamed to `image[v]`. It is in a normal form, so two
  constraints that differ only in the order of their lists give equal results.
- `to_json()` is its entry in a problem file.
- `label` is what messages call it, such as "row 3", and `rule` is the group that a builder put it in. Neither
  changes its meaning, so equality ignores them.

Code that has to treat the kinds differently uses a `match` that ends in `assert_never`.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ..errors import InputError
from ..integers import plain
from .graph import Neighbours, components
from .rule import Rule

LARGEST_PRINTED = 10**4300 - 1

Statement = tuple[int, int]
"""(vertex, colour), read as "this vertex has this colour"."""

Term = tuple[int, int, bool, int]
"""A vertex, a colour, whether the vertex is to have it, and a positive weight."""


@dataclass(frozen=True, init=False)
class Count:
    """Between `min` and `max` of the statements hold. A statement that is listed twice counts twice.

    With `weights`, a positive one for each statement of `is_` and then of `is_not`, each counts so many times.
    """

    is_: Sequence[Statement] = ()
    is_not: Sequence[Statement] = ()
    min: int | None = None
    max: int | None = None
    label: str = field(default="", compare=False)
    rule: Rule | None = field(default=None, compare=False, repr=False)
    weights: Sequence[int] | None = None

    def __init__(
        self,
        is_: Iterable[Statement] = (),
        is_not: Iterable[Statement] = (),
        min: int | None = None,
        max: int | None = None,
        label: str = "",
        rule: Rule | None = None,
        weights: Sequence[int] | None = None,
    ) -> None:
        """It is written out because a model makes very many, and a frozen class sets its fields slowly one by one."""
        if weights is not None and any(isinstance(each, set | frozenset) for each in (is_, is_not, weights)):
            raise InputError("a set has no order to match weights by; give a count lists")
        is_ = tuple([(vertex, colour) for vertex, colour in is_])
        is_not = tuple([(vertex, colour) for vertex, colour in is_not])
        if weights is not None:
            weights = tuple(map(plain, weights))
            if len(weights) != len(is_) + len(is_not) or not all(type(each) is int and each > 0 for each in weights):
                raise InputError("a count's weights are positive whole numbers, one for each statement")
            weights = None if set(weights) <= {1} else weights
        vars(self).update(is_=is_, is_not=is_not, min=min, max=max, label=label, rule=rule, weights=weights)

    @staticmethod
    def unweighted(
        is_: list[Statement], is_not: list[Statement], min: int | None, max: int | None, label: str, rule: Rule | None
    ) -> Count:
        """For a lowering, whose statements are plain pairs already. The constructor would copy each one."""
        count = object.__new__(Count)
        vars(count).update(is_=tuple(is_), is_not=tuple(is_not), min=min, max=max, label=label, rule=rule, weights=None)
        return count

    @staticmethod
    def of_terms(terms: Iterable[Term], least: int | None = None, most: int | None = None) -> Count:
        in_order = sorted(terms, key=lambda term: not term[2])
        is_ = [(vertex, colour) for vertex, colour, affirmed, _ in in_order if affirmed]
        is_not = [(vertex, colour) for vertex, colour, affirmed, _ in in_order if not affirmed]
        return Count(is_, is_not, least, most, weights=[weight for *_, weight in in_order])

    def terms(self) -> Iterator[Term]:
        statements = [(v, c, True) for v, c in self.is_] + [(v, c, False) for v, c in self.is_not]
        for statement, weight in zip(statements, self.weights or [1] * self.size, strict=True):
            yield *statement, weight

    def spelt_out(self) -> Count:
        """The same count with no weights: each statement is repeated instead."""
        is_ = [(v, c) for v, c, affirmed, weight in self.terms() if affirmed for _ in range(weight)]
        is_not = [(v, c) for v, c, affirmed, weight in self.terms() if not affirmed for _ in range(weight)]
        return replace(self, is_=is_, is_not=is_not, weights=None)

    @property
    def size(self) -> int:
        return len(self.is_) + len(self.is_not)

    @property
    def bounds(self) -> tuple[int, int]:
        """The least and the most statements that may hold, with a missing bound filled in."""
        least = 0 if self.min is None else self.min
        most = self.max
        if most is None:
            most = sum(self.weights) if self.weights else len(self.is_) + len(self.is_not)
        return least, most

    @property
    def scope(self) -> Sequence[int]:
        return [vertex for vertex, _ in (*self.is_, *self.is_not)]

    @property
    def colours(self) -> Sequence[int]:
        return [colour for _, colour in (*self.is_, *self.is_not)]

    def total(self, colouring: Sequence[int]) -> int:
        """How many of the statements hold."""
        if self.weights:
            return sum(weight for v, c, affirmed, weight in self.terms() if (colouring[v] == c) == affirmed)
        total = 0
        for vertex, colour in self.is_:
            total += colouring[vertex] == colour
        for vertex, colour in self.is_not:
            total += colouring[vertex] != colour
        return total

    def holds(self, colouring: Sequence[int], neighbours: Neighbours) -> bool:
        least, most = self.bounds
        return least <= self.total(colouring) <= most

    def permuted(self, image: Sequence[int]) -> Count:
        if self.weights:
            terms = sorted((image[v], c, affirmed, weight) for v, c, affirmed, weight in self.terms())
            return Count.of_terms(terms, *self.bounds)
        is_ = sorted([(image[vertex], colour) for vertex, colour in self.is_])
        is_not = sorted([(image[vertex], colour) for vertex, colour in self.is_not])
        return Count.unweighted(is_, is_not, *self.bounds, "", None)

    def to_json(self) -> dict[str, Any]:
        entry: dict[str, Any] = {"kind": "count"}
        if self.is_:
            entry["is"] = list(map(list, self.is_))
        if self.is_not:
            entry["is_not"] = list(map(list, self.is_not))
        if self.weights:
            entry["weights"] = list(self.weights)
        if self.min is not None:
            entry["min"] = _printable(self.min)
        if self.max is not None:
            entry["max"] = _printable(self.max)
        return entry

    @staticmethod
    def from_json(entry: Mapping[str, Any]) -> Count:
        statements = entry.get("is", ()), entry.get("is_not", ())
        return Count(*statements, entry.get("min"), entry.get("max"), weights=entry.get("weights"))


def _printable(bound: int) -> int:
    """Python prints no integer of over 4,300 digits. No count comes near that, so the largest that it does will do."""
    if type(bound) is int and abs(bound) > LARGEST_PRINTED:
        return LARGEST_PRINTED if bound > 0 else -LARGEST_PRINTED
    return bound


@dataclass(frozen=True)
class Differ:
    """The vertices have pairwise different colours."""

    vertices: Sequence[int]
    label: str = field(default="", compare=False)
    rule: Rule | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "vertices", tuple(self.vertices))

    @property
    def size(self) -> int:
        return len(self.vertices)

    @property
    def scope(self) -> Sequence[int]:
        return self.vertices

    @property
    def colours(self) -> Sequence[int]:
        return ()

    def holds(self, colouring: Sequence[int], neighbours: Neighbours) -> bool:
        return len({colouring[vertex] for vertex in self.vertices}) == len(self.vertices)

    def permuted(self, image: Sequence[int]) -> Differ:
        return Differ(sorted([image[vertex] for vertex in self.vertices]))

    def to_json(self) -> dict[str, Any]:
        return {"kind": "differ", "vertices": list(self.vertices)}

    @staticmethod
    def from_json(entry: Mapping[str, Any]) -> Differ:
        return Differ(entry["vertices"])


@dataclass(frozen=True)
class Connected:
    """The vertices of this colour form one component along the problem's edges, or there are none."""

    colour: int
    label: str = field(default="", compare=False)
    rule: Rule | None = field(default=None, compare=False, repr=False)

    @property
    def size(self) -> int:
        return 0

    @property
    def scope(self) -> Sequence[int]:
        """It speaks of the whole graph, and names no vertex."""
        return ()

    @property
    def colours(self) -> Sequence[int]:
        return (self.colour,)

    def components(self, colouring: Sequence[int], neighbours: Neighbours) -> list[list[int]]:
        coloured = [vertex for vertex, colour in enumerate(colouring) if colour == self.colour]
        return list(components(neighbours, coloured))

    def holds(self, colouring: Sequence[int], neighbours: Neighbours) -> bool:
        return len(self.components(colouring, neighbours)) <= 1

    def permuted(self, image: Sequence[int]) -> Connected:
        """It keeps its meaning only if the image keeps the edges, which is for the caller to test."""
        return Connected(self.colour)

    def to_json(self) -> dict[str, Any]:
        return {"kind": "connected", "colour": self.colour}

    @staticmethod
    def from_json(entry: Mapping[str, Any]) -> Connected:
        return Connected(entry["colour"])


Constraint = Count | Differ | Connected
KINDS: Mapping[str, type[Constraint]] = {"count": Count, "differ": Differ, "connected": Connected}
"""Each kind, by its name in a problem file."""
