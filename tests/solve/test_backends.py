"""Every back end and encoding against trying everything, on whole solution sets."""

from collections import Counter
from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pysat.formula import CNF
from pysat.solvers import Solver

import prover
from oracle import all_colourings, all_solutions, problems
from prover import Connected, Count, Differ, Problem, balanced_grid
from prover.flat.grid import grid_edges, lines
from prover.plugins import crosscheck
from prover.solve.encode.strategies import CARDINALITY
from prover.solve.encode.variables import Variables

pytestmark = pytest.mark.usefixtures("solver_alone")

SETTINGS = [
    *({"backend": b, "connectivity": c} for b, c in product(("cadical", "glucose", "cpsat"), ("cuts", "flow"))),
    {"backend": "sweep"},
    {"backend": "search"},
    {"backend": "brute"},
    {"cardinality": "sequential", "seed": 7},
]
DEFAULT_BACKENDS = ("cadical", "sweep")


def certifies(options):
    return options.get("backend", "cadical") in ("cadical", "glucose", "sweep")


def agrees(problem, options):
    expected, answer = all_solutions(problem), prover.prove(problem, out="c", construction=False, **options)
    assert answer.verdict == ("possible" if expected else "impossible")
    assert all(solution in expected for solution in answer.solutions)
    assert answer.certified == (bool(expected) or certifies(options))
    listing = prover.solutions(problem, out="c", **options)
    assert sorted(listing) == expected
    assert not certifies(options) or listing.answer.statement.startswith(("Exactly", "No solution"))


@pytest.mark.parametrize(
    "options",
    [
        pytest.param(each, marks=() if each.get("backend") in DEFAULT_BACKENDS else pytest.mark.slow)
        for each in SETTINGS
    ],
    ids=lambda each: "-".join(map(str, each.values())),
)
@given(problem=problems())
def test_random_problems(problem, options):
    agrees(problem, options)


def test_the_random_problems_are_a_fair_mix():
    """Were nearly all impossible, or free of constraints, the tests that draw them would show little."""
    kinds = Counter()

    @settings(max_examples=200)
    @given(problems())
    def draw(problem):
        colourings = len(list(product(*map(problem.domain, range(problem.vertices)))))
        solutions = len(all_colourings(problem))
        kinds["none" if solutions == 0 else "all" if solutions == colourings else "some"] += 1

    draw()
    assert min(kinds["none"], kinds["some"]) >= 30


@st.composite
def boards(draw):
    """Line sums that some picture has, so that walls, symmetries and the sweep all get solutions to lose."""
    rows, columns = draw(st.integers(1, 3)), draw(st.integers(2, 4))
    picture = draw(st.lists(st.sampled_from([0, 1, 1]), min_size=rows * columns, max_size=rows * columns))
    loose = draw(st.booleans())
    counts = [
        Count([(v, 1) for v in line], min=min(total, 1) if loose else total, max=None if loose else total)
        for half in lines((rows, columns))
        for line in half
        for total in [sum(picture[v] for v in line)]
    ]
    connected = draw(st.sampled_from([[1], [1], [1], [0], [0, 1], []]))
    edges = grid_edges(rows, columns, draw(st.sampled_from(["orthogonal", "orthogonal", "king", "torus"])))
    givens = {v: [picture[v]] for v in draw(st.lists(st.integers(0, rows * columns - 1), max_size=1))}
    shape = draw(st.sampled_from([(rows, columns), None]))
    return Problem(rows * columns, 2, edges, counts + list(map(Connected, connected)), shape, givens)


@pytest.mark.slow
@settings(max_examples=35)
@given(boards())
def test_random_boards(problem):
    agrees(problem, {})
    expected = all_solutions(problem)
    assert sorted(prover.solutions(problem, backend="search")) == expected
    assert prover.count(problem, backend="search").count == len(expected)


@given(boards() | problems())
def test_cuts_and_walls_without_a_first_try(monkeypatch, forked, problem):
    for name in ("FIRST_TRY", "AFTER_PROBING"):
        monkeypatch.setattr(f"prover.solve.backends.cdcl.methods.{name}", 0)
    agrees(problem, {})


@pytest.mark.slow
@given(boards() | problems())
def test_every_problem_may_be_split_into_parts(monkeypatch, forked, problem):
    for name in ("FIRST_TRY", "AFTER_PROBING", "FIRST_SLICE"):
        monkeypatch.setattr(f"prover.solve.backends.cdcl.methods.{name}", 0)
    monkeypatch.setattr("prover.solve.backends.cubes.coordinator.CUBES_PER_WORKER", 2)
    monkeypatch.setattr("prover.solve.backends.cubes.Coordinator.should_take_over", lambda self: True)
    agrees(problem, {"workers": 2, "counting": False, "parity": False, "time_limit": 60})
    assert Path("c/parts").is_dir()


@pytest.mark.parametrize("cardinality", CARDINALITY.built_in)
def test_counters(cardinality):
    has_reasons = not cardinality.startswith("pysat")
    assert crosscheck(cardinality=cardinality, cases=60).certified == has_reasons
    answer = prover.count(balanced_grid(4, 3), cardinality=cardinality, out="c")
    assert (answer.count, answer.certified) == (prover.count(balanced_grid(4, 3), backend="search").count, has_reasons)


@given(problems())
def test_export_has_exactly_the_solutions(problem):
    prover.export(problem, "problem.cnf")
    variables, expected = Variables(problem), set(all_colourings(problem))
    with Solver("glucose4", CNF("problem.cnf").clauses) as solver:
        for colouring in product(*map(problem.domain, range(problem.vertices))):
            assert solver.solve([variables.literal(*each) for each in enumerate(colouring)]) == (colouring in expected)


GRIDS = {(6, 3): 0, (4, 2): 0, (5, 3): 0, (3, 2): 0, (3, 4): 0, (4, 3): 1, (5, 4): 1, (6, 4): 1, (2, 2): 1, (5, 0): 1}


@pytest.mark.slow
@pytest.mark.parametrize("options", [each for each in SETTINGS if each.get("backend") != "brute"], ids=str)
def test_known_grids(options):
    slow = options == {"backend": "cpsat", "connectivity": "cuts"}
    for (n, k), possible in GRIDS.items():
        if not (slow and n == 6):
            verdict = prover.prove(balanced_grid(n, k), construction=False, **options).verdict
            assert verdict == ("impossible", "possible")[possible]


@pytest.mark.parametrize(("walls", "symmetry", "witness_first"), list(product((True, False), repeat=3)))
def test_speed_ups_change_no_answer(walls, symmetry, witness_first):
    options = {"walls": walls, "symmetry": symmetry, "witness_first": witness_first, "construction": False}
    assert prover.prove(balanced_grid(7, 3), **options).statement.startswith("No solution exists: 7×7")
    assert prover.prove(balanced_grid(8, 4), **options).verdict == "possible"
    for adjacency in ("king", "torus"):
        assert prover.prove(balanced_grid(6, 3, adjacency=adjacency), **options).verdict == "possible"
    assert sorted(prover.solutions(balanced_grid(5, 4), **options)) == sorted(
        prover.solutions(balanced_grid(5, 4), backend="search")
    )


def test_walls_lose_no_grid():
    with_walls, without = (sorted(prover.solutions(balanced_grid(6, 4), walls=on)) for on in (True, False))
    assert with_walls == without
    assert len(with_walls) == 3632


def test_a_users_own_grid_gets_walls_and_symmetry():
    grid = balanced_grid(6, 3)
    own = Problem(36, 2, [(v, u) for u, v in reversed(grid.edges)], grid.constraints[::-1])
    reasons = (prover.prove(own).certificate / "reasons.jsonl").read_text()
    assert '"wall"' in reasons
    assert '"symmetry"' in reasons


@pytest.mark.parametrize("backend", ["cadical", "glucose"])
@pytest.mark.parametrize(
    "problem",
    [
        Problem(0, 1, constraints=[Count(min=1)]),
        Problem(1, 0),
        Problem(1, 2, domains={0: []}),
        Problem(1, 2, constraints=[Differ([0, 0])]),
        Problem(2, 1, constraints=[Differ([0, 1])]),
        Problem(2, 1, constraints=[Connected(0)]),
        Problem(30, 29, constraints=[Differ(range(30))]),
        Problem(3, 2, constraints=[Count([(0, 1), (1, 1), (2, 1)], min=2, max=1)]),
        Problem(1, 2, constraints=[Count([(0, 1)], min=10**30)]),
        Problem(1, 2, constraints=[Count([(0, 1)], min=10**5000)]),
    ],
)
def test_contradictions_that_need_no_search(problem, backend):
    answer = prover.prove(problem, backend=backend)
    assert (answer.verdict, prover.check(answer.certificate, problem).verified) == ("impossible", True)


@pytest.mark.parametrize("backend", ["cadical", "cpsat", "search"])
@settings(max_examples=25)
@given(problem=problems(), data=st.data())
def test_optima(problem, backend, data):
    colour = data.draw(st.integers(0, problem.colours - 1))
    values = [c[: problem.visible].count(colour) for c in all_colourings(problem)]
    for question, best in ((prover.minimise, min), (prover.maximise, max)):
        answer = question(problem, colour, backend=backend, out="c", time_limit=data.draw(st.sampled_from([None, 60])))
        assert answer.verdict == ("optimal" if values else "impossible")
        assert answer.value == answer.lower == answer.upper == best(values, default=None)
        assert answer.certified == (backend == "cadical")


def test_a_wrong_witness_is_never_shown(monkeypatch, forked):
    monkeypatch.setattr("prover.solve.backends.brute.solve", lambda task: iter([(1,) * 16]))
    with pytest.raises(prover.CertificationError):
        prover.prove(balanced_grid(4, 2), backend="brute", certificate=False)


def test_a_wrong_refutation_is_never_verified(monkeypatch, forked):
    from prover.solve.encode.encoding import Encoding

    encode = Encoding.__init__
    stricter = balanced_grid(4, 2).constraints
    monkeypatch.setattr(
        Encoding, "__init__", lambda self, p, *a, **k: encode(self, replace(p, constraints=stricter), *a, **k)
    )
    with pytest.raises(prover.CertificationError):
        prover.prove(balanced_grid(4, 3), out="c", construction=False)
    assert not prover.check("c")


def test_brute_force_refuses_what_it_could_not_finish(cli):
    result = cli("prove", "grid:6,3", "--backend", "brute")
    assert (result.status, "2^36" in result.err) == (2, True)
