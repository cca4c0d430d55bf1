"""Puzzle sites whose links hold a drawing, or only a key to one, and not a genre with its clues."""

import re

SITES = {
    "Penpa+": r"^[^?#]*\.\w+/penpa[\w-]*/|[?#&]m=(edit|solve)&p=",
    "f-puzzles": r"^[^?#]*f-puzzles\.com",
    "SudokuPad": r"^[^?#]*(sudokupad\.\w|crackingthecryptic\.com|cracking-the-cryptic\.web\.app)",
}
"""What marks a link as each site's."""
LONGEST_MARK = 300  # the marks come early, and these links run to many thousands of characters


def other_site(link: str) -> str | None:
    start = link.strip()[:LONGEST_MARK].lower()
    if re.search(r"\?\w+/", start):  # a mirror of puzz.link may live anywhere
        return None
    return next((site for site, mark in SITES.items() if re.search(mark, start)), None)
