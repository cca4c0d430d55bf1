"""From what a user has stated to a Problem, with the legend that shows it in the user's terms."""

import gc
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from ..checker.reflections import Reflections
from ..constraints import statement as stated
from ..constraints.colours import Restriction
from ..constraints.counts import Cardinality
from ..constraints.literals import Linear, Literals, variables_of
from ..constraints.lowering import NO_RULE, Binding, Lowering, Total, renumbered, total_of
from ..constraints.stated import StatedModel, stated_model
from ..errors import InputError
from ..flat.constraints import Constraint, Count
from ..flat.graph import Edge
from ..flat.grid import Shape
from ..flat.legend import Legend
from ..flat.markings import Markings
from ..flat.objective import Objective
from ..flat.problem import Hints, Lemma, Problem
from ..flat.scene import Group, Scene, as_place
from ..frozen import frozen
from .facts import Expression, as_sum
from .record import Entry, Record


@frozen
class Setting:
    """What a model is about, before any rule."""

    places: Sequence[Hashable]
    colours: int
    edges: Sequence[Edge]
    shape: Shape | None
    reflections: Reflections | None
    legend: Legend
    """With the names of the places and of the user's own colours."""
    markings: Markings


@contextmanager
def without_collecting() -> Iterator[None]:
    """Lowering makes millions of tuples and no cycles, and Python's collector would go over them again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@without_collecting()
def finished(record: Record, setting: Setting, objective: tuple[Linear, str] | None, assumptions: Literals) -> Problem:
    wanted = {*objective[0].variables, *variables_of(record.needed_for(objective[0]))} if objective else set()
    entries, lemmas = _apart_from_lemmas(record, wanted)
    for needed in record.needed_for(objective[0]) if objective else ():
        entries.append(Entry(Cardinality((needed,), (1, None), (), "the objective has a value"), NO_RULE, 0))
    flat = Lowering(record.places, setting.colours, setting.edges)
    made = _lower(entries, flat)
    coloured = not _has_a_scene(flat) or _speaks_of_colours(entries, record.places, wanted)
    numbers = flat.final_numbers()
    bindings = {variable: Binding(numbers[vertex], colours) for variable, (vertex, colours) in flat.bindings.items()}
    totals = {
        variable: Total(tuple([(renumbered(part, numbers), weight) for part, weight in total.terms]), total.constant)
        for variable, total in flat.totals.items()
    }
    chosen = {variable: renumbered(integer, numbers) for variable, integer in flat.chosen_integers.items()}
    circuits = {c: [(u, v, renumbered(fact, numbers)) for u, v, fact in arcs] for c, arcs in flat.circuits.items()}
    statements = tuple(entry.statement for entry in entries)
    places = setting.places if setting.shape else tuple(map(as_place, setting.places))
    rules = {position: entry.rule for position, entry in enumerate(entries) if isinstance(entry.statement, Restriction)}
    model = StatedModel(
        record.identity, places, setting.edges, statements, bindings, made, totals, chosen, circuits, rules
    )
    problem = _problem_of(flat, setting, coloured, None if objective is None else _objective(*objective, model))

    guide, flags, to_prove = None, list[Count](), list[Lemma]()
    if lemmas:
        from .lemmas import lemmas_in

        flags, to_prove = lemmas_in(lemmas, model, problem)
        flat.constraints.clear()  # they are lowered after the rest, so the problem's vertices are the guide's first
        _lower(lemmas, flat)
        guide, numbers = _problem_of(flat, setting, coloured, None), flat.final_numbers()
    assumed = tuple((numbers[vertex], colour, holds) for vertex, colour, holds in flat.each(assumptions))
    hints = Hints(problem.vertices, problem.colours, guide, assumed, tuple(to_prove), tuple(flags))
    return problem.lowered_from(model, hints)


def _has_a_scene(flat: Lowering) -> bool:
    return bool(flat.groups) or any(integer.name for integer in flat.integers)


def _lower(entries: Iterable[Entry], flat: Lowering) -> list[int]:
    """Returns how many constraints there are before each, and in the end."""
    made = [0]
    for entry in entries:
        flat.rule = entry.rule
        entry.statement.lower(flat)
        made.append(len(flat.constraints))
    return made


def _apart_from_lemmas(record: Record, wanted: set[int]) -> tuple[list[Entry], list[Entry]]:
    """The statements that make the problem, and the lemmas.

    A fact that was made for a lemma is part of the problem only if a rule, or the objective, goes on to use it.
    """
    if not any(entry.lemma for entry in record.entries):
        return list(record.entries), []
    entries, lemmas, used = [], [], set(wanted)
    for entry in reversed(record.entries):
        if entry.lemma and getattr(entry.statement, "variable", None) not in used:
            lemmas.append(entry)
        else:
            entries.append(entry)
            used.update(entry.statement.mentions())
    return entries[::-1], lemmas[::-1]


def _speaks_of_colours(entries: Sequence[Entry], places: int, wanted: set[int]) -> bool:
    """Does a rule or the objective name the colour of a place? If not, those must not multiply the solutions."""
    used = set(wanted)
    for statement, _, _ in reversed(entries):
        if isinstance(statement, stated.Constraint):
            if statement.names_a_colour:
                return True
            used.update(statement.mentions())
        elif isinstance(statement, stated.Definition) and statement.variable in used:
            used.update(statement.mentions())
    return min(used, default=places) < places


def _problem_of(flat: Lowering, setting: Setting, coloured: bool, objective: Objective | None) -> Problem:
    numbers, legend, shape = flat.final_numbers(), setting.legend, setting.shape
    domains = {numbers[vertex]: domain for vertex, domain in flat.domains.items()}
    has_hidden_colours = len(flat.values) > setting.colours
    if has_hidden_colours or flat.vertices > flat.places:
        legend = replace(legend, values=tuple(flat.values))
    integers = sorted([renumbered(each, numbers) for each in flat.integers], key=lambda each: not each.name)
    if _has_a_scene(flat):
        named = tuple([each for each in integers if each.name])
        groups = tuple(replace(each, first=first) for each, first in zip(flat.groups, _firsts(flat), strict=True))
        legend = _with_scene(legend, Scene(_as_places(setting.places), shape, coloured, groups, named), flat.values)
    unrestricted = frozenset[int]()
    if has_hidden_colours:  # each is open only where it has been put
        open_colours = range(setting.colours if coloured else min(setting.colours, 1))
        unrestricted = frozenset(range(flat.places)).difference(domains)
        domains = dict.fromkeys(range(flat.places), open_colours) | domains
    names = list(legend.vertex_names)
    named_helpers = {numbers[vertex]: name for vertex, name in flat.helper_names.items()}
    names += [named_helpers.get(v, "a flag") for v in range(len(names), max(named_helpers, default=-1) + 1)]
    if shape and legend.scene is None and not named_helpers:  # cells have names without a list
        names = []
    return Problem(
        vertices=flat.vertices,
        colours=len(flat.values),
        edges=[(numbers[u], numbers[v]) for u, v in flat.edges],
        constraints=flat.constraints if numbers == sorted(numbers) else _renumbered(flat.constraints, numbers),
        shape=None if legend.scene else shape,
        domains=domains,
        helpers=flat.vertices - flat.visible,
        legend=replace(legend, vertex_names=tuple(names)),
        objective=objective,
        reflections=setting.reflections,
        markings=setting.markings,
        unrestricted=unrestricted,
        integers=tuple(integers),
    )


def _renumbered(constraints: Iterable[Constraint], numbers: Sequence[int]) -> list[Constraint]:
    return [replace(each.permuted(numbers), label=each.label, rule=each.rule) for each in constraints]


def with_objective(problem: Problem, total: Expression) -> Problem:
    """The sum must be of facts from the model that made the problem."""
    linear, model, scene = as_sum(total).collected(), stated_model(problem), problem.legend.scene
    is_its_own = isinstance(total.model, Record) and model is not None and total.model.identity is model.identity
    if model is None or not (is_its_own or total.model is None):
        raise InputError("a sum can be the objective only of the problem that its own model gave")
    if not {*model.bindings, *model.totals} >= set(linear.variables):
        raise InputError("the objective has a fact that is not of this problem; state it with the model's `objective`")
    if scene is not None and not scene.coloured and any(each < len(model.places) for each in linear.variables):
        raise InputError("no rule speaks of the colours that this sum counts; state it with the model's `objective`")
    if isinstance(total.model, Record) and total.model.needed_for(linear):
        raise InputError("this sum may have no value, which rules out solutions; state it with the model's `objective`")
    return replace(problem, objective=_objective(linear, "", model)).lowered_from(model, problem.hints)


def _objective(total: Linear, words: str, model: StatedModel) -> Objective:
    weights, constant = total_of(total, model.bindings, model.totals).in_statements()
    return Objective(
        tuple([(vertex, colour, weight) for (vertex, colour, _), weight in weights.items()]), constant, words
    )


def _firsts(flat: Lowering) -> list[int]:
    firsts, vertex = [], flat.places
    for group in flat.groups:
        firsts.append(vertex)
        vertex += len(group.members)
    return firsts


def _with_scene(legend: Legend, scene: Scene, values: Sequence[int]) -> Legend:
    """Each object gets a name, and so does being chosen, which can then be counted as a colour is."""
    vertex_names = list(legend.vertex_names)
    value_names = dict(enumerate(legend.colour_names))
    for group in scene.groups:
        vertex_names += [_object_name(group, number, legend.vertex_names) for number in range(len(group.members))]
        value_names[values[group.colour - 1]], value_names[values[group.colour]] = _value_names(group)
    for integer in scene.integers:
        vertex_names += [f"digit {place} of {integer.name}" for place in range(len(integer.digits))]
        value_names[values[integer.colour - 1]], value_names[values[integer.colour]] = "the digit 0", "the digit 1"
    colour_names = tuple(value_names.get(value, f"colour {value}") for value in range(max(values) + 1))
    folded = Counter(name.casefold() for name in colour_names)
    if taken := [name for name, uses in folded.items() if uses > 1]:
        raise InputError(f"the name {taken[0]!r} would mean two things; give another with name=")
    return replace(legend, scene=scene, vertex_names=tuple(vertex_names), colour_names=colour_names)


def _value_names(group: Group) -> tuple[str, str]:
    """For an object that is not chosen, and for one that is. Counting a division's objects does not count regions."""
    if group.kind == "regions":
        return f"apart in {group.name}", f"together in {group.name}"
    return f"not {group.name}", group.name


def _object_name(group: Group, number: int, place_names: Sequence[str]) -> str:
    places = "-".join(place_names[place] for place in group.members[number])
    return f"{group.pieces[number]}@{places}" if group.kind == "tiles" else places


def _as_places(vertices: Sequence[Hashable]) -> tuple[Hashable, ...]:
    places = tuple(map(as_place, vertices))
    if len(set(places)) < len(places):
        (name, _), *_ = Counter(places).most_common(1)
        raise InputError(f"two vertices would both appear as {name!r:.40} in a solution; use numbers, text or tuples")
    return places
