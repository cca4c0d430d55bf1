"""A puzzle as a puzz.link URL, and as a pzprv3 file."""

from dataclasses import replace

from .catalogue import genre_called
from .formats.pzprv3 import heading
from .puzzle import Entries, Puzzle
from .rules import known

SITE = "https://puzz.link/p?"
ONLY_FOR_DRAWING = {"yajilin": "b"}
"""The flags that a URL has and a file has not."""


def url_of(puzzle: Puzzle) -> str:
    genre = genre_called(puzzle.genre)
    body = "".join(part.write(puzzle) for part in genre.url)
    parts = [genre.in_urls or genre.name, puzzle.clues.flags, str(puzzle.columns), str(puzzle.rows)]
    ending = "" if not body or body[-1].isalnum() else "/"  # or else a mail program would leave it out of the link
    return f"{SITE}{'/'.join(filter(None, parts))}/{body}{ending}"


def saved_text(puzzle: Puzzle, entries: Entries) -> str:
    """puzz.link takes no entry in a cell that has a given digit or pearl."""
    genre, clues = genre_called(puzzle.genre), puzzle.clues
    if not genre.leaves_blanks or genre.completed:
        numbers = dict(known(clues.numbers)) if genre.style == "digits" else clues.numbers
        given = numbers.keys() | clues.pearls.keys()
        entries = replace(entries, cells={cell: value for cell, value in entries.cells.items() if cell not in given})
    flags = clues.flags.replace(ONLY_FOR_DRAWING.get(genre.name, ""), "")
    lines = heading(genre.name, genre.version, puzzle.rows, puzzle.columns, flags)
    for layer in genre.saved:
        lines += layer.write(puzzle, entries)
    return "\n".join(lines) + "\n"
