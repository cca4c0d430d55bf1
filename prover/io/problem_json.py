"""The JSON problem file. The checker's strict reader decides what is well formed."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any, get_args

from ..checker.problem import Constraint as CheckersConstraint
from ..checker.problem import Count as CheckersCount
from ..checker.problem import Problem as CheckersProblem
from ..checker.problem_file import read_problem
from ..checker.reflections import Reflections
from ..checker.statement import plural
from ..checker.strict import Rejected, parse_json
from ..errors import InputError
from ..flat.constraints import KINDS, Constraint, Count
from ..flat.integers import Integer
from ..flat.legend import Legend
from ..flat.markings import Markings, Style
from ..flat.objective import Objective
from ..flat.origin import Origin
from ..flat.problem import Problem
from ..flat.rule import Rule
from ..flat.scene import CELLS, Group, Scene, as_place
from .reading import Entry, Reading
from .text import decode

Data = Mapping[str, Any]

TURNING_COLOURS = {
    ("empty", "bottom left", "bottom right", "top right", "top left"): Reflections(((1, 2), (3, 4)), ((1, 3),)),
    ("falling", "rising"): Reflections(((0, 1),), ()),
}
"""Format 2 cannot say that Shakashaka's and Gokigen's colours turn with the board, so they are known by their names."""
NAME_OF_A_SHAPE = re.compile(r"[#./]+|\d+x\d+")
"""Nor can it say whether its author named the pieces. Those that have no name go by their drawing or their sides."""


def entries(content: bytes, reading: Reading) -> list[Entry]:
    return [partial(_described, decode(content))]


def _described(text: str) -> Problem:
    problem = read_problem_file(text)
    vertices, colours = plural(problem.vertices, "vertex", "vertices"), plural(problem.colours, "colour")
    constraints = plural(len(problem.constraints), "constraint")
    return problem.with_origin(read_as=f"a problem file: {vertices}, {colours}, {constraints}")


def read_problem_file(text: str) -> Problem:
    try:
        data = parse_json(text)
        as_checked = read_problem(data)
    except Rejected as error:
        raise InputError(str(error)) from None
    names = dict(enumerate(as_checked.scene.integers if as_checked.scene else ()))
    integers = tuple([Integer(*each, names.get(number, "")) for number, each in enumerate(as_checked.integers)])
    problem = Problem(
        vertices=data["vertices"],
        colours=data["colours"],
        edges=data.get("edges", ()),
        constraints=_constraints(data, as_checked),
        shape=data.get("shape"),
        domains=dict(data.get("domains", ())),
        helpers=data.get("helpers", 0),
        legend=_legend(data, integers[: len(names)]),
        markings=_markings(data),
        origin=Origin(source=data.get("names", {}).get("source", "")),
        unrestricted=frozenset(data.get("unrestricted", ())),
        objective=_objective(data, integers),
        reflections=as_checked.reflections or _reflections_of_format_2(data),
        integers=integers,
    )
    if problem.legend.scene is not None:
        _check_scene(problem, problem.legend.scene)
    return problem


def _check_scene(problem: Problem, scene: Scene) -> None:
    """The checker only counts colourings. To be shown in the scene's terms, each must also read as its own solution."""
    if len(set(scene.places)) < len(scene.places):
        raise InputError("the scene lists a place twice")
    if len({CELLS, "", *scene.keys}) < 2 + len(scene.groups) + len(scene.integers):
        raise InputError(f'each group or integer of the scene needs a name of its own, other than "{CELLS}"')
    if not scene.coloured and any(len(problem.domain(place)) > 1 for place in range(len(scene.places))):
        raise InputError("the scene is not coloured, but a place has a choice of colours")
    uses = Counter(problem.values)
    colours = [colour for group in scene.groups for colour in (group.colour - 1, group.colour)]
    colours += [colour for one in {each.colour for each in scene.integers} for colour in (one - 1, one)]
    if len(set(colours)) < len(colours) or any(uses[problem.value(colour)] > 1 for colour in colours):
        raise InputError("each group of the scene needs two colours of its own, with values of their own")
    holes = problem.legend.holes
    if any(hole >= len(scene.places) for hole in holes):
        raise InputError("only a place of the scene can be a hole")
    for group in scene.groups:
        objects = set(zip(group.pieces or [""] * len(group.members), map(frozenset, group.members), strict=True))
        if len(objects) < len(group.members) or not all(map(holes.isdisjoint, group.members)):
            raise InputError("the scene lists an object twice, or puts one on a hole")


def _constraint(entry: Data, as_checked: CheckersConstraint) -> Constraint:
    if entry["kind"] != "linear" or not isinstance(as_checked, CheckersCount):
        return KINDS[entry["kind"]].from_json(entry)
    statements, least, most = as_checked
    return Count.of_terms(statements, least if "min" in entry else None, most if "max" in entry else None)


def _constraints(data: Data, as_checked: CheckersProblem) -> list[Constraint]:
    constraints = list(map(_constraint, data.get("constraints", ()), as_checked.constraints))
    for entry in data.get("names", {}).get("rules", ()):
        rule = Rule(entry["words"], entry.get("role", "rule"), tuple(entry.get("cells", ())), entry.get("home"))
        for position in entry["constraints"]:
            constraints[position] = replace(constraints[position], label=entry.get("label", rule.words), rule=rule)
    return constraints


def _objective(data: Data, integers: Sequence[Integer]) -> Objective | None:
    if "objective" not in data:
        return None
    terms = [(vertex, colour, weight) for vertex, colour, weight in data["objective"]["terms"]]
    constant = data["objective"]["constant"]
    for number, coefficient in data["objective"].get("integers", ()):
        integer = integers[number]
        terms += [(vertex, integer.colour, coefficient << place) for place, vertex in enumerate(integer.digits)]
        constant += coefficient * integer.lowest
    return Objective(tuple(terms), constant, data.get("names", {}).get("objective", ""))


def _legend(data: Data, shown: tuple[Integer, ...]) -> Legend:
    values, hole, names = tuple(data.get("values", ())), data.get("hole"), data.get("names", {})
    domains = data.get("domains", ()) if hole is not None else ()
    return Legend(
        vertex_names=tuple(names.get("vertices", ())),
        colour_names=tuple(names.get("colours", ())),
        values=values,
        hole=hole,
        holes=frozenset(vertex for vertex, domain in domains if {values[colour] for colour in domain} == {hole}),
        authored="names" in data or data["format"] == 2,
        scene=replace(_scene(data["scene"], data["format"]), integers=shown) if "scene" in data else None,
    )


def _markings(data: Data) -> Markings:
    style = data.get("names", {}).get("style")
    return Markings(style=style if style in get_args(Style) else None)


def _scene(data: Data, version: int) -> Scene:
    shape = (data["shape"][0], data["shape"][1]) if "shape" in data else None
    places = tuple(product(*map(range, shape))) if shape else as_place(data["places"])
    groups, first = [], len(places)
    for entry in data["groups"]:
        members = tuple(map(tuple, entry["members"]))
        pieces = tuple(entry.get("pieces", ()))
        named = "named" in entry if version >= 3 else _were_named(pieces, members)
        groups.append(Group(entry["kind"], entry["name"], first, entry["colour"], members, pieces, named))
        first += len(members)
    return Scene(places, shape, data["coloured"], tuple(groups))


def _were_named(pieces: Sequence[str], members: Sequence[tuple[int, ...]]) -> bool:
    are_shapes = all(map(NAME_OF_A_SHAPE.fullmatch, pieces)) and len(set(members)) == len(members)
    return len(set(pieces)) > 1 and not are_shapes


def _reflections_of_format_2(data: Data) -> Reflections | None:
    names = data.get("names", {})
    is_a_puzzle = data["format"] == 2 and re.search(r"shakashaka|gokigen|slant", names.get("source", ""))
    return TURNING_COLOURS.get(tuple(names.get("colours", ()))) if is_a_puzzle else None
