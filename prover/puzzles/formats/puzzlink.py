"""The layouts of the links that puzz.link opens. Each genre reads its own body.

HOST?GENRE/[v:TEXT/][FLAGS/]WIDTH/HEIGHT/BODY               the usual one
HOST?[v:TEXT/]pzprv3/GENRE/HEIGHT/WIDTH/LINE/LINE/…         a saved file
kanpen.net/GENRE.html?problem=HEIGHT/WIDTH/LINE/LINE/…      with _ for a space
kanpen.net/GENRE.html?pzpr=[FLAGS/]WIDTH/HEIGHT/BODY
indi.s58.xrea.com/GENRE/sa/q.html?[FLAGS/]WIDTH/HEIGHT/BODY the applet that came before pzv.jp
geocities.co.jp/heyawake/?problem=WIDTHxHEIGHT/ROOM/ROOM/…  also as kanpen.net/heyawake.html?heyawake=…
"""

import re
from itertools import product
from typing import Literal
from urllib.parse import unquote

from ...errors import InputError
from ...flat.grid import Cell, check_board
from ...frozen import frozen
from ...io.text import whole_number

Layout = Literal["usual", "file", "kanpen", "applet", "heyawake applet"]

KANPEN_PAGE = r"(?:kanpen\.net|geocities(?:\.co)?\.jp/pencil_applet)/(?:[^?]*/)?(\w+)\.html$"
KANPEN_KEYS: dict[str, Layout] = {"problem": "kanpen", "pzpr": "usual", "heyawake": "heyawake applet"}
HEYAWAKE_PAGE = r"geocities(\.co)?\.jp/heyawake"
APPLET_PAGE = r"indi\.s58\.xrea\.com/(\w+)/s[ac]/"
START_OF_A_FILE = r"(v:[^/]*/)?pzprv3[\d.]*/"
# A # starts the link's fragment, unless it is a shaded cell of a saved file.
FRAGMENT = r"#(?!%20|[ _/]|$)"
# In a saved file, an underscore is a space unless it joins two words, as in the flag country_empty.
UNDERSCORE_FOR_A_SPACE = r"(?<![a-z]{2})_|_(?![a-z]{2})"
USUAL_FORM = "https://puzz.link/p?GENRE/WIDTH/HEIGHT/BODY"
ROOM = r"(?:([0-9]{1,5})in)?([1-9][0-9]{0,4})x([1-9][0-9]{0,4})"

OTHER_SITES = {
    "Penpa+": r"^[^?#]*\.\w+/penpa[\w-]*/|[?#&]m=(edit|solve)&p=",
    "f-puzzles": r"^[^?#]*f-puzzles\.com",
    "SudokuPad": r"^[^?#]*(sudokupad\.\w|crackingthecryptic\.com|cracking-the-cryptic\.web\.app)",
}
"""Their links hold a drawing, or only a key to one, and not a genre with its clues."""
LONGEST_MARK = 300  # the marks come early, and these links run to many thousands of characters


@frozen
class Link:
    layout: Layout
    genre: str
    """As the link spells it, which may be an alias. A saved file names its own."""
    rest: str


@frozen
class Address:
    genre: str
    variant: bool
    """Has its author marked it as having rules of their own?"""
    flags: str
    rows: int
    columns: int
    body: str


def genre_name(url: str) -> str:
    return read_link(url).genre


def other_site(link: str) -> str | None:
    start = link.strip()[:LONGEST_MARK].lower()
    if re.search(r"\?\w+/", start):  # a mirror of puzz.link may live anywhere
        return None
    return next((site for site, mark in OTHER_SITES.items() if re.search(mark, start)), None)


def read_link(url: str) -> Link:
    if not isinstance(url, str):
        raise InputError(f"a puzzle's URL must be text, not {type(url).__name__}")
    if site := other_site(url):
        raise InputError(
            f"this is a {site} link, which prover does not read; give a puzz.link URL, a pzprv3 file or sudoku:CELLS"
        )
    page, question_mark, query = _unescaped(url.strip()).partition("?")
    if not question_mark:
        if "://" in page:
            raise InputError(f"the URL holds no puzzle; it should look like {USUAL_FORM}")
        page, query = "", page
    parts = re.split(FRAGMENT, query, maxsplit=1)[0].split("&")
    pairs = dict(part.split("=", 1) for part in parts if re.match(r"[\w.-]+=", part))
    if kanpen := re.search(KANPEN_PAGE, page):
        for key, layout in KANPEN_KEYS.items():
            if key in pairs:
                return Link(layout, kanpen[1], _unescaped(pairs[key]))
    if re.search(HEYAWAKE_PAGE, page) and "problem" in pairs:
        return Link("heyawake applet", "heyawake", _unescaped(pairs["problem"]))
    puzzle = next((_unescaped(part) for part in parts if not re.match(r"[\w.-]+=", part)), None)
    if puzzle is None:
        raise InputError(f"the URL holds no puzzle; it should look like {USUAL_FORM}")
    if applet := re.search(APPLET_PAGE, page):
        return Link("applet", applet[1], puzzle)
    if re.match(START_OF_A_FILE, puzzle):
        return Link("file", "", re.sub(UNDERSCORE_FOR_A_SPACE, " ", unquote(puzzle)))
    genre, _, rest = puzzle.partition("#")[0].partition("/")
    return Link("usual", re.sub(r"_(edit|play)$", "", genre.lower()), rest)


def _unescaped(text: str) -> str:
    """Some sites rewrite a link's slashes as %2F, and add an =. Otherwise % is a character of the body."""
    if "/" in text or "%2f" not in text.lower():
        return text
    return unquote(text.removesuffix("="))


def read_address(url: str) -> Address:
    """For any layout but a saved file."""
    link = read_link(url)
    rest = link.rest.removeprefix("/").split("/")
    variant = rest[0].startswith("v:")
    if variant:
        del rest[0]
    flags = rest.pop(0) if rest and rest[0].isalpha() else ""
    if link.layout == "heyawake applet" and rest:
        rest[:1] = rest[0].split("x")
    if link.layout == "kanpen" and link.genre == "sudoku":
        rest[:0] = rest[:1]
    if len(rest) < 2:
        raise InputError("the URL gives no board size; it should end in GENRE/WIDTH/HEIGHT/BODY")
    width, height, *body = rest
    if link.layout == "kanpen":
        width, height = height, width
    columns = whole_number(width, "the board's width")
    rows = whole_number(height, "the board's height")
    check_board(rows, columns)
    return Address(link.genre, variant, flags, rows, columns, "/".join(body).rstrip("/"))


def as_kanpen_lines(address: Address) -> list[str]:
    """The Heyawake applet's rooms, as kanpen.net lists them. Each starts in the first cell that is still free."""
    covered: set[Cell] = set()
    free = (cell for cell in product(range(address.rows), range(address.columns)) if cell not in covered)
    lines = []
    for text in address.body.split("/"):
        room = re.fullmatch(ROOM, text)
        if not room:
            raise InputError(f"{text[:40]!r} is no room; write one as 3x2, or as 1in3x2 with its number")
        top, left = next(free, (address.rows, 0))
        bottom, right = top + int(room[3]) - 1, left + int(room[2]) - 1
        if bottom >= address.rows or right >= address.columns:
            raise InputError(f"the room {text} does not fit on the board")
        covered.update(product(range(top, bottom + 1), range(left, right + 1)))
        lines.append(f"{top} {left} {bottom} {right} {room[1] or ''}")
    return [str(len(lines)), *lines]
