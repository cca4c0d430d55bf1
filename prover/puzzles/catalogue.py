"""Finding genres, by looking for their modules."""

import pkgutil
from functools import cache
from importlib import import_module

from ..errors import InputError
from .genre import Genre

PACKAGE = "prover.puzzles.genres"


@cache
def _module_names() -> list[str]:
    modules = pkgutil.iter_modules(import_module(PACKAGE).__path__)
    return sorted(module.name for module in modules if not module.ispkg)


def _genre_in(module: str) -> Genre:
    genre: Genre = import_module(f"{PACKAGE}.{module}").GENRE
    return genre


def known_genres() -> dict[str, Genre]:
    return {name: _genre_in(name) for name in _module_names()}


def genre_called(name: str) -> Genre:
    """By its name, which imports only its own module, or by an alias."""
    if name in _module_names():
        return _genre_in(name)
    for genre in known_genres().values():
        if name in genre.aliases:
            return genre
    raise InputError(f"unknown genre {name[:40]!r}; the known ones are {', '.join(_module_names())}")


def is_a_genre(name: str) -> bool:
    return name in _module_names() or any(name in genre.aliases for genre in known_genres().values())
