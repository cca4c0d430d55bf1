"""Reading problem.json."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from .grids import edge_set
from .integers import Expanded, count_for, range_of, read_integers, read_multiples
from .names import Names, read_names
from .problem import Connected, Constraint, Count, Differ, Integer, Linear, Objective, Problem, Statement
from .reflections import read_reflections
from .scene_file import read_scene
from .strict import Rejected, as_index, as_integer, as_list, as_weights, pick, require, require_keys

MAX_VERTICES = 1_000_000
MAX_COLOURS = 10_000
MAX_CHOICES = 10_000_000  # the sizes of all the domains, added up

LATEST_FORMAT = 3
REQUIRED_KEYS = ("format", "vertices", "colours")
COUNT_KEYS = ("is", "is_not", "min", "max", "weights")
FIRST_FORMAT_OF = {
    **dict.fromkeys(("edges", "constraints", "domains", "helpers", "shape"), 1),
    **dict.fromkeys(("values", "hole", "unrestricted", "objective", "scene", "names"), 2),
    **dict.fromkeys(("reflections", "integers"), 3),
}
"""For each optional key."""


def format_of(data: dict[str, Any]) -> int:
    version = as_integer(data["format"], "format")
    require(1 <= version <= LATEST_FORMAT, f"unknown format version {version}")
    return version


def states_a_family(data: Any) -> bool:
    return isinstance(data, dict) and "strands" in data


def read_problem(data: Any) -> Problem:
    problem, _ = read_problem_and_names(data)
    return problem


def read_problem_and_names(data: Any) -> tuple[Problem, Names]:
    require(not states_a_family(data), "it states a family, which only `check` reads; put a question to its script")
    require_keys(data, *REQUIRED_KEYS, optional=list(FIRST_FORMAT_OF))
    version = format_of(data)
    require_keys(data, *REQUIRED_KEYS, optional=[key for key, first in FIRST_FORMAT_OF.items() if first <= version])
    vertices = as_index(data["vertices"], MAX_VERTICES + 1, "the number of vertices")
    colours = as_index(data["colours"], MAX_COLOURS + 1, "the number of colours")
    helpers = as_index(data.get("helpers", 0), vertices + 1, "the number of helpers")
    reader = Reader(vertices, colours, takes_weights=version >= 2)
    values = tuple(map(as_integer, as_list(data["values"], colours))) if "values" in data else None
    hole = as_integer(data["hole"], "the hole's value") if "hole" in data else None
    require(hole is None or hole in (values or ()), "no colour shows the hole's value")
    for vertex in as_list(data.get("unrestricted", [])):  # only prover's own `chromatic` uses these
        reader.vertex(vertex)
    domains = reader.domains(data.get("domains", []))
    if "integers" in data:
        reader.integers = read_integers(data["integers"], domains, colours, vertices - helpers)
    problem = Problem(
        colours=colours,
        domains=domains,
        shape=_shape(data["shape"], vertices - helpers) if "shape" in data else None,
        edges=edge_set(map(reader.edge, as_list(data.get("edges", [])))),
        constraints=tuple([reader.constraint(*each) for each in enumerate(as_list(data.get("constraints", [])))]),
        visible=vertices - helpers,
        values=values,
        hole=hole,
        objective=reader.objective(data["objective"]) if "objective" in data else None,
        integers=reader.integers,
        as_stated=reader.as_stated,
    )
    if ranges := set(map(range_of, problem.integers)) - {None}:
        require(ranges.issubset(problem.constraints), "no constraint keeps an integer to its range")
    if "scene" in data:
        problem = replace(problem, scene=read_scene(data["scene"], problem, version))
    if "reflections" in data:
        problem = replace(problem, reflections=read_reflections(data["reflections"], colours, problem.hole_colours))
    return problem, read_names(data.get("names", {}), problem)


def _shape(sides: Any, cells: int) -> tuple[int, int]:
    rows, columns = (as_index(side, MAX_VERTICES + 1, "a side") for side in as_list(sides, 2))
    require(cells > 0 and rows * columns == cells, "the shape must hold exactly the non-helper vertices")
    return rows, columns


class Reader:
    def __init__(self, vertices: int, colours: int, takes_weights: bool) -> None:
        self.takes_weights = takes_weights
        self.vertices = vertices
        self.colours = colours
        self.integers: tuple[Integer, ...] = ()
        self.as_stated: dict[int | str, Linear] = {}
        self._digits = 0

    def vertex(self, value: Any) -> int:
        return as_index(value, self.vertices, "a vertex")

    def colour(self, value: Any) -> int:
        return as_index(value, self.colours, "a colour")

    def edge(self, pair: Any) -> tuple[int, int]:
        u, v = as_list(pair, 2)
        return self.vertex(u), self.vertex(v)

    def domains(self, entries: Any) -> tuple[Sequence[int], ...]:
        listed: dict[int, Sequence[int]] = {}
        for entry in as_list(entries):
            vertex, colours = as_list(entry, 2)
            require(self.vertex(vertex) not in listed, "a vertex has two domains")
            listed[vertex] = tuple(sorted(set(map(self.colour, as_list(colours)))))
        every_colour = range(self.colours)
        domains = tuple(listed.get(vertex, every_colour) for vertex in range(self.vertices))
        require(sum(map(len, domains)) <= MAX_CHOICES, f"the domains hold over {MAX_CHOICES:,} colours in all")
        return domains

    def constraint(self, position: int, entry: Any) -> Constraint:
        match entry:
            case {"kind": "linear"} if self.integers:
                return self.linear(position, entry)
            case {"kind": "count"}:
                return self.count(entry)
            case {"kind": "differ"}:
                require_keys(entry, "kind", "vertices")
                return Differ(tuple(sorted(map(self.vertex, as_list(entry["vertices"])))))
            case {"kind": "connected"}:
                require_keys(entry, "kind", "colour")
                return Connected(self.colour(entry["colour"]))
            case _:
                require_keys(entry, "kind", optional=(*COUNT_KEYS, "vertices", "colour", "integers", "if"))
                raise Rejected(f"unknown kind of constraint {entry['kind']!r:.40}")

    def count(self, entry: Any) -> Count:
        require_keys(entry, "kind", optional=COUNT_KEYS)
        statements: list[Statement] = []
        for key, affirmed in (("is", True), ("is_not", False)):
            for pair in as_list(entry[key]) if key in entry else ():
                vertex, colour = as_list(pair, 2)
                vertex, colour = as_index(vertex, self.vertices, "a vertex"), as_index(colour, self.colours, "a colour")
                statements.append((vertex, colour, affirmed, 1))
        total = len(statements)
        if "weights" in entry:
            require(self.takes_weights, "format 1 has no weights")
            weights = as_weights(entry["weights"], len(statements))
            statements = [(v, c, affirmed, w) for (v, c, affirmed, _), w in zip(statements, weights, strict=True)]
            total = sum(weights)
        statements.sort()
        least, most = as_integer(entry.get("min", 0), "min"), as_integer(entry.get("max", total), "max")
        return Count(tuple(statements), least, most)

    def linear(self, position: int, entry: Any) -> Count:
        require_keys(entry, "kind", "integers", optional=(*COUNT_KEYS, "if"))
        require_keys(entry.get("if", {}), optional=("is", "is_not"))
        multiples, expanded = self._multiples(entry["integers"])
        own = self.count({key: value for key, value in entry.items() if key not in ("integers", "if")})
        conditions = self.count({"kind": "count"} | entry.get("if", {})).statements
        stated = self.as_stated[position] = Linear(
            multiples, own.statements, entry.get("min"), entry.get("max"), conditions
        )
        return count_for(stated, expanded)

    def _multiples(self, entries: Any) -> tuple[tuple[tuple[int, int], ...], Expanded]:
        """A small file can name a long integer very many times."""
        self._digits += sum(
            [len(pick(self.integers, as_list(each, 2)[0], "an integer").digits) for each in as_list(entries)]
        )
        require(self._digits <= MAX_CHOICES, f"the linear constraints have over {MAX_CHOICES:,} digits in all")
        return read_multiples(entries, self.integers)

    def objective(self, entry: Any) -> Objective:
        require_keys(entry, "terms", "constant", optional=["integers"] if self.integers else [])
        own = Objective.of([self.term(term) for term in as_list(entry["terms"])], as_integer(entry["constant"]))
        if "integers" not in entry:
            return own
        multiples, expanded = self._multiples(entry["integers"])
        self.as_stated["objective"] = Linear(multiples, own.statements, None, None, constant=own.lowest)
        return Objective(tuple(sorted([*own.statements, *expanded.statements])), own.lowest + expanded.lowest)

    def term(self, entry: Any) -> tuple[int, int, int]:
        vertex, colour, weight = as_list(entry, 3)
        require(as_integer(weight, "a weight") != 0, "a weight is 0")
        return self.vertex(vertex), self.colour(colour), weight
