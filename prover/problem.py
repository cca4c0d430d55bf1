"""The one object that every question is about: a graph whose vertices take colours under constraints."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from .checker.problem import MAX_CHOICES, MAX_COLOURS, MAX_VERTICES
from .errors import InputError
from .legend import Legend

Statement = tuple[int, int]
"""(vertex, colour)"""
Colouring = tuple[int, ...]
"""A colour for every vertex, helpers included."""
Solution = list[int] | list[list[int]]
"""A colouring as users see it: values, without helpers, and in rows if the problem has a shape."""


@dataclass(frozen=True)
class Count:
    """Between `min` and `max` of the statements hold. A statement that is listed twice counts twice."""

    is_: Sequence[Statement] = ()
    is_not: Sequence[Statement] = ()
    min: int | None = None
    max: int | None = None
    label: str = field(default="", compare=False)
    """What to call it in messages, such as "row 3"."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "is_", tuple((v, c) for v, c in self.is_))
        object.__setattr__(self, "is_not", tuple((v, c) for v, c in self.is_not))

    @property
    def size(self) -> int:
        return len(self.is_) + len(self.is_not)

    @property
    def bounds(self) -> tuple[int, int]:
        return 0 if self.min is None else self.min, self.size if self.max is None else self.max

    def total(self, colouring: Sequence[int]) -> int:
        return sum([colouring[v] == c for v, c in self.is_]) + sum([colouring[v] != c for v, c in self.is_not])


@dataclass(frozen=True)
class Differ:
    """The vertices have pairwise different colours."""

    vertices: Sequence[int]
    label: str = field(default="", compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "vertices", tuple(self.vertices))


@dataclass(frozen=True)
class Connected:
    """The vertices of this colour form one piece along the problem's edges, or there are none."""

    colour: int
    label: str = field(default="", compare=False)


Constraint = Count | Differ | Connected


@dataclass(frozen=True)
class Problem:
    """Give each of `vertices` vertices one of `colours` colours, so that every constraint holds."""

    vertices: int
    colours: int
    edges: Sequence[tuple[int, int]] = ()
    """These matter only to Connected."""
    constraints: Sequence[Constraint] = ()
    shape: tuple[int, int] | None = None
    """(rows, columns), if the non-helper vertices are a board's cells in reading order."""
    domains: Mapping[int, Sequence[int]] = field(default_factory=dict, hash=False)
    """The colours open to a vertex, where that is not all of them."""
    helpers: int = 0
    """How many of the last vertices are helpers, which do not tell solutions apart."""
    legend: Legend = field(default_factory=Legend, compare=False, repr=False)

    def __post_init__(self) -> None:
        check_size(self.vertices, self.colours)
        object.__setattr__(self, "edges", tuple((u, v) for u, v in self.edges))
        object.__setattr__(self, "constraints", tuple(self.constraints))
        object.__setattr__(self, "domains", {v: tuple(sorted(set(d))) for v, d in self.domains.items()})
        _in_range("the number of helpers", [self.helpers], self.vertices + 1)
        if self.shape is not None:
            object.__setattr__(self, "shape", tuple(self.shape))
            _in_range("a side of the shape", self.shape, MAX_VERTICES + 1)
            if len(self.shape) != 2 or not self.shape[0] * self.shape[1] == self.visible > 0:
                raise InputError(f"the shape {self.shape} does not hold {self.visible} non-helper vertices")
        vertices = [*self.domains, *(v for edge in self.edges for v in edge)]
        colours = [c for domain in self.domains.values() for c in domain]
        if len(colours) + (self.vertices - len(self.domains)) * self.colours > MAX_CHOICES:
            raise InputError(f"vertices × colours is over the limit of {MAX_CHOICES:,}")
        for constraint in self.constraints:
            if isinstance(constraint, Count):
                vertices += [v for v, _ in (*constraint.is_, *constraint.is_not)]
                colours += [c for _, c in (*constraint.is_, *constraint.is_not)]
                if any(type(bound) is not int for bound in constraint.bounds):
                    raise InputError(f"the bounds of a count must be integers, not {constraint.bounds}")
            elif isinstance(constraint, Differ):
                vertices += constraint.vertices
            else:
                colours.append(constraint.colour)
        _in_range("vertex", vertices, self.vertices)
        _in_range("colour", colours, self.colours)

    @property
    def visible(self) -> int:
        """The number of non-helper vertices."""
        return self.vertices - self.helpers

    @cached_property
    def neighbours(self) -> list[list[int]]:
        found: list[set[int]] = [set() for _ in range(self.vertices)]
        for u, v in self.edges:
            if u != v:
                found[u].add(v)
                found[v].add(u)
        return [sorted(each) for each in found]

    def domain(self, vertex: int) -> Sequence[int]:
        return self.domains.get(vertex, range(self.colours))

    def narrowed(self, allowed: Mapping[int, Iterable[int]]) -> Problem:
        """The same problem, with each of these vertices kept to these colours."""
        smaller = {v: [c for c in colours if c in self.domain(v)] for v, colours in allowed.items()}
        return replace(self, domains={**self.domains, **smaller})

    def with_legend(self, **changes: Any) -> Problem:
        twin = copy(self)  # not replace(), which would validate everything again
        object.__setattr__(twin, "legend", replace(self.legend, **changes))
        return twin

    def pieces(self, vertices: Iterable[int]) -> Iterator[list[int]]:
        """The connected pieces of these vertices, in order of their first vertex."""
        left = set(vertices)
        for start in sorted(left):
            if start in left:
                left.remove(start)
                piece = [start]
                for vertex in piece:
                    found = [v for v in self.neighbours[vertex] if v in left]
                    left.difference_update(found)
                    piece += found
                yield piece

    def holds(self, constraint: Constraint, colouring: Sequence[int]) -> bool:
        if isinstance(constraint, Count):
            least, most = constraint.bounds
            return least <= constraint.total(colouring) <= most
        if isinstance(constraint, Differ):
            return len({colouring[v] for v in constraint.vertices}) == len(constraint.vertices)
        return len(list(self.pieces(v for v, c in enumerate(colouring) if c == constraint.colour))) <= 1

    def is_solution(self, colouring: Sequence[int]) -> bool:
        """Does this colouring of all the vertices, helpers included, satisfy the problem?"""
        return (
            len(colouring) == self.vertices
            and all(0 <= colour < self.colours for colour in set(colouring))
            and all(colouring[v] in domain for v, domain in self.domains.items())
            and all(self.holds(constraint, colouring) for constraint in self.constraints)
        )

    def value(self, colour: int) -> int:
        """What stands for this colour in a solution."""
        return self.legend.values[colour] if self.legend.values else colour

    def colours_called(self, colour: int | str) -> list[int]:
        """The colours that show as this value, given by number or by name."""
        names, word = self.legend.colour_names, str(colour).strip().casefold()
        values = {str(value): value for value in map(self.value, range(self.colours))}
        wanted = (values | {name.casefold(): value for value, name in enumerate(names)}).get(word)
        if wanted is None:
            span = f"{min(values.values())} to {max(values.values())}" if values else "none"
            raise InputError(f"there is no colour {colour!r}; the colours are {', '.join([*names, span])}")
        return [each for each in range(self.colours) if self.value(each) == wanted]

    def solution(self, colouring: Sequence[int]) -> Solution:
        return self.rows([self.value(colour) for colour in colouring[: self.visible]])

    def rows(self, values: list[int]) -> Solution:
        if self.shape is None:
            return values
        return [values[start : start + self.shape[1]] for start in range(0, len(values), self.shape[1])]

    def vertex_name(self, vertex: int) -> str:
        if vertex < len(self.legend.vertex_names):
            return self.legend.vertex_names[vertex]
        if self.shape and vertex < self.visible:
            return f"r{vertex // self.shape[1] + 1}c{vertex % self.shape[1] + 1}"
        return str(vertex)

    def to_json(self) -> dict[str, Any]:
        """The content of a problem file."""
        data: dict[str, Any] = {"format": 1, "vertices": self.vertices, "colours": self.colours}
        if self.shape:
            data["shape"] = list(self.shape)
        if self.helpers:
            data["helpers"] = self.helpers
        if self.domains:
            data["domains"] = [[vertex, list(domain)] for vertex, domain in sorted(self.domains.items())]
        return data | {
            "edges": list(map(list, self.edges)),
            "constraints": list(map(_to_json, self.constraints)),
        }


def _to_json(constraint: Constraint) -> dict[str, Any]:
    if isinstance(constraint, Differ):
        return {"kind": "differ", "vertices": list(constraint.vertices)}
    if isinstance(constraint, Connected):
        return {"kind": "connected", "colour": constraint.colour}
    parts = {"is": list(map(list, constraint.is_)), "is_not": list(map(list, constraint.is_not))}
    every = {"kind": "count", **parts, "min": constraint.min, "max": constraint.max}
    return {key: value for key, value in every.items() if value not in (None, [])}


def check_size(vertices: int, colours: int) -> None:
    """Refuse a problem that is past the limits. Families call this before they build anything."""
    for what, number, limit in (("vertices", vertices, MAX_VERTICES), ("colours", colours, MAX_COLOURS)):
        if type(number) is not int or not 0 <= number <= limit:
            raise InputError(f"the number of {what} must be a whole number from 0 to {limit:,}, not {number!r}")


def _in_range(what: str, numbers: Iterable[int], size: int) -> None:
    for number in numbers:
        if type(number) is not int or not 0 <= number < size:
            raise InputError(f"{what} {number!r} is out of range ({f'0 to {size - 1}' if size else 'there are none'})")
