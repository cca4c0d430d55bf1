"""The way from a puzzle to a Problem: its genre states the rules on a board."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..checker.statement import plural
from ..errors import InputError
from ..flat.problem import Problem
from ..io.saved_sudoku import digits_to_save
from ..io.text import sized
from ..model.board import Board
from ..model.standard.sudoku import digits_if_sudoku
from .catalogue import genre_called
from .decoding import Decoded, from_file, from_link, from_typed
from .diagram import Diagram, diagram_of
from .genre import Genre
from .printed import printed
from .puzzle import Clues, Puzzle, written


def puzzle(url: str, *, standard_rules: bool = False, convention: str | Iterable[str] = ()) -> Problem:
    """The puzzle at a puzz.link, pzv.jp or kanpen.net URL, which is decoded and never opened.

    The host of the first two may be left out. A `v:` URL has rules of its author's own, and is refused unless
    `standard_rules` asks for the usual ones. `convention` names any readings of the rules that are to take the place of
    puzz.link's, such as "fill" in Numberlink.
    """
    return _stated(from_link(url, standard_rules), convention)


def saved_puzzle(text: str, *, standard_rules: bool = False, convention: str | Iterable[str] = ()) -> Problem:
    """The puzzle in a pzprv3 file. An answer that has been entered there is no part of it."""
    return _stated(from_file(text, standard_rules), convention)


def typed_puzzle(text: str, genre: str, *, convention: str | Iterable[str] = ()) -> Problem:
    return _stated(from_typed(text, genre), convention)


def _stated(decoded: Decoded, convention: str | Iterable[str]) -> Problem:
    genre, source = genre_called(decoded.puzzle.genre), decoded.puzzle
    chosen = frozenset(each.lower() for each in ([convention] if isinstance(convention, str) else convention))
    known = [each.name for each in genre.conventions]
    if unknown := chosen.difference(known):
        choices = f"it has {', '.join(known)}" if known else "it has none"
        raise InputError(f"{genre.name} has no convention {min(unknown)[:40]!r}; {choices}")
    source = replace(source, clues=replace(source.clues, conventions=chosen))
    return problem_of(source).with_origin(
        name="-".join([decoded.name, *sorted(chosen)]),
        notes=(*decoded.notes, *_notes_on_conventions(genre, source)),
        read_as=_in_words(source),
    )


def _notes_on_conventions(genre: Genre, source: Puzzle) -> Iterator[str]:
    for each in genre.conventions:
        if each.name in source.clues.conventions:
            yield f"by --convention {each.name}, which no URL records, {each.other}"
        elif each.matters(source):
            yield f"as on puzz.link, {each.usual}; with --convention {each.name}, {each.other}"


def _in_words(source: Puzzle) -> str:
    """Such as "a 5×5 nurikabe with 4 clues"."""
    clues = source.clues
    counts = {"room": len(clues.rooms), "star": clues.stars, "tree": len(clues.trees), "block": len(clues.blocks)}
    contents = [plural(number, noun) + (" each" if noun == "star" else "") for noun, number in counts.items() if number]
    if (number := len(printed(clues))) or not contents:
        contents.append(plural(number, "clue"))
    if clues.flags:
        contents.append(f"the flag {clues.flags}")
    return f"{sized(source.rows, source.columns)} {source.genre} with {' and '.join(contents)}"


def empty_board(source: Puzzle) -> Board:
    genre = genre_called(source.genre)
    colours = genre.colours if isinstance(genre.colours, tuple) else genre.colours(source)
    if genre.look is not None and genre.look.on_corners:
        return Board(source.rows + 1, source.columns + 1, colours=colours)
    return Board(source.rows, source.columns, colours=colours, holes=source.clues.blocks)


def problem_of(source: Puzzle) -> Problem:
    """State a puzzle by its genre's rules, with a legend that draws its clues."""
    genre, clues, board = genre_called(source.genre), source.clues, empty_board(source)
    genre.state(board, clues)
    vertex = {cell: number for number, cell in enumerate(board.vertices)}
    texts = {cell: written(number) for cell, number in clues.numbers.items()}
    texts |= {cell: written(*runs) for cell, runs in clues.runs.items()}
    problem = board.problem()
    problem = problem.with_markings(
        style=genre.style,
        clues={vertex[cell]: text for cell, text in texts.items() if cell in vertex},
        corner_clues={corner: written(number) for corner, number in clues.corners.items()},
        borders=problem.markings.borders.union((vertex[a], vertex[b]) for a, b in clues.borders),
    )
    problem = problem.with_origin(puzzle=diagram_of(source, problem))
    return _showing_digits(problem) if genre.style == "digits" else problem


def _showing_digits(problem: Problem) -> Problem:
    """The first colour shows as 1, and a block as 0."""
    hole = problem.legend.hole
    values = tuple(0 if value == hole else value + 1 for value in problem.values)
    return problem.with_legend(values=values, hole=None if hole is None else 0, colour_names=())


def is_a_puzzle(problem: Problem) -> bool:
    return problem.origin.puzzle is not None or digits_if_sudoku(problem) is not None


def source_of(problem: Problem) -> Puzzle:
    """The puzzle that the problem was made from. A Sudoku is one, however it was written."""
    if isinstance(problem.origin.puzzle, Diagram):
        return problem.origin.puzzle.puzzle
    digits = digits_to_save(problem)
    side, genre = problem.colours, genre_called("sudoku")
    numbers = {divmod(cell, side): digit for cell, digit in enumerate(digits) if digit}
    usual = Puzzle(genre.name, genre.rules, side, side, Clues(numbers=numbers))
    needed = frozenset(each.name for each in genre.conventions if each.matters(usual))
    return replace(usual, clues=Clues(numbers=numbers, conventions=needed))
