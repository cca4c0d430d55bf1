"""The frame of every page, and the fragments of HTML that several parts of one use."""

from collections.abc import Iterable
from html import escape
from importlib.resources import files

from ..draw.style import printable
from ..flat.grid import Shape
from ..flat.problem import Problem

POLICY = "default-src 'none'; style-src 'unsafe-inline'"
MOST_COLUMNS_BESIDE_TEXT = 16
FOUND = "<p>Here is one. It has been checked against every rule. There may be others.</p>"


def text(words: str) -> str:
    """Make anyone's words safe inside an element or an attribute."""
    return escape(printable(words))


def paragraphs(lines: Iterable[str]) -> str:
    return "".join(f"<p>{text(line)}</p>" for line in lines if line)


def bullets(lines: Iterable[str]) -> str:
    """A list of lines of plain text."""
    items = "".join(f"<li>{text(line)}</li>" for line in lines)
    return f"<ul>{items}</ul>"


def roomy_panel(drawing: str, words: str) -> str:
    """A drawing with its paragraphs beside it or, on a narrow screen, below it."""
    return f'<div class="panel roomy">{drawing}<div>{words}</div></div>'


def notes(problem: Problem) -> list[str]:
    return [f'<p class="name">Note: {text(note)}.</p>' for note in problem.origin.notes]


def framed(problem: Problem, shape: Shape | None, verdict: str, parts: Iterable[str]) -> str:
    """A page that does not set out the puzzle, and so begins with the notes on it."""
    layout = "wide large" if shape is None or shape[1] > MOST_COLUMNS_BESIDE_TEXT else "wide"
    return document(problem, shape, verdict, layout, [*notes(problem), *parts])


def document(problem: Problem, shape: Shape | None, verdict: str, layout: str, parts: Iterable[str]) -> str:
    title = f"This {shape[0]}×{shape[1]} puzzle {verdict}" if shape else f"This problem {verdict}"
    name = f'<p class="name">{text(problem.origin.name)}</p>' if problem.origin.name else ""
    style = files(__package__).joinpath("page.css").read_text(encoding="utf-8")
    lines = [
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">',
        f"<title>{title}</title><style>\n{style}</style></head>",
        f'<body class="{layout}"><h1>{title}</h1>{name}',
        *parts,
        "</body></html>\n",
    ]
    return "\n".join(lines)
