"""The fragments of HTML that several parts of a page use."""

from collections.abc import Iterable
from html import escape

from ..draw.style import printable


def text(words: str) -> str:
    """Make anyone's words safe inside an element or an attribute."""
    encodable = printable(words).encode(errors="replace").decode()
    return escape(encodable)


def bullets(lines: Iterable[str]) -> str:
    """A list of lines of plain text."""
    items = "".join(f"<li>{text(line)}</li>" for line in lines)
    return f"<ul>{items}</ul>"


def roomy_panel(drawing: str, paragraphs: str) -> str:
    """A drawing with its paragraphs beside it or, on a narrow screen, below it."""
    return f'<div class="panel roomy">{drawing}<div>{paragraphs}</div></div>'
