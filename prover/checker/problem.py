"""What a problem file means: which colourings are its solutions."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from .strict import Rejected, fields, index, integer, items, pick, require

MAX_VERTICES = 1_000_000
MAX_COLOURS = 10_000
MAX_CHOICES = 10_000_000  # the sizes of all the domains, added up


@dataclass(frozen=True)
class Count:
    statements: tuple[tuple[int, int, bool], ...]  # sorted (vertex, colour, "is" or "is not")
    least: int
    most: int


@dataclass(frozen=True)
class Differ:
    vertices: tuple[int, ...]  # sorted


@dataclass(frozen=True)
class Connected:
    colour: int


Constraint = Count | Differ | Connected
Kind = TypeVar("Kind", Count, Differ, Connected)


@dataclass(frozen=True)
class Problem:
    colours: int
    domains: tuple[Sequence[int], ...]  # for each vertex, the colours open to it, in order
    edges: frozenset[tuple[int, int]]  # (u, v) with u < v
    constraints: tuple[Constraint, ...]
    visible: int  # the vertices from this one on are helpers
    shape: tuple[int, int] | None

    @cached_property
    def neighbours(self) -> list[list[int]]:
        result: list[list[int]] = [[] for _ in self.domains]
        for u, v in self.edges:
            result[u].append(v)
            result[v].append(u)
        return result

    def cited(self, position: Any, kind: type[Kind]) -> Kind:
        constraint = pick(self.constraints, position, "the cited constraint")
        if not isinstance(constraint, kind):
            raise Rejected(f"constraint {position} is not of kind {kind.__name__.lower()}")
        return constraint

    def essence(self) -> object:
        """Equal for two files that differ only in layout, order and repetition."""
        domains = [tuple(domain) for domain in self.domains]
        return self.colours, domains, self.edges, set(self.constraints), self.visible

    def test(self, colouring: Any) -> None:
        """Reject anything but a solution."""
        for colour, domain in zip(items(colouring, len(self.domains)), self.domains, strict=True):
            require(integer(colour, "a colour") in domain, "a vertex has a colour outside its domain")
        for position, constraint in enumerate(self.constraints):
            if not self._holds(constraint, colouring):
                raise Rejected(f"it breaks constraint {position} ({type(constraint).__name__.lower()})")

    def _holds(self, constraint: Constraint, colouring: list[int]) -> bool:
        if isinstance(constraint, Count):
            total = sum([(colouring[v] == c) == sign for v, c, sign in constraint.statements])
            return constraint.least <= total <= constraint.most
        if isinstance(constraint, Differ):
            return len({colouring[v] for v in constraint.vertices}) == len(constraint.vertices)
        unreached = {v for v, c in enumerate(colouring) if c == constraint.colour}
        stack = [unreached.pop()] if unreached else []
        while stack:
            found = unreached.intersection(self.neighbours[stack.pop()])
            unreached -= found
            stack += found
        return not unreached


def edge_set(pairs: Any) -> frozenset[tuple[int, int]]:
    return frozenset((min(u, v), max(u, v)) for u, v in pairs if u != v)


def grid_edges(rows: int, columns: int, steps: Any = ((0, 1), (1, 0)), wrap: bool = False) -> Any:
    return edge_set(
        (r * columns + c, (r + down) % rows * columns + (c + right) % columns)
        for r in range(rows)
        for c in range(columns)
        for down, right in steps
        if wrap or (0 <= r + down < rows and 0 <= c + right < columns)
    )


def read_problem(data: Any) -> Problem:
    fields(data, "format vertices colours", "edges constraints domains helpers shape")
    require(integer(data["format"], "format") == 1, f"unknown format version {data['format']}")
    size = index(data["vertices"], MAX_VERTICES + 1, "the number of vertices")
    colours = index(data["colours"], MAX_COLOURS + 1, "the number of colours")
    visible = size - index(data.get("helpers", 0), size + 1, "the number of helpers")

    def vertex(value: Any) -> int:
        return index(value, size, "a vertex")

    def colour(value: Any) -> int:
        return index(value, colours, "a colour")

    def constraint(entry: Any) -> Constraint:
        kind = fields(entry, "kind", "is is_not min max vertices colour")["kind"]
        if kind == "differ":
            return Differ(tuple(sorted(map(vertex, items(fields(entry, "kind vertices")["vertices"])))))
        if kind == "connected":
            return Connected(colour(fields(entry, "kind colour")["colour"]))
        require(kind == "count", f"unknown kind of constraint {kind!r:.40}")
        fields(entry, "kind", "is is_not min max")
        statements = sorted(
            (vertex(items(pair, 2)[0]), colour(pair[1]), key == "is")
            for key in ("is", "is_not")
            for pair in items(entry.get(key, []))
        )
        least, most = entry.get("min", 0), entry.get("max", len(statements))
        return Count(tuple(statements), integer(least, "min"), integer(most, "max"))

    listed = [items(entry, 2) for entry in items(data.get("domains", []))]
    narrowed = {vertex(v): tuple(sorted(set(map(colour, items(domain))))) for v, domain in listed}
    require(len(narrowed) == len(listed), "a vertex has two domains")
    every = range(colours)
    domains = tuple(narrowed.get(v, every) for v in range(size))
    require(sum(map(len, domains)) <= MAX_CHOICES, f"the domains hold over {MAX_CHOICES:,} colours in all")
    shape = None
    if "shape" in data:
        rows, columns = (index(side, MAX_VERTICES + 1, "a side") for side in items(data["shape"], 2))
        require(rows * columns == visible > 0, "the shape must hold exactly the non-helper vertices")
        shape = rows, columns
    edges = edge_set(map(vertex, items(edge, 2)) for edge in items(data.get("edges", [])))
    constraints = tuple(map(constraint, items(data.get("constraints", []))))
    return Problem(colours, domains, edges, constraints, visible, shape)
