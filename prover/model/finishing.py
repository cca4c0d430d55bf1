"""From a builder's draft to a Problem, with the legend that shows it in the user's terms."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace

from ..errors import InputError
from .draft import Draft, renumbered
from .facts import Sum
from .grid import Shape
from .legend import Legend
from .objective import Objective
from .problem import Problem
from .scene import Group, Scene, as_place


def finished(
    draft: Draft,
    places: Sequence[Hashable],
    own_colours: int,
    shape: Shape | None,
    legend: Legend,
    helper_names: Mapping[int, str],
    objective: tuple[Sum, str] | None,
) -> Problem:
    """The legend comes with the names of the places and of the user's own colours."""
    numbers = draft.final_numbers()
    constraints = draft.constraints if numbers == sorted(numbers) else renumbered(draft.constraints, numbers)
    domains = {numbers[vertex]: domain for vertex, domain in draft.domains.items()}
    goal = None if objective is None else objective_of(*objective, numbers)
    has_hidden_colours = len(draft.values) > own_colours
    if has_hidden_colours or draft.vertices > draft.places:
        legend = replace(legend, values=tuple(draft.values))
    open_colours = range(own_colours)
    if draft.groups:
        coloured = _speaks_of_colours(draft, own_colours, legend, goal)
        open_colours = open_colours if coloured else range(min(own_colours, 1))
        groups = tuple(replace(each, first=first) for each, first in zip(draft.groups, _firsts(draft), strict=True))
        legend = _with_scene(legend, Scene(_as_places(places), shape, coloured, groups), draft.values)
        legend = replace(legend, final_numbers=tuple(numbers))
    if has_hidden_colours:  # each is open only where it has been put
        legend = replace(legend, unrestricted=frozenset(range(draft.places)).difference(domains))
        domains = dict.fromkeys(range(draft.places), open_colours) | domains
    names = list(legend.vertex_names)
    named_helpers = {numbers[vertex]: name for vertex, name in helper_names.items()}
    names += [named_helpers.get(v, "a flag") for v in range(len(names), max(named_helpers, default=-1) + 1)]
    if shape and not draft.groups and not helper_names:  # cells have names without a list
        names = []
    hopes = tuple((numbers[vertex], colour, holds) for vertex, colour, holds in draft.hopes)
    return Problem(
        vertices=draft.vertices,
        colours=len(draft.values),
        edges=[(numbers[u], numbers[v]) for u, v in draft.edges],
        constraints=constraints,
        shape=None if draft.groups else shape,
        domains=domains,
        helpers=draft.vertices - draft.visible,
        legend=replace(legend, vertex_names=tuple(names), hopes=hopes),
        objective=goal,
    )


def with_objective(problem: Problem, total: Sum) -> Problem:
    """The sum must be of facts from the builder that made the problem."""
    scene, numbers = problem.legend.scene, problem.legend.final_numbers
    if scene is not None and not numbers:
        raise InputError("a sum can be the objective only of the problem that its own model gave")
    objective = objective_of(total, "", numbers or range(problem.vertices))
    if scene is not None and not scene.coloured and any(v < len(scene.places) for v, _, _ in objective.terms):
        raise InputError("no rule speaks of the colours that this sum counts; state it with the model's `objective`")
    return replace(problem, objective=objective)


def objective_of(total: Sum, words: str, numbers: Sequence[int]) -> Objective:
    weights, constant = total.collected()
    if any(vertex >= len(numbers) for vertex, _ in weights):
        raise InputError("the objective has a fact that is not of this problem")
    return Objective(tuple((numbers[v], colour, weight) for (v, colour), weight in weights.items()), constant, words)


def _speaks_of_colours(draft: Draft, own_colours: int, legend: Legend, objective: Objective | None) -> bool:
    """Does anything depend on the colour of a place? If not, their colours must not multiply the solutions."""
    if any(vertex < draft.places and vertex not in legend.holes for vertex in draft.domains):
        return True
    if objective is not None and any(vertex < draft.places for vertex, _, _ in objective.terms):
        return True
    return any(
        min(each.scope, default=draft.places) < draft.places or min(each.colours, default=own_colours) < own_colours
        for each in draft.constraints
    )


def _firsts(draft: Draft) -> list[int]:
    firsts, vertex = [], draft.places
    for group in draft.groups:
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
