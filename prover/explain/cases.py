"""Lay a tree out as numbered cases, each a few drawings with their sentences."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import cycle
from string import ascii_lowercase
from typing import assert_never

from ..flat.problem import Problem
from ..frozen import frozen
from .board import given_colours
from .drawing import Artist, Snapshot
from .markup import text
from .names import Names
from .narration import Narrator
from .tree import Broken, Case, Contradiction, CutOff, Forced, Gap, Severed, Split, Step

MOST_STEPS_IN_A_DRAWING = 6
ROOT = 0
"""The number of the case that assumes nothing. The others are numbered in reading order."""


@frozen
class Panel:
    """One drawing, and the HTML that stands beside it."""

    snapshot: Snapshot
    sentences: str


class Cases:
    def __init__(self, problem: Problem, artist: Artist) -> None:
        self._problem = problem
        self._artist = artist
        self._names = Names(problem)
        self._narrator = Narrator(self._names)

    def sections(self, tree: Case) -> str:
        """A section for each case of the tree."""
        return "\n".join(self._sections(tree, given_colours(self._problem), ROOT, parent=None))

    def outline(self, split: Split, number: int = ROOT) -> str:
        """The cases below the split of the case with this number, as nested lists."""
        items = ""
        for child_number, child in _children(split, number).items():
            below = " <span class=dead>✗</span>" if child.split is None else self.outline(child.split, child_number)
            items += f"<li>{self._entry(child, child_number)}{below}</li>"
        return f"<ul>{items}</ul>"

    def _sections(self, case: Case, before: Mapping[int, int], number: int, parent: int | None) -> Iterator[str]:
        """The lines of this case's section, and then those of the cases below it."""
        known = {**before, **dict(case.assumed)}
        letters = cycle(ascii_lowercase)
        panels = [self._panel(steps, known, letters) for steps in _steps_by_drawing(case)]
        panels[-1] = self._with_the_end(panels[-1], case, number)

        yield f'<section id="case-{number}"><h3>{self._heading(case, number, parent)}</h3>'
        assumed = [cell for cell, _ in case.assumed]
        description = "The board at the start" if number == ROOT else f"The board in case {number}"
        for panel in panels:
            drawing = self._artist.draw(replace(panel.snapshot, assumed=assumed), description)
            yield f'<div class="panel">{drawing}<div>{panel.sentences}</div></div>'
        yield "</section>"

        if case.split is not None:
            for child_number, child in _children(case.split, number).items():
                yield from self._sections(child, known, child_number, parent=number)

    def _heading(self, case: Case, number: int, parent: int | None) -> str:
        if parent is None:
            return "The start"
        assumption = text(self._names.literals(case.assumed))
        return f'Case {number}: suppose {assumption} <span class="from">continuing from {_link(parent)}</span>'

    def _entry(self, case: Case, number: int) -> str:
        """A link to the case, and what it assumes."""
        return f"{_link(number)}: {text(self._names.literals(case.assumed))}"

    def _panel(self, steps: Sequence[Step], known: dict[int, int], letters: Iterator[str]) -> Panel:
        """Draw and tell these steps, and add what they find to `known`."""
        marks = {}
        sentences = ""
        for step in steps:
            letter = next(letters)
            sentences += f'<p class="step"><b>{letter}</b> {text(self._narrator.step(step, known))}</p>'
            for cell, colour in step.literals:
                known[cell] = colour
                marks[cell] = letter
        snapshot = Snapshot(dict(known), marks)
        if steps:
            snapshot = _with_the_separator(snapshot, steps[-1])
        return Panel(snapshot, sentences)

    def _with_the_end(self, panel: Panel, case: Case, number: int) -> Panel:
        """Add the way that the case ends to its last panel."""
        end = case.end
        match end:
            case Broken():
                cells = {vertex for position in end.constraints for vertex in self._problem.constraints[position].scope}
                snapshot = replace(panel.snapshot, framed=[cells])
                closing = self._dead_end(end, snapshot)
            case Severed():
                snapshot = replace(panel.snapshot, separator=end.separator, needs=[need.cells for need in end.needs])
                closing = self._dead_end(end, snapshot)
            case Split():
                snapshot = replace(panel.snapshot, questions=[cell for cell, _ in end.second.assumed])
                closing = self._choices(end, number)
            case _:
                assert_never(end)
        return Panel(snapshot, panel.sentences + closing)

    def _dead_end(self, end: Contradiction, snapshot: Snapshot) -> str:
        return f'<p class="end"><b>✗ Dead end.</b> {text(self._narrator.contradiction(end, snapshot.known))}</p>'

    def _choices(self, split: Split, number: int) -> str:
        items = ""
        for child_number, child in _children(split, number).items():
            items += f"<li>{self._entry(child, child_number)}</li>"
        return f'<div class="split"><p>{text(self._narrator.split(split))}</p><ul>{items}</ul></div>'


def _steps_by_drawing(case: Case) -> list[list[Step]]:
    """The steps of each drawing. A separator ends its drawing, so that no drawing has two."""
    drawings: list[list[Step]] = [[]]
    for step in case.steps:
        if len(drawings[-1]) == MOST_STEPS_IN_A_DRAWING:
            drawings.append([])
        drawings[-1].append(step)
        match step:
            case CutOff() | Gap():
                drawings.append([])
            case Forced():
                pass
            case _:
                assert_never(step)
    if case.split is not None and case.steps and not drawings[-1]:
        drawings.pop()  # a split needs no drawing of its own
    return drawings


def _with_the_separator(snapshot: Snapshot, step: Step) -> Snapshot:
    """Add the step's separator to the snapshot, if it has one."""
    match step:
        case Forced():
            return snapshot
        case CutOff():
            return replace(snapshot, separator=step.separator, needs=[step.need.cells])
        case Gap():
            return replace(snapshot, separator=step.separator, gap=step.cell, needs=[need.cells for need in step.needs])
        case _:
            assert_never(step)


def _children(split: Split, number: int) -> dict[int, Case]:
    """The two cases of the split that ends the case with this number, by their own numbers."""
    first_number = number + 1
    cases_in_the_first = 2 * split.first.leaves - 1  # as in any binary tree
    return {first_number: split.first, first_number + cases_in_the_first: split.second}


def _link(number: int) -> str:
    name = "the start" if number == ROOT else f"case {number}"
    return f'<a href="#case-{number}">{name}</a>'
