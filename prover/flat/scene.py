"""Problems whose solutions are made of edges, tiles, regions or integers.

The user's own cells or vertices are the *places*, and they are the problem's first vertices. After them comes a
vertex for each *object* that can be chosen, in groups, and then the digits of the integers that have names. So two
solutions differ exactly if they choose other objects or numbers, or colour the places differently.
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any, Literal

from ..errors import InputError
from ..frozen import frozen
from ..integers import plain
from .graph import components, neighbour_lists
from .grid import Shape
from .integers import Integer

Kind = Literal["edges", "tiles", "regions"]
CELLS = "cells"
"""The key under which a solution has the colours of the places."""


@frozen
class Group:
    kind: Kind
    name: str
    first: int
    """The vertex of its first object."""
    colour: int
    """The colour of an object that is chosen. The one before it is for an object that is not."""
    members: tuple[tuple[int, ...], ...]
    """Each object's places. For regions, an object is two adjacent places, and is chosen if they share a region."""
    pieces: tuple[str, ...] = ()
    """For tiles, the piece that each is a copy of."""
    named: bool = False
    """Does a symmetry take a tile only to a copy of the same piece? If not, a piece's name only describes its shape."""

    @property
    def vertices(self) -> range:
        return range(self.first, self.first + len(self.members))

    def to_json(self) -> dict[str, Any]:
        entry = {"kind": self.kind, "name": self.name, "colour": self.colour, "members": list(map(list, self.members))}
        if self.kind == "tiles":
            entry["pieces"] = list(self.pieces)
        return entry | {"named": True} if self.named else entry


@frozen
class Scene:
    places: tuple[Hashable, ...]
    """As the user wrote them: (row, column) on a board."""
    shape: Shape | None
    coloured: bool
    """Do the places take colours? If no rule speaks of that, they all have the first, and solutions leave it out."""
    groups: tuple[Group, ...]
    integers: tuple[Integer, ...] = ()

    @property
    def chosen_colours(self) -> set[int]:
        """Those of an object that is chosen, and of a digit that is 1. Each comes after that for the opposite."""
        return {each.colour for each in self.groups} | {each.colour for each in self.integers}

    @property
    def keys(self) -> list[str]:
        """Those of a solution."""
        names = [group.name for group in self.groups] + [integer.name for integer in self.integers]
        return [CELLS, *names] if self.coloured else names

    def to_json(self) -> dict[str, Any]:
        where = {"shape": list(self.shape)} if self.shape else {"places": _in_lists(self.places)}
        data = {**where, "coloured": self.coloured, "groups": [group.to_json() for group in self.groups]}
        return data | {"integers": [integer.name for integer in self.integers]} if self.integers else data

    def group_of(self, vertex: int) -> Group | None:
        """None for a place or a helper."""
        return next((group for group in self.groups if vertex in group.vertices), None)

    def solution(self, values: Sequence[int], chosen: Sequence[bool], holes: frozenset[int]) -> dict[str, Any]:
        """From the value of each non-helper vertex, and whether each is a chosen object."""
        solution: dict[str, Any] = {}
        if self.coloured:
            cells = list(values[: len(self.places)])
            width = self.shape[1] if self.shape else 0
            solution[CELLS] = [cells[i : i + width] for i in range(0, len(cells), width)] if width else cells
        for group in self.groups:
            picked = [number for number, vertex in enumerate(group.vertices) if chosen[vertex]]
            solution[group.name] = list(self._objects(group, picked, holes))
        for integer in self.integers:
            solution[integer.name] = integer.lowest + sum([chosen[v] << i for i, v in enumerate(integer.digits)])
        return solution

    def _objects(self, group: Group, picked: list[int], holes: frozenset[int]) -> Iterator[Any]:
        places, members = self.places, [group.members[number] for number in picked]
        match group.kind:
            case "edges":
                yield from ((places[u], places[v]) for u, v in members)
            case "tiles":
                for number, cells in zip(picked, members, strict=True):
                    yield {"piece": group.pieces[number], CELLS: [places[cell] for cell in cells]}
            case "regions":
                joined = neighbour_lists(len(places), ((u, v) for u, v in members))
                for region in components(joined, set(range(len(places))) - holes):
                    yield [places[place] for place in sorted(region)]

    def chosen_in(self, solution: Mapping[str, Any], holes: frozenset[int]) -> set[int]:
        """The vertices of the objects that a user's own solution chooses. Its lists may be in any order."""
        if not isinstance(solution, Mapping) or set(solution) != set(self.keys):
            raise InputError(f"a solution of this problem is a dictionary with the keys {', '.join(self.keys):.300}")
        numbers = {place: number for number, place in enumerate(self.places) if number not in holes}
        chosen: set[int] = set()
        for group in self.groups:
            try:
                chosen.update(_chosen(group, _as_list(solution[group.name]), numbers))
            except (TypeError, KeyError, RecursionError):
                raise InputError(f"{group.name} must be a list like the one in prover's own solutions") from None
        return chosen


def _chosen(group: Group, objects: Sequence[Any], numbers: Mapping[Hashable, int]) -> Iterator[int]:
    def numbered(places: Sequence[Any]) -> frozenset[int]:
        places = _as_list(places)
        for place in places:
            if as_place(place) not in numbers:
                raise InputError(f"{group.name}: there is no {place!r:.40}")
        distinct = frozenset(numbers[as_place(place)] for place in places)
        if len(distinct) < len(places):
            raise InputError(f"{group.name}: {places!r:.80} lists a cell or vertex twice")
        return distinct

    if group.kind == "regions":
        regions = list(map(numbered, objects))
        region_of = {place: region for region in regions for place in region}
        if not len(numbers) == len(region_of) == sum(map(len, regions)):
            raise InputError(f"{group.name}: every cell or vertex must be in exactly one region")
        inner = {vertex: (u, v) for vertex, (u, v) in enumerate(group.members, group.first) if v in region_of[u]}
        joined = neighbour_lists(max(region_of, default=-1) + 1, inner.values())
        if len(list(components(joined, region_of))) != len(regions):
            raise InputError(f"{group.name}: a region is empty, or is not in one piece")
        yield from inner
        return
    pieces = group.pieces or [None] * len(group.members)
    vertex_of = dict(zip(zip(pieces, map(frozenset, group.members), strict=True), group.vertices, strict=True))
    for each in objects:
        key = (each["piece"], numbered(each[CELLS])) if group.kind == "tiles" else (None, numbered(each))
        if key not in vertex_of:
            raise InputError(f"{group.name}: {each!r:.80} cannot be chosen, or is listed twice")
        yield vertex_of.pop(key)


def _in_lists(place: Any) -> Any:
    return list(map(_in_lists, place)) if isinstance(place, tuple) else place


def _as_list(items: Any) -> list[Any]:
    if isinstance(items, str | Mapping):
        raise TypeError
    return list(items)


def as_place(value: Any) -> Any:
    """A user's vertex as solutions have it, whether or not it has been through JSON.

    That has no tuples, and whatever else it cannot hold goes by its name.
    """
    if isinstance(value, list | tuple) or getattr(value, "ndim", 0) > 0:
        return tuple(map(as_place, value))
    return plain(value) if type(plain(value)) in (int, str) else str(value)
