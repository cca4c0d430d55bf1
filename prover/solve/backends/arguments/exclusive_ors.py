"""A parity argument for clauses: those that spell out exclusive ors, some of which add up to "0 is odd".

Each such *xor* is first made an equation. It says that some variables x add up to b, b + 2, b + 4 or more. With y_j
defined as "they add up to at least b + 2j", that is Σx − 2Σy = b. Each half of the equation is defined as a variable,
and is shown to hold by going through the values of x. The sum of the equations then has only even coefficients, and an
odd right side.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from prover_encodings.formula import Formula, sum_line, weighted_sum

from ...encode.variables import Variables
from .parity import adding_up_to_one
from .proofs import Resolved, Stated, Step

LONGEST = 10  # variables of one xor


class Xor(NamedTuple):
    variables: tuple[int, ...]
    parity: int
    clauses: dict[frozenset[int], int]
    """One against each assignment of the other parity, with its position among the constraints."""


def contradictory_xors(variables: Variables) -> list[Xor] | None:
    xors = _xors_in(variables)
    chosen = adding_up_to_one(xor.parity + sum(1 << variable for variable in xor.variables) for xor in xors)
    return None if chosen is None else [xors[number] for number in chosen]


def _xors_in(variables: Variables) -> list[Xor]:
    groups: dict[tuple[tuple[int, ...], int], dict[frozenset[int], int]] = defaultdict(dict)
    for position, (literals, least, *_) in variables.cardinalities.items():
        scope = tuple(sorted(set(map(abs, literals)))) if least == 1 and len(literals) <= LONGEST else ()
        if scope and len(scope) == len(literals) and variables.true not in scope:
            forbidden = sum(literal < 0 for literal in literals) % 2
            groups[scope, 1 - forbidden][frozenset(literals)] = position
    whole = [(key, clauses) for key, clauses in groups.items() if len(clauses) == 2 ** (len(key[0]) - 1)]
    return [Xor(scope, parity, clauses) for (scope, parity), clauses in whole]


def refutation_of(xors: Sequence[Xor], formula: Formula) -> Step:
    """The formula gets the definitions."""
    equations = [_Equation(xor, formula) for xor in xors]
    halved = {variable: times // 2 for variable, times in Counter(v for xor in xors for v in xor.variables).items()}
    halved |= {-y: 1 for equation in equations for y in equation.steps}
    rounded_up = (sum(xor.parity for xor in xors) + 1) // 2 + sum(len(equation.steps) for equation in equations)
    (is_above,) = formula.define(list(halved), [rounded_up], list(halved.values()))

    def shown_by(halves: Sequence[int], conclusion: int) -> Step:
        reason = weighted_sum([*((half, 1) for half in halves), (is_above, 2)])
        summed = Stated(frozenset([*(-half for half in halves), conclusion]), reason)
        units = [equation.proof_of(half) for equation, half in zip(equations, halves, strict=True)]
        return Resolved(frozenset([conclusion]), [*units, summed])

    above = shown_by([equation.at_least for equation in equations], is_above)
    below = shown_by([equation.at_most for equation in equations], -is_above)
    return Resolved(frozenset(), [above, below])


class _Equation:
    def __init__(self, xor: Xor, formula: Formula) -> None:
        self.xor = xor
        xs, parity = xor.variables, xor.parity
        thresholds = range(parity + 2, len(xs) + 1, 2)
        self.steps = dict(zip(formula.define(xs, thresholds), thresholds, strict=True)) if thresholds else {}
        """Each y, with its threshold."""
        weights = [1] * len(xs) + [2] * len(self.steps)
        literals = [*xs, *(-y for y in self.steps)]
        (self.at_least,) = formula.define(literals, [parity + 2 * len(self.steps)], weights)
        (self.at_most,) = formula.define([-literal for literal in literals], [len(xs) - parity], weights)

    def proof_of(self, half: int, denied: frozenset[int] = frozenset()) -> Step:
        """Of the clause that this half holds, or else one of the `denied` literals, which are of the first xs."""
        xor = self.xor
        if denied in xor.clauses:
            return Stated(denied, sum_line([("min", xor.clauses[denied])]))
        if len(denied) < len(xor.variables):
            x = xor.variables[len(denied)]
            return Resolved(denied | {half}, [self.proof_of(half, denied | {literal}) for literal in (x, -x)])
        total = sum(literal < 0 for literal in denied)
        values = [y if total >= threshold else -y for y, threshold in self.steps.items()]
        of_steps = [Stated(denied | {value}, sum_line([abs(value)])) for value in values]
        last = Stated(denied | {half, *(-value for value in values)}, sum_line([half]))
        return Resolved(denied | {half}, [*of_steps, last])
