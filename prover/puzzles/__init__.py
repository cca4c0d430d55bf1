"""Pencil puzzles: their links and files, their genres' rules, and which of their clues matter."""

from .catalogue import genre_called, is_a_genre, known_genres
from .stating import problem_of, puzzle, saved_puzzle, typed_puzzle
from .writing import url_of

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
