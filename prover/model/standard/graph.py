"""Proper colourings of a graph: adjacent vertices differ."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ...errors import InputError
from ...flat.analysis.disequality import enough_colours
from ...flat.constraints import Differ
from ...flat.legend import Legend
from ...flat.markings import Markings
from ...flat.problem import Problem, check_size
from ...integers import plain

Clique = tuple[Any, ...]
"""The names of vertices that must all differ. An edge is a clique of two."""


def graph_colouring(
    edges: Iterable[Iterable[Any]] = (),
    colours: int | None = None,
    *,
    cliques: Iterable[Iterable[Hashable]] = (),
    vertices: Iterable[Hashable] = (),
    fix: Mapping[Any, int] | None = None,
    drop_loops: bool = False,
) -> Problem:
    """Colour a graph so that the ends of each edge, and the vertices of each clique, all differ.

    `edges` is a list of pairs or a networkx graph. A solution lists `vertices` first, which may be
    isolated, and then the rest: in numerical order if all are integers, else as they first appear.
    `fix` colours vertices in advance. Without `colours` there are as many as the graph could need.
    """
    if hasattr(edges, "nodes") and hasattr(edges, "edges"):  # networkx is too slow to import just to ask
        vertices = [*vertices, *edges.nodes]
        edges = edges.edges()
    all_cliques = _pairs(edges) + [tuple(clique) for clique in cliques]
    numbers = _numbered(vertices, all_cliques)
    check_size(len(numbers), colours if colours else 0)
    differs = _differs(all_cliques, numbers, drop_loops)
    givens = _givens(fix, numbers) if fix else {}
    problem = Problem(
        len(numbers),
        _colours_to_hold(givens) if colours is None else colours,
        constraints=differs,
        domains={vertex: (colour,) for vertex, colour in givens.items()},
        legend=Legend(vertex_names=tuple(map(str, numbers)), authored=True),
        markings=Markings(style="colours"),
    )
    if colours is None:
        return replace(problem, colours=enough_colours(problem))
    return problem


def _pairs(edges: Iterable[Iterable[Any]]) -> list[Clique]:
    pairs = [tuple(edge) if isinstance(edge, Iterable) else (edge,) for edge in edges]
    malformed = next((edge for edge in pairs if len(edge) != 2), None)
    if malformed is not None:
        raise InputError(f"an edge has two ends, unlike {malformed!r}")
    return pairs


def _numbered(vertices: Iterable[Hashable], cliques: Sequence[Clique]) -> dict[Hashable, int]:
    """Each name's vertex number, which is its place in a solution."""
    listed = dict.fromkeys(vertices)
    mentioned = dict.fromkeys(name for clique in cliques for name in clique)
    others = [name for name in mentioned if name not in listed]
    if all(isinstance(plain(name), int) for name in others):
        others.sort()
    return {name: number for number, name in enumerate([*listed, *others])}


def _differs(cliques: Sequence[Clique], numbers: Mapping[Hashable, int], drop_loops: bool) -> list[Differ]:
    """A constraint for each distinct clique. One that repeats a vertex has a loop, and can never hold."""
    distinct: dict[tuple[int, ...], None] = {}  # a set that keeps its order
    for clique in cliques:
        members = [numbers[name] for name in clique]
        if drop_loops:
            members = list(set(members))
        distinct[tuple(sorted(members))] = None
    return [Differ(members) for members in distinct if len(members) > 1]


def _givens(fix: Mapping[Any, int], numbers: Mapping[Hashable, int]) -> dict[int, int]:
    for name in fix:
        if name not in numbers:
            raise InputError(f"there is no vertex {name!r} to fix")
    return {numbers[name]: plain(colour) for name, colour in fix.items()}


def _colours_to_hold(givens: Mapping[int, int]) -> int:
    """The fewest colours that include every given one. A colour that is no integer is left for Problem to refuse."""
    return max((colour + 1 for colour in givens.values() if type(colour) is int), default=0)
