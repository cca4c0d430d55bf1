"""A solution as pictures need it: the values of its places, and its edges, tiles and regions in their numbers."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from string import ascii_uppercase
from typing import Any

from ..flat.graph import components, neighbour_lists
from ..flat.grid import Shape
from ..flat.problem import Problem, Solution
from ..flat.scene import CELLS, Group, Kind, Scene
from ..frozen import frozen
from .palette import INK, line_colour
from .shapes import Segment, plus
from .style import flat, named_values, one_line, style_of

LONGEST_PIECE_LABEL = 2
STUB = 0.8
"""How far a line runs from the middle of its cell, if it leaves the board."""


@frozen
class Part:
    """One edge, tile or region."""

    places: tuple[int, ...]
    piece: str = ""


@frozen
class Layer:
    """What a solution chooses in one group."""

    kind: Kind
    name: str
    parts: Sequence[Part]
    letters: Mapping[str, str]
    """What to write on the copies of each piece."""
    marked: frozenset[Part] = frozenset()
    """The parts that the other of two solutions lacks."""


@frozen
class Chosen:
    values: Sequence[int] | None
    """The value of each place, if the places take colours."""
    layers: Sequence[Layer]
    marked: frozenset[int] = frozenset()
    """The places that the other of two solutions colours differently."""


def chosen_in(problem: Problem, solutions: Sequence[Solution]) -> list[Chosen]:
    """If there are just two solutions, each has its differences from the other marked."""
    found = [_chosen(problem.legend.scene, solution) for solution in solutions]
    if len(found) != 2:
        return found
    first, second = found
    return [_against(first, second), _against(second, first)]


def integers_in(problem: Problem, solutions: Sequence[Any]) -> list[list[str]]:
    """For each solution, such as "x = 3". If there are just two, the values that differ are in brackets."""
    names = [integer.name for integer in problem.integers if integer.name]
    differing = {name for name in names if len(solutions) == 2 and solutions[0][name] != solutions[1][name]}
    return [
        [f"{one_line(name)} = {f'[{each[name]}]' if name in differing else each[name]}" for name in names]
        for each in solutions
    ]


def _chosen(scene: Scene | None, solution: Any) -> Chosen:
    if scene is None:
        return Chosen(flat(solution), [])
    numbers = {place: number for number, place in enumerate(scene.places)}
    layers = []
    for group in scene.groups:
        objects = solution[group.name]
        if group.kind == "tiles":
            parts = [Part(tuple(numbers[cell] for cell in tile[CELLS]), tile["piece"]) for tile in objects]
        else:
            parts = [Part(tuple(numbers[place] for place in places)) for places in objects]
        layers.append(Layer(group.kind, group.name, parts, _letters(group)))
    return Chosen(flat(solution[CELLS]) if scene.coloured else None, layers)


def _against(one: Chosen, other: Chosen) -> Chosen:
    pairs = zip(one.layers, other.layers, strict=True)
    layers = [replace(mine, marked=frozenset(mine.parts).difference(theirs.parts)) for mine, theirs in pairs]
    values = zip(one.values or (), other.values or (), strict=True)
    return Chosen(one.values, layers, frozenset(place for place, (a, b) in enumerate(values) if a != b))


def _letters(group: Group) -> dict[str, str]:
    """Short names stand for themselves, and a lone piece needs no letter. Any others are lettered in order."""
    pieces = list(dict.fromkeys(group.pieces))
    if all(piece.isascii() and piece.isalnum() and len(piece) <= LONGEST_PIECE_LABEL for piece in pieces):
        return {piece: piece for piece in pieces}
    if len(pieces) == 1:
        return {pieces[0]: ""}
    laps = [divmod(number, len(ascii_uppercase)) for number in range(len(pieces))]
    return {piece: ascii_uppercase[i] + "'" * lap for piece, (lap, i) in zip(pieces, laps, strict=True)}


def key_to_letters(layer: Layer) -> list[str]:
    """Such as "A domino", for each letter that is not the piece's own name."""
    return [f"{letter} {one_line(piece)}" for piece, letter in layer.letters.items() if letter not in ("", piece)]


def labels_of(layer: Layer, shape: Shape) -> list[str]:
    """What to write on each tile or region. They are numbered if outlines cannot show which cells belong together."""
    letters = [layer.letters.get(part.piece, "") for part in layer.parts]
    if all(_is_in_one_piece(part.places, shape) for part in layer.parts):
        return letters
    return [f"{letter}{number}" for number, letter in enumerate(letters, 1)]


@lru_cache(maxsize=1024)
def _is_in_one_piece(cells: tuple[int, ...], shape: Shape) -> bool:
    _, columns = shape
    index = {divmod(cell, columns): i for i, cell in enumerate(cells)}
    sides = [(i, index[other]) for (r, c), i in index.items() for other in ((r + 1, c), (r, c + 1)) if other in index]
    return len(list(components(neighbour_lists(len(cells), sides), index.values()))) <= 1


def walk_of(layer: Layer) -> list[int] | None:
    """The places in order, if the edges are one path or one cycle. A cycle ends with its first place again."""
    joined: dict[int, list[int]] = {}
    for u, v in (part.places for part in layer.parts):
        joined.setdefault(u, []).append(v)
        joined.setdefault(v, []).append(u)
    if not joined or any(len(others) > 2 for others in joined.values()):
        return None
    walk = [min(joined, key=lambda place: (len(joined[place]), place))]
    while joined[walk[-1]]:
        following = min(joined[walk[-1]])
        joined[walk[-1]].remove(following)
        joined[following].remove(walk[-1])
        walk.append(following)
    return walk if len(walk) == len(layer.parts) + 1 else None


def segments_of(problem: Problem, shape: Shape, edges: Iterable[Part]) -> Iterator[Segment]:
    """From the middle of one cell to that of another. An edge that goes round a torus leaves from both its ends."""
    for u, v in (edge.places for edge in edges):
        start, end = divmod(u, shape[1]), divmod(v, shape[1])
        step = end[0] - start[0], end[1] - start[1]
        if 0 in step and (length := abs(sum(step))) > 1 and v in problem.neighbours[u]:
            yield from [(start, plus(start, step, -STUB / length)), (end, plus(end, step, STUB / length))]
        else:
            yield start, end


def leaps(problem: Problem, shape: Shape, layer: Layer) -> bool:
    """Does it have an edge between cells that do not touch, even round a torus?"""
    segments = segments_of(problem, shape, layer.parts if layer.kind == "edges" else ())
    return any(abs(y - to_y) > 1 or abs(x - to_x) > 1 for (y, x), (to_y, to_x) in segments)


def colours_of(problem: Problem, layers: Sequence[Layer]) -> list[str]:
    """The colour of each group's lines. A board's first outlines are in ink, wherever that would show."""
    scene = problem.legend.scene
    colours = [line_colour(number, layer.name) for number, layer in enumerate(layers)]
    outlined = [number for number, layer in enumerate(layers) if layer.kind != "edges"]
    if outlined and scene is not None and scene.shape is not None:
        has_black_cells = scene.coloured and style_of(problem) == "shading" and not named_values(problem)
        if not has_black_cells:
            colours[outlined[0]] = INK
    return colours
