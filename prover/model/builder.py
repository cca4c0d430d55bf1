"""State a problem on any graph, a rule at a time, with names for its vertices and colours."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from math import comb
from typing import Any

from ..checker.reflections import Reflections
from ..constraints.colours import LookAlike, Restriction
from ..constraints.connected import ConnectedColour, Hub
from ..constraints.counts import Cardinality
from ..constraints.differ import AllDifferent
from ..constraints.distinct_sum import MOST_SETS, DistinctSum
from ..constraints.literals import Bounds, Linear, Literals
from ..constraints.network import Network
from ..constraints.parity import Parity
from ..constraints.runs import Runs
from ..constraints.sums import Compared, ComparisonHolds, SumBetween
from ..errors import InputError
from ..flat.grid import SHADES, Shape
from ..flat.legend import Legend
from ..flat.markings import Markings
from ..flat.problem import Problem, check_size
from ..flat.rule import Rule
from .arithmetic import Arithmetic
from .edges import Edges
from .facts import Comparison, Expression, Fact, Sum, as_sum, whole
from .finishing import Setting, finished
from .listing import Amount, bounds_of, in_order, listed
from .regions import Leaders, Regions
from .terms import Colour, Condition, V, as_pair, checked_label, members_of

__all__ = ["Colour", "Fact", "Model", "trusted_lemma"]

Link = tuple[Hashable, Hashable, Fact]
"""Two points, and the fact that they are joined."""


class Model(Arithmetic[V]):
    """A graph to colour. Vertices may be anything hashable, and `colours` is a number or a list of names.

    Edges say what `connected` and `neighbours` mean. They do not by themselves make their ends differ.
    """

    def __init__(
        self, vertices: Iterable[V] = (), edges: Iterable[tuple[V, V]] = (), *, colours: int | Sequence[str] = SHADES
    ) -> None:
        super().__init__(vertices, edges, colours=colours)
        self._objective: tuple[Linear, str] | None = None
        self._assumptions: Literals = ()
        self._reflections: Reflections | None = None

    # Rules

    def exactly(
        self,
        n: int,
        among: Iterable[V | Fact],
        colour: Colour | None = None,
        *,
        label: str = "",
        only_if: Condition = (),
    ) -> None:
        """Exactly n of these vertices have the colour; or, with no colour, exactly n of these facts hold."""
        self.between(n, n, among, colour, label=label, only_if=only_if)

    def at_least(
        self,
        n: int,
        among: Iterable[V | Fact],
        colour: Colour | None = None,
        *,
        label: str = "",
        only_if: Condition = (),
    ) -> None:
        self.between(n, None, among, colour, label=label, only_if=only_if)

    def at_most(
        self,
        n: int,
        among: Iterable[V | Fact],
        colour: Colour | None = None,
        *,
        label: str = "",
        only_if: Condition = (),
    ) -> None:
        self.between(None, n, among, colour, label=label, only_if=only_if)

    def between(
        self,
        least: int | None,
        most: int | None,
        among: Iterable[V | Fact] | Sum,
        colour: Colour | None = None,
        *,
        label: str = "",
        only_if: Condition = (),
    ) -> None:
        least, most = (None if bound is None else whole(bound, "a count") for bound in (least, most))
        conditions = self._conditions(only_if)
        if isinstance(among, Sum):
            total = self._defined(self.sum([among], colour), conditions, label)
            self._record.state(SumBetween(total, (least, most), conditions, checked_label(label)), len(total.terms))
        else:
            self._count(self._literals(among, colour), (least, most), conditions, label)

    def require(
        self,
        among: Iterable[V | Fact | Comparison] | Fact | Comparison,
        colour: Colour | None = None,
        *,
        label: str = "",
        only_if: Condition = (),
    ) -> None:
        """At least one of these holds: a clause. Or else this one fact or comparison holds."""
        if isinstance(among, Comparison) and colour is None:
            self._compare(among, self._conditions(only_if), label)
        else:
            literals = self._literals([among] if isinstance(among, Expression) else among, colour)
            self._count(literals, (1, None), self._conditions(only_if), label)

    def forbid(
        self,
        among: Iterable[V | Fact | Comparison] | Fact | Comparison,
        colour: Colour | None = None,
        *,
        label: str = "",
        only_if: Condition = (),
    ) -> None:
        """These do not all hold at once. Or else this one fact or comparison does not hold."""
        if isinstance(among, Comparison) and colour is None:
            self.require(~among, label=label, only_if=only_if)
        else:
            literals = self._literals([among] if isinstance(among, Expression) else among, colour)
            self._count(literals, (None, len(literals) - 1), self._conditions(only_if), label)

    def odd(
        self, among: Iterable[V | Fact] | Sum, colour: Colour | None = None, *, label: str = "", only_if: Condition = ()
    ) -> None:
        """An odd number of these hold. Or else this sum is odd."""
        self._parity(1, among, colour, only_if, label)

    def even(
        self, among: Iterable[V | Fact] | Sum, colour: Colour | None = None, *, label: str = "", only_if: Condition = ()
    ) -> None:
        self._parity(0, among, colour, only_if, label)

    def implies(self, premise: Condition, conclusion: Condition, *, label: str = "") -> None:
        premises = self._conditions(premise)
        conclusions = members_of(conclusion)
        for each in conclusions:
            if isinstance(each, Comparison):
                self._compare(each, premises, label)
            else:
                self._count(self._literals([each], None), (1, None), premises, label)
        if premises and not conclusions:  # it rules out nothing, but it does speak of the premises
            self._count((), (None, None), premises, label)

    def equivalent(self, first: Condition, second: Condition, *, label: str = "") -> None:
        one, other = (self._record.conjunction(self._conditions(each)) for each in (first, second))
        self._count((one, ~other), (1, 1), (), label)

    def differ(self, vertices: Iterable[V] | Iterable[Expression | int], *, label: str = "") -> None:
        """No two of these vertices have the same colour. Or else no two of these sums have the same value."""
        things: list[Any] = listed(vertices, "the vertices")
        if any(isinstance(each, Expression) for each in things):
            if any(
                not isinstance(each, Expression) and isinstance(each, Hashable) and each in self._numbers
                for each in things
            ):
                raise InputError(
                    "differ takes vertices or sums, and a number here could be either; use `value` or `sum`"
                )
            self._distinct(things, label)
            return
        numbers = list(map(self._number, things))
        if sum(number in self._absent for number in numbers) > 1:  # all holes have the same hidden colour
            numbers = [number for number in numbers if number not in self._absent]
        self._record.state(AllDifferent(tuple(numbers), checked_label(label)), len(numbers))

    def distinct_sum(self, total: int, vertices: Iterable[V], *, label: str = "") -> None:
        """These vertices have different colours, whose values add up to the total. `value` says what those are."""
        vertices, total = listed(vertices, "the vertices"), whole(total, "a total")
        numbers = list(map(self._number, vertices))
        is_plain = not self._look_alikes and self._absent.isdisjoint(numbers)
        if is_plain and comb(self._user_colours, len(numbers)) <= MOST_SETS:
            self._record.state(DistinctSum(tuple(numbers), tuple(self._own_values()), total, checked_label(label)))
        else:
            self.differ(vertices, label=label)
            self.between(total, total, self.sum(map(self.value, vertices)), label=label)

    def runs(
        self, lengths: Iterable[int | None], among: Iterable[V | Fact], colour: Colour | None = None, *, label: str = ""
    ) -> None:
        """Along this list, the vertices of the colour form runs of these lengths, in order. None is any length."""
        given = in_order(lengths, "the lengths of runs")
        wanted = tuple(None if each is None else whole(each, "a run's length") for each in given)
        if any(length is not None and length < 1 for length in wanted):
            raise InputError("a run's length is at least 1; for no run at all, give an empty list")
        line = self._literals(in_order(among, "the vertices or facts of a line"), colour)
        self._record.state(Runs(line, wanted, checked_label(label)), len(line))

    def network(self, links: Iterable[Link], *, label: str = "") -> None:
        """Each link is two points and a fact. All the points are joined into one piece by the links whose facts hold.

        A point is anything hashable, and need not be a vertex.
        """
        points: dict[Hashable, int] = {}
        numbered = []
        for link in listed(links, "the links"):
            try:
                first, second, fact = in_order(link, "the parts of a link")
                ends = points.setdefault(first, len(points)), points.setdefault(second, len(points))
            except (TypeError, ValueError):
                raise InputError(
                    "a link is two hashable points and a fact, such as (a, b, board.has(cell, 1))"
                ) from None
            numbered.append((*ends, self._literal(fact, None)))
        self._record.state(Network(len(points), tuple(numbered), checked_label(label)), len(numbered))

    def connected(self, colour: Colour, *, label: str = "") -> None:
        """The vertices of this colour form one piece, or there are none."""
        self._record.state(ConnectedColour(self._colour(colour), checked_label(label)), 1)

    def given(self, vertex: V, colour: Colour) -> None:
        self.restrict(vertex, [colour])

    def restrict(self, vertex: V, colours: Iterable[Colour]) -> None:
        """The vertex takes one of these colours."""
        number = self._number(vertex)
        if number in self._absent:
            raise InputError(f"{self.name(vertex)} is a hole, so it takes no colour")
        self._record.state(Restriction(number, frozenset(map(self._colour, listed(colours, "the colours")))))

    def objective(self, total: Sum | Fact | Comparison, *, label: str = "") -> None:
        """What `minimise` and `maximise` are about, if they are given nothing else."""
        self._record.refuse_in_a_lemma("set the objective")
        if not isinstance(total, Expression) or not isinstance(label, str):
            raise InputError(f"an objective is a sum, with text for its label, not {total!r:.40}")
        self._objective = self._linear(as_sum(total)), label

    # Things to choose

    def choose_edges(self, edges: Iterable[tuple[V, V]] | None = None, *, name: str = "edges") -> Edges[V]:
        """Make the model's edges, or else these, into things that a solution chooses among."""
        return Edges(self._record, self._free(name), self._places(), self._number, self._numbered_pairs(edges))

    def divide(
        self,
        *,
        size: Amount = None,
        number: Amount = None,
        holding: Iterable[V] | Mapping[V, Amount] | None = None,
        within: Mapping[V, Iterable[V]] | None = None,
        name: str = "regions",
    ) -> Regions[V]:
        """Divide all the vertices into connected regions, of this `size` each, and so many in `number`.

        With `holding`, each region holds exactly one of those vertices. A dictionary also gives that region's size.
        `within` has, for any of those vertices, the only ones that its region may hold.
        """
        places, (fewest, most) = self._places(), bounds_of(number, "the number of regions")
        sizes = dict.fromkeys(places if holding is None else (), bounds_of(size, "a region's size"))
        for vertex in () if holding is None else listed(holding, "the vertices that regions hold"):
            if self._number(vertex) in sizes or self._number(vertex) not in places:
                raise InputError(f"{self.name(vertex)} is a hole or is listed twice, so no region can be its own")
            own_size = holding[vertex] if isinstance(holding, Mapping) else None
            sizes[self._number(vertex)] = bounds_of(size if own_size is None else own_size, "a region's size")
        if within is not None and (holding is None or not isinstance(within, Mapping)):
            raise InputError("`within` goes with `holding`, and is a dictionary from those vertices to lists")
        scopes = {
            self._number(held): frozenset(map(self._number, listed(scope, "a region's vertices")))
            for held, scope in (within or {}).items()
        }
        if not scopes.keys() <= sizes.keys():
            raise InputError("`within` has a vertex that `holding` has not")
        if outside := [held for held, scope in scopes.items() if held not in scope]:
            name = self.name(self.vertices[outside[0]])
            raise InputError(f"the region of {name} holds {name} itself, so list that too in `within`")
        leaders = Leaders(sizes, holding is not None, scopes)
        regions = Regions(self._record, self._free(name), places, self._number, self._numbered_pairs(None), leaders)
        if number is not None:
            self.between(fewest, most, regions.number, label=f"{name}: how many there are")
        return regions

    # Groups of rules

    def rule(self, words: str) -> AbstractContextManager[None]:
        """The constraints that are stated within this `with` block are one rule, which `check` lists by these words."""
        return self._record.within(Rule(_words(words)))

    def clue(
        self, words: str, cells: Iterable[V], *, home: V | None = None, name: str = ""
    ) -> AbstractContextManager[None]:
        """The constraints that are stated within this `with` block are one clue, which a setter could rub out.

        `words` name it in messages, and pictures mark `cells` for it. `home` is the cell that it is written in, if
        that cell is given a colour merely for holding a clue. `name` is what `prover clues` lists it as, such as r2c3.
        """
        numbers = tuple(self._number(cell) for cell in listed(cells, "a clue's cells"))
        own_cell = None if home is None else self._number(home)
        return self._record.within(Rule(_words(words), "clue", numbers, own_cell, _words(name)))

    def implied(self) -> AbstractContextManager[None]:
        """The constraints that are stated within this `with` block are a lemma: they follow from the rest.

        It is no part of the problem. A question first proves it, inside the certificate, and then uses it. A false one
        raises FalseLemma, and one that is not proved in its share of the time is left out.
        """
        return self._record.lemma()

    def try_first(self, facts: Iterable[Fact]) -> None:
        """Have the search that the implied constraints guide suppose these facts. It gives them up from the last."""
        self._assumptions = self._literals(facts, None)

    # Hidden vertices and colours

    def hub(self, colour: Colour, vertices: Iterable[V], *, name: str = "the hub") -> None:
        """A hidden vertex of this colour, joined to these vertices, through which `connected` may pass."""
        joined = tuple(map(self._number, listed(vertices, "the vertices")))
        self._record.state(Hub(self._record.new_variables(), self._colour(colour), joined, str(name)))

    def look_alike(self, colour: Colour) -> int:
        """A new colour that solutions show as this one. It is open only to vertices that `restrict` gives it to.

        Solutions that differ only in such colours still count as two, so the rules should leave no choice among them.
        """
        self._record.refuse_in_a_lemma("add a colour")
        shows_as = self._look_alikes.get(self._colour(colour), self._colour(colour))
        new = self._user_colours + bool(self._absent) + len(self._look_alikes)  # a board's holes have one too
        check_size(0, new + 1)
        self._look_alikes[new] = shows_as
        self._record.state(LookAlike(new, shows_as))
        return new

    def problem(self) -> Problem:
        """The rules so far, ready for `prove`, `unique`, `count` and the other questions."""
        setting = Setting(
            places=self.vertices,
            colours=self._user_colours,
            edges=tuple(self._numbered_edges),
            shape=self._shape(),
            reflections=self._reflections,
            legend=replace(self._legend(), authored=True),
            markings=self._markings(),
        )
        return finished(self._record, setting, self._objective, self._assumptions)

    def _shape(self) -> Shape | None:
        return None

    def _legend(self) -> Legend:
        return Legend(vertex_names=tuple(map(self.name, self.vertices)), colour_names=self._colour_names)

    def _markings(self) -> Markings:
        return Markings()

    # From the user's terms to numbers

    def _count(self, literals: Literals, bounds: Bounds, only_if: Literals, label: str) -> None:
        self._record.state(Cardinality(literals, bounds, only_if, checked_label(label)), len(literals))

    def _compare(self, comparison: Comparison, only_if: Literals, label: str) -> None:
        collected = Compared(self._defined(comparison.left, only_if, label), comparison.relation)
        self._record.state(ComparisonHolds(collected, only_if, checked_label(label)), len(collected.total.terms))

    def _parity(self, remainder: int, among: Any, colour: Colour | None, only_if: Condition, label: str) -> None:
        summed, conditions = (
            self.sum([among] if isinstance(among, Expression) else among, colour),
            self._conditions(only_if),
        )
        total = self._defined(summed, conditions, label)
        self._record.state(Parity(total, remainder, conditions, checked_label(label)), len(total.terms))

    def _places(self) -> dict[int, V]:
        return {number: vertex for number, vertex in enumerate(self.vertices) if number not in self._absent}

    def _numbered_pairs(self, edges: Iterable[tuple[V, V]] | None) -> list[tuple[int, int]]:
        pairs = self.edges if edges is None else map(as_pair, listed(edges, "the edges"))
        numbered = [(self._number(first), self._number(second)) for first, second in pairs]
        return list(filter(self._absent.isdisjoint, numbered))

    def _free(self, name: str) -> str:
        """Chosen things can be counted by their name, as colours are, so the two must not clash."""
        if self._user_colours == 0:
            raise InputError("a model with no colours has no solution; leave `colours` out, and they play no part")
        if isinstance(name, str) and name.casefold() in map(str.casefold, self._colour_names):
            raise InputError(f"the name {name!r} is taken by a colour; give another with name=")
        return name


def trusted_lemma(model: Model[Any]) -> AbstractContextManager[None]:
    """Like `implied`, but these constraints become part of the problem, so they are not proved.

    It is for the genres alone. Their models are trusted in any case, and are tested on whole solution sets.
    """
    return model._record.within(Rule("", "implied"))


def _words(words: str) -> str:
    if not isinstance(words, str):
        raise InputError(f"the words for a rule or a clue must be text, not {words!r:.40}")
    return words
