"""The readers of files that hold puzzles: lists of links, pzprv3 files and typed grids.

The genres are slow to import, and every .txt file is shown to `format_named_in`, so they are imported only when needed.
"""

import re
from functools import partial

from ..errors import InputError
from ..flat.problem import Problem
from ..io.reading import Entry, Reading
from ..io.text import decode, located, numbered_lines
from .formats.pzprv3 import is_saved_file

LINE_OF_ONE_WORD = r'[\s,;]*+"?([A-Za-z]{3,20})[":,;\s]*+'
TITLE_OR_EMPTY_LINE = r"[\s,;]*+$|.*[^\W\d_]{3}"


def format_named_in(head: str) -> str | None:
    """The format of a puzzle that the top of a file names. A Sudoku has a reader of its own."""
    if is_saved_file(head):
        return "pzprv3"
    return None if _genre_above_the_grid(head) in (None, "sudoku") else "typed"


def linked_puzzle(url: str, reading: Reading) -> Problem:
    from .stating import puzzle

    return puzzle(url, standard_rules=reading.standard_rules, convention=reading.convention)


def url_entries(content: bytes, reading: Reading) -> list[Entry]:
    from .formats.url_list import urls_in

    return [partial(_listed_puzzle, number, url, reading) for number, url in urls_in(decode(content))]


def _listed_puzzle(line: int, url: str, reading: Reading) -> Problem:
    with located(f"line {line}"):
        return linked_puzzle(url, reading)


def saved_entries(content: bytes, reading: Reading) -> list[Entry]:
    from .stating import saved_puzzle

    text = decode(content)
    return [partial(saved_puzzle, text, standard_rules=reading.standard_rules, convention=reading.convention)]


def typed_entries(content: bytes, reading: Reading) -> list[Entry]:
    from .catalogue import genre_called
    from .stating import typed_puzzle

    text = decode(content)
    named = _genre_above_the_grid(text)
    genre = reading.genre or named
    if genre is None:
        raise InputError("name the grid's genre, with --genre or on a line above it")
    if named and genre_called(named) is not genre_called(genre.strip().lower()):
        raise InputError(f"a line above the grid says {named}, but --genre says {genre}")
    return [partial(typed_puzzle, text, genre, convention=reading.convention)]


def _genre_above_the_grid(text: str) -> str | None:
    """Its name has a line to itself, which may be below a title."""
    for _, line in numbered_lines(text):
        if word := re.fullmatch(LINE_OF_ONE_WORD, line):
            from .catalogue import is_a_genre

            if is_a_genre(word[1].lower()):
                return word[1].lower()
        elif not re.match(TITLE_OR_EMPTY_LINE, line):
            break
    return None
