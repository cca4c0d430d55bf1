"""Edges, tiles and regions on a board, as lines of text.

Each function is given `texts`, which has what to show of each cell's own colour, or None if cells take no colours.
"""

from collections.abc import Collection, Sequence

from ..flat.grid import Shape
from ..flat.problem import Problem
from .chosen import Layer, labels_of, strokes_of, walk_of
from .ruled_board import JUNCTIONS

HOLE = "░"
UNVISITED = "·"
BARE = "."
GAP = 3  # characters between two cells, for the line that joins them

Texts = Sequence[str] | None


def outlined(problem: Problem, shape: Shape, layer: Layer, texts: Texts, marked: Collection[int]) -> list[str]:
    """A box round each tile or region."""
    rows, columns = shape
    bare, absent = -1, -2
    owners = [absent if cell in problem.legend.holes else bare for cell in range(rows * columns)]
    shown = list(texts or [BARE] * len(owners))
    marked = {*marked, *(cell for part in layer.marked for cell in part.places)}
    for number, (part, label) in enumerate(zip(layer.parts, labels_of(layer, shape), strict=True)):
        for cell in part.places:
            owners[cell] = number
            shown[cell] = f"{label} {texts[cell]}".strip() if texts else label
    shown = _padded(problem, shown, marked)

    def owner(r: int, c: int) -> int:
        return owners[r * columns + c] if 0 <= r < rows and 0 <= c < columns else absent

    def is_above(r: int, c: int) -> bool:
        return owner(r - 1, c) != owner(r, c)

    def is_left_of(r: int, c: int) -> bool:
        return owner(r, c - 1) != owner(r, c)

    lines = []
    for r in range(rows + 1):
        corners, cells = [], []
        for c in range(columns + 1):
            corners.append(JUNCTIONS[is_left_of(r - 1, c), is_left_of(r, c), is_above(r, c - 1), is_above(r, c)])
            corners.append(("─" if is_above(r, c) else " ") * len(shown[0]))
            cells.append("│" if is_left_of(r, c) else " ")
            cells.append(shown[r * columns + c] if r < rows and c < columns else "")
        lines += ["".join(corners), "".join(cells)]
    return _trimmed(lines)


def has_only_short_steps(problem: Problem, shape: Shape, layer: Layer) -> bool:
    strokes = (stroke for edge in layer.parts for stroke in strokes_of(problem, shape, edge))
    return all(max(abs(down), abs(right)) == 1 for _, _, down, right in strokes)


def joined_up(problem: Problem, shape: Shape, layer: Layer, texts: Texts, marked: Collection[int]) -> list[str]:
    """Lines through the cells, for edges between cells that touch. The marked ones are double, or in brackets."""
    rows, columns = shape
    # Positions are doubled, so that a cell has two even ones and the edges lie between.
    links: dict[tuple[int, int], str] = {}
    for edge in layer.parts:
        for r, c, down, right in strokes_of(problem, shape, edge):
            position = 2 * r + down, 2 * c + right
            links[position] = _link(down, right, edge in layer.marked, links.get(position, ""))
    width = max(map(len, texts)) if texts else 1
    width += 2 if marked else 0

    def cell_text(y: int, x: int) -> str:
        cell = y // 2 * columns + x // 2
        if cell in problem.legend.holes:
            return HOLE.center(width)
        if texts:
            return (f"[{texts[cell]}]" if cell in marked else texts[cell]).center(width)
        sides = (y - 1, x) in links, (y + 1, x) in links, (y, x - 1) in links, (y, x + 1) in links
        return JUNCTIONS[sides] if any(sides) else UNVISITED

    def text_at(y: int, x: int) -> str:
        if y % 2 == 0 and x % 2 == 0:
            return cell_text(y, x)
        return links.get((y, x), "").center(GAP if x % 2 == 1 else width)

    first = -1 if any(x == -1 for _, x in links) else 0
    return _trimmed(["".join(text_at(y, x) for x in range(first, 2 * columns)) for y in range(-1, 2 * rows)])


def _link(down: int, right: int, is_marked: bool, already_there: str) -> str:
    if down == 0:
        return ("═" if is_marked else "─") * GAP
    if right == 0:
        return "║" if is_marked else "│"
    slant = "╲" if down == right else "╱"
    if already_there:
        slant = "╳"
    return f"[{slant}]" if is_marked or already_there.startswith("[") else slant


def numbered(problem: Problem, shape: Shape, layer: Layer, texts: Texts, marked: Collection[int]) -> list[str] | None:
    """The steps of a tour, from 1. None if the edges are not one path or cycle."""
    walk = walk_of(layer)
    if walk is None:
        return None
    rows, columns = shape
    shown = [UNVISITED] * (rows * columns)
    for step, cell in enumerate(dict.fromkeys(walk), 1):
        shown[cell] = str(step)
    if texts:
        shown = [f"{step} {text}" for step, text in zip(shown, texts, strict=True)]
    shown = _padded(problem, shown, {*marked, *(cell for edge in layer.marked for cell in edge.places)})
    lines = ["".join(shown[r * columns + c] for c in range(columns)).rstrip() for r in range(rows)]
    return [*lines, "and back to 1"] if walk[0] == walk[-1] else lines


def _padded(problem: Problem, texts: Sequence[str], marked: Collection[int]) -> list[str]:
    """All of one width, with the marked cells in brackets and the holes shaded."""
    width = max(1, *map(len, texts))
    padded = [f"[{text:>{width}}]" if cell in marked else f" {text:>{width}} " for cell, text in enumerate(texts)]
    for hole in problem.legend.holes:
        padded[hole] = HOLE * (width + 2)
    return padded


def _trimmed(lines: Sequence[str]) -> list[str]:
    return "\n".join(line.rstrip() for line in lines).strip("\n").split("\n")
