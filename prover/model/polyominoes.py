"""Pieces that are drawn as text, and the ways in which they can be turned and flipped."""

from collections.abc import Mapping, Sequence

from ..errors import InputError
from ..flat.grid import Cell
from .text_boards import Drawing, drawn_rows

Polyomino = tuple[Cell, ...]
"""The steps from its first cell, in reading order, to each of its cells."""
Pieces = str | Sequence[Drawing] | Mapping[str, Drawing]

PENTOMINOES: Mapping[str, str] = {
    "F": ".##/##./.#.",
    "I": "#####",
    "L": "####/#...",
    "N": "###./..##",
    "P": "###/##.",
    "T": "###/.#./.#.",
    "U": "#.#/###",
    "V": "#../#../###",
    "W": "#../##./.##",
    "X": ".#./###/.#.",
    "Y": "####/.#..",
    "Z": "##./.#./.##",
}


def pentominoes() -> dict[str, str]:
    """The twelve pentominoes, by their usual letters."""
    return dict(PENTOMINOES)


def orientations_of(pieces: Pieces, turns: bool, flips: bool) -> dict[str, list[Polyomino]]:
    """By name. A piece that is given no name is called by its drawing."""
    if not isinstance(turns, bool) or not isinstance(flips, bool):
        raise InputError("turns and flips are True or False")
    if isinstance(pieces, str):
        pieces = [pieces]
    if not isinstance(pieces, Mapping):
        if not isinstance(pieces, Sequence):
            raise InputError('the pieces are a drawing such as "##/#.", a list of them, or a dictionary from names')
        names = ["/".join(drawn_rows(drawing)) for drawing in pieces]
        if len(set(names)) < len(names):
            raise InputError("a piece is listed twice; list it once, and say how many there are with copies=")
        _check_are_distinct_pieces(names, turns, flips)
        pieces = dict(zip(names, pieces, strict=True))
    if not all(isinstance(name, str) and name.isprintable() for name in pieces):
        raise InputError("the name of a piece must be a line of text")
    return {name: _orientations(_cells(drawing), turns, flips) for name, drawing in pieces.items()}


def _check_are_distinct_pieces(drawings: Sequence[str], turns: bool, flips: bool) -> None:
    """Pieces of one shape make more tilings, which is meant only if they have names to tell them apart."""
    are_like_rows = len(drawings) > 1 and len(set(map(len, drawings))) == 1 and "/" not in "".join(drawings)
    if are_like_rows and any(drawing != drawing.strip(".") for drawing in drawings):
        as_one = "/".join(drawings)
        raise InputError(f"a list holds several pieces; for one piece with these rows, write {as_one!r:.60}")
    first_like: dict[Polyomino, str] = {}
    for drawing in drawings:
        other = first_like.setdefault(min(_orientations(_cells(drawing), turns, flips)), drawing)
        if other != drawing:
            advice = "list it once, or name both in a dictionary to tell them apart"
            raise InputError(f"{other!r:.40} and {drawing!r:.40} are the same piece; {advice}")


def _check_gaps_are_dots(drawing: Drawing) -> None:
    """Spaces are ignored, so an S whose rows are shifted by one would be read as a square."""
    lines = drawing.replace("/", "\n").splitlines() if isinstance(drawing, str) else drawing
    columns = {tuple(c for c, mark in enumerate(line) if mark == "#") for line in lines if line.strip()}
    if len(columns) > 1 and "." not in "".join(lines):
        raise InputError("a piece's rows do not line up; spaces are ignored, so write . for a gap")


def _cells(drawing: Drawing) -> list[Cell]:
    rows = drawn_rows(drawing)
    strange = set("".join(rows)) - {"#", "."}
    if strange:
        raise InputError(f"a piece is drawn with # for a cell and . for a gap, not with {min(strange)!r}")
    _check_gaps_are_dots(drawing)
    cells = [(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark == "#"]
    if not cells:
        raise InputError("a piece needs at least one cell")
    return cells


def _orientations(cells: list[Cell], turns: bool, flips: bool) -> list[Polyomino]:
    """Without turns, a flip is from left to right."""
    found = []
    for _ in range(4 if turns else 1):
        found.append(_from_first_cell(cells))
        if flips:
            found.append(_from_first_cell([(r, -c) for r, c in cells]))
        cells = [(c, -r) for r, c in cells]
    return list(dict.fromkeys(found))


def _from_first_cell(cells: list[Cell]) -> Polyomino:
    first_row, first_column = min(cells)
    return tuple(sorted((r - first_row, c - first_column) for r, c in cells))
