"""The compiled sweep against the checker's own, and under the sanitisers."""

import os
import subprocess
import sys
import sysconfig

import pytest

import sweeps
from paths import ROOT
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


@pytest.mark.sanitisers
def test_under_the_address_and_undefined_behaviour_sanitisers():
    flags = ["-std=c++14", "-O1", "-g", "-Wall", "-Wextra", "-Werror", "-shared", "-fPIC", "-D_GLIBCXX_ASSERTIONS"]
    flags += ["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-isystem", sysconfig.get_path("include")]
    subprocess.run(["g++", *flags, ROOT / "prover" / "native" / "module.cpp", "-o", "_sweep.so"], check=True)
    libraries = [
        subprocess.check_output(["g++", f"-print-file-name={name}.so"], text=True).strip()
        for name in ("libasan", "libstdc++")
    ]
    settings = {
        "LD_PRELOAD": " ".join(libraries),
        "ASAN_OPTIONS": "detect_leaks=0",
        "PYTHONPATH": os.pathsep.join(sys.path),
    }
    command = [sys.executable, sweeps.__file__, os.path.abspath("_sweep.so"), "600"]
    done = subprocess.run(command, env=os.environ | settings, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "they agree\n"), done.stderr[-3000:]
