"""Regions whose sizes cannot add up to the whole."""

from ..constraints.regions import Division
from ..constraints.stated import stated_model
from ..flat.constraints import Term
from ..flat.problem import Problem
from .audit import is_all_or_nothing, positions_by_vertex
from .drawing import weighted_board
from .markup import framed, paragraphs, roomy_panel
from .sums import RuleSum, Tally
from .tallies import rule_sum
from .totals import conclusion, total


def _division(problem: Problem) -> Division | None:
    """If all that the problem chooses is one division of its places."""
    model, scene = stated_model(problem), problem.legend.scene
    if model is None or scene is None or len(scene.groups) != 1:
        return None
    return next((each for each in model.statements if isinstance(each, Division)), None)


def _regions(problem: Problem, division: Division) -> list[tuple[Term, ...]]:
    """For each possible leader, the statements that put a place in its region, from the leader itself on."""
    model = stated_model(problem)
    bindings = model.bindings if model else {}
    leader_of = {place: bindings[v] for v, place in enumerate(division.partition.places, division.variable)}
    return [
        tuple((leader_of[place].vertex, leader_of[place].colours[leader], True, 1) for place in reached)
        for leader, reached in division.reach.items()
    ]


def equal_regions_fail(problem: Problem) -> RuleSum | None:
    """There may be any number of regions, all of one size, which does not divide the number of places."""
    division = _division(problem)
    if division is None or division.leaders_are_given or len(set(division.sizes.values())) != 1:
        return None
    least, size = next(iter(division.sizes.values()))
    if size is None or size < 2 or least != size:
        return None
    tallies = [Tally(terms, 0, size, None, size) for terms in _regions(problem, division)]
    found, naming = rule_sum(problem, dict.fromkeys(tallies, 1), size), positions_by_vertex(problem)
    return found if found and all(is_all_or_nothing(problem, tally, naming) for tally in tallies) else None


def is_about_area(problem: Problem, argument: RuleSum) -> bool:
    """Does the sum add up the size of every region once, and so count every place once?"""
    division = _division(problem)
    if division is None or set(argument.weights.values()) != {1}:
        return False
    summed = sorted(sorted(tally.terms) for tally in argument.weights)
    counts_every_place = len(argument.shares) == len(division.partition.places)
    return counts_every_place and summed == sorted(map(sorted, _regions(problem, division)))


def area_page(problem: Problem, argument: RuleSum) -> str:
    """The argument must have passed its audit, and be about area."""
    shape = problem.legend.scene.shape if problem.legend.scene else None
    noun = "cells" if shape else "vertices"
    by_rules = total(argument.by_rules, argument.by_vertices, argument.modulus)
    sizes = f"By the rules on their sizes, the number of {noun} in all the regions together is {by_rules}."
    if {(tally.least, tally.most, tally.step) for tally in argument.weights} == {
        (0, argument.modulus, argument.modulus)
    }:
        sizes = f"Each region has exactly {argument.modulus} {noun}, so their number in all the regions is {by_rules}."
    words = paragraphs([sizes, f"But there are {len(argument.shares)} {noun}, and each is in exactly one region."])
    if shape is not None:
        cells = [cell for cell in range(shape[0] * shape[1]) if cell not in problem.legend.holes]
        words = roomy_panel(weighted_board(shape, dict.fromkeys(cells, 1), {}), words)
    ending = conclusion(argument.by_rules, argument.by_vertices, argument.modulus)
    return framed(problem, shape, "has no solution", ["<h2>Why it cannot be done</h2>" + words, ending])
