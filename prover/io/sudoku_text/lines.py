"""The lines of a Sudoku file that may matter, each cut into its cells."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from ...errors import InputError
from ..text import numbered_lines
from .cells import RULING, RULINGS, SMALL_SIDES, cells_on

# Word processors turn a run of hyphens into dashes of various lengths, or into minus signs.
DASH = "[‐-―−]"
# A .sdk file may be in sections, each under a heading such as [Puzzle].
SECTION_HEADING = r"\s*\[([A-Za-z ]+)\]\s*"
# A .sdk file names its author on a line that starts with #, and others use // or %. But #53##7### may be a row.
COMMENT = r"(?![\d\s|]*+#[\d\s|]*+#(?=.*\d)[#\d\s|]*+$)\s*(#|//|%|```)"
# The candidates of one cell, in ascending order.
CANDIDATES = re.compile("1?2?3?4?5?6?7?8?9?")
# A ruling, such as "---+---+---" or Simple Sudoku's "*-----------*", or a spreadsheet's empty row, ",,,,,,,,".
ONLY_PUNCTUATION = rf"[-=*:,;\s{RULINGS}]*"
# The frames ".-------.-------." and "'-------'-------'", which forum posts put above and below a grid.
FRAME = r"[-.'+]*-{5}[-.'+]*"
# Three stars with no rule drawn between them are blanks, as in "***|***|***", and not the corners of a frame.
STARS_FOR_BLANKS = r"\*[^-=]*\*[^-=]*\*"
# Large collections have a 9×9 on each line, perhaps with its answer. Such a line needs no guesses, which take time.
PLAIN_PUZZLE = re.compile(r"([0-9.]{81})(?:[\s,;:][1-9]{81})?")
LONGEST_LINE = 10_000

SAVED_GAME_SECTIONS = ("state", "solution", "pencilmarks", "colours")
"""These sections of a .sdk file hold further grids, which are not further puzzles."""


@dataclass(slots=True)
class Line:
    number: int
    text: str
    cells: Sequence[str]
    """A title has none."""
    paragraph: int
    """It goes up at each empty line."""
    doubtful: bool = False
    """Is it only dashes, commas or the like? Then it may be a ruling, or it may be a row of blanks."""
    drawn_above: str = ""
    """The rulings between it and the row above, with a space for each empty line."""


def lines_of(text: str) -> list[Line]:
    """All the lines but empty ones, comments, and those that record a game in progress."""
    text = re.sub(DASH, "-", unicodedata.normalize("NFKC", text))  # word processors also make … of three dots
    lines = []
    paragraph = 0
    in_saved_game = False
    for number, line in numbered_lines(text):
        line = line.rstrip("\n")
        if heading := re.fullmatch(SECTION_HEADING, line):
            in_saved_game = heading[1].lower() in SAVED_GAME_SECTIONS
        if not line.strip(" "):  # a line of tabs is not empty: it may be a spreadsheet's row of blanks
            paragraph += 1
        elif not in_saved_game and not re.match(COMMENT, line):
            lines.append(_cut(number, line, paragraph))
    return _without_pencil_marks(lines)


def _cut(number: int, line: str, paragraph: int) -> Line:
    if plain := PLAIN_PUZZLE.fullmatch(line):
        return Line(number, plain[1], plain[1], paragraph)
    if len(line) > LONGEST_LINE:
        return Line(number, "", line, paragraph)  # a puzzle with too many cells, which spoils only itself
    return Line(number, line, cells_on(line), paragraph, doubtful=_may_be_a_ruling(line))


def _may_be_a_ruling(line: str) -> bool:
    if re.fullmatch(ONLY_PUNCTUATION, line) or re.fullmatch(FRAME, line):
        return not re.search(STARS_FOR_BLANKS, line)
    return False


def _without_pencil_marks(lines: list[Line]) -> list[Line]:
    """Simple Sudoku and forum posts follow a puzzle with a grid of each cell's candidates. It shows no givens."""
    marked: set[int] = set()
    follows_a_puzzle = False
    rows = (line for line in lines if not line.doubtful)
    for (_, side), run in groupby(rows, lambda line: (line.paragraph, len(_candidates_in(line)))):
        grid = list(run)
        if len(grid) != side or all(len(word) == 1 for line in grid for word in _candidates_in(line)):
            follows_a_puzzle = follows_a_puzzle or any(line.cells for line in grid)
        elif follows_a_puzzle:
            marked.update(line.number for line in grid)
        else:
            raise InputError(
                f"line {grid[0].number}: this grid holds pencil marks, which do not show what the givens are"
            )
    return [line for line in lines if line.number not in marked]


def _candidates_in(line: Line) -> list[str]:
    """Those of each cell, or nothing if the line is no row of candidates."""
    words = re.sub(f"{RULING}|:", " ", line.text).split() if " " in line.text else []
    return words if len(words) in SMALL_SIDES and all(map(CANDIDATES.fullmatch, words)) else []
