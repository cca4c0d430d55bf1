"""The one object that every question is about: a graph whose vertices take colours under constraints."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, NamedTuple, Protocol, Self, assert_never

from ..checker.problem_file import LATEST_FORMAT, MAX_CHOICES, MAX_COLOURS, MAX_VERTICES
from ..checker.reflections import Reflections
from ..checker.strict import Rejected
from ..errors import InputError
from ..integers import all_plain, plain
from .constraints import Connected, Constraint, Count, Differ, Statement
from .graph import Edge, components, neighbour_lists
from .grid import Shape, cell_name
from .integers import Inequality, Integer, LinearForm, inequality_of, linear_form
from .legend import Legend
from .markings import Markings
from .objective import Objective
from .origin import Origin
from .rule import Rule
from .saved_rules import saved_rules
from .scene import Scene

Colouring = tuple[int, ...]
"""A colour for every vertex, helpers included."""
Solution = list[int] | list[list[int]] | dict[str, Any]
"""A colouring as users see it: values, without helpers, and in rows if the problem has a shape.

If the problem chooses edges, tiles or regions, it is a dictionary of those.
"""
MOST_REPEATS = 20_000


class _ByKind(NamedTuple):
    counts: dict[int, Count]
    differs: dict[int, Differ]
    connected_colours: dict[int, int]


class Stated(Protocol):
    """What a flat problem needs of the model that it was lowered from, which is a `constraints.stated.StatedModel`."""

    def broken_by(self, colouring: Sequence[int]) -> str | None: ...

    def with_colours_inserted(self, first: int, number: int) -> Self: ...


@dataclass(frozen=True, eq=False)
class Lemma:
    """What one `implied()` block states."""

    name: str
    counts: tuple[Count, ...]
    """Each has only a lower bound. They may speak of flags."""
    is_whole: bool
    """If not, the block also has statements of a kind that cannot be proved."""


@dataclass(frozen=True)
class Hints:
    """What a model suggests to the search. It bears only on speed."""

    vertices: int
    colours: int
    """The size of the problem that the hints are for. One that is made from it may have another."""
    guide: Problem | None
    """The user's lemmas, on that problem's vertices and colours and perhaps some more."""
    assumptions: tuple[tuple[int, int, bool], ...]
    """What `try_first` was given: vertices, colours, and whether they are to have them."""
    lemmas: tuple[Lemma, ...] = ()
    flags: tuple[Count, ...] = ()
    """Those of the lemmas. Each is a further vertex, with the second of two further colours just if its count holds."""


@dataclass(frozen=True)
class Problem:
    """Give each of `vertices` vertices one of `colours` colours, so that every constraint holds."""

    vertices: int
    colours: int
    edges: Sequence[Edge] = ()
    """These matter only to Connected."""
    constraints: Sequence[Constraint] = ()
    shape: Shape | None = None
    """(rows, columns), if the non-helper vertices are a board's cells in reading order."""
    domains: Mapping[int, Sequence[int]] = field(default_factory=dict, hash=False)
    """The colours open to a vertex, where that is not all of them."""
    helpers: int = 0
    """How many of the last vertices are helpers, which do not tell solutions apart."""
    legend: Legend = field(default_factory=Legend, compare=False, repr=False)
    objective: Objective | None = field(default=None, repr=False)
    """What `minimise` and `maximise` are about, if they are given no colour."""
    reflections: Reflections | None = field(default=None, repr=False)
    """How the board's reflections change its colours, if they do."""
    hints: Hints | None = field(default=None, compare=False, repr=False)
    markings: Markings = field(default_factory=Markings, compare=False, repr=False)
    origin: Origin = field(default_factory=Origin, compare=False, repr=False)
    unrestricted: frozenset[int] = field(default=frozenset(), compare=False, repr=False)
    """The vertices whose domains only keep hidden colours out. Any colour that `chromatic` adds is open to them."""
    integers: tuple[Integer, ...] = field(default=(), repr=False)
    """Those that have names come first."""
    stated: Stated | None = field(default=None, init=False, compare=False, repr=False)
    """The model that it was lowered from. `replace` leaves it out, as the result may have other solutions."""

    def __post_init__(self) -> None:
        for name in ("vertices", "colours", "helpers"):
            self._set(name, plain(getattr(self, name)))
        check_size(self.vertices, self.colours)
        self._set("edges", tuple([(u, v) for u, v in self.edges]))
        self._set("constraints", tuple(self.constraints))
        self._set("domains", {vertex: tuple(sorted(set(domain))) for vertex, domain in self.domains.items()})
        if self.shape is not None:
            self._set("shape", all_plain(tuple(self.shape)))
        self._check_layout()
        self._check_what_is_named()
        if self.reflections is not None:
            try:
                self.reflections.require_consistent()
            except Rejected as fault:
                raise InputError(str(fault)) from None

    def _set(self, name: str, value: Any) -> None:
        object.__setattr__(self, name, value)

    def _check_layout(self) -> None:
        _check_range("the number of helpers", [self.helpers], self.vertices + 1)
        if self.shape is not None:
            _check_range("a side of the shape", self.shape, MAX_VERTICES + 1)
            if len(self.shape) != 2 or self.visible == 0 or self.shape[0] * self.shape[1] != self.visible:
                raise InputError(f"the shape {self.shape} does not hold {self.visible} non-helper vertices")
        unrestricted = self.vertices - len(self.domains)
        if sum(map(len, self.domains.values())) + unrestricted * self.colours > MAX_CHOICES:
            raise InputError(f"vertices × colours is over the limit of {MAX_CHOICES:,}")

    def _check_what_is_named(self) -> None:
        vertices, colours, bounds = self._numbers()
        if {*map(type, vertices), *map(type, colours), *map(type, bounds)} - {int}:
            self._make_integers_plain()
            vertices, colours, bounds = self._numbers()
            for bound in bounds:
                if type(bound) is not int:
                    raise InputError(f"the bounds of a count must be integers, not {bound!r:.40}")
        else:  # each need be tested only once
            vertices, colours = list(dict.fromkeys(vertices)), list(dict.fromkeys(colours))
        _check_range("vertex", vertices, self.vertices)
        _check_range("colour", colours, self.colours)

    def _numbers(self) -> tuple[list[int], list[int], list[int]]:
        """Every vertex, colour and bound that is named anywhere."""
        vertices = [*self.domains, *(end for edge in self.edges for end in edge)]
        colours = [colour for domain in self.domains.values() for colour in domain]
        statements: list[Statement] = []
        for constraint in self.constraints:
            if isinstance(constraint, Count):
                statements += constraint.is_
                statements += constraint.is_not
            elif isinstance(constraint, Constraint):
                vertices += constraint.scope
                colours += constraint.colours
            else:
                raise InputError(f"a constraint is a Count, a Differ or a Connected, not {constraint!r:.40}")
        vertices += [vertex for vertex, _ in statements]
        colours += [colour for _, colour in statements]
        for vertex, colour, _ in self.objective.terms if self.objective else ():
            vertices.append(vertex)
            colours.append(colour)
        return (
            vertices,
            colours,
            [bound for count in self.counts.values() for bound in (count.min, count.max) if bound is not None],
        )

    def _make_integers_plain(self) -> None:
        self._set("edges", all_plain(self.edges))
        self._set("domains", all_plain(self.domains))
        rebuilt = (
            replace(each.from_json(all_plain(each.to_json())), label=each.label, rule=each.rule)
            for each in self.constraints
        )
        self._set("constraints", tuple(rebuilt))
        del self.__dict__["_by_kind"]

    # Its parts

    @property
    def visible(self) -> int:
        """The number of non-helper vertices."""
        return self.vertices - self.helpers

    @cached_property
    def neighbours(self) -> list[list[int]]:
        return neighbour_lists(self.vertices, self.edges)

    def domain(self, vertex: int) -> Sequence[int]:
        return self.domains.get(vertex, range(self.colours))

    @property
    def counts(self) -> Mapping[int, Count]:
        """The counts, by their position among the constraints."""
        return self._by_kind.counts

    @property
    def differs(self) -> Mapping[int, Differ]:
        """The differs, by their position among the constraints."""
        return self._by_kind.differs

    @property
    def connected_colours(self) -> Mapping[int, int]:
        """Each colour that must be connected, with the position of a constraint that says so."""
        return self._by_kind.connected_colours

    @property
    def only_differs(self) -> bool:
        """Is this graph colouring, with no other kind of constraint?"""
        return len(self.differs) == len(self.constraints)

    @cached_property
    def _by_kind(self) -> _ByKind:
        found = _ByKind({}, {}, {})
        for position, constraint in enumerate(self.constraints):
            match constraint:
                case Count():
                    found.counts[position] = constraint
                case Differ():
                    found.differs[position] = constraint
                case Connected():
                    found.connected_colours[constraint.colour] = position
                case _:
                    assert_never(constraint)
        return found

    @cached_property
    def terms(self) -> int:
        """About how many the constraints have, as linear inequalities."""
        in_differs = sum([len(differ.vertices) for differ in self.differs.values()]) * self.colours
        return sum([len(count.is_) + len(count.is_not) for count in self.counts.values()]) + in_differs

    @cached_property
    def digits(self) -> Mapping[int, int]:
        """For each vertex that is a digit, the number of its integer."""
        return {vertex: number for number, integer in enumerate(self.integers) for vertex in integer.digits}

    def inequality(self, constraint: Constraint) -> Inequality | None:
        """What it says of integers, if it is a count that speaks of some."""
        if not (self.integers and isinstance(constraint, Count) and constraint.weights):
            return None
        return inequality_of(constraint, self.integers, self.digits)

    def in_integers(self, objective: Objective) -> LinearForm:
        """Its other terms have positive weights."""
        as_a_count = objective.between(0, None)
        multiples, others, constant = linear_form(as_a_count.terms(), self.integers, self.digits)
        return LinearForm(multiples, others, constant - as_a_count.bounds[0])

    def rules(self) -> dict[Rule, list[int]]:
        """The positions of each rule's constraints. Those that no builder grouped go together if they share a label."""
        groups: dict[Rule, list[int]] = {}
        for position, constraint in enumerate(self.constraints):
            if constraint.rule or constraint.label:
                groups.setdefault(constraint.rule or Rule(constraint.label), []).append(position)
        return groups

    # Its meaning

    def components(self, vertices: Iterable[int]) -> Iterator[list[int]]:
        """The connected components of these vertices, in order of their first vertex."""
        return components(self.neighbours, vertices)

    def is_solution(self, colouring: Sequence[int]) -> bool:
        """Does this colouring of all the vertices, helpers included, satisfy the problem?"""
        if len(colouring) != self.vertices or not all(0 <= colour < self.colours for colour in set(colouring)):
            return False
        if not all(colouring[vertex] in domain for vertex, domain in self.domains.items()):
            return False
        neighbours = self.neighbours
        return all(constraint.holds(colouring, neighbours) for constraint in self.constraints)

    # Problems like it

    def narrowed(self, allowed: Mapping[int, Iterable[int]]) -> Problem:
        """The same problem, with each of these vertices kept to these colours."""
        smaller = {v: [c for c in colours if c in self.domain(v)] for v, colours in allowed.items()}
        problem = replace(self, domains={**self.domains, **smaller}, unrestricted=self.unrestricted.difference(smaller))
        return problem.lowered_from(self.stated, self.hints)

    def with_constraint(self, constraint: Constraint) -> Problem:
        return replace(self, constraints=(*self.constraints, constraint)).lowered_from(self.stated, self.hints)

    def lowered_from(self, stated: Stated | None, hints: Hints | None) -> Problem:
        """Every solution of this problem must be one of the stated model."""
        return self._with(stated=stated, hints=hints)

    @property
    def assumptions(self) -> Sequence[tuple[int, int, bool]]:
        """What to suppose in a search that begins with the problem's own implied constraints."""
        return self.hints.assumptions if self.hints is not None and self.hints.guide is None else ()

    def guided(self) -> Problem | None:
        """With the user's lemmas, if there are any. Its solutions, less their last vertices, are solutions here."""
        hints = self.hints
        if hints is None or hints.guide is None or (hints.vertices, hints.colours) != (self.vertices, self.colours):
            return None
        guide = hints.guide.narrowed(self.domains)
        return replace(guide, constraints=(*self.constraints, *guide.constraints))

    def without_implied(self) -> Problem:
        """With the same solutions, but not what was stated only to speed up a search."""
        rules = [each for each in self.constraints if not each.rule or each.rule.role != "implied"]
        return self if len(rules) == len(self.constraints) else replace(self, constraints=rules)

    def without_weights(self, purpose: str) -> Problem:
        """The same problem with its statements repeated instead, for what cannot deal with weights."""
        if not self.has_weights:
            return self
        if sum(sum(count.weights or ()) for count in self.counts.values()) > MOST_REPEATS:
            raise InputError(f"{purpose} takes weights that add up to at most {MOST_REPEATS:,}")
        spelt_out = {position: count.spelt_out() for position, count in self.counts.items() if count.weights}
        return replace(self, constraints=[spelt_out.get(i, each) for i, each in enumerate(self.constraints)])

    def with_legend(self, **changes: Any) -> Problem:
        return self._with(legend=replace(self.legend, **changes))

    def with_markings(self, **changes: Any) -> Problem:
        return self._with(markings=replace(self.markings, **changes))

    def with_origin(self, **changes: Any) -> Problem:
        return self._with(origin=replace(self.origin, **changes))

    def _with(self, **parts: Any) -> Problem:
        twin = copy(self)  # not replace(), which would validate everything again
        vars(twin).update(parts)
        return twin

    def outline(self) -> Problem:
        """Without its constraints, which makes it quick to send. That is enough to draw its solutions."""
        twin = object.__new__(Problem)
        vars(twin).update({each.name: getattr(self, each.name) for each in fields(self)})
        vars(twin).update(constraints=(), stated=None, hints=None)
        return twin

    # As its user sees it

    def value(self, colour: int) -> int:
        """What this colour shows in a solution."""
        values = self.legend.values
        if colour < len(values):
            return values[colour]
        return colour if not values else max(values) + 1 + (colour - len(values))  # it was added since

    @property
    def values(self) -> list[int]:
        return list(map(self.value, range(self.colours)))

    @property
    def has_look_alikes(self) -> bool:
        """Are two colours that show the same value open to non-helper vertices?"""
        if not self.legend.values:
            return False
        open_colours = set[int]().union(*{self.domain(vertex) for vertex in range(self.visible)})
        return len(set(map(self.value, open_colours))) < len(open_colours)

    @property
    def saves_values(self) -> bool:
        """Does its file have to say what its colours show? A Sudoku's need not: the checker knows its digits."""
        if not self.legend.values:
            return False
        is_sudoku = self.markings.style == "digits" and self.only_differs and self.helpers == 0
        return not (is_sudoku and self.values == list(range(1, self.colours + 1)))

    @property
    def has_weights(self) -> bool:
        return any(count.weights for count in self.counts.values())

    def colours_called(self, colour: int | str) -> list[int]:
        """The colours that show this value, which is given by number or by name."""
        values = set(self.values)
        by_number = {str(value): value for value in values}
        by_name = {name.casefold(): value for value, name in enumerate(self.legend.colour_names)}
        known_as = by_number if isinstance(plain(colour), int) else by_number | by_name  # a name may be a digit
        wanted = known_as.get(str(colour).strip().casefold())
        if (scene := self.legend.scene) is not None:
            self._check_is_in_scene(scene, colour, wanted)
        if wanted is None:
            span = f"{min(values)} to {max(values)}" if values else "none"
            known = ", ".join([*self.legend.colour_names, span])
            raise InputError(f"there is no colour {colour!r}; the colours are {known}")
        return [each for each in range(self.colours) if self.value(each) == wanted]

    def _check_is_in_scene(self, scene: Scene, asked: int | str, value: int | None) -> None:
        for group in scene.groups:
            if group.kind == "regions" and str(asked).strip().casefold() == group.name.casefold():
                raise InputError(f"{group.name} are no colour; to count them, make their `number` the objective")
        if scene.integers and not scene.coloured and not scene.groups:
            raise InputError(f"no rule speaks of colours, so there is no colour {asked!r:.40}; state an `objective`")
        of_objects = {self.value(colour) for group in scene.groups for colour in (group.colour - 1, group.colour)}
        if not scene.coloured and value not in of_objects:
            names = [name for each, name in enumerate(self.legend.colour_names) if each in of_objects]
            raise InputError(f"no rule speaks of colours, so there is no colour {asked!r:.40}; try {', '.join(names)}")

    def solution(self, colouring: Sequence[int]) -> Solution:
        return self.rows([self.value(colour) for colour in colouring[: self.visible]])

    def rows(self, values: list[int]) -> Solution:
        """A value for each non-helper vertex, as a solution: in rows if the problem has a shape."""
        if (scene := self.legend.scene) is not None:
            chosen_values = set(map(self.value, scene.chosen_colours))
            return scene.solution(values, [value in chosen_values for value in values], self.legend.holes)
        if self.shape is None:
            return values
        width = self.shape[1]
        return [values[start : start + width] for start in range(0, len(values), width)]

    def vertex_name(self, vertex: int) -> str:
        if vertex < len(self.legend.vertex_names):
            return self.legend.vertex_names[vertex]
        if self.shape and vertex < self.visible:
            return cell_name(divmod(vertex, self.shape[1]))
        return str(vertex)

    def to_json(self) -> dict[str, Any]:
        """The content of a problem file. docs/certificate.md describes the keys."""
        legend = self.legend
        data: dict[str, Any] = {"format": LATEST_FORMAT, "vertices": self.vertices, "colours": self.colours}
        if self.shape:
            data["shape"] = list(self.shape)
        if self.helpers:
            data["helpers"] = self.helpers
        if self.saves_values:
            data["values"] = self.values
            if legend.hole is not None:
                data["hole"] = legend.hole
            if self.only_differs and self.unrestricted:
                data["unrestricted"] = sorted(self.unrestricted)
        if self.domains:
            data["domains"] = [[vertex, list(domain)] for vertex, domain in sorted(self.domains.items())]
        data["edges"] = list(map(list, self.edges))
        if self.integers:
            data["integers"] = [integer.to_json() for integer in self.integers]
        data["constraints"] = [(self.inequality(each) or each).to_json() for each in self.constraints]
        if self.objective is not None:
            data["objective"] = self._objective_to_json(self.objective)
        if legend.scene is not None:
            data["scene"] = legend.scene.to_json()
        if self.reflections is not None:
            data["reflections"] = {key: list(map(list, pairs)) for key, pairs in self.reflections._asdict().items()}
        if legend.authored or self.saves_values or self.objective or self.has_weights:  # a plain grid needs no words
            data["names"] = self._names()
        return data

    def _objective_to_json(self, objective: Objective) -> dict[str, Any]:
        if not self.integers or not (form := self.in_integers(objective)).multiples:
            return {"terms": list(map(list, objective.terms)), "constant": objective.constant}
        terms = [[vertex, colour, weight if affirmed else -weight] for vertex, colour, affirmed, weight in form.others]
        constant = form.constant + sum(weight for _, _, affirmed, weight in form.others if not affirmed)
        return {"terms": terms, "integers": list(map(list, form.multiples)), "constant": constant}

    def _names(self) -> dict[str, Any]:
        """The author's words, as a problem file has them."""
        origin = self.origin
        names = {
            "source": origin.source or (origin.puzzle.source if origin.puzzle else ""),
            "style": self.markings.style,
            "vertices": list(self.legend.vertex_names),
            "colours": list(self.legend.colour_names),
            "objective": self.objective.words if self.objective else "",
            "rules": saved_rules(self.constraints),
        }
        return {key: value for key, value in names.items() if value}


def check_size(vertices: int, colours: int) -> None:
    """Refuse a problem that is past the limits. Builders and readers call this before they build anything."""
    for what, number, limit in (("vertices", vertices, MAX_VERTICES), ("colours", colours, MAX_COLOURS)):
        if type(plain(number)) is not int or not 0 <= number <= limit:
            raise InputError(f"the number of {what} must be a whole number from 0 to {limit:,}, not {number!r}")


def _check_range(what: str, numbers: Iterable[int], size: int) -> None:
    for number in numbers:
        if type(number) is not int or not 0 <= number < size:
            span = f"0 to {size - 1}" if size else "there are none"
            raise InputError(f"{what} {number!r} is out of range ({span})")
