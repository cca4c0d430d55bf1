"""What a TOML file may choose instead of colours: a [tiling], a [packing], a [loop] or a [path]."""

from typing import Any

from ...errors import InputError
from ...model.board import Board
from ...model.edges import Edges
from ...model.listing import Amount
from ...model.polyominoes import Pieces, pentominoes
from ...model.tiles import Tiles
from ..text import located
from .keys import CHOICE_KEYS, RANGE_KEYS, Table, bounds, check_keys, of_type, one_or_more
from .layout import Layout

EVERYWHERE = "all"
PIECES_ADVICE = 'write a drawing such as "##/#.", a list of drawings, a table of them by name, or "pentominoes"'

Choice = tuple[str, Edges[Any] | Tiles]
"""What the objective calls them, and the things to choose among."""


def state_choice(data: Table, layout: Layout) -> Choice | None:
    keys = [key for key in CHOICE_KEYS if key in data]
    if not keys:
        return None
    if len(keys) > 1:
        raise InputError(f"give [{keys[0]}] or [{keys[1]}], not both; a script can relate the two")
    (key,) = keys
    with located(key):
        table = of_type(data[key], dict, f"write a table, headed [{key}]")
        if key in ("loop", "path"):
            return key, _edges(key, table, layout)
        return "tiles", _tiles(table, layout, cover=key == "tiling")


def _tiles(table: Table, layout: Layout, cover: bool) -> Tiles:
    board = layout.model
    if not isinstance(board, Board):
        raise InputError("it is for boards, but [neighbours] makes this a map")
    check_keys(table, ("pieces", "copies", "turns", "flips"))
    with located("pieces"):
        pieces = _pieces(table.get("pieces"))
    with located("copies"):
        copies = _copies(table.get("copies"))
    turns, flips = (of_type(table.get(key, True), bool, f"{key}: write true or false") for key in ("turns", "flips"))
    lay = board.tile if cover else board.pack
    return lay(pieces, copies=copies, turns=turns, flips=flips)


def _pieces(pieces: Any) -> Pieces:
    if pieces == "pentominoes":
        return pentominoes()
    if not pieces:
        raise InputError(PIECES_ADVICE)
    if isinstance(pieces, dict):
        return pieces
    return [of_type(drawing, str, PIECES_ADVICE) for drawing in one_or_more(pieces)]


def _copies(copies: Any) -> Amount | dict[str, Amount]:
    if isinstance(copies, dict) and copies and copies.keys().isdisjoint(RANGE_KEYS):
        return {piece: bounds(count) for piece, count in copies.items()}
    return None if copies is None else bounds(copies)


def _edges(kind: str, table: Table, layout: Layout) -> Edges[Any]:
    model = layout.model
    check_keys(table, ("through", "moves", "from", "to") if kind == "path" else ("through", "moves"))
    if "moves" not in table:
        edges = model.choose_edges(name=kind)
    elif isinstance(model, Board):
        with located("moves"):
            edges = model.choose_edges(moves=table["moves"], name=kind)
    else:
        raise InputError("moves is for boards, but [neighbours] makes this a map")
    with located("through"):
        wanted = table.get("through", [])
        through = layout.places.values() if wanted == EVERYWHERE else map(layout.place, one_or_more(wanted))
        needed = list(through)
    if kind == "loop":
        edges.loop(needed)
    else:
        edges.path(_end(table, "from", layout), _end(table, "to", layout), needed)
    return edges


def _end(table: Table, key: str, layout: Layout) -> Any:
    if key not in table:
        raise InputError('give both its ends, as in from = "r1c1" and to = "r4c4"')
    with located(key):
        return layout.place(table[key])
