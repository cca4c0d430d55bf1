"""Weights for any tallies, by linear programming or by elimination. They are guesses, for the caller to test."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import gcd

from ..flat.problem import Problem
from ..solve.backends.arguments.cliques import with_cliques
from ..solve.backends.arguments.inequalities import Derivation, Inequality, at_least, inequalities_of
from ..solve.backends.arguments.parity import parity_argument
from ..solve.encode.variables import Variables
from .sums import Tally, Term

Weights = dict[Tally, int]
LARGEST_WEIGHT = 1_000
LARGEST_NUMBER = 10**9  # floats lose the units of much larger ones
MOST_ITERATIONS = 50_000
MOST_TALLIES_TO_BRANCH_ON = 250
MOST_NODES = 50


def cliques_of(problem: Problem) -> list[Tally]:
    """Sets of three or more statements that exclude each other in pairs."""
    variables = Variables(problem)
    terms: dict[int, Term] = {}
    for vertex, literals in enumerate(variables.table):
        terms |= {-literal: (vertex, colour, False, 1) for colour, literal in literals.items()}
        terms |= {literal: (vertex, colour, True, 1) for colour, literal in literals.items()}
    return [
        Tally(tuple(sorted(terms[-v if sign > 0 else v] for v, sign in clique.coefficients.items())), 0, 1, None)
        for clique in with_cliques(inequalities_of(variables))
        if isinstance(clique.source, Derivation)
    ]


def modular_weights(problem: Problem, tallies: Sequence[Tally]) -> tuple[Weights, int] | None:
    """Weights as near to 0 as their remainders allow, and the prime."""
    variables = Variables(problem)
    true = variables.true
    rows: list[Inequality] = []
    for vertex, literals in enumerate(variables.table):
        if len(literals) > 2:
            for sign in (1, -1):
                rows.append(at_least([(each, sign) for each in literals.values()], sign, ("one_colour", vertex), true))
    meanings = {}
    for number, tally in enumerate(tallies):
        if tally.period == 1:
            continue
        terms = [(variables.literal(v, c) * (1 if affirmed else -1), times) for v, c, affirmed, times in tally.terms]
        terms.append((true + 1 + number, tally.period))  # a variable of its own stands for the unknown multiple
        for sign in (1, -1):
            row = at_least([(each, sign * times) for each, times in terms], sign * tally.least, ("min", number), true)
            meanings[row] = tally, sign
            rows.append(row)
    parity = parity_argument(rows)
    if parity is None:
        return None
    totals: Weights = defaultdict(int)
    for equation, times in parity.equations:
        if equation.at_least in meanings:
            tally, sign = meanings[equation.at_least]
            totals[tally] += sign * times
    prime, half = parity.prime, (parity.prime - 1) // 2
    unit = pow(next((total for total in totals.values() if total % prime), 1), -1, prime)
    return {tally: (total * unit + half) % prime - half for tally, total in totals.items()}, prime


def counting_weights(problem: Problem, tallies: Sequence[Tally], placements_only: bool) -> Iterator[Weights]:
    """The least total weight that parts the two sums by 1, rounded at several scales; then whole weights up to 1 and 2.

    Each tally has a column for its lower bound and one for its upper. Each vertex has one for the most that it adds.
    With `placements_only` that is held at 0, since a picture of cells does not say that each is chosen at most once.
    """
    numbers = [number for tally in tallies for number in (tally.least, tally.most, *(term[3] for term in tally.terms))]
    if not tallies or max(map(abs, numbers)) > LARGEST_NUMBER:
        return
    import highspy
    import numpy as np

    sides = 2 * len(tallies)
    rows = _rows(problem, tallies)
    highs = highspy.Highs()  # type: ignore[no-untyped-call]
    options = {"output_flag": False, "threads": 1, "simplex_iteration_limit": MOST_ITERATIONS}
    for name, value in (options | {"mip_max_nodes": MOST_NODES}).items():
        highs.setOptionValue(name, value)
    room = np.full(problem.vertices, 0 if placements_only else np.inf)
    highs.addVars(sides, np.zeros(sides), np.full(sides, np.inf))
    highs.addVars(problem.vertices, -room, room)
    columns = np.arange(sides, dtype=np.int32)
    highs.changeColsCost(sides, columns, np.ones(sides))
    starts = list(accumulate(map(len, rows), initial=0))
    highs.addRows(
        len(rows),
        np.array([1] + [0] * (len(rows) - 1), float),
        np.full(len(rows), np.inf),
        starts[-1],
        np.array(starts[:-1], np.int32),
        np.array([column for row in rows for column in row], np.int32),
        np.array([entry for row in rows for entry in row.values()], float),
    )

    def solved() -> list[float]:
        highs.run()
        solution = highs.getSolution()
        values = solution.col_value
        return [values[side] - values[side + 1] for side in range(0, sides, 2)] if solution.value_valid else []

    def rounded(point: Sequence[float], scale: float) -> Weights:
        whole = [round(each * scale) for each in point]
        factor = gcd(*whole)
        return {tally: each // factor for tally, each in zip(tallies, whole, strict=False) if each != 0}

    point = solved()
    largest = max(map(abs, point), default=0)
    if highs.getModelStatus() != highspy.HighsModelStatus.kOptimal or largest == 0:
        return
    for scale in (1, 2):
        yield rounded(point, scale / largest)
        if len(tallies) <= MOST_TALLIES_TO_BRANCH_ON:
            highs.changeColsIntegrality(sides, columns, np.ones(sides, np.uint8))
            highs.changeColsBounds(sides, columns, np.zeros(sides), np.full(sides, float(scale)))
            yield rounded(solved(), 1)
    for scale in (*range(3, 25), 30, 60, 120, 360, 840, LARGEST_WEIGHT):
        yield rounded(point, scale / largest)


def _rows(problem: Problem, tallies: Sequence[Tally]) -> list[dict[int, int]]:
    """First, what the rules need less what the vertices can add. Then, that no colour adds more than that."""
    gap: dict[int, int] = {}
    limits: dict[tuple[int, int], dict[int, int]] = defaultdict(lambda: defaultdict(int))
    for number, tally in enumerate(tallies):
        gap[2 * number], gap[2 * number + 1] = tally.least, -tally.most
        for vertex, colour, affirmed, times in tally.terms:
            domain = problem.domain(vertex)
            for each in [colour] if affirmed else [other for other in domain if other != colour]:
                limits[vertex, each][2 * number] -= times
                limits[vertex, each][2 * number + 1] += times
    rows = [gap]
    for vertex in sorted({term[0] for tally in tallies for term in tally.terms}):
        column = 2 * len(tallies) + vertex
        gap[column] = -1
        rows += [{**limits[vertex, colour], column: 1} for colour in problem.domain(vertex)]
    return rows
