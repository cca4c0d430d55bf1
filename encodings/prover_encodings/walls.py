"""Walls: exponentially many cuts of a grid in O(rows × columns) clauses.

A wall runs along cell borders and crosses only unused edges. For each side of the board, a variable
on each inner corner says "a wall from that side gets here". It is only ever forced true, so it needs
no ordering. If all four border lines need the colour, no wall may come out on the opposite side, nor
on an adjacent side beyond a cell of the colour: either would have the colour on both hands. So no
connected colouring is lost. Walls that end on their own side, and rings, are left to other means.
"""

from collections.abc import Sequence

from .cuts import ColourGraph
from .formula import Formula

Point = tuple[int, int]


def add_walls(graph: ColourGraph, rows: int, columns: int) -> bool:
    """Add the walls of a grid numbered in reading order. False, adding nothing, if they do not apply."""
    turns = [[[r * columns + c for c in range(columns)] for r in range(rows)]]
    for _ in range(3):
        turns.append([list(row) for row in zip(*turns[-1][::-1], strict=True)])
    anchors = [graph.anchors(cells[0])[0] for cells in turns]
    if None in anchors or min(rows, columns) < 2:
        return False
    formula, points = graph.formula, (rows - 1) * (columns - 1)
    formula.expect(16 * points)
    earlier = sum(line["rule"] == "walls" for line in formula.declarations)
    first = formula.fresh(4 * points).start
    line = {"rule": "walls", "constraint": graph.constraint, "rows": rows, "columns": columns}
    formula.declarations.append(line | {"anchors": anchors, "first": first})
    for turn, cells in enumerate(turns):
        _from_the_top(graph, cells, 4 * earlier + turn, first + turn * points)
    return True


def _from_the_top(graph: ColourGraph, cells: list[list[int]], side: int, first: int) -> None:
    formula, rows, columns = graph.formula, len(cells), len(cells[0])
    above = {
        exit_column: _prefix_ors(formula, [graph.literals.get(row[end], -formula.true) for row in cells[:-1]])
        for exit_column, end in ((0, 0), (columns, -1))
    }

    def reached(r: int, c: int) -> int:
        return first + (r - 1) * (columns - 1) + c - 1

    def step(r: int, c: int, to_r: int, to_c: int) -> None:
        row, column = min(r, to_r), min(c, to_c)
        clause = [graph.edge(cells[row][column], cells[row][column - 1] if c == to_c else cells[row - 1][column])]
        if r > 0:
            clause.append(-reached(r, c))
        if to_c in above:
            clause.append(-above[to_c][r - 1])
        elif to_r < rows:
            clause.append(reached(to_r, to_c))
        if formula.true not in clause:
            formula.add(clause, {"rule": "wall", "side": side, "from": (r, c), "to": (to_r, to_c)})

    for c in range(1, columns):
        step(0, c, 1, c)
        for r in range(1, rows):
            for to_r, to_c in ((r + 1, c), (r, c - 1), (r, c + 1), (r - 1, c)):
                if to_r > 0:
                    step(r, c, to_r, to_c)


def _prefix_ors(formula: Formula, literals: Sequence[int]) -> list[int]:
    """For each prefix, a literal that is forced true if any literal of the prefix is."""
    result = [literals[0]]
    for length in range(2, len(literals) + 1):
        (some,) = formula.define(literals[:length], (1,))
        formula.add((-literals[length - 1], some), (some,))
        formula.add((-result[-1], some), (some,) if length == 2 else (some, result[-1]))
        result.append(some)
    return result
