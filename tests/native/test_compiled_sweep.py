"""The compiled sweep against the checker's own."""

import pytest

import sweeps
from prover.checker.memory import Memory, TooWide
from prover.checker.sweep_plan import Link, Plan, Step, Term
from prover.native.sweep import IS_BUILT, Compiled, Purpose

is_built = pytest.mark.skipif(not IS_BUILT, reason="prover was installed without a compiler")


@is_built
def test_it_has_the_same_states_and_results_as_the_plain_sweep():
    sweeps.compare_many(range(120))


TERM, LINK = Term(0, 2, (0, 1), 0, 2, 1), Link(0, 1, 0, 5, (1,), (), False)
STEP = Step(2, False, (0, 1), (TERM,), (LINK,))


@is_built
@pytest.mark.parametrize(
    "step",
    [
        STEP._replace(costs=(0,)),
        STEP._replace(costs=(0, 2**62)),
        STEP._replace(costs=(0, -1)),
        STEP._replace(terms=[TERM]),
        STEP[:3],
        *(STEP._replace(terms=(TERM._replace(**each),)) for each in ({"shift": 3}, {"bits": 64}, {"weights": (0,)})),
        *(
            STEP._replace(links=(LINK._replace(**each),))
            for each in ({"frontier": 1}, {"slot": 2}, {"neighbours": (2,)}, {"leaving": (2,)})
        ),
    ],
)
def test_a_step_that_points_outside_its_tables_is_refused(step):
    from prover.native import _sweep

    sweep = _sweep.start(Purpose.COUNT, 4, (2,), 10**6)
    assert _sweep.take(sweep, STEP) == 2
    with pytest.raises((ValueError, OverflowError, IndexError, SystemError)):
        _sweep.take(sweep, step)


@is_built
def test_a_table_that_has_passed_its_limit_gives_no_result():
    table = Compiled(Plan([STEP], 4, [2]), Purpose.COUNT, Memory(4000))
    with pytest.raises(TooWide):
        table.take(STEP)
    with pytest.raises(ValueError):
        table.result()
