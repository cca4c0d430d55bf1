"""The CPMpy solver, against CPMpy's own evaluation of every assignment."""

from itertools import product

import cpmpy as cp
import pytest
from cpmpy.exceptions import NotSupportedError
from cpmpy.expressions.globalconstraints import GlobalConstraint
from cpmpy.expressions.utils import argval
from cpmpy.solvers.solver_interface import ExitStatus
from cpmpy.transformations.get_variables import get_variables

from prover import CertificationError
from prover.cpmpy import CPM_prover
from prover.cpmpy.translation import Translation

x, y, z = cp.intvar(-2, 2, name="x"), cp.intvar(0, 3, name="y"), cp.intvar(0, 2, name="z")
p, q = cp.boolvar(name="p"), cp.boolvar(name="q")
CONSTRAINTS = [
    x // (y - 1) == -1,
    x % (z - 2) != 0,
    x * y + abs(x - 1) == x**2,
    cp.min([x, y]) + cp.max([y, z]) == 2,
    cp.cpm_array([y, 2, z])[x] >= 1,
    cp.cpm_array([[1, 2], [0, y]])[z, x] == 2,
    cp.Count([x, y, z], z) == cp.NValue([x, y]),
    p.implies(x > 0) & (q != (y == 2)) & cp.Xor([p, q, z > 0]),
    cp.AllDifferent([x + 1, y, z]),
    cp.AllDifferentExcept0([x, y, z]),
    cp.Circuit([x, y, z]),
    cp.Table([x, y], [[-1, 3], [2, 2], [5, 0]]),
    cp.ShortTable([x, y], [[-1, "*"], [2, 2]]),
    cp.NegativeTable([x, y], [[-1, 3], [2, 2]]),
    cp.Regular([y, z], [("a", 0, "a"), ("a", 1, "b"), ("b", 2, "b")], "a", ["b"]),
    cp.NoOverlap([x, y], [z, 2], [x + z, y + 2]),
    cp.Cumulative([x, y, z], [2, 1, 2], [x + 2, y + 1, z + 2], [1, 2, 1], 2),
    cp.GlobalCardinalityCount([x, y], [0, 1], [z, 1]),
    cp.LexLess([x, y], [z, 1]),
    cp.InDomain(x, [-2, 1]),
]


def by_evaluation(constraint, variables):
    found = set()
    for values in product(*(range(each.lb, each.ub + 1) for each in variables)):
        for variable, value in zip(variables, values, strict=True):
            variable._value = bool(value) if variable.is_bool() else value
        if argval(constraint):
            found.add(values)
    return found


@pytest.mark.parametrize("context", [lambda each: each, lambda each: p == ~each], ids=["stated", "nested"])
@pytest.mark.parametrize("constraint", CONSTRAINTS, ids=lambda each: str(each)[:30])
def test_the_solutions_are_those_of_cpmpys_evaluation(constraint, context):
    constraint = context(constraint)
    variables, found = get_variables(constraint), []
    solver = CPM_prover(cp.Model(constraint))
    number = solver.solveAll(display=lambda: found.append(tuple(int(each.value()) for each in variables)))
    assert sorted(found) == sorted(by_evaluation(constraint, variables)) and number == len(found) > 0
    assert solver.answer.certified and solver.status().exitstatus == ExitStatus.OPTIMAL


def test_an_optimum_is_certified_and_more_can_be_added():
    solver = CPM_prover(cp.Model(x + y <= 3, maximize=x * y + z))
    assert solver.solve(time_limit=60) and solver.objective_value() == 4 == x.value() * y.value() + z.value()
    assert (solver.status().exitstatus, solver.answer.certified) == (ExitStatus.OPTIMAL, True)
    assert solver.solveAll() == 2
    solver += x > y + 2
    assert not solver.solve() and x.value() is None
    assert (solver.status().exitstatus, solver.answer.certified) == (ExitStatus.UNSATISFIABLE, True)


def test_a_limit_leaves_the_status_open():
    solver = CPM_prover(cp.Model(x != y))
    assert solver.solveAll(solution_limit=3) == 3 and solver.status().exitstatus == ExitStatus.FEASIBLE
    a, b = cp.intvar(2, 2**31, shape=2)
    solver = CPM_prover(cp.Model(a * b == 2**61 - 1))
    assert not solver.solve(time_limit=0.05) and solver.status().exitstatus == ExitStatus.UNKNOWN


def test_a_core_of_assumptions_is_minimal():
    a, b, c, d = cp.boolvar(shape=4)
    solver = CPM_prover(cp.Model(a.implies(x > y), b.implies(z == 1), c.implies(y > z), (~d).implies(x < 2)))
    assert solver.solve(assumptions=[a, b, ~d])
    with pytest.raises(NotSupportedError):
        solver.get_core()
    assert not solver.solve(assumptions=[a, b, c, d, cp.BoolVal(True)])
    assert [each.name for each in solver.get_core()] == [a.name, b.name, c.name] and solver.answer.certified


def test_a_global_constraint_needs_only_a_decomposition():
    class Even(GlobalConstraint):
        def decompose(self):
            return [self.args[0] % 2 == 0], []

    assert CPM_prover(cp.Model(Even("even", (y,)))).solveAll() == 2


def test_a_wrong_translation_is_noticed(monkeypatch):
    monkeypatch.setattr(Translation, "state", lambda translation, constraint: None)
    with pytest.raises(CertificationError, match="CPMpy's own evaluation"):
        CPM_prover(cp.Model(x > 5)).solve()
