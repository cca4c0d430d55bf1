"""Cutting a problem into the columns of a strip. Columns that say the same come out equal, wherever they stand."""

from collections.abc import Iterator, Sequence
from math import inf
from typing import Any, NamedTuple

from ..checker.family import Column, Portion, Strip
from ..checker.problem import Statement
from ..flat.problem import Problem
from ..model.finishing import without_collecting
from .layout import Layout
from .restating import NEW_COLOURS, arrange_and_restate

Parts = tuple[tuple[Statement, ...], ...]
"""A count's statements in each column, from one on to its last."""
Whole = tuple[Parts, int, float]
"""With the count's bounds."""


class Way(NamedTuple):
    """How the problems of one family are cut."""

    axis: int
    sticking_out: bool
    restated: bool
    with_objective: bool


class Cut(NamedTuple):
    strip: Strip
    colours: int
    problem: Problem
    vertices: Sequence[Sequence[int]]
    sources: Sequence[Sequence[int]]
    """For each column, its vertices in the problem, and the constraint behind each of its counts."""


class Cutter:
    def __init__(self, way: Way) -> None:
        self.way = way
        self._known: dict[tuple[Any, ...], Column] = {}

    @without_collecting()
    def cut(self, problem: Problem) -> Cut:
        layout = Layout(problem, self.way.axis)
        if self.way.restated:
            arrange_and_restate(layout, self.way.sticking_out)
        else:
            layout.arrange(self.way.sticking_out)
        positions = layout.positions()
        objective = problem.objective if self.way.with_objective else None
        terms: list[list[tuple[int, int, int]]] = [[] for _ in layout.columns]
        for vertex, colour, weight in objective.terms if objective else ():
            column, number = positions[vertex]
            terms[column] += [(number, colour, weight)] if weight else []

        columns, sources, connected = [], [], tuple(sorted(problem.connected_colours))
        each_column = zip(layout.columns, _counts(layout, positions), _edges(layout, positions), terms, strict=True)
        for vertices, (portions, continued, own_sources), edges, own_terms in each_column:
            domains = tuple([layout.domains[vertex] for vertex in vertices])
            helpers = frozenset([number for number, vertex in enumerate(vertices) if vertex >= problem.visible])
            columns.append(
                self._column(domains, helpers, portions, continued, connected, *edges, (*sorted(own_terms),))
            )
            sources.append(own_sources)
        strip = Strip(tuple(columns), objective.constant if objective else 0)
        return Cut(strip, problem.colours + NEW_COLOURS * self.way.restated, problem, layout.columns, sources)

    def _column(self, *fields: Any) -> Column:
        """Equal columns are one object, which makes strips quick to compare."""
        if (column := self._known.get(fields)) is None:
            column = Column(*fields)
            counts = [
                Portion(own, least, None if most == inf else most, stays) for own, least, most, stays in fields[2]
            ]
            column = self._known[fields] = column._replace(counts=tuple(counts))
        return column


def _counts(layout: Layout, positions: dict[int, tuple[int, int]]) -> Iterator[tuple[Any, int, list[int]]]:
    """For each column: its portions, how many of them are continued, and their sources."""
    beginning: list[dict[Whole, int]] = [{} for _ in layout.columns]
    for statements, least, most, source in layout.sums:
        by_column: dict[int, list[Statement]] = {}
        for vertex, colour, holds, weight in statements:
            column, number = positions[vertex]
            by_column.setdefault(column, []).append((number, colour, holds, weight))
        first, last = (min(by_column), max(by_column)) if by_column else (0, 0)
        parts = tuple([tuple(sorted(by_column.get(column, ()))) for column in range(first, last + 1)])
        beginning[first][parts, least, most] = source

    still_open: list[tuple[Whole, int, int]] = []  # each with its source, and the column in which it began
    for column, begun in enumerate(beginning):
        counts = still_open + [(whole, begun[whole], column) for whole in sorted(begun)]
        portions = [
            (parts[column - first], least, most, column - first + 1 < len(parts))
            for (parts, least, most), _, first in counts
        ]
        yield tuple(portions), len(still_open), [source for _, source, _ in counts]
        still_open = [count for count, portion in zip(counts, portions, strict=True) if portion[3]]


def _edges(
    layout: Layout, positions: dict[int, tuple[int, int]]
) -> Iterator[tuple[int, tuple[tuple[int, int], ...], tuple[int, ...]]]:
    """For each column: how many vertices it inherits, its edges, and the vertices that it passes on."""
    links, inherited = layout.links, list[int]()
    needed_until = {vertex: max([positions[each][0] for each in others]) for vertex, others in links.items() if others}
    for column, vertices in enumerate(layout.columns):
        numbers = {vertex: number for number, vertex in enumerate([*vertices, *inherited])}
        edges = {
            (number, numbers[other])
            for number, vertex in enumerate(vertices)
            for other in links.get(vertex, ())
            if numbers.get(other, -1) > number
        }
        passed_on = [vertex for vertex in (*inherited, *vertices) if needed_until.get(vertex, 0) > column]
        yield len(inherited), tuple(sorted(edges)), tuple([numbers[vertex] for vertex in passed_on])
        inherited = passed_on
