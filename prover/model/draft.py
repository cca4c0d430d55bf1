"""A problem while it is being built, in bare numbers. A Model puts the user's names on it, and lowerings add to it.

Vertices are numbered as they are made. A Problem wants its helpers last, so `finish` may number them again.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace

from ..checker.problem_file import MAX_COLOURS, MAX_VERTICES
from ..errors import InputError
from .constraints import Connected, Constraint, Count, Statement
from .facts import Fact
from .graph import Edge
from .rule import Rule
from .scene import CELLS, Group, Kind

MAX_STATEMENTS = 3_000_000  # in all the rules of one model


class Draft:
    def __init__(self, places: int, colours: int) -> None:
        self.places = places
        """How many vertices the user gave. They come first."""
        self.vertices = places
        self.values = list(range(colours))
        """What each colour shows in a solution. Colours beyond the user's own are hidden."""
        self.domains: dict[int, Sequence[int]] = {}
        self.edges: list[Edge] = []
        self.constraints: list[Constraint] = []
        self.groups: list[Group] = []
        self.hopes: list[Fact] = []
        self._statements = 0
        self._flag_colours: tuple[int, int] | None = None
        self._open_rule = Rule("")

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

    def flag(self) -> Fact:
        if self._flag_colours is None:
            self._flag_colours = self.hidden_colour(), self.hidden_colour()
        _, true = self._flag_colours
        return Fact(self.new_vertex(self._flag_colours), true)

    def node(self, colour: int, always: bool = False) -> Fact:
        """A helper that has the colour or else the one before it, for `connected` to pass through."""
        return Fact(self.new_vertex((colour,) if always else (colour - 1, colour)), colour)

    def objects(
        self, kind: Kind, name: str, members: Sequence[tuple[int, ...]], pieces: Sequence[str] = ()
    ) -> tuple[Group, list[Fact]]:
        """A new group, and for each of its objects the fact that it is chosen."""
        if not isinstance(name, str) or not name.strip() or not name.isprintable():
            raise InputError(f"a name must be a line of text, not {name!r:.40}")
        if name.casefold() in (CELLS, *(group.name.casefold() for group in self.groups)):
            raise InputError(f"the name {name!r} is taken; give these {kind} another with name=")
        self.expect(vertices=len(members))
        unused_value = max(self.values, default=-1) + 1
        self.hidden_colour(unused_value)
        colour = self.hidden_colour(unused_value + 1)
        group = Group(kind, name, self.vertices, colour, tuple(members), tuple(pieces))
        self.groups.append(group)
        return group, [self.node(colour) for _ in members]

    def expect(self, *, vertices: int = 0, statements: int = 0) -> None:
        """Refuse ahead of time to grow past a limit."""
        if self.vertices + vertices > MAX_VERTICES:
            raise InputError(f"the rules are too large: they need over {MAX_VERTICES:,} vertices, hidden ones included")
        if self._statements + statements > MAX_STATEMENTS:
            raise InputError(f"the rules are too large: they make over {MAX_STATEMENTS:,} statements about vertices")

    # Constraints

    def count(
        self,
        facts: Sequence[Fact],
        least: int | None = None,
        most: int | None = None,
        label: str = "",
        weights: Sequence[int] | None = None,
    ) -> None:
        is_: list[Statement] = []
        is_not: list[Statement] = []
        for vertex, colour, holds in facts:
            if vertex >= self.vertices:
                raise InputError("a fact belongs to another model")
            (is_ if holds else is_not).append((vertex, colour))
        if weights is not None:
            pairs = list(zip(facts, weights, strict=True))
            weights = [w for fact, w in pairs if fact.holds] + [w for fact, w in pairs if not fact.holds]
        self.add(Count(is_, is_not, least, most, *self.label_and_rule(label), weights), len(facts))

    def clause(self, facts: Sequence[Fact], label: str = "") -> None:
        self.count(facts, least=1, label=label)

    def connected(self, colour: int, label: str = "") -> None:
        self.add(Connected(colour, *self.label_and_rule(label)), 1)

    def add(self, constraint: Constraint, statements: int) -> None:
        if self._statements + statements > MAX_STATEMENTS:
            self.expect(statements=statements)
        self._statements += statements
        self.constraints.append(constraint)

    def label_and_rule(self, label: str) -> tuple[str, Rule | None]:
        """For a new constraint. Outside a block, those that share a label are one rule."""
        if not isinstance(label, str):
            raise InputError(f"a label must be text, not {label!r:.40}")
        rule = self._open_rule
        if rule.words or rule.role == "clue":
            return label or rule.words, rule
        if label or rule.role == "implied":
            return label, Rule(label, rule.role)
        return label, None

    @contextmanager
    def within(self, rule: Rule) -> Iterator[None]:
        """The constraints that are added in this block are one rule."""
        outer, self._open_rule = self._open_rule, rule
        try:
            yield
        finally:
            self._open_rule = outer

    def definitions(self, words: str) -> AbstractContextManager[None]:
        """For constraints that only give a helper its meaning. They stay when the clue that first used it goes."""
        return self.within(Rule(words))

    # The end

    @property
    def visible(self) -> int:
        return self.places + sum(len(group.members) for group in self.groups)

    def final_numbers(self) -> list[int]:
        """Each vertex's number in the Problem: the places, then the objects, and then the helpers."""
        visible = [*range(self.places), *(vertex for group in self.groups for vertex in group.vertices)]
        order = [*visible, *sorted(set(range(self.vertices)).difference(visible))]
        numbers = [0] * self.vertices
        for number, vertex in enumerate(order):
            numbers[vertex] = number
        return numbers


def renumbered(constraints: Iterable[Constraint], numbers: Sequence[int]) -> list[Constraint]:
    return [replace(each.permuted(numbers), label=each.label, rule=each.rule) for each in constraints]
