"""The section of a page that shows an unsatisfiable core, under the heading "What clashes"."""

from itertools import product

from ..checker.statement import plural
from ..flat.grid import Cell, Shape
from ..flat.problem import Problem
from ..solve.cores.removable import Removable
from .board import board_shape, printed_colours
from .core import Core
from .drawing import Artist, Snapshot
from .grammar import capital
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

    artist = core_artist(problem, core)
    known = printed_colours(core.problem)
    sentences = [_size(core), _minimality(core)]
    if any(cell in known for cell in artist.faint_cells):
        sentences.append("The faint clues are ignored, except that their cells keep their colour.")
    elif artist.faint_cells or artist.faint_corners:
        sentences.append("The faint clues are ignored.")
    elif _is_restated(problem, core):
        sentences.append("A ? stands for an island of any size.")

    drawing = artist.draw(Snapshot(known, framed=[each.cells for each in core.kept]), "What clashes")
    names = Names(problem)
    members = [_in_words(names, each) for each in core.kept]
    return HEADING + roomy_panel(drawing, f"<p>{' '.join(sentences)}</p>{bullets(members)}")


def core_artist(problem: Problem, core: Core) -> Artist:
    """An artist who draws faintly the clues that the core does without."""
    if _is_restated(problem, core):
        return Artist(core.problem)
    if len(core.problem.constraints) == len(problem.constraints):
        return Artist(problem)
    marked = [set(clue.cells) for clue in core.kept if not clue.freed]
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


def _size(core: Core) -> str:
    kinds = {"given" if each.freed else "clue" for each in core.kept}
    noun = kinds.pop() if len(kinds) == 1 else "condition"
    if len(core.kept) < core.out_of:
        return f"It takes only {len(core.kept)} of the {core.out_of} {noun}s to make the puzzle impossible."
    return f"The puzzle is impossible with its {plural(core.out_of, noun)}."


def _minimality(core: Core) -> str:
    if not core.minimal:
        return "A smaller set may clash too."
    if len(core.kept) > 1:
        return "Without any one of these, the others can be satisfied together."
    return "Without this one, the rules can be satisfied."


def _in_words(names: Names, condition: Removable) -> str:
    if not condition.freed:
        return capital(condition.words)
    (cell,) = condition.cells
    colours = list(map(names.colour, names.problem.domain(cell)))
    return f"{names.cell(cell)} is {' or '.join(colours)}" if colours else f"{names.cell(cell)} has no colour left"
