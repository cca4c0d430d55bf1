"""Regions whose sizes cannot add up to the whole. Each place has a helper whose colour names its region."""

from collections import defaultdict

from ..flat.problem import Problem
from .audit import is_all_or_nothing, positions_by_vertex
from .markup import roomy_panel
from .sketch import weighted_board
from .sums import RuleSum, Tally, Term
from .tallies import rule_sum
from .totals import conclusion, framed, paragraphs, total


def _places(problem: Problem) -> list[int]:
    """The places, if all that the problem chooses is one division of them."""
    scene = problem.legend.scene
    if scene is None or [group.kind for group in scene.groups] != ["regions"]:
        return []
    return [place for place in range(len(scene.places)) if place not in problem.legend.holes]


def _regions(problem: Problem) -> dict[int, tuple[Term, ...]]:
    """By colour, the statements that put a place in one region. Their helpers are the ones that have edges."""
    members: dict[int, list[Term]] = defaultdict(list)
    for vertex in range(problem.visible, problem.vertices):
        if problem.neighbours[vertex]:
            for colour in problem.domain(vertex):
                members[colour].append((vertex, colour, True, 1))
    return {colour: tuple(terms) for colour, terms in members.items()}


def equal_regions_fail(problem: Problem) -> RuleSum | None:
    """Every region has the same size, which does not divide the number of places."""
    if not _places(problem):
        return None
    regions, naming = _regions(problem), positions_by_vertex(problem)
    limits = {count.max for count in problem.counts.values() if count.is_ and count.is_[0][1] in regions}
    for size in sorted(limit for limit in limits if limit is not None and limit > 1):
        tallies = [Tally(terms, 0, size, None, size) for terms in regions.values()]
        found = rule_sum(problem, dict.fromkeys(tallies, 1), size)
        if found is not None and all(is_all_or_nothing(problem, tally, naming) for tally in tallies):
            return found
    return None


def is_about_area(problem: Problem, argument: RuleSum) -> bool:
    """Does the sum add up the size of every region once, and so count every place once?"""
    places = _places(problem)
    if not places or set(argument.weights.values()) != {1} or len(argument.shares) != len(places):
        return False
    return sorted(tuple(sorted(tally.terms)) for tally in argument.weights) == sorted(_regions(problem).values())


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
        words = roomy_panel(weighted_board(shape, dict.fromkeys(_places(problem), 1), {}), words)
    ending = conclusion(argument.by_rules, argument.by_vertices, argument.modulus)
    return framed(problem, shape, "has no solution", ["<h2>Why it cannot be done</h2>" + words, ending])
