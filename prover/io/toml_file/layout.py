"""What a TOML file colours: a board of cells, or a map of named places."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from ...checker.statement import plural
from ...errors import InputError, suggestion
from ...flat.grid import Cell
from ...frozen import frozen
from ...model.board import Board
from ...model.builder import Model
from ...model.text_boards import OPEN, drawn_rows
from ..names import colour_written
from ..spellings import check_spellings
from ..text import located, sized
from .areas import boxes_of, cages_of, is_listed
from .keys import BOARD_KEYS, CHOICE_KEYS, MOVE_IT_UP, SHARED_KEYS, Table, of_type, one_or_more

HOLE = "x"
"""In the drawing of the givens, this marks a cell that is no part of the board."""
RESERVED_SYMBOLS = (*OPEN, "/", HOLE)

# TOML's keys are text, so the 1 of [count.1] has to be recognised as a colour's number.
COLOUR_NUMBER = "[0-9]{1,5}"

Groups = Mapping[str, Sequence[Any]]
"""The vertices of each group of one kind, by the group's name."""


@frozen
class Layout:
    model: Model[Any]
    groups: Mapping[str, Groups]
    """What a rule can speak of: "regions" and, on a board, "rows", "columns", "boxes" and "cages"."""
    colours: Any
    """A number, or a list of names."""
    in_words: str

    @cached_property
    def places(self) -> dict[str, Any]:
        """The cells that are no holes, or the places of the map, by name."""
        vertices = self.model.cells if isinstance(self.model, Board) else self.model.vertices
        return {self.model.name(vertex): vertex for vertex in vertices}

    def place(self, name: Any) -> Any:
        if not isinstance(self.model, Board):
            if not isinstance(name, str) or name not in self.places:
                raise InputError(f"there is no place {name!r:.40}" + suggestion(name, self.places))
            return self.places[name]
        if not isinstance(name, str) or name.lower() not in self.places:
            last = self.model.name((self.model.height - 1, self.model.width - 1))
            raise InputError(f'{name!r:.40} is a hole or no cell; the cells run from "r1c1" to "{last}"')
        return self.places[name.lower()]


def colour_meant(value: Any, colours: Any) -> Any:
    """Wherever a colour is wanted, 3 means the colour that is named "3", if there is one."""
    return colour_written(value, colours) if type(value) is int and isinstance(colours, list) else value


def colour_in_key(key: str, layout: Layout) -> Any:
    is_a_name = isinstance(layout.colours, list) and key in layout.colours
    if is_a_name or not re.fullmatch(COLOUR_NUMBER, key):
        return key
    return colour_meant(int(key), layout.colours)


def _what_is_sought(data: Table, colours: Any) -> str:
    for key in CHOICE_KEYS:
        if key in data:
            return f"a {key}"
    return plural(len(colours) if isinstance(colours, list) else colours, "colour")


# Boards


def read_board(data: Table, colours: Any) -> Layout:
    """The board, with its givens and its forbidden patterns, since both are drawn in its symbols."""
    drawings = _drawings(data)
    rows, columns = _size(data, drawings)
    adjacency = data.get("adjacency", "orthogonal")
    board = Board(rows, columns, colours=colours, adjacency=adjacency, holes=_holes(drawings.get("givens", [])))
    symbols = _symbols(data, colours)
    if "givens" in drawings:
        with located("givens"):
            board.givens(drawings["givens"], symbols)
    with located("forbid"):
        for pattern in one_or_more(data.get("forbid", [])):
            board.forbid_pattern(of_type(pattern, str, 'write each pattern as one text, such as "##/##"'), symbols)
    with located("boxes"):
        boxes = boxes_of(data["boxes"], board) if "boxes" in data else {}
    if boxes:
        board.outline(boxes.values())
    regions = board.regions(drawings["regions"]) if "regions" in drawings else {}
    with located("cages"):
        cages = cages_of(data["cages"], board) if "cages" in data else {}
    lines = {"rows": _by_number(board.rows), "columns": _by_number(board.columns)}
    groups = {**lines, "regions": regions, "boxes": boxes, "cages": cages}
    marks = "".join(drawings.get("givens", []))
    contents = [_what_is_sought(data, colours)]
    givens = sum(mark not in (*OPEN, HOLE) for mark in marks)
    numbers = {"given": givens, "hole": marks.count(HOLE), "region": len(regions), "cage": len(cages)}
    contents += [plural(number, noun) for noun, number in numbers.items() if number > 0]
    return Layout(board, groups, colours, f"{sized(rows, columns)} board: {', '.join(contents)}")


def _symbols(data: Table, colours: Any) -> Table:
    symbols = of_type(data.get("symbols", {}), dict, 'symbols: write a table such as { R = "red" }')
    for symbol in symbols:
        if len(symbol) != 1 or symbol in RESERVED_SYMBOLS:
            reserved = " ".join(RESERVED_SYMBOLS)
            raise InputError(f"symbols: {symbol!r} must be a single character, and none of {reserved}")
    with located("symbols"):
        return {symbol: colour_meant(colour, colours) for symbol, colour in symbols.items()}


def _drawings(data: Table) -> dict[str, list[str]]:
    """The rows of each drawing of the whole board that the file has, by its key."""
    drawings = {}
    for key in ("givens", "regions", "cages"):
        if key in data and not (key == "cages" and is_listed(data[key])):
            with located(key):
                drawings[key] = drawn_rows(data[key])
    return drawings


def _size(data: Table, drawings: Mapping[str, list[str]]) -> tuple[Any, Any]:
    """The rows and columns, as stated or else as first drawn. The Board checks that they are whole numbers."""
    rows = data.get("rows")
    columns = data.get("columns")
    for key, drawing in drawings.items():
        height, width = len(drawing), len(drawing[0])
        if rows is None:
            rows = height
        if columns is None:
            columns = width
        if (height, width) != (rows, columns):
            wanted = f"{rows!r:.20} of {columns!r:.20}"
            raise InputError(f"{key}: the drawing has {height} rows of {width}, but the board has {wanted}")
    if rows is None or columns is None:
        raise InputError("give the board's size, as in rows = 6 and columns = 6, or a map's [neighbours]")
    return rows, columns


def _holes(givens: Sequence[str]) -> list[Cell]:
    holes = []
    for r, row in enumerate(givens):
        holes += [(r, c) for c, mark in enumerate(row) if mark == HOLE]
    return holes


def _by_number(lines: Sequence[Sequence[Cell]]) -> Groups:
    """Rows and columns are called "1", "2" and so on, because TOML's keys are text."""
    return {str(number): line for number, line in enumerate(lines, 1)}


# Maps


def read_map(data: Table, colours: Any) -> Layout:
    """The map, with its givens. Places that are named only as neighbours come after those that have a line."""
    for key in BOARD_KEYS:
        if key in data:
            raise InputError(f"{key} is for boards, but [neighbours] makes this a map")
    advice = 'neighbours: write a line for each place, such as Spain = ["France"]'
    neighbours = _lists_of_places(data["neighbours"], advice)
    for key in SHARED_KEYS:
        if key in neighbours:
            raise InputError(f"{key} has landed among the neighbours; {MOVE_IT_UP}")
    edges = _edges(neighbours)
    places = dict.fromkeys([*neighbours, *(neighbour for _, neighbour in edges)])
    with located("neighbours"):
        check_spellings(places, declared=neighbours.keys())
    model = Model(places, edges, colours=colours)
    givens = of_type(data.get("givens", {}), dict, 'givens: write a line for each place, such as Spain = "red"')
    with located("givens"):
        for place, colour in givens.items():
            model.given(place, colour_meant(colour, colours))
    contents = [plural(len(places), "place"), plural(len(edges), "border"), _what_is_sought(data, colours)]
    return Layout(model, {"regions": _regions_of_map(data, model)}, colours, "a map: " + ", ".join(contents))


def _edges(neighbours: Mapping[str, list[str]]) -> list[tuple[str, str]]:
    """Each pair of neighbours once, whether it is listed under one of them or under both."""
    edges = {}
    for place, others in neighbours.items():
        for other in others:
            edges[frozenset((place, other))] = (place, other)
    own_neighbour = next((place for place, other in edges.values() if place == other), None)
    if own_neighbour:
        raise InputError(f"neighbours: {own_neighbour!r} is listed as its own neighbour")
    return list(edges.values())


def _regions_of_map(data: Table, model: Model[str]) -> Groups:
    advice = 'regions: write a line for each, such as Iberia = ["Spain", "Portugal"]'
    regions = _lists_of_places(data.get("regions", {}), advice)
    with located("regions"):
        for members in regions.values():
            for place in members:
                model.neighbours(place)  # refuses an unknown place, even in a region that no rule uses
    return {name: list(dict.fromkeys(members)) for name, members in regions.items()}


def _lists_of_places(table: Any, advice: str) -> dict[str, list[str]]:
    lists = {}
    for name, value in of_type(table, dict, advice).items():
        lists[name] = [of_type(place, str, advice) for place in one_or_more(value)]
    return lists
