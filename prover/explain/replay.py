"""Check a tree of cases against a Problem, step by step. No page is written for a tree that fails here.

This shares nothing with the search but the tree's data classes. It keeps the set of colours that are still open to
each vertex, and tests each claim by supposing the opposite.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Never, NoReturn, assert_never

from ..errors import CertificationError
from ..flat.constraints import Connected, Constraint, Count, Differ, Statement
from ..flat.problem import Problem
from .tree import Broken, Case, CutOff, Forced, Gap, Need, Severed, Split, Step, other_colour

Domains = dict[int, frozenset[int]]
"""The colours that are still open to each vertex."""

BOTH_COLOURS = frozenset([0, 1])
NO_COLOUR = -1
"""What is guessed for a vertex that has no colour open to it."""


def replay(problem: Problem, tree: Case) -> None:
    """Raise CertificationError unless the tree proves that the problem has no solution."""
    domains = {vertex: frozenset(problem.domain(vertex)) for vertex in range(problem.vertices)}
    _check_case(problem, tree, domains, assumed=())


def check_looser(problem: Problem, looser: Problem) -> None:
    """Raise CertificationError unless every solution of the problem is plainly one of the looser problem."""
    fault = "the clashing set asks for something that the problem does not"
    _require(looser.vertices == problem.vertices and looser.edges == problem.edges, fault)
    _require(set(looser.constraints) <= set(problem.constraints), fault)
    for vertex in range(problem.vertices):
        _require(set(problem.domain(vertex)) <= set(looser.domain(vertex)), fault)


def replay_steps(problem: Problem, known: Domains, steps: Iterable[Step]) -> Domains:
    """What is known after the steps, each of which must follow from what was known before it."""
    for step in steps:
        _check_step(problem, known, step)
        known = _with(known, step.literals)
    return known


def _require(holds: bool, fault: str) -> None:
    if not holds:
        _reject(fault)


def _reject(fault: str) -> NoReturn:
    raise CertificationError(f"the explanation failed its replay: {fault}")


def _reject_unknown_kind(unmatched: Never, fault: str) -> NoReturn:
    """End a `match` on a part of the tree. To mypy this is `assert_never`, but a forged tree can still get here."""
    _reject(fault)


# Cases and steps


def _check_case(problem: Problem, case: Case, before: Domains, assumed: Collection[Statement]) -> None:
    _require(sorted(case.assumed) == sorted(assumed), "a case does not assume what its split leaves to it")
    known = replay_steps(problem, _with(before, assumed), case.steps)
    end = case.end
    match end:
        case Broken():
            _require(_cannot_all_hold(problem, end.constraints, known), "a rule said to be broken can still hold")
        case Severed():
            _require(len(end.needs) == 2, "a wall does not have two sides")
            _check_separator(problem, known, end.colour, end.separator, end.needs)
        case Split():
            _check_split(problem, known, end)
        case _:
            _reject_unknown_kind(end, "a case ends in neither a contradiction nor a split")


def _check_split(problem: Problem, known: Domains, split: Split) -> None:
    _require_undecided(known, split.cell, split.colour)
    for image in split.symmetries:
        _check_symmetry(problem, known, image)
    # A solution with the colour on image[cell] becomes, read through the symmetry, one with it on the cell.
    orbit = {split.cell, *(image[split.cell] for image in split.symmetries)}
    _check_case(problem, split.first, known, [(split.cell, split.colour)])
    _check_case(problem, split.second, known, [(cell, other_colour(split.colour)) for cell in orbit])


def _check_step(problem: Problem, known: Domains, step: Step) -> None:
    match step:
        case Forced():
            for cell, colour in step.literals:
                otherwise = _supposing_not(known, cell, colour)
                _require(_cannot_all_hold(problem, step.constraints, otherwise), "a rule does not force a cell")
        case CutOff():
            for cell, colour in step.literals:
                otherwise = _supposing_not(known, cell, colour)
                _check_separator(problem, otherwise, step.colour, step.separator, (step.need, Need((cell,))))
                _check_separator(problem, known, step.colour, step.separator, (step.need,))
        case Gap():
            otherwise = _supposing_not(known, step.cell, step.colour)
            _check_separator(problem, otherwise, step.colour, (*step.separator, step.cell), step.needs)
            _require(len(step.needs) == 2, "a wall does not have two sides")
        case _:
            _reject_unknown_kind(step, "a step is of no known kind")


def _require_undecided(known: Domains, cell: int, colour: int) -> None:
    _require(colour in BOTH_COLOURS and known.get(cell) == BOTH_COLOURS, "a cell is not an open choice of two colours")


def _supposing_not(known: Domains, cell: int, colour: int) -> Domains:
    """What is known if an undecided cell does not have this colour."""
    _require_undecided(known, cell, colour)
    return _with(known, [(cell, other_colour(colour))])


def _with(known: Domains, literals: Iterable[Statement]) -> Domains:
    return known | {cell: frozenset([colour]) for cell, colour in literals}


# Counts and differs


def _cannot_all_hold(problem: Problem, positions: Sequence[int], known: Domains) -> bool:
    """Does every way to choose open colours break one of the counts and differs at these positions?"""
    _require(all(0 <= position < len(problem.constraints) for position in positions), "a rule does not exist")
    cited = [
        problem.constraints[position]
        for position in positions
        if position in problem.counts or position in problem.differs
    ]
    if len(cited) == 1:  # one constraint must fail for a reason that a reader can see
        return _plainly_fails(cited[0], known)
    return _has_no_model(problem, cited, known)


def _has_no_model(problem: Problem, constraints: Sequence[Constraint], known: Domains) -> bool:
    """Search for open colours that satisfy all the constraints, by mending a guess one vertex at a time."""
    constraints_on = defaultdict(list)
    for constraint in constraints:
        for vertex in set(constraint.scope):
            constraints_on[vertex].append(constraint)

    def is_refuted(domains: Domains, guess: list[int], changed: Iterable[Constraint]) -> bool:
        for constraint in changed:
            if not constraint.holds(guess, problem.neighbours) and _plainly_fails(constraint, domains):
                return True
        # Any vertex would do to split on. One in a constraint that the guess breaks ends the search soonest.
        open_in_each_broken = [
            [vertex for vertex in constraint.scope if len(domains[vertex]) > 1]
            for constraint in constraints
            if not constraint.holds(guess, problem.neighbours)
        ]
        choices = min(open_in_each_broken, key=len, default=[])
        if not choices:
            return False
        vertex = max(choices)
        for colour in domains[vertex]:
            mended = guess.copy()
            mended[vertex] = colour
            if not is_refuted(_with(domains, [(vertex, colour)]), mended, constraints_on[vertex]):
                return False
        return True

    first_guess = [min(known[vertex], default=NO_COLOUR) for vertex in range(problem.vertices)]
    return is_refuted({vertex: known[vertex] for vertex in constraints_on}, first_guess, constraints)


def _plainly_fails(constraint: Constraint, known: Domains) -> bool:
    """Is it plain that the constraint fails, whichever of their open colours the vertices take?"""
    match constraint:
        case Count():
            return _is_out_of_reach(constraint, known)
        case Differ():
            decided = [known[vertex] for vertex in constraint.vertices if len(known[vertex]) == 1]
            return len(set(decided)) < len(decided)
        case Connected():
            return False  # that takes a separator
        case _:
            assert_never(constraint)


def _is_out_of_reach(count: Count, known: Domains) -> bool:
    """Is even the highest possible total too low, or even the lowest too high?"""
    # For each vertex and each of its open colours, this is how many statements that choice makes true.
    scores = {vertex: dict.fromkeys(known[vertex], 0) for vertex in count.scope}
    for vertex, named in count.is_:
        if named in known[vertex]:
            scores[vertex][named] += 1
    for vertex, named in count.is_not:
        for colour in known[vertex] - {named}:
            scores[vertex][colour] += 1
    lowest = sum(min(by_colour.values(), default=0) for by_colour in scores.values())
    highest = sum(max(by_colour.values(), default=0) for by_colour in scores.values())
    least, most = count.bounds
    return least > most or highest < least or lowest > most


# Separators and symmetries


def _check_separator(
    problem: Problem, known: Domains, colour: int, separator: Sequence[int], needs: Sequence[Need]
) -> None:
    """The separator must be free of the colour, each need must be real, and no path may join two of them."""
    _require(colour in problem.connected_colours, "a colour need not be connected")
    _require(all(cell in known and colour not in known[cell] for cell in separator), "a wall has a hole")
    for need in needs:
        _require(all(cell in known and cell not in separator for cell in need.cells), "a need is not beside its wall")
        _check_need(problem, known, colour, need)
    # A page draws just the separator, so it must do without the help of other cells that lack the colour.
    not_a_hole = BOTH_COLOURS | {colour}
    passable = [vertex for vertex in known if vertex not in separator and known[vertex] & not_a_hole]
    for component in map(set, problem.components(passable)):
        needs_within = [need for need in needs if not component.isdisjoint(need.cells)]
        _require(len(needs_within) <= 1, "a path goes round a wall")


def _check_need(problem: Problem, known: Domains, colour: int, need: Need) -> None:
    if need.constraint is None:
        has_the_colour = len(need.cells) == 1 and known[need.cells[0]] == {colour}
        _require(has_the_colour, "a cell is not known to have the colour")
        return
    without = known | {cell: known[cell] - {colour} for cell in need.cells}
    _require(all(without[cell] for cell in need.cells), "a need lists a cell that has no other colour")
    _require(_cannot_all_hold(problem, [need.constraint], without), "a rule can do without the colour there")


def _check_symmetry(problem: Problem, known: Domains, image: Sequence[int]) -> None:
    identity = range(problem.vertices)
    _require(sorted(image) == list(identity), "a symmetry is not a permutation")
    _require(all(known[image[vertex]] == known[vertex] for vertex in identity), "a symmetry changes what is known")

    edges = {frozenset([u, v]) for u, v in problem.edges if u != v}
    moved_edges = {frozenset([image[u], image[v]]) for u, v in edges}
    _require(moved_edges == edges, "a symmetry changes which cells touch")

    constraints = {constraint.permuted(identity) for constraint in problem.constraints}
    moved_constraints = {constraint.permuted(image) for constraint in problem.constraints}
    _require(moved_constraints == constraints, "a symmetry changes the rules")
