"""The commands for a colouring of the user's own."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from ..checker.statement import plural
from ..draw import terminal
from ..flat.grid import grid_edges
from ..flat.problem import Problem
from ..io.solution_text import grid_from, text_of
from ..io.text import STANDARD_INPUT
from ..puzzles.formats.pzprv3 import ANSWER_IGNORED
from ..puzzles.solved import solved_board
from ..solve.questions import verify as verifying
from .answering import answer_with_solution, conclude
from .arguments import adjacency_option, expect_option, json_option, limit_option, picture_option, problem_argument
from .helping import Command
from .output import say, say_json


@click.command(cls=Command)
@problem_argument
@click.argument("solution", required=False)
@limit_option
@json_option
@picture_option
@expect_option("valid", "invalid")
def verify(solution: str | None, **given: Any) -> int:
    """Test a solution of your own, and name what is at fault.

    SOLUTION is a file, - for standard input, or the text itself: [[0,1],[1,0]], the same with braces,
    rows of 0/1 or ./#, or CSV. For a graph, it is the colours in vertex order, or NAME=COLOUR pairs.
    Edges, tiles and regions are written in JSON, as --json prints them. For a puzzle, it may be a solved
    pzprv3 file, and that may also be given alone.
    """
    if solution is None:
        solution = given["source"]
        if solution == STANDARD_INPUT or solved_board(text_of(solution)) is None:
            raise click.UsageError("Missing argument 'SOLUTION'. Only a solved pzprv3 file needs none.")
    answer = answer_with_solution(verifying.verify, solution, given | {"certificate": False})
    notes = tuple(note for note in answer.notes if note != ANSWER_IGNORED or solution != given["source"])
    return conclude(replace(answer, notes=notes, extra={"reason": None}), given)


@click.command(cls=Command)
@click.argument("grid", default="-")
@adjacency_option
@json_option
@picture_option
def show(grid: str, adjacency: str | None, as_json: bool, picture: Path | None) -> None:
    """Draw a black-and-white grid, each piece in its own colour.

    GRID is a file, - for standard input (the default), or the text itself: [[0,1],[1,0]], the same with
    braces, rows of 0/1 or ./#, or CSV.
    """
    rows = grid_from(grid)
    height, width = len(rows), len(rows[0])
    board = Problem(height * width, 2, shape=(height, width))  # refuses a huge one before its edges are built
    board = Problem(board.vertices, 2, grid_edges(height, width, adjacency or "orthogonal"), shape=board.shape)
    black = [r * width + c for r in range(height) for c in range(width) if rows[r][c]]
    sizes = [len(component) for component in board.components(black)]
    row_sums, column_sums = list(map(sum, rows)), list(map(sum, zip(*rows, strict=True)))
    if as_json:
        say_json({"grid": rows, "pieces": len(sizes), "sizes": sizes, "rows": row_sums, "columns": column_sums})
    else:
        click.echo("\n".join(terminal.draw_pieces(board, rows)))
        say(f"{height}×{width}, with {sum(sizes)} black cells in {plural(len(sizes), 'piece')}")
        say("rows: " + " ".join(map(str, row_sums)), "columns: " + " ".join(map(str, column_sums)))
    if picture:
        from ..draw import figures

        figures.save(figures.draw(board, [rows], pieces=True), picture)
