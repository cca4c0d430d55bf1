"""Puzzle genres. Each module here is one genre, named as on puzz.link, and defines `GENRE`: nothing else lists it."""

from .common.catalogue import genre_called, is_a_genre, known_genres
from .common.stating import problem_of, puzzle, saved_puzzle, typed_puzzle
from .common.writing import url_of

__all__ = [
    "genre_called",
    "is_a_genre",
    "known_genres",
    "problem_of",
    "puzzle",
    "saved_puzzle",
    "typed_puzzle",
    "url_of",
]
