"""What a page calls the colours, cells and constraints of a problem."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import assert_never

from ..checker.statement import plural
from ..draw.style import style_of
from ..flat.constraints import Connected, Constraint, Count, Differ, Statement
from ..flat.grid import SHADES, cell_name, named_lines
from ..flat.problem import Problem
from ..solve.questions.faults import colour_name
from .board import board_shape
from .grammar import listed


class Names:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.shape = board_shape(problem)
        self._uses_plain_shades = not problem.legend.colour_names and style_of(problem) == "shading"
        self._rule_words: dict[int, str] = {}
        """For the position of each constraint that belongs to a rule, what that rule is called."""
        for rule, positions in problem.rules().items():
            self._rule_words.update(dict.fromkeys(positions, rule.words))
        self._line_names: dict[tuple[int, ...], str] = {}
        for name, cells in named_lines(self.shape).items():
            self._line_names.setdefault(tuple(cells), name)

    def colour(self, colour: int) -> str:
        value = self.problem.value(colour)
        if self._uses_plain_shades and value in (0, 1):
            return SHADES[value]
        return colour_name(self.problem, colour)

    def coloured_cell(self, colour: int) -> str:
        """A noun such as "black cell"."""
        return f"{self.colour(colour)} cell"

    def cell(self, vertex: int) -> str:
        if vertex >= self.problem.visible:
            return self.problem.vertex_name(vertex)
        _, columns = self.shape
        return cell_name(divmod(vertex, columns))

    def cells(self, vertices: Iterable[int], conjunction: str = "and") -> str:
        return listed([self.cell(vertex) for vertex in vertices], conjunction)

    def literals(self, literals: Sequence[Statement]) -> str:
        """A phrase such as "r1c1 and r1c2 are black, and r1c3 is white"."""
        cells_by_colour = defaultdict(list)
        for cell, colour in literals:
            cells_by_colour[colour].append(cell)
        phrases = []
        for colour, cells in cells_by_colour.items():
            verb = "are" if len(cells) > 1 else "is"
            phrases.append(f"{self.cells(cells)} {verb} {self.colour(colour)}")
        return ", and ".join(phrases)

    def rule(self, positions: Sequence[int]) -> str:
        """The name for constraints that a step cites together, which all belong to one rule."""
        words = self._rule_words.get(positions[0])
        if len(positions) > 1 and words:
            return _without_a_last_comma(words)
        return self.constraint(positions[0])

    def constraint(self, position: int) -> str:
        """Its author's name for the constraint, or else the line that it covers, or else all that it says."""
        authors_name = self.authors_name(position)
        if authors_name:
            return _without_a_last_comma(authors_name)
        constraint = self.problem.constraints[position]
        cells = tuple(sorted(constraint.scope))
        if cells in self._line_names:
            return self._line_names[cells]
        return self._spelt_out(constraint)

    def authors_name(self, position: int) -> str:
        """The constraint's label or its rule's words. It is empty if there are neither."""
        return self.problem.constraints[position].label or self._rule_words.get(position, "")

    def _spelt_out(self, constraint: Constraint) -> str:
        match constraint:
            case Count():
                if counted_colour(self.problem, constraint) is not None:
                    return f"the group {self.cells(constraint.scope)}"
                claims = [f"{self.cell(vertex)} is {self.colour(colour)}" for vertex, colour in constraint.is_]
                claims += [f"{self.cell(vertex)} is not {self.colour(colour)}" for vertex, colour in constraint.is_not]
                return f"the rule that {amount(constraint)} of these hold ({'; '.join(claims)})"
            case Differ():
                return f"the rule that {self.cells(constraint.vertices)} differ"
            case Connected():
                return f"the rule that the {self.colour(constraint.colour)} cells form one piece"
            case _:
                assert_never(constraint)


def _without_a_last_comma(name: str) -> str:
    """A name may end in a comma that closes an aside, which does not suit every place in a sentence."""
    return name.rstrip(",")


def has_helpers(problem: Problem, constraint: Constraint) -> bool:
    return any(vertex >= problem.visible for vertex in constraint.scope)


def counted_colour(problem: Problem, count: Count) -> int | None:
    """The colour, if all that the count does is to count distinct cells of one colour."""
    colours = set(count.colours)
    has_repeats = len(set(count.is_)) < len(count.is_)
    if len(colours) != 1 or count.is_not or has_repeats or has_helpers(problem, count):
        return None
    return colours.pop()


def amount(count: Count, noun: str | None = None) -> str:
    """The count's bounds in words, such as "at most 2" or, with a noun, "at most 2 black cells"."""

    def so_many(number: int) -> str:
        return str(number) if noun is None else plural(number, noun)

    least, most = count.bounds
    if least == most:
        return f"exactly {so_many(most)}"
    if count.min is None:
        return f"at most {so_many(most)}"
    if count.max is None:
        return f"at least {so_many(least)}"
    return f"from {least} to {so_many(most)}"
