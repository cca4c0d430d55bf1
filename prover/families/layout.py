"""One problem of a family, with its vertices set out in columns along the direction in which the family grows."""

from collections.abc import Collection, Hashable, Iterator, Sequence
from math import inf
from typing import NamedTuple

from ..checker.problem import Statement
from ..constraints.stated import stated_model
from ..flat.analysis.completion import Ties, completed, links_among
from ..flat.constraints import Count, Differ
from ..flat.problem import Problem


class Sum(NamedTuple):
    """A count, or one colour of a differ."""

    statements: Sequence[Statement]
    least: int
    most: float
    """It is infinite if there is no limit."""
    source: int
    """The position of the constraint that it comes from."""

    @property
    def vertices(self) -> list[int]:
        return [vertex for vertex, _, _, _ in self.statements]


class Layout:
    def __init__(self, problem: Problem, axis: int) -> None:
        """A place's column is its coordinate of that number."""
        self.problem = problem
        self.domains = [tuple(problem.domain(vertex)) for vertex in range(problem.vertices)]
        self.sums = list(_sums_of(problem))
        connected = set(problem.connected_colours)
        self.links = links_among(self.domains, problem.neighbours, connected) if connected else {}
        self.columns: list[list[int]] = []
        self._place_columns = _ranks([each[axis] for each in coordinates_of(problem)])

    def arrange(self, sticking_out: bool, scopes: Sequence[Collection[int]] | None = None) -> None:
        """A column begins with its first place. Helpers are placed by the `scopes`, which by default are the sums'."""
        if scopes is None:
            scopes = [set(each.vertices) for each in self.sums] if self.problem.helpers else []
        columns = self._place_columns
        places = sorted(range(len(columns)), key=columns.__getitem__)
        self.columns = [[]]
        for vertex in completed(self.problem, Ties(scopes, self.links), places, sticking_out):
            if vertex < len(columns) and columns[vertex] == len(self.columns):
                self.columns.append([])
            self.columns[-1].append(vertex)

    def positions(self) -> dict[int, tuple[int, int]]:
        """Each vertex's column, and its number there."""
        return {
            v: (column, number) for column, vertices in enumerate(self.columns) for number, v in enumerate(vertices)
        }


def coordinates_of(problem: Problem) -> Sequence[tuple[Hashable, ...]]:
    """Of each place. A cell has its row and its column, and a vertex that is no tuple has only its number."""
    scene, model = problem.legend.scene, stated_model(problem)
    if shape := scene.shape if scene else problem.shape:
        return [divmod(cell, shape[1]) for cell in range(shape[0] * shape[1])]
    places = scene.places if scene else model.places if model else range(problem.visible)
    tuples = [place for place in places if isinstance(place, tuple)]
    if len(tuples) == len(places) and len(set(map(len, tuples))) == 1 and tuples[0]:
        return tuples
    return [(number,) for number in range(len(places))]


def _ranks(values: Sequence[Hashable]) -> list[int]:
    """Numbers are taken in order of size, and anything else in order of first appearance."""
    numbers = [value for value in values if isinstance(value, int)]
    distinct = sorted(set(numbers)) if len(numbers) == len(values) else dict.fromkeys(values)
    rank = {value: number for number, value in enumerate(distinct)}
    return [rank[value] for value in values]


def _sums_of(problem: Problem) -> Iterator[Sum]:
    """A bound that cannot bind is kept, since it may bind in a longer strip."""
    for source, constraint in enumerate(problem.constraints):
        if isinstance(constraint, Count):
            least, most = max(constraint.min or 0, 0), inf if constraint.max is None else constraint.max
            if (least, most) != (0, inf):
                yield Sum(_statements_of(constraint), least, most, source)
        elif isinstance(constraint, Differ):
            for colour in sorted(set[int]().union(*map(problem.domain, constraint.vertices))):
                yield Sum([(vertex, colour, True, 1) for vertex in constraint.vertices], 0, 1, source)


def _statements_of(count: Count) -> list[Statement]:
    if count.weights:
        return list(count.terms())
    return [(v, c, True, 1) for v, c in count.is_] + [(v, c, False, 1) for v, c in count.is_not]
