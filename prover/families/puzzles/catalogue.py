"""The known genres, and the way from a URL to a Problem."""

from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256

from ...errors import InputError
from ...legend import Style
from ...problem import Problem
from ..board import Board
from . import genres
from .body import Body
from .clues import Clues, written
from .lits import lits
from .nurikabe import nurikabe
from .rules import SHADED, UNSHADED
from .tapa import tapa
from .url import genre_of, read_address
from .yinyang import yinyang

TRUSTED = "the checker verifies the problem as modelled; the step from the URL to that problem is trusted"


@dataclass(frozen=True)
class Genre:
    read: Callable[[Body], Clues]
    rules: Callable[[Board, Clues], None]
    flags: str = ""
    """The flags that its URLs may carry."""
    colours: tuple[str, str] = (UNSHADED, SHADED)
    style: Style = "shading"


GENRES = {
    "aqre": Genre(Body.numbered_rooms, genres.aqre, flags="b"),
    "cave": Genre(Body.cell_numbers, genres.cave),
    "creek": Genre(Body.corner_numbers, genres.creek, flags="d"),
    "heyawake": Genre(Body.numbered_rooms, genres.heyawake),
    "hitori": Genre(Body.hitori_numbers, genres.hitori),
    "kurodoko": Genre(Body.cell_numbers, genres.kurodoko),
    "lits": Genre(Body.rooms, lits, flags="d"),
    "nurikabe": Genre(Body.cell_numbers, nurikabe),
    "tapa": Genre(Body.runs, tapa),
    "yinyang": Genre(Body.pearls, yinyang, colours=("white", "black"), style="pearls"),
}


def puzzle(url: str, *, standard_rules: bool = False) -> Problem:
    """The puzzle at a puzz.link or pzv.jp URL, which is decoded and never opened. The host may be left out.

    A `v:` URL has rules of its author's own, and is refused unless `standard_rules` asks for the usual ones.
    """
    name = genre_of(url)
    if name not in GENRES:
        raise InputError(f"unknown genre {name[:40]!r}; the known ones are {', '.join(GENRES)}")
    genre, address = GENRES[name], read_address(url)
    if address.variant and not standard_rules:
        raise InputError(
            f"this {name} is a variant (v:), whose rules the URL does not record; "
            "--standard-rules solves it by the standard ones"
        )
    if not set(address.flags) <= set(genre.flags):
        raise InputError(f"unknown flag {address.flags[:40]!r} in a {name} URL")
    body, board = Body(address), Board(address.rows, address.columns, colours=genre.colours)
    clues = genre.read(body)
    genre.rules(board, clues)

    number = {cell: position for position, cell in enumerate(board.cells)}
    texts = {cell: written(n) for cell, n in clues.numbers.items()} | {c: written(*r) for c, r in clues.runs.items()}
    notes = {
        TRUSTED: True,
        "the URL marks a variant, but these are the standard rules": address.variant,
        "the URL ends before the board does, so the rest is taken as blank": body.ran_out,
        "the URL has a code that stands for no clue, so its cell is taken as blank": body.meaningless,
        "the URL goes on after the board is full, and the rest is ignored": body.position < len(body.text),
    }
    digest = sha256(f"{address.flags}/{address.body}".encode(errors="replace")).hexdigest()[:8]
    return board.problem().with_legend(
        name=f"{name}-{address.columns}x{address.rows}-{digest}",
        style=genre.style,
        clues={number[cell]: text for cell, text in texts.items()},
        corner_clues={corner: written(n) for corner, n in clues.corners.items()},
        borders=frozenset((number[a], number[b]) for a, b in clues.walls),
        notes=tuple(note for note, applies in notes.items() if applies),
    )
