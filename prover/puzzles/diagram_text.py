"""A puzzle as lines of text. Walls are thin and the lines of an answer are heavy. Whatever is marked is in brackets."""

from collections.abc import Mapping
from textwrap import dedent

from ..draw.ruled_board import JUNCTIONS
from ..flat.grid import Cell
from .diagram import Diagram, Point, middle_of

HEAVY = str.maketrans("╵╷│╴┘┐┤╶└┌├─┴┬┼", "╹╻┃╸┛┓┫╺┗┏┣━┻┳╋")
ACROSS, DOWN = " ━═", " ┃║"
"""For no line, one and two."""
PEARLS = "○●"
TREE, BLACK_CELL, BLOCK, UNSETTLED, NOTHING = "♣", "■", "░", "?", "·"


def diagram_lines(diagram: Diagram) -> list[str]:
    return _Canvas(diagram).lines()


class _Canvas:
    def __init__(self, diagram: Diagram) -> None:
        puzzle, clues = diagram.puzzle, diagram.puzzle.clues
        self.diagram, self.clues, self.look = diagram, clues, diagram.look
        self.bottom, self.right = 2 * puzzle.rows, 2 * puzzle.columns
        self.answer, self.walls = diagram.lines, dict.fromkeys(diagram.walls, 1)
        self.dots = {(y + 1, x + 1): PEARLS[colour] for (y, x), colour in clues.dots.items()}
        self.dots |= {
            (2 * r, 2 * c): "?" if number is None else str(number) for (r, c), number in clues.corners.items()
        }
        has_outline = bool(self.walls or clues.rooms) or self.look.grid == "dashes"
        if has_outline:
            self.walls |= {(y, x): 1 for y in (0, self.bottom) for x in range(1, self.right, 2)}
            self.walls |= {(y, x): 1 for y in range(1, self.bottom, 2) for x in (0, self.right)}
        has_sides = bool(self.answer) or any((y + x) % 2 == 1 for y, x in diagram.unsettled)
        self.is_ruled = has_outline or has_sides or bool(self.dots) or self.look.on_corners or self._is_slanted
        self.shows_every_gap = has_sides or bool(self.dots) or self.look.grid != "lines" or self._is_slanted
        self.texts = self._texts()
        is_padded = bool(diagram.marked) or self.look.numbers == "circled" or (self.is_ruled and not self._is_slanted)
        self.padding = int(is_padded)
        self.width = max(1, *map(len, self.texts.values())) + 2 * self.padding

    @property
    def _is_slanted(self) -> bool:
        return "╱" in self.look.symbols

    def lines(self) -> list[str]:
        top, left = (2 * min(0, *(cell[axis] for cell in self.texts)) for axis in (0, 1))
        lines = []
        for y in range(top, self.bottom + 1):
            if y % 2 == 1 or (self.is_ruled and y >= 0 and (self.shows_every_gap or self._has_walls(y))):
                lines.append(self._line(y, left))
        return dedent("\n".join(line.rstrip() for line in lines)).strip("\n").split("\n")

    def _has_walls(self, y: int) -> bool:
        return any((y, x) in self.walls for x in range(1, self.right, 2))

    def _line(self, y: int, left: int) -> str:
        characters, brackets = [" "], []
        for x in range(left, self.right + 1):
            start = len(characters)
            characters += self._wide((y, x)) if x % 2 == 1 else self._narrow((y, x))
            if (y, x) in self.diagram.marked:
                is_wide = x % 2 == 1
                brackets.append((start, len(characters) - 1) if is_wide else (start - 1, start + 1))
        characters.append(" ")
        for before, after in brackets:
            characters[before], characters[after] = "[", "]"
        return "".join(characters)

    # What the cells show

    def _texts(self) -> dict[Cell, str]:
        clues, written = self.clues, self.diagram.texts
        texts = {cell: self._entry(cell, written.get(cell)) for cell in self.diagram.puzzle.cells}
        texts |= {cell: text for cell, text in written.items() if cell not in texts}
        texts |= dict.fromkeys(clues.trees, TREE) | {cell: PEARLS[colour] for cell, colour in clues.pearls.items()}
        texts |= dict.fromkeys(clues.blocks, BLOCK)
        return texts | {cell: "\\".join(sums) if any(sums) else BLOCK for cell, sums in self.diagram.sums.items()}

    def _entry(self, cell: Cell, clue: str | None) -> str:
        value, symbols = self.diagram.entries.cells.get(cell), self.look.symbols
        if middle_of(cell) in self.diagram.unsettled:
            return UNSETTLED + (clue or "")
        if clue is not None and not (clue == "?" and value and not symbols):
            shading = symbols[value] if symbols and value else ""
            return shading + (clue or (BLACK_CELL if self.look.numbers == "on black" else " "))
        if value is not None and not (value == 0 and self.answer):
            return symbols[value] if symbols else str(value)
        if self.look.grid != "lines" or any(self._arms(middle_of(cell), self.answer)):
            return ""
        return NOTHING

    # The characters at each point

    def _wide(self, point: Point) -> str:
        """In a column of cells: a cell, or the side between two."""
        if point[0] % 2 == 1:
            return self._cell(point)
        is_along = self.look.on_corners and point in self.answer
        fill = ACROSS[1] if is_along else "─" if point in self.walls else " "
        middle = self.dots.get(point) or (UNSETTLED if point in self.diagram.unsettled else fill)
        if point in self.answer and not is_along:
            middle = "╂" if point in self.walls else DOWN[min(self.answer[point], 2)]
        return self._centred(middle, fill, fill)

    def _cell(self, point: Point) -> str:
        y, x = point
        cell = y // 2, x // 2
        text = self.dots.get(point) or self.texts.get(cell, "")
        if text == BLOCK:
            return BLOCK * self.width
        up, down, left, right = (0, 0, 0, 0) if self.look.on_corners else self._arms(point, self.answer)
        if self.look.numbers == "circled" and cell in self.clues.numbers:
            return self._centred(f"({text})", ACROSS[left], ACROSS[right])
        if not text and (up or down or left or right):
            text = JUNCTIONS[bool(up), bool(down), bool(left), bool(right)].translate(HEAVY)
            text = "═" if left == 2 else "║" if up == 2 else text
        if min(cell) < 0 and not self.diagram.sums:
            return text.rjust(self.width - self.padding).ljust(self.width)
        if not self.is_ruled or (text.isdecimal() and not self.answer):
            text = text.center(self.width) if self.diagram.sums else text.rjust(self.width - 2 * self.padding)
        return self._centred(text or " ", ACROSS[left], ACROSS[right])

    def _narrow(self, point: Point) -> str:
        """Between two columns of cells: a side, or a corner."""
        y, _ = point
        if point in self.dots or point in self.diagram.unsettled:
            return self.dots.get(point, UNSETTLED)
        if y % 2 == 1 and point in self.answer:
            crossing = "┿" if point in self.walls else ACROSS[min(self.answer[point], 2)]
            return DOWN[1] if self.look.on_corners else crossing
        if y % 2 == 1:
            return "│" if point in self.walls else " "
        up, down, left, right = map(bool, self._arms(point, self.answer if self.look.on_corners else self.walls))
        junction = JUNCTIONS[up, down, left, right]
        if junction == " " and (self.look.on_corners or self._is_slanted):
            return NOTHING
        return junction.translate(HEAVY) if self.look.on_corners else junction

    def _centred(self, text: str, before: str, after: str) -> str:
        spare = self.width - len(text)
        return before * (spare // 2) + text + after * (spare - spare // 2)

    @staticmethod
    def _arms(point: Point, strokes: Mapping[Point, int]) -> tuple[int, int, int, int]:
        """How many strokes leave the point upwards, downwards, to the left and to the right."""
        y, x = point
        up, down, left, right = (
            min(strokes.get(each, 0), 2) for each in ((y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1))
        )
        return up, down, left, right
