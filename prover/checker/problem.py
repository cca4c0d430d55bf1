"""What a problem means: which colourings are its solutions.

The rest of prover has a Problem class of its own. This one is apart on purpose, so that no bug can be shared.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, TypeVar, assert_never

from .grids import Edges
from .reflections import Reflections
from .strict import Rejected, as_index, as_integer, as_list, pick, require

Statement = tuple[int, int, bool, int]
"""(v, c, True, w) says that vertex v has colour c, and (v, c, False, w) that it does not. Its weight w is positive."""


class Count(NamedTuple):
    """The weights of the statements that hold add up to at least `least`, and at most `most`."""

    statements: tuple[Statement, ...]  # sorted
    least: int
    most: int

    @property
    def weights(self) -> tuple[int, ...]:
        return tuple([statement[3] for statement in self.statements])

    def total(self, colouring: Sequence[int]) -> int:
        total = 0
        for vertex, colour, affirmed, weight in self.statements:
            if (colouring[vertex] == colour) == affirmed:
                total += weight
        return total


@dataclass(frozen=True)
class Differ:
    """No two entries of the list have the same colour."""

    vertices: tuple[int, ...]  # sorted


@dataclass(frozen=True)
class Connected:
    """Any two vertices of the colour are joined by a path of edges that stays in the colour."""

    colour: int


Constraint = Count | Differ | Connected
Kind = TypeVar("Kind", Count, Differ, Connected)


class Integer(NamedTuple):
    """Its value is `lowest` plus a binary number. A digit of that is 1 if its vertex has the colour."""

    lowest: int
    highest: int
    first: int
    colour: int

    @property
    def digits(self) -> range:
        """The least significant comes first."""
        return range(self.first, self.first + (self.highest - self.lowest).bit_length())


class Linear(NamedTuple):
    """A constraint on integers, as its file states it. It is kept for wording; what it means is a Count."""

    multiples: tuple[tuple[int, int], ...]  # an integer's number, and its coefficient
    statements: tuple[Statement, ...]
    least: int | None
    most: int | None
    conditions: tuple[Statement, ...] = ()
    constant: int = 0


@dataclass(frozen=True)
class Objective:
    """Its value is `lowest`, plus the weights of the statements that hold."""

    statements: tuple[Statement, ...]  # sorted
    lowest: int

    @staticmethod
    def of(terms: Sequence[tuple[int, int, int]], constant: int) -> Objective:
        """From vertices, colours and weights. A negative weight, −w·x, is read as w·(not x) − w."""
        statements = sorted([(vertex, colour, weight > 0, abs(weight)) for vertex, colour, weight in terms])
        return Objective(tuple(statements), constant + sum([min(weight, 0) for _, _, weight in terms]))


@dataclass(frozen=True)
class Scene:
    """Which of the non-helper vertices stand for edges, tiles or regions. They follow the cells, or `places`."""

    places: int
    shape: tuple[int, int] | None
    objects: tuple[tuple[int, int, tuple[int, ...]], ...]  # each one's group, its colour if chosen, and its places
    named_pieces: Mapping[int, str] = field(default_factory=dict, compare=False)  # by object, in groups that are named
    has_nameless_pieces: bool = field(default=False, compare=False)  # does a group that is not named have several?
    integers: tuple[str, ...] = ()  # the names of the first integers, whose digits follow the objects


@dataclass(frozen=True)
class Problem:
    colours: int
    domains: tuple[Sequence[int], ...]  # for each vertex, the colours open to it, in order
    edges: Edges
    constraints: tuple[Constraint, ...]
    visible: int  # the vertices from this one on are helpers
    shape: tuple[int, int] | None
    values: tuple[int, ...] | None = None  # what each colour shows as, if the file says
    hole: int | None = None  # the value that marks a cell as no part of the board
    objective: Objective | None = None
    scene: Scene | None = None
    reflections: Reflections | None = None
    integers: tuple[Integer, ...] = ()
    as_stated: Mapping[int | str, Linear] = field(default_factory=dict, compare=False)  # by position, or "objective"

    @property
    def vertices(self) -> int:
        return len(self.domains)

    @property
    def hole_colours(self) -> set[int]:
        return {colour for colour, value in enumerate(self.values or ()) if value == self.hole}

    @cached_property
    def neighbours(self) -> list[list[int]]:
        result: list[list[int]] = [[] for _ in self.domains]
        for u, v in self.edges:
            result[u].append(v)
            result[v].append(u)
        return result

    def require_solution(self, colouring: Any) -> None:
        for colour, domain in zip(as_list(colouring, self.vertices), self.domains, strict=True):
            require(as_integer(colour, "a colour") in domain, "a vertex has a colour outside its domain")
        for position, constraint in enumerate(self.constraints):
            if not self._holds(constraint, colouring):
                raise Rejected(f"it breaks constraint {position} ({type(constraint).__name__.lower()})")

    def _holds(self, constraint: Constraint, colouring: list[int]) -> bool:
        match constraint:
            case Count():
                return constraint.least <= constraint.total(colouring) <= constraint.most
            case Differ():
                return len({colouring[vertex] for vertex in constraint.vertices}) == len(constraint.vertices)
            case Connected():
                return self._is_connected({v for v, colour in enumerate(colouring) if colour == constraint.colour})
            case _:
                assert_never(constraint)

    def _is_connected(self, vertices: set[int]) -> bool:
        unreached = set(vertices)
        to_visit = [unreached.pop()] if unreached else []
        while to_visit:
            found = unreached.intersection(self.neighbours[to_visit.pop()])
            unreached -= found
            to_visit += found
        return not unreached

    def is_same_as(self, other: Problem) -> bool:
        """The order and repetition of constraints do not matter, nor does a shape that only one of the two states.

        A file that gives no values is worded in terms of its bare colours, and that holds whatever they show as.
        Likewise, one that does not say how symmetries treat its colours or pieces is worded to say what they do.
        """
        return (
            self.colours == other.colours
            and list(map(tuple, self.domains)) == list(map(tuple, other.domains))
            and self.edges == other.edges
            and set(self.constraints) == set(other.constraints)
            and self.visible == other.visible
            and (self.scene, self.integers) == (other.scene, other.integers)
            and self._named_pieces in ({}, other._named_pieces)
            and self.reflections in (None, other.reflections)
            and (self.objective is None or other.objective in (None, self.objective))
            and (self.values is None or (self.values, self.hole) == (other.values, other.hole))
            and (self.shape is None or other.shape is None or self.shape == other.shape)
        )

    @property
    def _named_pieces(self) -> Mapping[int, str]:
        return self.scene.named_pieces if self.scene else {}

    # What a certificate cites, once it is known to exist

    def vertex(self, cited: Any) -> int:
        return as_index(cited, self.vertices, "a vertex")

    def colour(self, cited: Any) -> int:
        return as_index(cited, self.colours, "a colour")

    def constraint(self, position: Any, kind: type[Kind]) -> Kind:
        constraint = pick(self.constraints, position, "the cited constraint")
        if not isinstance(constraint, kind):
            raise Rejected(f"constraint {position} is not of kind {kind.__name__.lower()}")
        return constraint
