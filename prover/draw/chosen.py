"""A solution of edges, tiles or regions, in the numbers of its places, as the terminal and the figures need it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from string import ascii_uppercase
from typing import Any

from ..flat.graph import components, neighbour_lists
from ..flat.grid import Shape
from ..flat.problem import Problem, Solution
from ..flat.scene import CELLS, Group, Kind, Scene
from .style import flat, one_line

LONGEST_PIECE_LABEL = 2


@dataclass(frozen=True)
class Part:
    """One edge, tile or region."""

    places: tuple[int, ...]
    piece: str = ""


@dataclass(frozen=True)
class Layer:
    """What a solution chooses in one group."""

    kind: Kind
    name: str
    parts: Sequence[Part]
    letters: Mapping[str, str]
    """What to write on the copies of each piece."""
    marked: frozenset[Part] = frozenset()
    """The parts that the other of two solutions lacks."""


@dataclass(frozen=True)
class Chosen:
    values: Sequence[int] | None
    """The value of each place, if the places take colours."""
    layers: Sequence[Layer]
    marked: frozenset[int] = frozenset()
    """The places that the other of two solutions colours differently."""


def chosen_in(scene: Scene, solutions: Sequence[Solution]) -> list[Chosen]:
    """If there are just two solutions, each has its differences from the other marked."""
    found = [_chosen(scene, solution) for solution in solutions]
    if len(found) != 2:
        return found
    first, second = found
    return [_against(first, second), _against(second, first)]


def _chosen(scene: Scene, solution: Any) -> Chosen:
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


def _is_in_one_piece(cells: Sequence[int], shape: Shape) -> bool:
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


def strokes_of(problem: Problem, shape: Shape, edge: Part) -> Iterator[tuple[int, int, int, int]]:
    """An edge as (row, column, rows down, columns right). One that goes round a torus leaves from both its ends."""
    u, v = edge.places
    (r, c), (other_r, other_c) = divmod(u, shape[1]), divmod(v, shape[1])
    down, right = other_r - r, other_c - c
    if 0 in (down, right) and abs(down + right) > 1 and v in problem.neighbours[u]:
        length = abs(down + right)
        yield r, c, -down // length, -right // length
        yield other_r, other_c, down // length, right // length
    else:
        yield r, c, down, right
