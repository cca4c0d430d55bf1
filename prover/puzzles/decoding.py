"""The way from a link, a pzprv3 file or a typed grid to a Puzzle. The genre is found, and then it decodes the clues."""

from collections.abc import Sequence
from dataclasses import field, replace
from hashlib import sha256

from ..errors import InputError
from ..flat.grid import cell_name
from ..frozen import frozen
from .catalogue import genre_called
from .codecs import NEW_ENCODING, OLD_ENCODING
from .formats.puzzlink import Address, Layout, as_kanpen_lines, read_address, read_link
from .formats.puzzlink_body import Body
from .formats.pzprv3 import ANSWER_IGNORED, Sheet, read_saved_file
from .formats.typed_grid import typed
from .genre import Genre
from .layers import Layer, Page
from .puzzle import Clues, Entries, Puzzle


@frozen
class Decoded:
    puzzle: Puzzle
    name: str
    """For its certificate's folder."""
    notes: Sequence[str]
    entries: Entries = field(default_factory=Entries)

    def __post_init__(self) -> None:
        """puzz.link lets nobody enter a 0 where clues count from 1, and its answer check often passes over one."""
        zeros = [cell for cell, number in self.puzzle.clues.numbers.items() if number == 0]
        if zeros and genre_called(self.puzzle.genre).counts_from_one:
            raise InputError(
                f"{cell_name(zeros[0])} has the clue 0, but those of {self.puzzle.genre} count from 1; "
                "leave the cell blank, or write ? for a clue of any value"
            )


def from_link(url: str, standard_rules: bool) -> Decoded:
    link = read_link(url)
    if link.layout == "file":
        saved = from_file(link.rest, standard_rules, origin="URL")
        return replace(saved, puzzle=replace(saved.puzzle, url=url.strip()))
    genre = genre_called(link.genre)
    address = replace(read_address(url), genre=genre.name)
    notes = _check_rules(genre, address.variant, address.flags, standard_rules, origin="URL")
    if link.layout in ("kanpen", "heyawake applet"):
        clues = _from_kanpen(genre, address, link.layout)
    else:
        if link.layout == "applet" and OLD_ENCODING in genre.flags:
            address = replace(address, flags="" if NEW_ENCODING in address.flags else OLD_ENCODING)
        body, clues = Body(address), Clues(flags=_flags_for_rules(genre, address.flags))
        for part in genre.url:
            clues = part.read(body, clues)
        if not body.is_finished:
            notes.append("the URL goes on after the board is full, and the rest is ignored")
    puzzle = Puzzle(genre.name, genre.rules, address.rows, address.columns, clues, url.strip())
    return Decoded(puzzle, _name(puzzle, f"{address.flags}/{address.body}"), notes)


def _flags_for_rules(genre: Genre, flags: str) -> str:
    """In the genre's own order, and without those that only say how the body is encoded."""
    return "".join(flag for flag in genre.flags if flag in flags and flag not in (OLD_ENCODING, NEW_ENCODING))


def _from_kanpen(genre: Genre, address: Address, layout: Layout) -> Clues:
    if not genre.kanpen or address.flags:
        raise InputError(f"kanpen.net's layout is not read for this {genre.name}; give its puzz.link URL")
    lines = address.body.split("/") if layout == "kanpen" else as_kanpen_lines(address)
    words = [line.replace("_", " ").split() for line in lines]
    return _from_layers(genre.kanpen, Sheet(address.rows, address.columns, enumerate(words, 1)), Clues()).clues


def from_file(text: str, standard_rules: bool, origin: str = "file") -> Decoded:
    saved = read_saved_file(text)
    genre = genre_called(saved.genre)
    if not genre.saved:
        raise InputError(f"pzprv3 files of {genre.name} are not read; give its puzz.link URL")
    flags, sheet = saved.flags_and_sheet()
    notes = _check_rules(genre, saved.variant, flags, standard_rules, origin)
    page = _from_layers(genre.saved, sheet, Clues(flags=_flags_for_rules(genre, flags)))
    if sheet.has_answer:
        notes.append(ANSWER_IGNORED)
    puzzle = Puzzle(genre.name, genre.rules, sheet.rows, sheet.columns, page.clues)
    return Decoded(puzzle, _name(puzzle, text), notes, page.entries)


def _from_layers(layers: Sequence[Layer], sheet: Sheet, clues: Clues) -> Page:
    page = Page(clues, Entries())
    for layer in layers:
        page = layer.read(sheet, page)
    sheet.finish()
    return page


def from_typed(text: str, name: str) -> Decoded:
    genre = genre_called(name.strip().lower())
    if genre.typed is None:
        raise InputError(f"a typed grid of {genre.name} is not read; give its puzz.link URL")
    lines, _ = typed(text).without(f"({'|'.join((genre.name, *genre.aliases))}):?")
    rows, columns, clues = genre.typed(lines)
    puzzle = Puzzle(genre.name, genre.rules, rows, columns, clues)
    return Decoded(puzzle, _name(puzzle, text), _check_rules(genre, False, "", False, origin="grid"))


def _check_rules(genre: Genre, variant: bool, flags: str, standard_rules: bool, origin: str) -> list[str]:
    """Refuse a puzzle whose rules may not be the genre's. Returns the first notes for its answer."""
    notes = [f"the checker verifies the problem as modelled; the step from the {origin} to that problem is trusted"]
    if variant:
        if not standard_rules:
            raise InputError(
                f"this {genre.name} is a variant (v:), whose rules the {origin} does not record; "
                "--standard-rules solves it by the standard ones"
            )
        notes.append(f"the {origin} marks a variant, but these are the standard rules")
    if not set(flags) <= set(genre.flags):
        raise InputError(f"unknown flag {flags[:40]!r} in a {genre.name} {origin}")
    return notes


def _name(puzzle: Puzzle, encoded: str) -> str:
    digest = sha256(encoded.encode(errors="replace")).hexdigest()[:8]
    return f"{puzzle.genre}-{puzzle.columns}x{puzzle.rows}-{digest}"
