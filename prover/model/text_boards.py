"""Boards drawn as text, with a character for each cell."""

from collections.abc import Sequence

from ..errors import InputError

Drawing = str | Sequence[str]
"""Rows are parted by / or line breaks, or are listed. Spaces and blank lines are ignored."""

OPEN = ".?"
"""These characters say nothing about their cell."""


def drawn_rows(drawing: Drawing) -> list[str]:
    """The rows of a drawing, which must all have the same length."""
    lines = drawing.replace("/", "\n").splitlines() if isinstance(drawing, str) else drawing
    if not isinstance(lines, Sequence) or not all(isinstance(line, str) for line in lines):
        raise InputError("a drawing is text, with a line for each row")
    rows = ["".join(line.split()) for line in lines if line.strip()]
    if not rows:
        raise InputError("the drawing is empty")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(f"row {number} of the drawing has {len(row)} cells, but row 1 has {len(rows[0])}")
    return rows
