"""The sentence for each step, contradiction and split. Its numbers are counted afresh from what is known."""

from collections.abc import Mapping, Sequence
from typing import assert_never

from ..checker.statement import plural
from ..flat.grid import Shape
from ..frozen import frozen
from .grammar import capital, listed, with_article
from .names import Names, counted_colour
from .tree import Broken, Contradiction, CutOff, Forced, Gap, Need, Severed, Split, Step, other_colour

MOST_NAMED = 8
"""A need with more cells than this points to the drawing instead of naming them."""

Known = Mapping[int, int]
"""The colour of each decided cell."""


@frozen
class Headcount:
    """How a plain count of one colour stands."""

    colour: int
    have: int
    """How many of its cells have the colour."""
    room: int
    """How many of its cells have the colour or could still take it."""
    least: int
    most: int


@frozen
class Motion:
    """A symmetry of the board, in words."""

    verb: str
    manner: str


class Narrator:
    def __init__(self, names: Names) -> None:
        self._names = names
        self._problem = names.problem

    def step(self, step: Step, known: Known) -> str:
        match step:
            case Forced():
                return self._forced(step, known)
            case CutOff():
                return self._cut_off(step)
            case Gap():
                return self._gap(step)
            case _:
                assert_never(step)

    def contradiction(self, end: Contradiction, known: Known) -> str:
        match end:
            case Broken():
                return self._broken(end, known)
            case Severed():
                return self._severed(end)
            case _:
                assert_never(end)

    def split(self, split: Split) -> str:
        names = self._names
        cell = names.cell(split.cell)
        colour = names.colour(split.colour)
        orbit = [vertex for vertex, _ in split.second.assumed]
        if len(orbit) == 1:
            return f"Now {cell} is either {colour} or {names.colour(other_colour(split.colour))}."
        motions = [_motion(names.shape, image) for image in split.symmetries]
        if len(motions) == 1:
            moved = f"{motions[0].verb} {motions[0].manner}"
        else:
            moved = listed(sorted({motion.verb for motion in motions}, reverse=True), "or")
        return (
            f"The rules and the picture so far stay the same when the board is {moved}. So a solution in which "
            f"{names.cells(orbit, 'or')} is {colour} can be moved into one in which {cell} is. That leaves two cases."
        )

    def _forced(self, step: Forced, known: Known) -> str:
        rule = capital(self._names.rule(step.constraints))
        outcome = self._names.literals(step.literals)
        heads = self._headcount(step.constraints, known)
        if heads is not None:
            noun = self._names.coloured_cell(heads.colour)
            forced_colours = {colour for _, colour in step.literals}
            if heads.have == heads.most and heads.colour not in forced_colours:
                if heads.most == 0:
                    return f"{rule} allows no {noun}s, so {outcome}."
                if heads.least == heads.most:
                    return f"{rule} already has its {plural(heads.most, noun)}, so {outcome}."
                return f"{rule} already has {plural(heads.most, noun)}, the most it allows, so {outcome}."
            if heads.room == heads.least and forced_colours == {heads.colour}:
                return f"{rule} needs {plural(heads.least, noun)} and has room for just {heads.least}, so {outcome}."
        return f"{rule} can be satisfied only if {outcome}."

    def _cut_off(self, step: CutOff) -> str:
        outcome = self._names.literals(step.literals)
        them = "them" if len(step.cells) > 1 else "it"
        need = self._need(step.need, step.colour)
        if not step.separator:
            return f"{outcome}: no path joins {them} to {need}."
        other = self._names.colour(other_colour(step.colour))
        return f"{outcome}: the {other} wall cuts {them} off from {need}."

    def _gap(self, step: Gap) -> str:
        outcome = self._names.literals(step.literals)
        other = self._names.colour(other_colour(step.colour))
        near, far = (self._need(need, step.colour) for need in step.needs)
        effect = "complete a wall" if step.separator else "be a wall by itself"
        return f"{outcome}: if it were {other}, it would {effect}, cutting {near} off from {far}."

    def _broken(self, end: Broken, known: Known) -> str:
        rule = capital(self._names.rule(end.constraints))
        heads = self._headcount(end.constraints, known)
        if heads is not None:
            noun = self._names.coloured_cell(heads.colour)
            if heads.have > heads.most >= 0:
                return f"{rule} has {plural(heads.have, noun)}, but allows {_only(heads.most)}."
            if heads.room < heads.least:
                return f"{rule} needs {plural(heads.least, noun)}, but has room for {_only(heads.room)}."
        return f"{rule} can no longer be satisfied."

    def _severed(self, end: Severed) -> str:
        near, far = (self._need(need, end.colour) for need in end.needs)
        if not end.separator:
            return f"No path joins {near} to {far}."
        return f"A wall of {self._names.colour(other_colour(end.colour))} cells cuts {near} off from {far}."

    def _need(self, need: Need, colour: int) -> str:
        names = self._names
        if need.constraint is None:
            (vertex,) = need.cells
            if vertex >= self._problem.visible:  # a hub is not drawn, so it shows no colour
                return names.cell(vertex)
            return f"{names.colour(colour)} {names.cell(vertex)}"
        wanted = f"{with_article(names.coloured_cell(colour))} that {names.constraint(need.constraint)} needs"
        if set(need.cells) == set(self._problem.constraints[need.constraint].scope):
            return wanted
        if len(need.cells) > MOST_NAMED:
            return f"{wanted} (outlined in blue)"
        return f"{wanted} (at {names.cells(need.cells, 'or')})"

    def _headcount(self, positions: Sequence[int], known: Known) -> Headcount | None:
        """There is a headcount only if the cited constraints are one plain count of one colour."""
        count = self._problem.counts.get(positions[0])
        if count is None or len(positions) > 1:
            return None
        colour = counted_colour(self._problem, count)
        if colour is None:
            return None
        having = [cell for cell in count.scope if known.get(cell) == colour]
        able = [cell for cell in count.scope if cell not in known and colour in self._problem.domain(cell)]
        least, most = count.bounds
        return Headcount(colour, have=len(having), room=len(having) + len(able), least=least, most=most)


def _only(number: int) -> str:
    return "none" if number == 0 else f"only {number}"


def _motion(shape: Shape, image: Sequence[int]) -> Motion:
    """Tell a turn or a mirror by where it sends the top left corner, and the cell to the right of that."""
    rows, columns = shape
    corner_row, corner_column = divmod(image[0], columns)
    next_row = image[1] // columns
    rows_become_columns = rows > 1 and columns > 1 and next_row != corner_row
    if rows_become_columns:
        if corner_row == corner_column:
            return Motion("mirrored", "in a diagonal")
        return Motion("turned", "by a quarter")
    if corner_row == 0:
        return Motion("mirrored", "left to right")
    if corner_column == 0:
        return Motion("mirrored", "top to bottom")
    return Motion("turned", "by a half")
