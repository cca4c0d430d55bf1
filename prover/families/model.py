"""State a problem on any graph, a rule at a time, with names for its vertices and colours."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from difflib import get_close_matches
from typing import Generic, NamedTuple, TypeVar

from ..errors import InputError
from ..legend import Legend
from ..problem import Connected, Constraint, Count, Differ, Problem, check_size
from .grid import SHADES

MAX_STATEMENTS = 3_000_000  # in all the rules of one model

V = TypeVar("V", bound=Hashable)
Colour = str | int
"""A colour's name, or its number from 0."""


class Fact(NamedTuple):
    """That a vertex has a colour, as `Model.has` and `Model.flag` give it. `~fact` is its negation."""

    vertex: int
    colour: int
    holds: bool = True

    def __invert__(self) -> Fact:
        return Fact(self.vertex, self.colour, not self.holds)

    def __bool__(self) -> bool:
        raise InputError("a fact is not yet true or false; write ~fact for `not`, and use require or forbid")


class Model(Generic[V]):
    """A graph to colour. Vertices may be anything hashable, and `colours` is a number or a list of names.

    Edges say what `connected` and `neighbours` mean. They do not by themselves make their ends differ.
    """

    def __init__(
        self, vertices: Iterable[V], edges: Iterable[tuple[V, V]] = (), *, colours: int | Sequence[str] = SHADES
    ) -> None:
        self.vertices = _listed(vertices, "the vertices")
        self._names = () if isinstance(colours, int) else _colour_names(colours)
        self._own = colours if isinstance(colours, int) else len(self._names)
        check_size(len(self.vertices), self._own)
        self._values = list(range(self._own))  # what each colour shows as, spare ones included
        self._flag_colours: tuple[int, int] | None = None
        self._numbers: dict[V, int] = {}
        for number, vertex in enumerate(self.vertices):
            if not isinstance(vertex, Hashable) or self._numbers.setdefault(vertex, number) != number:
                raise InputError(f"the vertex {vertex!r} is listed twice or is not hashable")
        self._size, self._statements = len(self.vertices), 0
        self._domains: dict[int, Sequence[int]] = {}
        self._constraints: list[Constraint] = []
        self._helper_names: dict[int, str] = {}
        self._edges: list[tuple[int, int]] = []
        self._neighbours: list[list[V]] = [[] for _ in self.vertices]
        self.edges: list[tuple[V, V]] = []
        for edge in _listed(edges, "the edges"):
            if not isinstance(edge, tuple | list) or len(edge) != 2:
                raise InputError(f"an edge is a pair of vertices, not {edge!r}")
            u, v = self._number(edge[0]), self._number(edge[1])
            self.edges.append((edge[0], edge[1]))
            self._edges.append((u, v))
            self._neighbours[u].append(edge[1])
            self._neighbours[v].append(edge[0])

    def name(self, vertex: V) -> str:
        return str(vertex)

    def neighbours(self, vertex: V) -> list[V]:
        return list(dict.fromkeys(self._neighbours[self._number(vertex)]))

    def has(self, vertex: V, colour: Colour) -> Fact:
        return Fact(self._number(vertex), self._colour(colour))

    def exactly(self, n: int, among: Iterable[V | Fact], colour: Colour | None = None, *, label: str = "") -> None:
        """Exactly n of these vertices have the colour; or, with no colour, exactly n of these facts hold."""
        self.between(n, n, among, colour, label=label)

    def at_least(self, n: int, among: Iterable[V | Fact], colour: Colour | None = None, *, label: str = "") -> None:
        self.between(n, None, among, colour, label=label)

    def at_most(self, n: int, among: Iterable[V | Fact], colour: Colour | None = None, *, label: str = "") -> None:
        self.between(None, n, among, colour, label=label)

    def between(
        self,
        least: int | None,
        most: int | None,
        among: Iterable[V | Fact],
        colour: Colour | None = None,
        *,
        label: str = "",
    ) -> None:
        for bound in (least, most):
            if bound is not None and type(bound) is not int:
                raise InputError(f"a count must be a whole number, not {bound!r:.40}")
        facts = self._facts(among, colour)
        is_, is_not = [(v, c) for v, c, holds in facts if holds], [(v, c) for v, c, holds in facts if not holds]
        self._add(Count(is_, is_not, least, most, label), len(facts))

    def require(self, among: Iterable[V | Fact], colour: Colour | None = None, *, label: str = "") -> None:
        """At least one of these holds: a clause."""
        self.between(1, None, among, colour, label=label)

    def forbid(self, among: Iterable[V | Fact], colour: Colour | None = None, *, label: str = "") -> None:
        """These do not all hold at once."""
        facts = self._facts(among, colour)
        self.between(None, len(facts) - 1, facts, label=label)

    def differ(self, vertices: Iterable[V], *, label: str = "") -> None:
        """No two of these vertices have the same colour."""
        numbers = [self._number(vertex) for vertex in _listed(vertices, "the vertices")]
        self._add(Differ(numbers, label), len(numbers))

    def connected(self, colour: Colour, *, label: str = "") -> None:
        """The vertices of this colour form one piece, or there are none."""
        self._add(Connected(self._colour(colour), label), 1)

    def given(self, vertex: V, colour: Colour) -> None:
        self.restrict(vertex, [colour])

    def restrict(self, vertex: V, colours: Iterable[Colour]) -> None:
        """The vertex takes one of these colours."""
        number, allowed = self._number(vertex), {self._colour(each) for each in _listed(colours, "the colours")}
        self._domains[number] = sorted(allowed.intersection(self._domains.get(number, allowed)))

    def flag(self) -> Fact:
        """A new fact, free to be true or false. It tells no solutions apart, and plays no part in `connected`."""
        self._flag_colours = self._flag_colours or (self._spare(0), self._spare(0))
        return Fact(self._helper(self._flag_colours), self._flag_colours[1])

    def hub(self, colour: Colour, vertices: Iterable[V], *, name: str = "the hub") -> None:
        """A hidden vertex of this colour, joined to these vertices, through which `connected` may pass."""
        joined = [self._number(vertex) for vertex in _listed(vertices, "the vertices")]
        hub = self._helper([self._colour(colour)])
        self._helper_names[hub] = name
        self._edges += [(vertex, hub) for vertex in joined]

    def look_alike(self, colour: Colour) -> int:
        """A new colour that solutions show as this one. It is open only to vertices that `restrict` gives it to.

        Solutions that differ only in such colours still count as two, so the rules should leave no choice among them.
        """
        return self._spare(self._values[self._colour(colour)])

    def problem(self) -> Problem:
        """The rules so far, ready for `prove`, `unique`, `count` and the other questions."""
        domains, legend = self._domains, self._legend()
        if len(self._values) > self._own:
            domains = dict.fromkeys(range(len(self.vertices)), range(self._own)) | domains
            legend = replace(legend, values=tuple(self._values))
        helpers = self._size - len(self.vertices)
        return Problem(
            self._size, len(self._values), self._edges, self._constraints, self._shape(), domains, helpers, legend
        )

    def _shape(self) -> tuple[int, int] | None:
        return None

    def _legend(self) -> Legend:
        helpers = range(len(self.vertices), max(self._helper_names, default=-1) + 1)
        names = (*map(self.name, self.vertices), *(self._helper_names.get(each, "a flag") for each in helpers))
        return Legend(vertex_names=names, colour_names=self._names)

    def _add(self, constraint: Constraint, size: int) -> None:
        self._statements += size
        if self._statements > MAX_STATEMENTS:
            raise InputError(f"the rules are too large: they make over {MAX_STATEMENTS:,} statements about vertices")
        self._constraints.append(constraint)

    def _helper(self, domain: Sequence[int]) -> int:
        self._domains[self._size] = domain
        self._size += 1
        return self._size - 1

    def _spare(self, value: int) -> int:
        self._values.append(value)
        return len(self._values) - 1

    def _facts(self, among: Iterable[V | Fact], colour: Colour | None) -> list[Fact]:
        number = None if colour is None else self._colour(colour)
        facts = []
        for each in _listed(among, "what to count"):
            if isinstance(each, Fact) and number is None:
                facts.append(each)
            elif isinstance(each, Fact):
                raise InputError("give vertices and a colour, or facts and no colour")
            elif number is None:
                raise InputError(f"say which colour to count at {each!r:.40}")
            else:
                facts.append(Fact(self._number(each), number))
        return facts

    def _number(self, vertex: V) -> int:
        try:
            return self._numbers[vertex]
        except (KeyError, TypeError):
            raise InputError(self._missing(vertex)) from None

    def _missing(self, vertex: object) -> str:
        return f"there is no vertex {vertex!r:.40}" + suggestion(vertex, self.vertices)

    def _colour(self, colour: Colour) -> int:
        if type(colour) is int and 0 <= colour < len(self._values):
            return colour
        if colour in self._names:
            return self._names.index(colour)
        known = ", ".join(self._names) or f"0 to {self._own - 1}"
        raise InputError(f"there is no colour {colour!r:.40}; the colours are {known}")


def suggestion(word: object, known: Iterable[object]) -> str:
    """The end of a message about a misspelt word, or nothing if no known one is close."""
    words = {each.casefold(): each for each in known if isinstance(each, str)}
    close = get_close_matches(word.casefold(), words, 1) if isinstance(word, str) else []
    return f"; did you mean {words[close[0]]!r}?" if close else ""


T = TypeVar("T")


def _listed(items: Iterable[T], what: str) -> list[T]:
    if isinstance(items, str | Fact) or not isinstance(items, Iterable):
        raise InputError(f"{what} must be a list, not {items!r:.40}")
    if isinstance(items, range):
        check_size(len(items), 0)
    return list(items)


def _colour_names(colours: Sequence[str]) -> tuple[str, ...]:
    names = tuple(_listed(colours, "the colours"))
    if not all(isinstance(name, str) and name.strip() and name.isprintable() for name in names):
        raise InputError("the colours must be a number, or a list of names")
    if len({name.casefold() for name in names}) < len(names):
        raise InputError("two colours have the same name")
    return names
