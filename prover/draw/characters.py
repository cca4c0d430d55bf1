"""A picture of a board as lines of text. Each row of cells is one line, and the gap between two rows is another."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from math import floor

from .shapes import BLOCK, DOUBLE, HEAVY, LIGHT, NOTHING, Lines, Picture, Point, halfway

JUNCTIONS = " ╵╷│╴┘┐┤╶└┌├─┴┬┼"
"""Numbered by their arms: 1 for up, 2 for down, 4 for left and 8 for right."""
WEIGHTS = {LIGHT: JUNCTIONS, HEAVY: " ╹╻┃╸┛┓┫╺┗┏┣━┻┳╋", DOUBLE: " ╵╷║╴┘┐┤╶└┌├═┴┬┼"}
CROSSINGS: dict[tuple[str, ...], str] = {(HEAVY, HEAVY, LIGHT, LIGHT): "╂", (LIGHT, LIGHT, HEAVY, HEAVY): "┿"}
EMPTY = "\0"
GIVING_WAY = {EMPTY, NOTHING}
"""A line is drawn over these, and not over a space that is part of a text."""
MARGIN = 3

Position = tuple[int, int]
"""The line and the column of a character."""


def as_text(picture: Picture) -> list[str]:
    texts: dict[Point, str] = {}
    for shape in picture.shapes:
        if shape.typed is not None and not isinstance(shape, Lines):
            texts.update(dict.fromkeys(shape.at, shape.typed))
    canvas = _Canvas(picture, texts)
    canvas.rule([shape for shape in picture.shapes if isinstance(shape, Lines)])
    for point in sorted(point for shape in picture.shapes if shape.bracketed for point in shape.at):
        canvas.bracket(point)
    return canvas.lines()


class _Canvas:
    def __init__(self, picture: Picture, texts: dict[Point, str]) -> None:
        """The texts of cells are all given one width. The others begin on their sides or corners."""
        (top, left), (bottom, right), spacing = picture.top_left, picture.bottom_right, picture.spacing
        distinct, align = {"", *texts.values()}, str.center if spacing.centred else str.rjust
        widest = max(1, *map(len, distinct))
        self.width = widest + 2 * spacing.padding
        self.position = _positions(left + 1, self.width, spacing.gap)
        padded = {text: align(text, widest, EMPTY).center(self.width, EMPTY) for text in distinct}
        padded[BLOCK] = BLOCK * self.width

        gap, margin, columns = EMPTY * spacing.gap, EMPTY * MARGIN, range(int(left) + 1, int(right))
        self.rows: dict[int, list[str]] = {}
        """The characters of each line, by twice its y."""
        for y in range(int(top) + 1, int(bottom)):
            line = margin + gap.join([padded[texts.pop((y, x), "")] for x in columns]) + margin
            self.rows |= {2 * y - 1: [EMPTY] * len(line), 2 * y: list(line), 2 * y + 1: [EMPTY] * len(line)}
        self.always_shown = range(min(self.rows) + 1, max(self.rows), 1 if spacing.every_gap else 2)
        for point, text in texts.items():
            row, column = self.position(point)
            self.rows[row][column : column + len(text)] = text

    def rule(self, shapes: Sequence[Lines]) -> None:
        """Lines that run across or down meet in junctions. A slanting line has one character, at its middle."""
        length, position = len(self.rows[0]), self.position
        # The weight of the line that leaves each character to the left, and of the one that leaves it downwards.
        leftwards: dict[int, list[str]] = defaultdict(lambda: [" "] * (length + 1))
        downwards: dict[int, list[str]] = defaultdict(lambda: [" "] * length)
        for weight, segments in ((shape.typed, shape.segments) for shape in shapes if shape.typed):
            for start, end in segments:
                (top, left), (bottom, right) = position(start), position(end)
                if top > bottom or (top == bottom and left > right):
                    top, left, bottom, right = bottom, right, top, left
                if top == bottom:
                    if left < 0 or right > length:  # it runs off the canvas
                        left, right = max(left, -1), min(right, length)
                    leftwards[top][left + 1 : right + 1] = weight * (right - left)
                elif left == right:
                    for row in range(top, bottom):
                        downwards[row][left] = weight
                else:
                    line, column = self.rows[top + 1], position(halfway(start, end))[1]
                    line[column] = "╳" if line[column] != EMPTY else "╲" if left < right else "╱"
                    if weight == DOUBLE:  # there is no such character
                        self.bracket(halfway(start, end))
        for row, line in self.rows.items() if leftwards or downwards else ():
            line[:] = _ruled(*map("".join, (line, downwards[row - 1], downwards[row], leftwards[row])))

    def bracket(self, point: Point) -> None:
        """In a column of cells, the brackets take the place of the padding."""
        row, column = self.position(point)
        width = self.width if point[1] % 1 == 0 else 3
        self.rows[row][column - (width - 1) // 2], self.rows[row][column + width // 2] = "[]"

    def lines(self) -> list[str]:
        lines = []
        for row, characters in self.rows.items():
            line = "".join(characters).replace(EMPTY, " ").rstrip()
            is_between_rows = self.always_shown.start < row < self.always_shown.stop
            if row in self.always_shown or line.strip(" │" if is_between_rows else " "):
                lines.append(line)
        unused = min([MARGIN, *(len(line) - len(line.lstrip()) for line in lines if line)])
        return [line[unused:] for line in lines]


@lru_cache(maxsize=8)  # a listing draws one board again and again
def _positions(first_column: float, width: int, gap: int) -> Callable[[Point], Position]:
    """Where a point is typed: at the middle, side or corner of a cell, whichever is nearest."""

    @cache
    def position(point: Point) -> Position:
        cells = round(2 * point[1]) / 2 - first_column
        return round(2 * point[0]), MARGIN + floor((width - 1) / 2 + cells * (width + gap))

    return position


@lru_cache(maxsize=4096)
def _ruled(line: str, up: str, down: str, left: str) -> str:
    """The line of text, with the lines of these weights drawn through it."""
    drawn = map(_junction, up, down, left, left[1:])
    return "".join([new if new != " " and old in GIVING_WAY else old for old, new in zip(line, drawn, strict=True)])


@cache
def _junction(*arms: str) -> str:
    """From the weight of the line that leaves up, down, left and right. Mixed weights meet in a light junction."""
    weights = set(arms) - {" "}
    characters = WEIGHTS[weights.pop()] if len(weights) == 1 else JUNCTIONS
    return CROSSINGS.get(arms) or characters[sum(1 << direction for direction, arm in enumerate(arms) if arm != " ")]
