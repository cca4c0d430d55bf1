"""A two-coloured problem's counts and differs, restated as upper bounds on sets of literals.

A count is two bounds: one on its statements, and one on their negations. A differ is a bound for each colour. Most
bounds propagate alone. The bounds of a small rule, or of one with flags, propagate together as a *pattern*.
"""

from collections import Counter
from collections.abc import Sequence
from typing import assert_never

from ..flat.constraints import Connected, Count, Differ, Statement
from ..flat.problem import Problem
from ..frozen import frozen
from .bits import COLOURS, EMPTY, Bits, Cells, Literals, singleton

MOST_CELLS_IN_A_PATTERN = 9
UNSATISFIABLE = -1
"""No number of literals is at most this."""


@frozen(slots=True)
class Bound:
    """At most `most` of the literals are true, where a literal counts as many times as its weight."""

    constraint: int
    """The position of the count or differ that it comes from."""
    most: int
    literals: Literals
    repeats: tuple[Literals, ...]
    """The literals of weight at least two, those of weight at least three, and so on."""

    @property
    def constraints(self) -> tuple[int, ...]:
        """What a step cites for it, in the same form as for a pattern."""
        return (self.constraint,)

    def slack(self, assignment: Literals) -> int:
        """How much more weight may become true. It is negative if the assignment breaks the bound."""
        slack = self.most - (assignment & self.literals).bit_count()
        for repeated in self.repeats:
            slack -= (assignment & repeated).bit_count()
        return slack

    def heavier_than(self, weight: int) -> Literals:
        """The literals of more than this weight, which must be from 0 to the number of `repeats`."""
        return self.literals if weight == 0 else self.repeats[weight - 1]


@frozen(slots=True)
class Pattern:
    """The constraints of one rule, which a reader takes in at once. No step ever mentions its flags."""

    constraints: tuple[int, ...]
    bounds: tuple[Bound, ...]
    cells: Cells
    literals: Literals
    """Both literals of each of its cells."""


@frozen
class Bounds:
    """All that propagation uses of the counts and differs."""

    single: list[Bound]
    patterns: list[Pattern]


@frozen
class _Group:
    """Counts and differs that belong together, by their positions."""

    positions: list[int]
    is_rule: bool
    """Can a page speak of the group as one rule?"""


def bounds_of(bits: Bits) -> Bounds:
    """A constraint with flags is of use only in a pattern. Leaving one out loses inferences, but never solutions."""
    found = Bounds(single=[], patterns=[])
    for group in _groups(bits.problem):
        bounds = [bound for position in group.positions for bound in _constraint_bounds(bits, position)]
        scope = EMPTY
        for bound in bounds:
            scope |= bits.scope(bound.literals)
        cells = scope & bits.cells
        has_flags = bool(scope & bits.flags)
        has_only_flags = has_flags and not cells
        is_small_group = len(group.positions) > 1 and cells.bit_count() <= MOST_CELLS_IN_A_PATTERN
        if not has_flags and not is_small_group:
            found.single.extend(bounds)
        elif group.is_rule and not has_only_flags:
            found.patterns.append(Pattern(tuple(group.positions), tuple(bounds), cells, bits.painted_either_way(cells)))
    return found


def _groups(problem: Problem) -> list[_Group]:
    """The counts and differs of each rule, and each of the others by itself, in order of their first positions."""
    ungrouped = {*problem.counts, *problem.differs}
    groups = []
    for rule, positions in problem.rules().items():
        if rule.role == "implied" and not rule.words:  # these have only their role in common
            continue
        counts_and_differs = [position for position in positions if position in ungrouped]
        if counts_and_differs:
            groups.append(_Group(counts_and_differs, is_rule=True))
            ungrouped.difference_update(counts_and_differs)
    groups += [_Group([position], is_rule=False) for position in ungrouped]
    return sorted(groups, key=lambda group: group.positions[0])


def _constraint_bounds(bits: Bits, position: int) -> list[Bound]:
    """The bounds of one constraint, except for those that every colouring keeps."""
    problem = bits.problem
    constraint = problem.constraints[position]
    match constraint:
        case Count():
            least, most = constraint.bounds
            if least > most:
                most = UNSATISFIABLE
            on_statements = _at_most(bits, position, most, constraint.is_, constraint.is_not)
            on_negations = _at_most(bits, position, constraint.size - least, constraint.is_not, constraint.is_)
            bounds = [on_statements, on_negations]
        case Differ():
            colours = {colour for vertex in constraint.vertices for colour in problem.domain(vertex)}
            bounds = []
            for colour in sorted(colours):
                statements = [(vertex, colour) for vertex in constraint.vertices]
                bounds.append(_at_most(bits, position, 1, statements, ()))
        case Connected():
            bounds = []
        case _:
            assert_never(constraint)
    return [bound for bound in bounds if bound is not None]


def _at_most(
    bits: Bits, position: int, most: int, is_: Sequence[Statement], is_not: Sequence[Statement]
) -> Bound | None:
    """The bound that at most so many of these statements hold, or None if no colouring can break it."""
    weights: Counter[Statement] = Counter()
    certain = 0  # the weight that is true in every colouring
    for statements, affirmed in ((is_, True), (is_not, False)):
        for vertex, named in statements:
            colours = _colours_behind_literals(bits, vertex)
            holds_with = [(colour == named) == affirmed for colour in colours]
            if all(holds_with):
                certain += 1
            elif any(holds_with):
                weights[vertex, holds_with.index(True)] += 1

    # One of a vertex's two literals is true, so the weight that they share is certain too.
    for vertex in {vertex for vertex, _ in weights}:
        shared = min(weights[vertex, 0], weights[vertex, 1])
        weights[vertex, 0] -= shared
        weights[vertex, 1] -= shared
        certain += shared

    if certain + weights.total() <= most:
        return None

    def weighing_at_least(least: int) -> Literals:
        return bits.literals(literal for literal, weight in weights.items() if weight >= least)

    heaviest = max(weights.values(), default=0)
    repeats = tuple(weighing_at_least(weight) for weight in range(2, heaviest + 1))
    return Bound(position, most - certain, weighing_at_least(1), repeats)


def _colours_behind_literals(bits: Bits, vertex: int) -> Sequence[int]:
    """The colours that the vertex's two literals stand for. A vertex with no literals has just its given colour."""
    return COLOURS if bits.cells & singleton(vertex) else bits.problem.domain(vertex)
