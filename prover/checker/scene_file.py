"""Reading the part of problem.json that says which vertices stand for edges, tiles or regions."""

from typing import Any

from .problem import Problem, Scene
from .strict import as_index, as_list, as_text, require, require_keys

DEEPEST_PLACE = 20


def read_scene(data: Any, problem: Problem, version: int) -> Scene:
    require_keys(data, "coloured", "groups", optional=("shape", "places", *(["integers"] if problem.integers else [])))
    require(("shape" in data) != ("places" in data), "a scene has either a shape or places")
    require(isinstance(data["coloured"], bool), "coloured is true or false")
    require(problem.shape is None and problem.values is not None, "a scene comes with values, and with no other shape")
    shape = None
    if "shape" in data:
        rows, columns = (as_index(side, problem.visible + 1, "a side") for side in as_list(data["shape"], 2))
        shape, places = (rows, columns), rows * columns
        require(places > 0, "a board has at least one cell")
    else:
        places = len(as_list(data["places"]))
        _require_place(data["places"], DEEPEST_PLACE)
    objects: list[tuple[int, int, tuple[int, ...]]] = []
    named_pieces: dict[int, str] = {}
    has_nameless_pieces = False
    for number, group in enumerate(as_list(data["groups"])):
        require_keys(
            group, "kind", "name", "colour", "members", optional=["pieces", "named"] if version >= 3 else ["pieces"]
        )
        require(group["kind"] in ("edges", "tiles", "regions"), "a group is of edges, tiles or regions")
        as_text(group["name"])
        colour, members = problem.colour(group["colour"]), as_list(group["members"])
        require(colour > 0, "an object is either chosen or not")
        is_tiles = group["kind"] == "tiles"
        pieces = list(map(as_text, as_list(group.get("pieces", []), len(members) if is_tiles else 0)))
        if "named" in group:
            require(is_tiles and group["named"] is True, "named is true, and only for tiles")
            named_pieces.update(enumerate(pieces, len(objects)))
        elif len(set(pieces)) > 1:
            has_nameless_pieces = True
        for member in members:
            own = sorted(as_index(place, places, "a place") for place in as_list(member, None if is_tiles else 2))
            require(0 < len(own) == len(set(own)), "an object lies on one or more distinct places")
            objects.append((number, colour, tuple(own)))
    names = tuple(map(as_text, as_list(data.get("integers", []))))
    require(len(set(names)) == len(names) <= len(problem.integers), "each name is of one integer")
    digits = [vertex for integer in problem.integers[: len(names)] for vertex in integer.digits]
    is_whole = places + len(objects) <= problem.visible and digits == list(
        range(places + len(objects), problem.visible)
    )
    require(is_whole, "the scene must hold exactly the non-helper vertices")
    for (_, colour, _), domain in zip(objects, problem.domains[places:], strict=False):
        require(set(domain) <= {colour - 1, colour}, "an object is either chosen or not")
    return Scene(places, shape, tuple(objects), named_pieces, has_nameless_pieces, names)


def _require_place(place: Any, depth: int) -> None:
    if isinstance(place, list) and depth > 0:
        for part in place:
            _require_place(part, depth - 1)
    else:
        require(type(place) in (int, str), "a place is a whole number, text, or a list of those")
