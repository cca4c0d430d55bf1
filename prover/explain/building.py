"""Turn the search's plan into a tree, keeping only the steps, splits and separator cells that a contradiction uses."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Generic, TypeVar, assert_never

from ..flat.problem import Problem
from ..frozen import frozen
from .bits import EMPTY, Cells, Literals, lowest_bit, mask_of, members, singleton
from .bounds import Bound, Pattern
from .inference import Budget, Inference, Reason, Separator
from .propagation import Propagator
from .search import Move, Search
from .separators import Demand, demands, demands_on
from .tree import Broken, Case, Contradiction, CutOff, Forced, Gap, Need, Severed, Split, Step, other_colour

T = TypeVar("T", covariant=True)


@frozen
class Derived(Generic[T]):
    """A part of the tree, with the literals that it relies on."""

    part: T
    premises: Literals


def find_tree(problem: Problem) -> Case | None:
    """A proof that a two-coloured board has no solution, or None if the search finds none within its budget."""
    search = Search(problem)
    plan = search.plan()
    if plan is None:
        return None
    return Builder(search, plan).case(search.bits.given, assumed=None).part


class Builder:
    def __init__(self, search: Search, plan: Mapping[Literals, Move]) -> None:
        self.bits = search.bits
        self.propagator = Propagator(search.bits, search.bounds, Budget())
        self._search = search
        self._plan = plan

    def case(self, before: Literals, assumed: Literals | None) -> Derived[Case]:
        """The case that adds an assumption to what was known before. The root assumes nothing."""
        assumptions = EMPTY if assumed is None else assumed
        trail: list[Inference] = []
        assignment = self.propagator.propagate(before | assumptions, assumed, trail)
        if assignment is None:
            contradiction = self._contradiction(trail.pop())
            rest = Derived(Case((), (), contradiction.part), contradiction.premises)
        else:
            rest = self._split(assignment)

        # Walk back along the trail, and keep each inference that something later relies on.
        premises = rest.premises
        steps: list[Step] = []
        for inference in reversed(trail):
            if inference.implied is not None and inference.implied & premises:
                step = self.step(inference.before, inference.reason, inference.implied)
                steps.append(step.part)
                premises |= step.premises
        steps.reverse()
        case = Case(self.bits.statements(assumptions), (*steps, *rest.part.steps), rest.part.end)
        return Derived(case, premises)

    def step(self, before: Literals, reason: Reason, implied: Literals) -> Derived[Step]:
        """The step that shows the implied literals."""
        match reason:
            case Bound() | Pattern():
                return Derived(Forced(reason.constraints, self.bits.statements(implied)), before & reason.literals)
            case Separator():
                return self._gap(before, reason) if reason.gap else self._cut_off(before, reason)
            case _:
                assert_never(reason)

    def _split(self, assignment: Literals) -> Derived[Case]:
        """The rest of a case, once propagation has done all that it can."""
        cases = []
        premises = EMPTY
        for assumed in self._plan[assignment].cases:
            case = self.case(assignment, assumed)
            if not case.premises & assumed:  # the contradiction was there without the split
                return Derived(replace(case.part, assumed=()), case.premises)
            cases.append(case.part)
            premises |= case.premises & assignment
        first, second = cases
        ((cell, colour),) = first.assumed
        one_for_each_image = {}
        for image in self._search.symmetries(assignment):
            if image[cell] != cell:
                one_for_each_image[image[cell]] = tuple(image)
        symmetries = tuple(one_for_each_image.values())
        if symmetries:  # with any literal left out, the picture might not be symmetric
            premises = assignment
        return Derived(Case((), (), Split(cell, colour, symmetries, first, second)), premises)

    def _contradiction(self, inference: Inference) -> Derived[Contradiction]:
        reason = inference.reason
        match reason:
            case Bound() | Pattern():
                return Derived(Broken(reason.constraints), inference.before & reason.literals)
            case Separator():
                return self._severed(inference.before, reason)
            case _:
                assert_never(reason)

    def _gap(self, before: Literals, separator: Separator) -> Derived[Gap]:
        near = self._need(before, separator, separator.near, close_to=separator.gap)
        far = self._need(before, separator, separator.far, close_to=separator.gap)
        cells = self._minimal_cells(before, separator, near.part, far.part)
        (cell,) = members(separator.gap)
        gap = Gap(separator.colour, cells.part, (near.part, far.part), cell)
        return Derived(gap, near.premises | far.premises | cells.premises)

    def _cut_off(self, before: Literals, separator: Separator) -> Derived[CutOff]:
        pocket = tuple(members(separator.near))
        far = self._need(before, separator, separator.far, close_to=separator.near)
        cells = self._minimal_cells(before, separator, Need(pocket), far.part)
        return Derived(CutOff(separator.colour, cells.part, far.part, pocket), far.premises | cells.premises)

    def _severed(self, before: Literals, separator: Separator) -> Derived[Severed]:
        near = self._need(before, separator, separator.near, close_to=separator.far)
        far = self._need(before, separator, separator.far, close_to=mask_of(near.part.cells))
        cells = self._minimal_cells(before, separator, near.part, far.part)
        severed = Severed(separator.colour, cells.part, (near.part, far.part))
        return Derived(severed, near.premises | far.premises | cells.premises)

    def _minimal_cells(self, before: Literals, separator: Separator, near: Need, far: Need) -> Derived[tuple[int, ...]]:
        """The separator's cells, with none to spare for keeping the two needs apart."""
        bits = self.bits
        other = other_colour(separator.colour)
        start = mask_of(near.cells)
        goal = mask_of(far.cells)
        boundary = bits.around(separator.near) & bits.having(before, other)
        kept = boundary
        for cell in members(boundary):
            fewer = kept & ~singleton(cell)
            passable = bits.cells & ~fewer & ~separator.gap
            if not bits.flood(start, passable) & goal:
                kept = fewer
        return Derived(tuple(members(kept)), bits.painted(kept, other))

    def _need(self, before: Literals, separator: Separator, side: Cells, close_to: Cells) -> Derived[Need]:
        """Why one side needs the colour. The best reason is a cell that has it, and the next best is a bound."""
        bits = self.bits
        coloured = side & bits.having(before, separator.colour)
        if coloured:
            nearest = self._nearest(coloured, close_to)
            return Derived(Need(tuple(members(nearest))), bits.painted(nearest, separator.colour))

        def effort_to_read(demand: Demand) -> tuple[int, int]:
            cells_elsewhere = demand.cells & ~side
            premises = demand.bound.literals & before
            return cells_elsewhere.bit_count(), premises.bit_count()

        every = demands(bits, self._search.bounds.single, before, separator.colour)
        demand = min(demands_on(side, separator.gap, every), key=effort_to_read)
        need = Need(tuple(members(demand.cells & side)), demand.bound.constraint)
        return Derived(need, demand.bound.literals & before)

    def _nearest(self, candidates: Cells, close_to: Cells) -> Cells:
        """The candidate that is fewest steps away, as a set of one. If no path leads to any, it is the first."""
        reached = close_to
        while not reached & candidates:
            wider = self.bits.around(reached)
            if wider == reached:
                return lowest_bit(candidates)
            reached = wider
        return lowest_bit(reached & candidates)
