"""The section of a page that shows an unsatisfiable core, under the heading "What clashes"."""

from collections.abc import Iterable
from itertools import product

from ..flat.grid import Cell, Shape
from ..flat.problem import Problem
from .board import board_shape, printed_colours
from .core import ByKind, Core, by_kind
from .drawing import Artist, Snapshot
from .grammar import capital, counted
from .markup import bullets, roomy_panel
from .names import Names

HEADING = "<h2>What clashes</h2>"


def core_section(problem: Problem, core: Core) -> str:
    """The section is empty if the problem has no givens and no clues."""
    if core.out_of == 0:
        return ""
    if not core.kept:
        words = "The rules clash by themselves, whatever the givens and clues say."
        if problem.markings.clues:
            words += " Only where the clues stand can matter."
        return f"{HEADING}<p>{words}</p>"

    kept = by_kind(core.kept)
    artist = core_artist(problem, core)
    known = printed_colours(core.problem)
    sentences = [_size(core, kept), _minimality(core)]
    if any(cell in known for cell in artist.faint_cells):
        sentences.append("The faint clues are ignored, except that their cells keep their colour.")
    elif artist.faint_cells or artist.faint_corners:
        sentences.append("The faint clues are ignored.")
    elif _is_restated(problem, core):
        sentences.append("A ? stands for an island of any size.")

    framed = [(cell,) for cell in kept.given_cells]
    drawing = artist.draw(Snapshot(known, framed=[*framed, *(clue.cells for clue in kept.clues)]), "What clashes")
    members = _givens(problem, kept.given_cells) + [capital(clue.words) for clue in kept.clues]
    return HEADING + roomy_panel(drawing, f"<p>{' '.join(sentences)}</p>{bullets(members)}")


def core_artist(problem: Problem, core: Core) -> Artist:
    """An artist who draws faintly the clues that the core does without."""
    if _is_restated(problem, core):
        return Artist(core.problem)
    if len(core.problem.constraints) == len(problem.constraints):
        return Artist(problem)
    marked = [set(clue.cells) for clue in by_kind(core.kept).clues]
    shape = board_shape(problem)
    faint_cells = set(problem.markings.clues).difference(*marked)
    faint_corners = [corner for corner in problem.markings.corner_clues if _cells_at(corner, shape) not in marked]
    return Artist(problem, faint_cells, faint_corners)


def _is_restated(problem: Problem, core: Core) -> bool:
    """Does the core state another puzzle, with a ? for some of the numbers?"""
    return core.problem.origin.puzzle != problem.origin.puzzle


def _cells_at(corner: Cell, shape: Shape) -> set[int]:
    """The cells that meet at the top left corner of this one."""
    rows, columns = shape
    row, column = corner
    around = product((row - 1, row), (column - 1, column))
    return {r * columns + c for r, c in around if 0 <= r < rows and 0 <= c < columns}


def _size(core: Core, kept: ByKind) -> str:
    if not kept.clues:
        noun = "given"
    elif not kept.given_cells:
        noun = "clue"
    else:
        noun = "condition"
    if len(core.kept) < core.out_of:
        return f"It takes only {len(core.kept)} of the {core.out_of} {noun}s to make the puzzle impossible."
    return f"The puzzle is impossible with its {counted(core.out_of, noun)}."


def _minimality(core: Core) -> str:
    if not core.minimal:
        return "A smaller set may clash too."
    if len(core.kept) > 1:
        return "Without any one of these, the others can be satisfied together."
    return "Without this one, the rules can be satisfied."


def _givens(problem: Problem, cells: Iterable[int]) -> list[str]:
    names = Names(problem)
    lines = []
    for cell in cells:
        colours = [names.colour(colour) for colour in problem.domain(cell)]
        if colours:
            lines.append(f"{names.cell(cell)} is {' or '.join(colours)}")
        else:
            lines.append(f"{names.cell(cell)} has no colour left")
    return lines
