"""What a family means: one problem for each n from its first on, each of them a strip of columns.

A count or an edge may reach from one column into later ones. So each column hands on to the next the counts that are
still open, and the vertices that may still get an edge. It names nothing else outside itself.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .problem import Connected, Count, Objective, Problem, Statement

Bounds = tuple[int, int | None]
"""The least and the most that a count may come to. None is no limit."""


class Portion(NamedTuple):
    """What one column has of a count. Each portion repeats the bounds, which are on the whole count."""

    statements: tuple[Statement, ...]
    least: int
    most: int | None
    stays_open: bool


class Junction(NamedTuple):
    """What passes from one column to the next. The two must agree on it."""

    counts: tuple[Bounds, ...]
    vertices: int
    connected: tuple[int, ...]


class Column(NamedTuple):
    """Its own vertices are numbered from 0, and those that it inherits come after them."""

    domains: tuple[tuple[int, ...], ...]
    helpers: frozenset[int]
    counts: tuple[Portion, ...]
    continued: int
    """Its first so many counts go on with those that the column before has left open, in order."""
    connected: tuple[int, ...]
    """The colours that must be connected in the whole strip."""
    inherited: int
    edges: tuple[tuple[int, int], ...]
    """Pairs (u, v) with u < v, of which u is its own."""
    passed_on: tuple[int, ...]
    """The vertices that the next column inherits, in order."""
    objective: tuple[tuple[int, int, int], ...]
    """(vertex, colour, weight). The weight, which may be negative, is added if the vertex has the colour."""

    @property
    def before(self) -> Junction:
        bounds = tuple((each.least, each.most) for each in self.counts[: self.continued])
        return Junction(bounds, self.inherited, self.connected)

    @property
    def after(self) -> Junction:
        bounds = tuple((each.least, each.most) for each in self.counts if each.stays_open)
        return Junction(bounds, len(self.passed_on), self.connected)


class Strip(NamedTuple):
    """One problem. Nothing passes into its first column, or out of its last."""

    columns: tuple[Column, ...]
    constant: int
    """Of the objective."""


class Strand(NamedTuple):
    """Strips that differ only in how often a block of columns stands between their start and their ending."""

    start: tuple[Column, ...]
    block: tuple[Column, ...]
    ending: tuple[Column, ...]
    repeats: int
    """How many blocks the first of the strips has. Each of the others has one more."""
    constant: int
    constant_step: int
    """The objective's constant in the first of the strips, and what each further block adds to it."""

    def strip(self, number: int) -> Strip:
        columns = self.start + self.block * (self.repeats + number) + self.ending
        return Strip(columns, self.constant + number * self.constant_step)


@dataclass(frozen=True)
class Family:
    """The short strips are the problems from n = `first` on. After those, the strands take turns to give the next."""

    first: int
    colours: int
    short: tuple[Strip, ...]
    strands: tuple[Strand, ...]

    @property
    def first_long(self) -> int:
        return self.first + len(self.short)

    def strip(self, n: int) -> Strip:
        if n < self.first_long:
            return self.short[n - self.first]
        number, turn = divmod(n - self.first_long, len(self.strands))
        return self.strands[turn].strip(number)


def problem_of(strip: Strip, colours: int) -> tuple[Problem, tuple[int, ...]]:
    """The strip as a problem, whose helpers come last, and that problem's vertices in the order of the strip."""
    columns = strip.columns
    is_helper = [vertex in column.helpers for column in columns for vertex in range(len(column.domains))]
    positions = sorted(range(len(is_helper)), key=is_helper.__getitem__)
    order = sorted(range(len(positions)), key=positions.__getitem__)
    domains = [domain for column in columns for domain in column.domains]

    wholes: list[tuple[list[Statement], Portion]] = []
    still_open: list[list[Statement]] = []
    inherited: Sequence[int] = ()
    edges, terms, done = set[tuple[int, int]](), list[tuple[int, int, int]](), 0
    for column in columns:
        vertices = [*order[done : done + len(column.domains)], *inherited]
        done += len(column.domains)
        counts = still_open + [[] for _ in column.counts[column.continued :]]
        for statements, portion in zip(counts, column.counts, strict=True):
            statements += [(vertices[v], c, affirmed, weight) for v, c, affirmed, weight in portion.statements]
        wholes += zip(counts[column.continued :], column.counts[column.continued :], strict=True)
        edges.update((min(vertices[u], vertices[v]), max(vertices[u], vertices[v])) for u, v in column.edges)
        terms += [(vertices[vertex], colour, weight) for vertex, colour, weight in column.objective]
        still_open = [each for each, portion in zip(counts, column.counts, strict=True) if portion.stays_open]
        inherited = [vertices[vertex] for vertex in column.passed_on]

    problem = Problem(
        colours=colours,
        domains=tuple([domains[position] for position in positions]),
        edges=frozenset(edges),
        constraints=(*(_count(*whole) for whole in wholes), *map(Connected, columns[0].connected)),
        visible=is_helper.count(False),
        shape=None,
        objective=Objective.of(terms, strip.constant),
    )
    return problem, tuple(order)


def _count(statements: Sequence[Statement], portion: Portion) -> Count:
    most = sum([weight for *_, weight in statements]) if portion.most is None else portion.most
    return Count(tuple(sorted(statements)), portion.least, most)
