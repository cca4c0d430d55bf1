"""State a problem on any graph, a rule at a time, with names for its vertices and colours."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from math import comb

from ..errors import InputError
from .constraints import Differ
from .facts import Comparison, Fact, Sum, as_sum, whole
from .finishing import finished
from .grid import SHADES, Shape
from .legend import Legend
from .listing import Amount, bounds_of, listed
from .lowering import arithmetic
from .lowering.distinct_sums import MOST_SETS, require_distinct_sum
from .lowering.edges import Edges
from .lowering.links import Link, require_network
from .lowering.regions import Leaders, Regions
from .lowering.runs import require_runs
from .problem import Problem
from .rule import Rule
from .terms import Colour, Condition, Terms, V, as_pair, members_of

__all__ = ["Colour", "Fact", "Model"]


class Model(Terms[V]):
    """A graph to colour. Vertices may be anything hashable, and `colours` is a number or a list of names.

    Edges say what `connected` and `neighbours` mean. They do not by themselves make their ends differ.
    """

    def __init__(
        self, vertices: Iterable[V], edges: Iterable[tuple[V, V]] = (), *, colours: int | Sequence[str] = SHADES
    ) -> None:
        super().__init__(vertices, edges, colours=colours)
        self._helper_names: dict[int, str] = {}
        self._objective: tuple[Sum, str] | None = None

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
            arithmetic.require_between(self._draft, self.sum([among], colour), least, most, conditions, label)
        else:
            self._count(self._facts(among, colour), least, most, conditions, label)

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
            arithmetic.require_comparison(self._draft, among, self._conditions(only_if), label)
        else:
            facts = self._facts([among] if isinstance(among, Fact) else among, colour)
            self._count(facts, 1, None, self._conditions(only_if), label)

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
            facts = self._facts([among] if isinstance(among, Fact) else among, colour)
            self._count(facts, None, len(facts) - 1, self._conditions(only_if), label)

    def odd(
        self, among: Iterable[V | Fact] | Sum, colour: Colour | None = None, *, label: str = "", only_if: Condition = ()
    ) -> None:
        """An odd number of these hold. Or else this sum is odd."""
        total = self.sum([among] if isinstance(among, Sum) else among, colour)
        arithmetic.require_parity(self._draft, total, True, self._conditions(only_if), label)

    def even(
        self, among: Iterable[V | Fact] | Sum, colour: Colour | None = None, *, label: str = "", only_if: Condition = ()
    ) -> None:
        total = self.sum([among] if isinstance(among, Sum) else among, colour)
        arithmetic.require_parity(self._draft, total, False, self._conditions(only_if), label)

    def implies(self, premise: Condition, conclusion: Condition, *, label: str = "") -> None:
        premises = self._conditions(premise)
        for each in members_of(conclusion):
            self.require(each if isinstance(each, Comparison) else [each], label=label, only_if=premises)

    def equivalent(self, first: Condition, second: Condition, *, label: str = "") -> None:
        one, other = (self.all_of(self._conditions(each)) for each in (first, second))
        self._draft.count([one, ~other], 1, 1, label)

    def differ(self, vertices: Iterable[V], *, label: str = "") -> None:
        """No two of these vertices have the same colour."""
        numbers = [self._number(vertex) for vertex in listed(vertices, "the vertices")]
        if sum(number in self._absent for number in numbers) > 1:  # all holes have the same hidden colour
            numbers = [number for number in numbers if number not in self._absent]
        self._draft.add(Differ(numbers, *self._draft.label_and_rule(label)), len(numbers))

    def distinct_sum(self, total: int, vertices: Iterable[V], *, label: str = "") -> None:
        """These vertices have different colours, whose values add up to the total. `value` says what those are."""
        vertices, total = listed(vertices, "the vertices"), whole(total, "a total")
        numbers = list(map(self._number, vertices))
        is_plain = not self._look_alikes and self._absent.isdisjoint(numbers)
        if is_plain and comb(self._user_colours, len(numbers)) <= MOST_SETS:
            require_distinct_sum(self._draft, numbers, self._own_values(), total, label)
        else:
            self.differ(vertices, label=label)
            self.between(total, total, self.sum(map(self.value, vertices)), label=label)

    def runs(
        self, lengths: Iterable[int | None], among: Iterable[V | Fact], colour: Colour | None = None, *, label: str = ""
    ) -> None:
        """Along this list, the vertices of the colour form runs of these lengths, in order. None is any length."""
        wanted = [None if each is None else whole(each, "a run's length") for each in listed(lengths, "the lengths")]
        if any(length is not None and length < 1 for length in wanted):
            raise InputError("a run's length is at least 1; for no run at all, give an empty list")
        require_runs(self._draft, self._facts(among, colour), wanted, label)

    def network(self, links: Iterable[Link], *, label: str = "") -> None:
        """Each link is two points and a fact. All the points are joined into one piece by the links whose facts hold.

        A point is anything hashable, and need not be a vertex.
        """
        try:
            checked = [(first, second, self._fact(fact, None)) for first, second, fact in listed(links, "the links")]
            points = dict.fromkeys(point for first, second, _ in checked for point in (first, second))
        except (TypeError, ValueError):
            raise InputError("a link is two hashable points and a fact, such as (a, b, board.has(cell, 1))") from None
        require_network(self._draft, points, checked, label)

    def connected(self, colour: Colour, *, label: str = "") -> None:
        """The vertices of this colour form one piece, or there are none."""
        self._draft.connected(self._colour(colour), label)

    def given(self, vertex: V, colour: Colour) -> None:
        self.restrict(vertex, [colour])

    def restrict(self, vertex: V, colours: Iterable[Colour]) -> None:
        """The vertex takes one of these colours."""
        number, domains = self._number(vertex), self._draft.domains
        if number in self._absent:
            raise InputError(f"{self.name(vertex)} is a hole, so it takes no colour")
        allowed = {self._colour(each) for each in listed(colours, "the colours")}
        if number in domains:
            allowed.intersection_update(domains[number])
        domains[number] = sorted(allowed)

    def objective(self, total: Sum | Fact, *, label: str = "") -> None:
        """What `minimise` and `maximise` are about, if they are given nothing else."""
        if not isinstance(total, Sum | Fact) or not isinstance(label, str):
            raise InputError(f"an objective is a sum, with text for its label, not {total!r:.40}")
        self._objective = as_sum(total), label

    # Things to choose

    def choose_edges(self, edges: Iterable[tuple[V, V]] | None = None, *, name: str = "edges") -> Edges[V]:
        """Make the model's edges, or else these, into things that a solution chooses among."""
        return Edges(self._draft, self._free(name), self._places(), self._number, self._numbered_pairs(edges))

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
            self._number(held): set(map(self._number, listed(scope, "a region's vertices")))
            for held, scope in (within or {}).items()
        }
        if not scopes.keys() <= sizes.keys():
            raise InputError("`within` has a vertex that `holding` has not")
        leaders = Leaders(sizes, holding is not None, scopes)
        regions = Regions(self._draft, self._free(name), places, self._number, self._numbered_pairs(None), leaders)
        if number is not None:
            self.between(fewest, most, regions.number, label=f"{name}: how many there are")
        return regions

    # Groups of rules

    def rule(self, words: str) -> AbstractContextManager[None]:
        """The constraints that are stated within this `with` block are one rule, which `check` lists by these words."""
        return self._draft.within(Rule(_words(words)))

    def clue(
        self, words: str, cells: Iterable[V], *, home: V | None = None, name: str = ""
    ) -> AbstractContextManager[None]:
        """The constraints that are stated within this `with` block are one clue, which a setter could rub out.

        `words` name it in messages, and pictures mark `cells` for it. `home` is the cell that it is written in, if
        that cell is given a colour merely for holding a clue. `name` is what `prover clues` lists it as, such as r2c3.
        """
        numbers = tuple(self._number(cell) for cell in listed(cells, "a clue's cells"))
        own_cell = None if home is None else self._number(home)
        return self._draft.within(Rule(_words(words), "clue", numbers, own_cell, _words(name)))

    def implied(self) -> AbstractContextManager[None]:
        """The constraints that are stated within this `with` block follow from the rest, and only speed the search."""
        return self._draft.within(Rule("", "implied"))

    def try_first(self, hopes: Iterable[Fact]) -> None:
        """Have a CDCL search begin with the implied constraints alone, supposing these facts. No solution is lost.

        It gives the facts up one by one, from the last, and takes in the other constraints once a model breaks them.
        """
        self._draft.hopes = self._facts(hopes, None)

    # Hidden vertices and colours

    def hub(self, colour: Colour, vertices: Iterable[V], *, name: str = "the hub") -> None:
        """A hidden vertex of this colour, joined to these vertices, through which `connected` may pass."""
        joined = [self._number(vertex) for vertex in listed(vertices, "the vertices")]
        hub = self._draft.new_vertex([self._colour(colour)])
        self._helper_names[hub] = str(name)
        self._draft.edges += [(vertex, hub) for vertex in joined]

    def look_alike(self, colour: Colour) -> int:
        """A new colour that solutions show as this one. It is open only to vertices that `restrict` gives it to.

        Solutions that differ only in such colours still count as two, so the rules should leave no choice among them.
        """
        new = self._draft.hidden_colour(self._draft.values[self._colour(colour)])
        self._look_alikes.add(new)
        return new

    def problem(self) -> Problem:
        """The rules so far, ready for `prove`, `unique`, `count` and the other questions."""
        legend = replace(self._legend(), authored=True)
        return finished(
            self._draft, self.vertices, self._user_colours, self._shape(), legend, self._helper_names, self._objective
        )

    def _shape(self) -> Shape | None:
        return None

    def _legend(self) -> Legend:
        return Legend(vertex_names=tuple(map(self.name, self.vertices)), colour_names=self._colour_names)

    # From the user's terms to numbers

    def _count(self, facts: list[Fact], least: int | None, most: int | None, only_if: list[Fact], label: str) -> None:
        if only_if:
            arithmetic.require_count(self._draft, facts, [1] * len(facts), least, most, only_if, label)
        else:
            self._draft.count(facts, least, most, label)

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


def _words(words: str) -> str:
    if not isinstance(words, str):
        raise InputError(f"the words for a rule or a clue must be text, not {words!r:.40}")
    return words
