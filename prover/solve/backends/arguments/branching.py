"""Branch and bound: can an objective reach its bound?

At each node, the relaxation's duals and the bound add up to one inequality. If the choices so far make that false, they
give a clause with a `sum` reason. If not, it may still force some variables, each by such a clause, and then we branch.
The clauses are resolved on the way back up, which skips a branch when the other did not depend on the choice.
"""

from collections.abc import Generator, Sequence
from typing import NamedTuple

import numpy as np

from ....flat.problem import Colouring
from ...encode.variables import Variables
from .inequalities import Inequality, combined, violated_cuts
from .linear_program import Floats, Status
from .orbits import Orbit
from .proofs import Implied, Resolved, Step
from .relaxation import FINE_SCALES, Relaxation, rounded_duals, scale_of

MOST_ITERATIONS = 20_000  # at one node
DEEPEST = 300
INTEGRAL = 1e-6
MARGIN = 0.3  # past the bound, so that the clause has some choices to spare


class GaveUp(Exception):
    """The relaxation's numbers were not good enough to go on."""


class Solved(Exception):
    def __init__(self, witness: Colouring) -> None:
        self.witness = witness


class _Node(NamedTuple):
    inequality: Inequality
    slack: int
    point: list[float]
    value: float


class BranchAndBound:
    def __init__(self, variables: Variables, rows: Sequence[Inequality], bound: Inequality) -> None:
        self.variables = variables
        self.bound = bound
        self.relaxation = Relaxation(variables.true - 1, rows)
        self.relaxation.maximise_left_side_of(bound)
        self.relaxation.tune_for_branching(good_enough=(MARGIN - bound.least) / scale_of(bound))
        self.true_literals: dict[int, None] = {}  # a set that keeps its order
        self.nodes = 0
        # For each literal, how much making it true has worsened the relaxation, for each unit of distance.
        self._gains: dict[int, tuple[float, int]] = {}
        self._average = 1.0

    def gap(self) -> float:
        """How far the relaxation passes the bound, as a share of the range from the bound to the nearer extreme."""
        if self.relaxation.solve(MOST_ITERATIONS) != Status.kOptimal:
            return 0
        excess = -self.relaxation.value() * scale_of(self.bound) - self.bound.least
        whole = sum(map(abs, self.bound.coefficients.values()))
        return excess / max(min(self.bound.slack, whole - self.bound.slack), 1)

    def refute_with(self, orbit: Orbit) -> Generator[None, None, Step]:
        """As `refute` does, but branching first on whether any literal of the orbit is true."""
        self._set(orbit.literal)
        if_true = yield from self.refute()
        self._unset(orbit.literal)
        if -orbit.literal not in if_true.clause:
            return if_true
        for literal in (orbit.literal, *orbit.images):
            self._set(-literal)
        if_false = yield from self.refute()
        return Resolved(frozenset(), [if_true, *orbit.images.values(), if_false]) if if_false.clause else if_false

    def refute(self, depth: int = 0, branch: tuple[int, float, float] | None = None) -> Generator[None, None, Step]:
        """Yields after each node. Returns a clause that the true literals make false. Raises Solved, or GaveUp."""
        self.nodes += 1
        yield
        node = self._solve()
        if branch is not None:
            self._learn(*branch, node.value)
        if node.slack < 0:
            return self._clause(node.inequality, None, self._losses(node.inequality))
        if depth > DEEPEST:
            raise GaveUp
        losses = self._losses(node.inequality)
        forced = self._forced(node)
        for literal in forced:
            self._set(literal)
        variable = self._choose(node.point)
        if variable is None and not forced:
            raise GaveUp
        if variable is None:
            hints = [(yield from self.refute(depth + 1))]
            clause = hints[0].clause
        else:
            hints, clause = yield from self._branch(variable, node, depth)
        for literal in forced:
            self._unset(literal)
        reasons = [self._clause(node.inequality, literal, losses) for literal in forced if -literal in clause]
        if not reasons and len(hints) == 1:
            return hints[0]
        resolvent = clause.union(*(reason.clause for reason in reasons)).difference(forced, (-each for each in forced))
        return Resolved(resolvent, [*reasons, *hints])

    def _branch(
        self, variable: int, node: _Node, depth: int
    ) -> Generator[None, None, tuple[list[Step], frozenset[int]]]:
        value, steps = node.point[variable - 1], []
        for literal, distance in ((variable, 1 - value), (-variable, value)):
            self._set(literal)
            step = yield from self.refute(depth + 1, (literal, distance, node.value))
            self._unset(literal)
            if -literal not in step.clause:
                return [step], step.clause
            steps.append(step)
        return steps, (steps[0].clause | steps[1].clause) - {variable, -variable}

    def _solve(self) -> _Node:
        """Cuts are added while the point is a colouring that is not connected."""
        relaxation = self.relaxation
        while True:
            status = relaxation.solve(MOST_ITERATIONS)
            if status == Status.kInfeasible:
                inequality, slack = self._exact(relaxation.rows, relaxation.ray(), must_refute=True)
                return _Node(inequality, slack, [], -self.bound.least / scale_of(self.bound))
            if status not in (Status.kOptimal, Status.kObjectiveBound):
                raise GaveUp
            point, duals = relaxation.point_and_duals()
            value = relaxation.value()
            falls_short = -value < self.bound.least / scale_of(self.bound) - INTEGRAL
            weights = np.append(duals, 1 / scale_of(self.bound))
            inequality, slack = self._exact([*relaxation.rows, self.bound], weights, falls_short)
            if slack < 0 or any(INTEGRAL < each < 1 - INTEGRAL for each in point):
                return _Node(inequality, slack, point, value)
            model = [v if each > 0.5 else -v for v, each in enumerate(point, 1)]
            colouring = self.variables.decode([*model, self.variables.true])
            if self.variables.problem.is_solution(colouring):
                raise Solved(colouring)
            cuts = list(violated_cuts(self.variables, colouring))
            if not cuts:
                raise GaveUp
            relaxation.add_inequalities(cuts)

    def _exact(self, rows: Sequence[Inequality], duals: Floats, must_refute: bool) -> tuple[Inequality, int]:
        for multiples in rounded_duals(rows, duals, FINE_SCALES):
            inequality = combined(multiples)
            slack = inequality.slack - sum(loss for loss, _ in self._losses(inequality))
            if slack < 0 or not must_refute:
                return inequality, slack
        raise GaveUp

    def _losses(self, inequality: Inequality) -> list[tuple[int, int]]:
        """Each true literal that keeps the left side down, with how much it does so."""
        coefficients = inequality.coefficients
        losses = []
        for literal in self.true_literals:
            coefficient = coefficients.get(abs(literal), 0)
            loss = -coefficient if literal > 0 else coefficient
            if loss > 0:
                losses.append((loss, literal))
        return losses

    def _forced(self, node: _Node) -> list[int]:
        """The open literals that the inequality cannot do without."""
        known = self.true_literals
        return [
            variable if coefficient > 0 else -variable
            for variable, coefficient in node.inequality.coefficients.items()
            if abs(coefficient) > node.slack and variable not in known and -variable not in known
        ]

    def _clause(self, inequality: Inequality, forced: int | None, losses: list[tuple[int, int]]) -> Implied:
        """It leaves out the latest losses that it can do without, so that it depends on few choices."""
        spare = sum(loss for loss, _ in losses) - inequality.slack - 1
        clause = []
        if forced is not None:
            spare += abs(inequality.coefficients[abs(forced)])
            clause.append(forced)
        for loss, literal in reversed(losses):
            if loss <= spare:
                spare -= loss
            else:
                clause.append(-literal)
        return Implied(frozenset(clause), [(inequality, 1)])

    def _choose(self, point: Sequence[float]) -> int | None:
        """The fractional variable whose two branches are expected to worsen the relaxation most."""
        best, best_score, known = None, 0.0, self.true_literals
        for variable, value in enumerate(point, 1):
            if INTEGRAL < value < 1 - INTEGRAL and variable not in known and -variable not in known:
                score = (self._gain(variable) * (1 - value) + INTEGRAL) * (self._gain(-variable) * value + INTEGRAL)
                if score > best_score:
                    best, best_score = variable, score
        return best

    def _gain(self, literal: int) -> float:
        total, trials = self._gains.get(literal, (0.0, 0))
        return (total + self._average) / (trials + 1)

    def _learn(self, literal: int, distance: float, before: float, after: float) -> None:
        gain = max(after - before, 0) / distance
        total, trials = self._gains.get(literal, (0.0, 0))
        self._gains[literal] = total + gain, trials + 1
        self._average += (gain - self._average) / min(self.nodes, 100)

    def _set(self, literal: int) -> None:
        self.true_literals[literal] = None
        value = 1 if literal > 0 else 0
        self.relaxation.limit(abs(literal), value, value)

    def _unset(self, literal: int) -> None:
        del self.true_literals[literal]
        self.relaxation.limit(abs(literal), 0, 1)
