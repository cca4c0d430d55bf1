"""The layout of a puzz.link URL: HOST?GENRE/[v:TEXT/][FLAGS/]WIDTH/HEIGHT/BODY."""

import re
from dataclasses import dataclass

from ...errors import InputError
from ..board import check_board
from ..text import whole_number

ALIASES = {"bag": "cave", "heyawacky": "heyawake"}


@dataclass(frozen=True)
class Address:
    genre: str
    variant: bool
    flags: str
    rows: int
    columns: int
    body: str


def genre_of(url: str) -> str:
    name = re.sub(r"_(edit|play)$", "", _segments(url)[0].lower())
    return ALIASES.get(name, name)


def read_address(url: str) -> Address:
    rest = _segments(url)[1:]
    variant = bool(rest) and rest[0].startswith("v:")
    rest = rest[variant:]
    flags = rest.pop(0) if rest and rest[0].isalpha() else ""
    if len(rest) < 2:
        raise InputError("the URL gives no board size; it should end in GENRE/WIDTH/HEIGHT/BODY")
    columns, rows = whole_number(rest[0], "the board's width"), whole_number(rest[1], "the board's height")
    check_board(rows, columns)
    return Address(genre_of(url), variant, flags, rows, columns, "/".join(rest[2:]).rstrip("/"))


def _segments(url: str) -> list[str]:
    """What follows the host and any key=value& pairs, up to any later pairs or fragment."""
    if not isinstance(url, str):
        raise InputError(f"a puzzle's URL must be text, not {url!r:.40}")
    host, mark, query = url.strip().partition("?")
    if not mark and "://" in host:
        raise InputError("the URL holds no puzzle; it should look like https://puzz.link/p?GENRE/WIDTH/HEIGHT/BODY")
    parts = (query if mark else host).partition("#")[0].split("&")
    return next((part for part in parts if not re.match(r"[\w.-]+=", part)), parts[0]).split("/")
