"""The terms in which a Model's rules are stated: its vertices and colours by name, and facts and sums about them."""

from __future__ import annotations

import re
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from ..constraints.flags import Flag
from ..constraints.literals import Linear, Literal, Literals
from ..errors import InputError, suggestion
from ..flat.graph import Edge
from ..flat.grid import SHADES
from ..flat.problem import check_size
from ..integers import plain
from .facts import Comparison, Expression, Fact, Sum, as_number, as_term, is_boolean
from .listing import in_order, listed
from .record import Record

V = TypeVar("V", bound=Hashable)
Colour = str | int
"""A colour's name, or its number from 0."""
Condition = Fact | Comparison | Iterable[Fact | Comparison]
"""A list stands for all of its members together."""


class Terms(Generic[V]):
    """The part of a Model that rules nothing out. The rules are in `arithmetic` and `builder`."""

    def __init__(
        self, vertices: Iterable[V] = (), edges: Iterable[tuple[V, V]] = (), *, colours: int | Sequence[str] = SHADES
    ) -> None:
        self.vertices = list(map(plain, in_order(vertices, "the vertices")))
        colours = plain(colours)
        self._colour_names = () if isinstance(colours, int) else _colour_names(colours)
        self._user_colours = colours if isinstance(colours, int) else len(self._colour_names)
        check_size(len(self.vertices), self._user_colours)
        self._record = Record(len(self.vertices))
        self._numbers = _numbered(self.vertices)
        self._look_alikes: dict[int, int] = {}
        """Each with the colour that it shows as."""
        self._absent: frozenset[int] = frozenset()
        """A board's holes."""
        self.edges: list[tuple[V, V]] = []
        self._numbered_edges: list[Edge] = []
        self._neighbours: list[list[V]] = [[] for _ in self.vertices]
        for edge in listed(edges, "the edges"):
            first, second = as_pair(edge)
            u, v = self._number(first), self._number(second)
            self.edges.append((first, second))
            self._numbered_edges.append((u, v))
            self._neighbours[u].append(second)
            self._neighbours[v].append(first)

    def name(self, vertex: V) -> str:
        return str(vertex)

    def neighbours(self, vertex: V) -> list[V]:
        return list(dict.fromkeys(self._neighbours[self._number(vertex)]))

    # Facts and sums

    def has(self, vertex: V, colour: Colour) -> Fact:
        return self._record.fact(Literal(self._number(vertex), self._colour(colour)))

    def flag(self) -> Fact:
        """A new fact, free to be true or false. It tells no solutions apart, and plays no part in `connected`."""
        variable = self._record.new_variables()
        self._record.state(Flag(variable))
        return self._record.fact(Literal(variable))

    def all_of(self, among: Iterable[V | Fact | Comparison], colour: Colour | None = None) -> Fact:
        """The fact that all of these hold."""
        return self._record.fact(self._record.conjunction(self._literals(among, colour)))

    def any_of(self, among: Iterable[V | Fact | Comparison], colour: Colour | None = None) -> Fact:
        return self._record.fact(~self._record.conjunction(tuple([~each for each in self._literals(among, colour)])))

    def sum(
        self,
        among: Iterable[V | Expression | bool],
        colour: Colour | None = None,
        *,
        weights: Iterable[int] | Mapping[Any, int] | None = None,
    ) -> Sum:
        """How many of these vertices have the colour; or, with no colour, the total of these facts and sums.

        `weights` has one for each of them, as a list in the same order or as a dictionary.
        """
        things = listed(among, "what to add up")
        parts = [self._term(each, colour) for each in things]
        if weights is None:
            return Sum([(1, part) for part in parts])
        if not isinstance(weights, Mapping) and any(isinstance(each, set | frozenset) for each in (among, weights)):
            raise InputError("a set has no order to match weights by; give the weights as a dictionary")
        if isinstance(weights, Mapping):
            missing = [each for each in things if not isinstance(each, Hashable) or each not in weights]
            if missing:
                raise InputError(f"there is no weight for {missing[0]!r:.40}")
            weights = [weights[each] for each in things]
        factors = [as_number(weight, "a weight") for weight in listed(weights, "the weights")]
        if len(factors) != len(parts):
            raise InputError(f"there are {len(parts)} things to add up, but {len(factors)} weights")
        return Sum(list(zip(factors, parts, strict=True)))

    def value(self, vertex: V, values: Iterable[int] | Mapping[Colour, int] | None = None) -> Sum:
        """The number that a vertex's colour stands for: one of `values`, or its name if that is a number.

        Failing both, it is the colour's own number, from 0.
        """
        if isinstance(values, Mapping):
            by_colour = {self._colour(colour): value for colour, value in values.items()}
            values = [by_colour[colour] for colour in range(self._user_colours) if colour in by_colour]
        numbers = self._own_values() if values is None else in_order(values, "the values")
        if len(numbers) != self._user_colours:
            raise InputError(f"there are {self._user_colours} colours, but {len(numbers)} values")
        colours = [*range(self._user_colours), *self._look_alikes]
        weights = [numbers[self._look_alikes.get(colour, colour)] for colour in colours]
        return self.sum([self.has(vertex, colour) for colour in colours], weights=weights)

    def _own_values(self) -> list[int]:
        names = self._colour_names
        if not any(re.fullmatch(r"[+-]?\d*[./]?\d+", name) for name in names):
            return list(range(self._user_colours))
        if not all(re.fullmatch(r"[+-]?\d{1,18}", name) for name in names):
            raise InputError("not every colour is named by a whole number; say what each stands for, with `values`")
        return list(map(int, names))

    # From the user's terms to numbers

    def _conditions(self, condition: Condition) -> Literals:
        if isinstance(condition, tuple) and len(condition) == 0:
            return ()
        return self._literals(members_of(condition), None)

    def _literals(self, among: Any, colour: Colour | None) -> Literals:
        if is_boolean(among):
            raise InputError(_already_settled(among))
        things, record = listed(among, "what to count"), self._record
        if colour is not None:
            number = self._colour(colour)
            if set(map(type, things)) == {tuple}:  # cells, as nearly always on a board
                return tuple([Literal(vertex, number) for vertex in map(self._number, things)])
            return tuple([self._literal(each, number) for each in things])
        return tuple(
            [
                each.literal if type(each) is Fact and each.model is record else self._literal(each, None)
                for each in things
            ]
        )

    def _literal(self, thing: Any, colour: int | None) -> Literal:
        if not isinstance(thing, Expression) and not self._is_constant(thing):
            if colour is None:
                raise InputError(f"say which colour to count at {thing!r:.40}")
            return Literal(self._number(thing), colour)
        if colour is not None:
            raise InputError("give vertices and a colour, or facts and no colour")
        if isinstance(thing, Comparison):
            return self._record.fact_for(thing).literal
        if isinstance(thing, Sum):
            raise InputError("a sum is neither true nor false; compare it with something")
        if not isinstance(thing, Fact):
            raise InputError(_already_settled(thing))
        self._record.check_owns(thing)
        return thing.literal

    def _term(self, thing: Any, colour: Colour | None) -> Fact | Sum:
        if colour is None and (isinstance(thing, Sum) or self._is_constant(thing)):
            term = as_term(thing)
            self._record.check_owns(term)
            return term
        return self._record.fact(self._literal(thing, None if colour is None else self._colour(colour)))

    def _is_constant(self, thing: Any) -> bool:
        """Python takes True for 1, but it is not the vertex 1."""
        if type(thing) is tuple or not is_boolean(thing):
            return False
        return bool(thing) not in self._numbers or not is_boolean(self.vertices[self._numbers[thing]])

    def _linear(self, total: Sum) -> Linear:
        self._record.check_owns(total)
        return total.collected()

    def _number(self, vertex: V) -> int:
        try:
            return self._numbers[vertex]
        except (KeyError, TypeError):
            raise InputError(self._missing(vertex)) from None

    def _missing(self, vertex: object) -> str:
        return f"there is no vertex {vertex!r:.40}" + suggestion(vertex, self.vertices)

    def _colour(self, colour: Colour) -> int:
        if isinstance(colour, str) and colour in self._colour_names:
            return self._colour_names.index(colour)
        colour = plain(colour)
        if type(colour) is int and (0 <= colour < self._user_colours or colour in self._look_alikes):
            return colour
        known = ", ".join(self._colour_names) or f"0 to {self._user_colours - 1}"
        raise InputError(f"there is no colour {colour!r:.40}; the colours are {known}")


def _already_settled(value: object) -> str:
    return (
        f"Python has already made this {value}; give a fact, as `has` makes it, or compare what `sum` or `value` gave"
    )


def checked_label(label: str) -> str:
    if not isinstance(label, str):
        raise InputError(f"a label must be text, not {label!r:.40}")
    return label


def members_of(condition: Any) -> list[Any]:
    if isinstance(condition, Fact | Comparison):
        return [condition]
    if not isinstance(condition, Iterable) or isinstance(condition, str | Sum):
        raise InputError(f"a condition is a fact, a comparison of sums, or a list of them, not {condition!r:.40}")
    return list(condition)


def as_pair(pair: Any, advice: str = "an edge is a pair of vertices") -> tuple[Any, Any]:
    if isinstance(pair, str | Expression) or not isinstance(pair, Collection) or len(pair) != 2:
        raise InputError(f"{advice}, not {pair!r}")
    first, second = pair
    return plain(first), plain(second)


def _numbered(vertices: Sequence[V]) -> dict[V, int]:
    numbers: dict[V, int] = {}
    for number, vertex in enumerate(vertices):
        if not isinstance(vertex, Hashable) or vertex in numbers:
            raise InputError(f"the vertex {vertex!r} is listed twice or is not hashable")
        numbers[vertex] = number
    return numbers


def _colour_names(colours: Sequence[str]) -> tuple[str, ...]:
    names = tuple(in_order(colours, "the colours"))
    if not all(isinstance(name, str) and name.strip() and name.isprintable() for name in names):
        raise InputError("the colours must be a number, or a list of names")
    if len({name.casefold() for name in names}) < len(names):
        raise InputError("two colours have the same name")
    return names
