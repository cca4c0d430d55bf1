"""A flat problem while statements are being lowered into it, in bare numbers.

Vertices are numbered as they are made. A Problem wants its helpers last, so they may be numbered again at the end.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import Any, NamedTuple

from ..checker.problem_file import MAX_COLOURS, MAX_VERTICES
from ..errors import InputError
from ..flat.constraints import Connected, Constraint, Count, Differ, Statement
from ..flat.graph import Edge
from ..flat.integers import Integer
from ..flat.rule import Rule
from ..flat.scene import Group, Kind
from ..frozen import frozen
from .literals import FALSE, TRUE, Linear, Literal

MAX_STATEMENTS = 3_000_000  # about vertices, in all the rules of one model
NO_RULE = Rule("")


class Has(NamedTuple):
    """That a vertex of the flat problem has a colour or, if `holds` is false, that it has not."""

    vertex: int
    colour: int
    holds: bool = True

    def __invert__(self) -> Has:
        vertex, colour, holds = self
        return tuple.__new__(Has, (vertex, colour, not holds))  # twice as fast as calling the class


@frozen
class Total:
    """A sum in the flat problem's terms: multiples of statements and of integers, and a constant."""

    terms: tuple[tuple[Has | Integer, int], ...]
    constant: int = 0

    @staticmethod
    def of(part: Has | Integer) -> Total:
        return Total.of_terms([(part, 1)])

    @staticmethod
    def of_terms(terms: Iterable[tuple[Has | Integer, int]], constant: int = 0) -> Total:
        """Like terms are collected, and no statement is left negated."""
        weights: dict[Has | Integer, int] = {}
        for part, weight in terms:
            if isinstance(part, Has) and not part.holds:
                part, weight, constant = ~part, -weight, constant + weight
            elif isinstance(part, Integer) and not part.digits:
                weight, constant = 0, constant + weight * part.lowest
            elif isinstance(part, Integer) and len(part.digits) == 1:  # which may also come as a fact
                constant += weight * part.lowest
                part = Has(part.first, part.colour)
            weights[part] = weights.get(part, 0) + weight
        return Total(tuple([term for term in weights.items() if term[1] != 0]), constant)

    def __add__(self, other: Total | int) -> Total:
        if isinstance(other, int):
            return Total(self.terms, self.constant + other)
        return Total.of_terms(self.terms + other.terms, self.constant + other.constant)

    def __mul__(self, factor: int) -> Total:
        return Total(tuple([(part, weight * factor) for part, weight in self.terms if factor]), self.constant * factor)

    def __sub__(self, other: Total) -> Total:
        return self + other * -1

    def in_statements(self) -> tuple[dict[Has, int], int]:
        """A weight for each statement, with each integer spelt out in its digits, and the constant."""
        weights, constant = dict[Has, int](), self.constant
        for part, weight in self.terms:
            if isinstance(part, Has):
                weights[part] = weight
            else:
                weights |= {Has(vertex, part.colour): weight << place for place, vertex in enumerate(part.digits)}
                constant += weight * part.lowest
        return weights, constant


class Binding(NamedTuple):
    """The vertex that stands for a stated variable."""

    vertex: int
    colours: Mapping[int, int]
    """For each of the variable's values."""


class Lowering:
    def __init__(self, places: int, colours: int, edges: Iterable[Edge]) -> None:
        self.places = places
        """How many vertices the user gave. They come first."""
        self.vertices = places
        self.values = list(range(colours))
        """What each colour shows in a solution. Colours beyond the user's own are hidden."""
        self.domains: dict[int, Sequence[int]] = {}
        self.edges = list(edges)
        self.constraints: list[Constraint] = []
        self.groups: list[Group] = []
        self.helper_names: dict[int, str] = {}
        self.colour_of = {colour: colour for colour in range(colours)}
        """For each colour of the stated model."""
        self.bindings = {place: Binding(place, self.colour_of) for place in range(places)}
        self.integers: list[Integer] = []
        self.digits: set[int] = set()
        self.chosen_integers: dict[int, Integer] = {}
        """For each stated variable that is an integer and is free."""
        self.totals: dict[int, Total] = {}
        """For each that is an integer, free or not."""
        self.circuits: dict[int, list[tuple[int, int, Has]]] = {}
        """For the connected colour of each, its arcs with the facts that they are taken."""
        self.shared: dict[Hashable, Any] = {}
        """What one statement's lowering leaves for those of later ones, such as a group's edges at each vertex."""
        self.rule = NO_RULE
        """The one that new constraints are part of."""
        self._statements = 0
        self._flag_colours: tuple[int, int] | None = None
        self._colour_of_one: int | None = None

    # From the stated model's terms

    def bind(self, variable: int, truth: Has) -> None:
        """For a variable that is true or false. The vertex has that colour, or else the one before it."""
        self.bindings[variable] = Binding(truth.vertex, _false_and_true(truth.colour))

    def has(self, literal: Literal) -> Has:
        vertex, colours = self.bindings[literal.variable]
        return Has(vertex, colours[literal.value], literal.holds)

    def each(self, literals: Iterable[Literal]) -> list[Has]:
        bindings, found = self.bindings, []
        for variable, value, holds in literals:
            vertex, colours = bindings[variable]
            found.append(tuple.__new__(Has, (vertex, colours[value], holds)))
        return found

    def weights(self, linear: Linear) -> tuple[dict[Has, int], int]:
        """Of its statements, without those that cancel, and its constant."""
        if self.integers or linear.multiples:
            return self.total(linear).in_statements()
        terms = [term for term in linear.terms if term[2] != 0]
        statements = self.each(Literal(variable, value) for variable, value, _ in terms)
        return dict(zip(statements, [weight for _, _, weight in terms], strict=True)), linear.constant

    def total(self, linear: Linear) -> Total:
        return total_of(linear, self.bindings, self.totals)

    def bounds(self, total: Total) -> tuple[int, int]:
        """It is between them. A vertex meets at most one of its statements."""
        choices: dict[Hashable, list[int]] = {}
        for part, weight in total.terms:
            if isinstance(part, Has):
                choices.setdefault(part.vertex, [0]).append(weight)
            else:
                choices[part] = [weight * part.lowest, weight * part.highest]
        return total.constant + sum(map(min, choices.values())), total.constant + sum(map(max, choices.values()))

    # Vertices and colours

    def hidden_colour(self, value: int = 0) -> int:
        if len(self.values) >= MAX_COLOURS:
            raise InputError(f"the rules need over {MAX_COLOURS:,} colours, hidden ones included")
        self.values.append(value)
        return len(self.values) - 1

    def new_vertex(self, domain: Sequence[int]) -> int:
        """It is a helper, unless a group lays claim to it."""
        self.expect(vertices=1)
        self.domains[self.vertices] = domain
        self.vertices += 1
        return self.vertices - 1

    def flag(self) -> Has:
        if self._flag_colours is None:
            self._flag_colours = self.hidden_colour(), self.hidden_colour()
        _, true = self._flag_colours
        return Has(self.new_vertex(self._flag_colours), true)

    def integer(self, lowest: int, highest: int, name: str) -> Integer:
        """Its digits have values of their own, as objects do. Nothing keeps it from passing its highest value yet."""
        if self._colour_of_one is None:
            self._colour_of_one = self._pair_of_colours()
        integer = Integer(lowest, highest, self.vertices, self._colour_of_one, name)
        self.digits.update([self.node(integer.colour).vertex for _ in integer.digits])
        self.integers.append(integer)
        return integer

    def _pair_of_colours(self) -> int:
        """For no and yes, each with a value of its own. Returns the second."""
        unused_value = max(self.values, default=-1) + 1
        self.hidden_colour(unused_value)
        return self.hidden_colour(unused_value + 1)

    def node(self, colour: int, always: bool = False) -> Has:
        """A helper that has the colour or else the one before it, for `connected` to pass through."""
        return Has(self.new_vertex((colour,) if always else (colour - 1, colour)), colour)

    def objects(
        self,
        kind: Kind,
        name: str,
        first: int,
        members: Sequence[tuple[int, ...]],
        pieces: Sequence[str] = (),
        named: bool = False,
    ) -> list[Has]:
        """A new group, and for each of its objects that it is chosen. Their variables run from `first` on."""
        colour = self._pair_of_colours()
        self.groups.append(Group(kind, name, self.vertices, colour, tuple(members), tuple(pieces), named))
        chosen = [self.node(colour) for _ in members]
        for variable, each in enumerate(chosen, first):
            self.bind(variable, each)
        return chosen

    def expect(self, *, vertices: int = 0, statements: int = 0) -> None:
        """Refuse ahead of time to grow past a limit."""
        check_limits(self.vertices + vertices, self._statements + statements)

    # Constraints

    def count(
        self,
        counted: Sequence[Has],
        least: int | None = None,
        most: int | None = None,
        label: str = "",
        weights: Sequence[int] | None = None,
    ) -> None:
        is_: list[Statement] = []
        is_not: list[Statement] = []
        for vertex, colour, holds in counted:
            (is_ if holds else is_not).append((vertex, colour))
        label, rule = self._label_and_rule(label)
        if weights is None:
            count = Count.unweighted(is_, is_not, least, most, label, rule)
        else:
            pairs = list(zip(counted, weights, strict=True))
            weights = [w for each, w in pairs if each.holds] + [w for each, w in pairs if not each.holds]
            count = Count(is_, is_not, least, most, label, rule, weights)
        self._add(count, len(counted))

    def clause(self, alternatives: Sequence[Has], label: str = "") -> None:
        self.count(alternatives, 1, None, label)

    def differ(self, vertices: Sequence[int], label: str = "") -> None:
        self._add(Differ(vertices, *self._label_and_rule(label)), len(vertices))

    def connected(self, colour: int, label: str = "") -> None:
        self._add(Connected(colour, *self._label_and_rule(label)), 1)

    def _add(self, constraint: Constraint, statements: int) -> None:
        self._statements += statements
        if self._statements > MAX_STATEMENTS:
            self.expect()
        self.constraints.append(constraint)

    def _label_and_rule(self, label: str) -> tuple[str, Rule | None]:
        """For a new constraint. Outside a block, those that share a label are one rule."""
        rule = self.rule
        if rule.words or rule.role == "clue":
            return label or rule.words, rule
        if label or rule.role == "implied":
            return label, _shared_rule(label, rule.role)
        return label, None

    @contextmanager
    def definitions(self, words: str) -> Iterator[None]:
        """For constraints that only give a helper its meaning. They stay when the clue that first used it goes."""
        outer, self.rule = self.rule, Rule(words, only_defines=True)
        yield
        self.rule = outer

    # The end

    @property
    def visible(self) -> int:
        return len(self._visible())

    def _visible(self) -> list[int]:
        objects = [vertex for group in self.groups for vertex in group.vertices]
        return [*range(self.places), *objects, *(v for each in self.integers if each.name for v in each.digits)]

    def final_numbers(self) -> list[int]:
        """Each vertex's number in the Problem: the places, the objects, the digits that are shown, and the helpers."""
        visible = self._visible()
        order = [*visible, *sorted(set(range(self.vertices)).difference(visible))]
        numbers = [0] * self.vertices
        for number, vertex in enumerate(order):
            numbers[vertex] = number
        return numbers


def total_of(linear: Linear, bindings: Mapping[int, Binding], totals: Mapping[int, Total]) -> Total:
    terms: list[tuple[Has | Integer, int]] = [
        (Has(bindings[variable].vertex, bindings[variable].colours[value]), weight)
        for variable, value, weight in linear.terms
    ]
    terms += [(part, weight * each) for variable, weight in linear.multiples for part, each in totals[variable].terms]
    constants = [weight * totals[variable].constant for variable, weight in linear.multiples]
    return Total.of_terms(terms, linear.constant + sum(constants))


def renumbered(part: Has | Integer, numbers: Sequence[int]) -> Any:
    if isinstance(part, Has):
        return part._replace(vertex=numbers[part.vertex])
    return part._replace(first=numbers[part.first] if part.digits else 0)


_shared_rule = lru_cache(maxsize=64)(Rule)
"""Thousands of constraints in a row may have the same label."""


@cache
def _false_and_true(colour: int) -> Mapping[int, int]:
    return {FALSE: colour - 1, TRUE: colour}


def check_limits(vertices: int, statements: int) -> None:
    if vertices > MAX_VERTICES:
        raise InputError(f"the rules are too large: they need over {MAX_VERTICES:,} vertices, hidden ones included")
    if statements > MAX_STATEMENTS:
        raise InputError(f"the rules are too large: they make over {MAX_STATEMENTS:,} statements about vertices")
