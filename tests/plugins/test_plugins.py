"""A researcher's own encodings and back ends: from a file, an installed package or a script."""

import json
import os
import runpy
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import combinations
from pathlib import Path

import pytest
from pysat import solvers
from pysat.formula import CNF

import prover
from paths import EXAMPLES
from processes import start
from prover import CertificationError, Connected, Count, InputError, Problem
from prover.plugins import Mismatch, crosscheck, register_backend, register_cardinality, register_connectivity
from prover.run.child import call_in_child
from prover.run.registration.loading import FILES
from prover.run.registration.table import PLUGINS
from prover.solve.backends import cubes
from prover.solve.backends.cdcl import methods

BDD = EXAMPLES / "prover-bdd" / "prover_bdd.py"
SEPARATORS, SOLVERS = EXAMPLES / "plugins" / "separators.py", EXAMPLES / "plugins" / "solvers.py"
TWO_OF_FOUR = Problem(4, 2, constraints=[Count([(v, 1) for v in range(4)], min=2, max=2)])
PATH = Problem(4, 2, [(0, 1), (1, 2), (2, 3)], [Connected(1)])
BINOMIAL = """
from itertools import combinations
from prover.plugins import register_cardinality

def binomial(formula, count):
    for side in (count, count.negated()):
        for chosen in combinations(side.literals, max(side.most + 1, 0)):
            formula.add([-literal for literal in chosen], (side.why_most,))

register_cardinality("mine", binomial)
"""


@pytest.fixture(params=["fork", "spawn"])
def either_start(request, monkeypatch):
    monkeypatch.setenv("PROVER_START_METHOD", request.param)


@pytest.fixture
def batch():
    """The arguments for two problems, which have no solution and 12."""
    Path("grids.py").write_text("import prover\ndef problem(k): return prover.balanced_grid(4, k)")
    return ["grids.py", "--set=k=2..3"]


@pytest.fixture
def spawned(monkeypatch):
    monkeypatch.setenv("PROVER_START_METHOD", "spawn")


def binomial(formula, count, slack=0, reason=lambda side: (side.why_most,)):
    for side in (count, count.negated()):
        for chosen in combinations(side.literals, max(side.most + 1 + slack, 0)):
            formula.add([-literal for literal in chosen], reason(side))


def forbid_pieces(subgraph):
    """Lazy, and with no reasons."""

    def separate(coloured):
        clause = [-literal if v in coloured else literal for v, literal in subgraph.literals.items()]
        subgraph.formula.add(clause, None)

    return separate


def every_cut(subgraph):
    """Eager, and with reasons."""
    vertices = sorted(subgraph.literals)
    for size in range(1, len(vertices)):
        for side in combinations(vertices, size):
            leaving = [edge for u in side for v, edge in subgraph.edges[u].items() if v not in side]
            for outside in sorted(set(vertices).difference(side)):
                anchors = {"inside": ("vertex", side[0]), "outside": ("vertex", outside)}
                reason = {"rule": "cut", "constraint": subgraph.constraint, "side": set(side), **anchors}
                subgraph.formula.add([-subgraph.literals[side[0]], -subgraph.literals[outside], *leaving], reason)


def python(code, **environment):
    Path("script.py").write_text(code)
    done = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True, env=os.environ | environment)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


# Loading


def test_files_give_all_three_kinds_at_once(cli, either_start):
    names = ("--cardinality", "BDD", "--connectivity", "separators", "--backend", "maple", "--no-walls")
    plugins = [word for file in (BDD, SEPARATORS, SOLVERS, BDD) for word in ("--plugin", file)]
    answer = cli("prove", "grid:5,3", *names, *plugins, "--json").json
    assert (answer["verdict"], answer["certified"]) == ("impossible", True)
    assert json.loads(Path(answer["certificate"], "claim.json").read_text())["record"]["options"]["backend"] == "maple"


def test_a_file_as_users_save_it_with_a_neighbour_in_a_batch(cli, batch, either_start, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    Path("my folder").mkdir()
    Path("my folder/a_neighbour.py").write_text("import threading\nLOCK = threading.Lock()")
    code = f"from a_neighbour import LOCK\nprint('hello'){BINOMIAL}".replace("    for side", "    LOCK\n    for side")
    Path("my folder/random.py").write_bytes(b"\xef\xbb\xbf" + code.replace("\n", "\r\n").encode())
    result = cli("count", *batch, "--plugin=my folder/random.py", "--cardinality=mine", "--json")
    assert [(answer["count"], answer["certified"]) for answer in result.objects] == [(0, True), (12, True)]
    assert result.err == "hello\n"


@pytest.mark.slow
def test_a_module_by_name(cli, spawned, monkeypatch):
    Path("my_encodings.py").write_text(BINOMIAL)
    monkeypatch.syspath_prepend(Path.cwd())
    assert cli("prove", "grid:4,2", "--plugin=my_encodings", "--cardinality=mine", "--json").json["certified"]


@pytest.mark.slow
def test_a_script_with_no_guard_and_the_processes_that_it_starts():
    """Its functions cannot be imported. One that cannot even be pickled spoils only the question that needs it."""
    cached = "import functools\n@functools.cache\ndef number(n): return n and number(n - 1) + 1\n"
    script = f"""{cached}{BINOMIAL.replace("most + 1", "most + number(1)")}
import threading, prover
lock = threading.Lock()
register_cardinality("locked", lambda formula, count: lock)
register_cardinality("faulty", lambda formula, count: 1 / 0)
for name in ("mine", "locked", "faulty"):
    try:
        print(prover.prove("grid:4,2", cardinality=name).certified, flush=True)
    except prover.InputError as error:
        print(error, flush=True)
print(prover.compare("grid:4,2", backend="cadical", connectivity="cuts", cardinality="mine")[0]["certified"])
"""
    mine, locked, faulty, compared = python(script, PROVER_START_METHOD="spawn")
    assert mine == compared == "True"
    assert locked.startswith("the cardinality plugin 'locked' cannot be sent to another process")
    assert '`register_cardinality("faulty", lambda formula, count: 1 / 0)`: ZeroDivisionError' in faulty


@pytest.mark.slow
def test_a_plugin_from_a_problem_script(spawned):
    Path("both.py").write_text(f"{BINOMIAL}\nimport prover\nproblem = prover.balanced_grid(4, 2)")
    assert prover.prove(prover.load("both.py"), cardinality="mine").certified


@pytest.mark.slow
def test_threads_and_a_replaced_plugin(spawned):
    def is_certified(number):
        return prover.count(TWO_OF_FOUR, cardinality="mine", out=str(number)).certified

    register_cardinality("mine", partial(binomial))
    with ThreadPoolExecutor(2) as pool:
        assert all(pool.map(is_certified, range(4)))
        register_cardinality("mine", partial(binomial, reason=lambda side: None), replace=True)
        assert not any(pool.map(is_certified, range(4)))


@pytest.mark.slow
def test_a_spawned_child_is_kept_while_the_plugins_stay_the_same(spawned):
    register_cardinality("mine", lambda formula, count: None)
    first = call_in_child(os.getpid)
    assert call_in_child(os.getpid) == first
    register_cardinality("mine", lambda formula, count: None, replace=True)
    assert call_in_child(os.getpid) != first


@pytest.mark.slow
def test_a_module_that_asks_a_question_as_it_is_imported_starts_no_endless_chain(cli, spawned):
    Path("eager.py").write_text(f"{BINOMIAL}\nimport prover\nprover.prove('grid:4,2', cardinality='mine')")
    result = cli("prove", "grid:4,2", "--plugin=eager.py")
    assert result.status == 2
    assert 'put that under if __name__ == "__main__"' in result.err


@pytest.mark.slow
def test_the_example_package_once_it_is_installed():
    shutil.copytree(BDD.parent, "source")
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-index", "--no-build-isolation"]
    subprocess.run([*pip, "--target", "site", "./source"], check=True, capture_output=True)
    shutil.rmtree("source")
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([os.path.abspath("site"), *sys.path])}
    for method in ("fork", "spawn"):
        process = start("prove", "grid:6,3", "--cardinality", "bdd", env=environment | {"PROVER_START_METHOD": method})
        out, err = process.communicate()
        assert "verified: No solution exists: 6×6" in out
        assert err == ""
    assert prover.check("certificates/grid-6-3").verified  # here, where the package is not installed


def offer(package, name, code):
    """What installing a package leaves behind."""
    Path(f"{package}.py").write_text(code)
    information = Path(f"{package}-1.dist-info")
    information.mkdir()
    (information / "METADATA").write_text(f"Name: {package}\nVersion: 1\n")
    (information / "entry_points.txt").write_text(f"[prover.cardinality]\n{name} = {package}\n")


def test_an_installed_plugin_runs_only_if_it_is_chosen(cli, monkeypatch):
    offer("sound_package", "mine", BINOMIAL)
    offer("broken_package", "broken", "open('ran', 'w').close()\nimport a_missing_library")
    offer("silent_package", "silent", "")
    offer("one_package", "disputed", "")
    offer("other_package", "disputed", "")
    monkeypatch.syspath_prepend(Path.cwd())
    assert "broken," in cli("prove", "--help").out
    assert "'broken'" in cli("prove", "grid:4,2", "--cardinality=misspelt").err
    assert cli("check", prover.prove("grid:4,2", cardinality="mine").certificate).status == 0
    assert not Path("ran").exists()
    for name, complaint in (
        ("broken", "broken_package.py, line 2, `import a_missing_library`"),
        ("silent", "does not call register_cardinality('silent', ...)"),
        ("disputed", "taken by both one_package and other_package"),
    ):
        result = cli("prove", "grid:4,2", "--cardinality", name)
        assert (result.status, complaint in result.err) == (2, True)


def test_those_who_use_no_plugin_and_no_workers_pay_nothing():
    script = """
import sys
from prover.cli.main import run
run(["prove", "grid:4,2", "--backend=glucose", "--cardinality=sequential"])
unwanted = {"importlib.metadata", "cloudpickle", "prover.plugins", "prover.run.registration.loading"}
print((unwanted | {"psutil", "prover.run.workers"}) & set(sys.modules))
"""
    assert python(script)[-1] == "set()"


@pytest.mark.parametrize("name", ["totalizer", "mine", "all", "Mine", "a,b", "", None])
def test_a_name_that_is_taken_or_unfit_is_refused(name):
    register_cardinality("mine", binomial)
    with pytest.raises(InputError, match="name"):
        register_cardinality(name, binomial, replace=name != "mine")


def test_a_cluster_is_refused_before_it_is_reached(cli, batch):
    result = cli("prove", *batch, "--plugin", BDD, "--cardinality=bdd", "--cluster=unused://")
    assert (result.status, "'bdd' cannot run on a cluster" in result.err) == (2, True)
    with pytest.raises(InputError, match="cannot run on a cluster"):
        prover.prove(PATH, cardinality="bdd", cluster="unused://")


@pytest.mark.slow
def test_workers_on_a_batch(cli, batch, either_start):
    answers = cli("count", *batch, "--plugin", BDD, "--cardinality=bdd", "--workers=2", "--json").objects
    assert [(answer["count"], answer["certified"]) for answer in answers] == [(0, True), (12, True)]


@pytest.mark.slow
@pytest.mark.parametrize("has_reasons", [True, False])
def test_workers_on_cubes(either_start, has_reasons):
    def connect(subgraph):
        methods.FIRST_SLICE = 100  # here, as this runs in the child, however that is started
        cubes.Coordinator.should_take_over = lambda self: True

        def separate(coloured):
            reasons, start = subgraph.formula.reasons, len(subgraph.formula.reasons)
            separators(subgraph)(coloured)
            if not has_reasons:
                reasons[start:] = [None] * (len(reasons) - start)

        return separate

    runpy.run_path(BDD)
    separators = runpy.run_path(SEPARATORS)["separators"]
    register_connectivity("mine", connect, lazy=True)
    register_backend("mine", pysat=solvers.Cadical300)
    names = {"cardinality": "bdd", "connectivity": "mine", "backend": "mine"}
    answer = prover.prove("grid:6,3", walls=False, symmetry=False, workers=2, **names)
    assert (answer.verdict, answer.certified) == ("impossible", has_reasons)
    assert answer.statistics["cube_seconds"]


# What is certified


def test_one_clause_without_a_reason_is_enough_to_be_taken_on_trust():
    def nearly(formula, count):
        binomial(formula, count)
        formula.add([formula.true], None)

    register_cardinality("nearly", nearly)
    answer = prover.count(TWO_OF_FOUR, cardinality="nearly")
    assert (answer.count, answer.certified) == (6, False)
    assert "not certified: the nearly encoding is taken on trust" in answer.notes
    assert prover.prove(TWO_OF_FOUR, cardinality="nearly").certified


@pytest.mark.parametrize(("encode", "lazy", "certified"), [(every_cut, False, True), (forbid_pieces, True, False)])
def test_connectivity(encode, lazy, certified):
    register_connectivity("mine", encode, lazy=lazy)
    answer = prover.count(PATH, connectivity="mine")
    assert (answer.count, answer.certified) == (11, certified)
    assert crosscheck(connectivity="mine", cases=0).certified == certified


@pytest.mark.parametrize(("slack", "fault"), [(-1, "the checker rejected"), (1, "not a solution")])
def test_a_wrong_encoding_is_named_and_certifies_nothing(slack, fault):
    register_cardinality("mine", partial(binomial, slack=slack))
    with pytest.raises(CertificationError, match=f"{fault}.*The likely cause is the cardinality plugin 'mine'"):
        prover.count(TWO_OF_FOUR, cardinality="mine", out="c")
    assert not Path("c").exists()


def test_a_back_end_that_passes_over_a_plugin_says_so():
    register_cardinality("mine", binomial)
    register_connectivity("mine", every_cut)
    said = []
    prover.prove(PATH, backend="brute", cardinality="mine", connectivity="mine", warn=said.append)
    kinds = ("connectivity", "cardinality")
    assert said == [f"the brute back end does not use the {kind} plugin 'mine'" for kind in kinds]


# Errors


@pytest.mark.parametrize(
    ("code", "complaint"),
    [
        ("def broken(:", "mine.py, line 1, `def broken(:`: SyntaxError"),
        ("import json\njson.loads('')", "mine.py, line 2, `json.loads('')`: JSONDecodeError"),
        ("raise SystemExit(0)", "SystemExit"),
        (BINOMIAL.replace("side.why_most", "side.why"), "line 8, `formula.add([-literal for literal in chosen], (s"),
        (BINOMIAL.replace('"mine"', '"totalizer"'), "line 10, `register_cardinality("),
        (None, "cannot read the plugin mine.py"),
    ],
    ids=["syntax", "library", "exit", "encoding", "taken", "missing"],
)
def test_an_error_is_one_line_of_the_authors(cli, code, complaint):
    if code is not None:
        Path("mine.py").write_text(code)
    result = cli("prove", "grid:4,2", "--plugin=mine.py", "--cardinality=mine")
    assert (result.status, result.err.count("\n"), result.out) == (2, 1, "")
    assert complaint in result.err


@pytest.mark.parametrize(
    ("clause", "reason", "complaint"),
    [
        ([0], None, "the variables are 1 to 5"),
        ([-6], None, "the variables are 1 to 5"),
        ([1.0], None, "a literal is an int"),
        (1, None, "not a list of literals"),
        ([1], ["max", 0], "a reason is a tuple"),
        ([1], {}, "a reason is a tuple"),
        ([1], (object(),), "cannot be written as JSON"),
    ],
)
def test_what_is_malformed_never_reaches_the_solver(clause, reason, complaint):
    register_cardinality("mine", lambda formula, count: formula.add(clause, reason))
    with pytest.raises(InputError, match=f"the cardinality plugin 'mine': .*{complaint}"):
        prover.prove(TWO_OF_FOUR, cardinality="mine")


@pytest.mark.parametrize(
    ("encode", "lazy", "complaint"),
    [
        (every_cut, True, "must return the function"),
        (forbid_pieces, False, "lazy=True"),
        (lambda subgraph: lambda coloured: None, True, "no new clause"),
        (lambda subgraph: lambda coloured: subgraph.formula.add([1, -1], ()), True, "no new clause"),
        (lambda subgraph: lambda coloured: subgraph.formula.fresh(1), True, "made variables"),
    ],
)
def test_a_lazy_encoding_cannot_keep_the_search_going_for_ever(encode, lazy, complaint):
    register_connectivity("mine", encode, lazy=lazy)
    with pytest.raises(InputError, match=complaint):
        prover.count(PATH, connectivity="mine")


# Back ends


@pytest.mark.parametrize(
    ("name", "certified"), [("Glucose3", True), ("Cadical300", True), ("Cadical153", False), ("Minisat22", False)]
)
def test_python_sats_solvers(name, certified):
    register_backend("mine", pysat=getattr(solvers, name))
    answer = prover.prove("grid:5,3", backend="mine")
    assert (answer.verdict, answer.certified) == ("impossible", certified)


@pytest.mark.parametrize("given", [{}, {"pysat": solvers.Kissat404}, {"pysat": solvers.Lingeling}, {"solve": "kissat"}])
def test_what_cannot_be_a_back_end_is_refused(given):
    with pytest.raises(InputError, match="command="):
        register_backend("mine", **given)


def test_a_dimacs_program():
    Path("solver.py").write_text("print('s SATISFIABLE\\nv 1 -2 3 -4 0')")
    register_backend("mine", command=shlex.join([sys.executable, "solver.py", "{formula}"]))
    answer = prover.prove(TWO_OF_FOUR, backend="mine")
    assert (answer.solutions, answer.certified) == ([[1, 0, 1, 0]], True)


def test_a_function_is_believed_in_nothing():
    def widen(problem):
        problem.domains.clear()
        yield [1]

    register_backend("nothing", lambda problem: [])
    register_backend("widen", widen)
    register_backend("forgetful", lambda problem: None)
    register_backend("just-one", lambda problem: [1, 1, 0, 0])
    assert not prover.prove(TWO_OF_FOUR, backend="nothing").certified
    with pytest.raises(CertificationError, match="the backend plugin 'widen'"):
        prover.prove(Problem(1, 2, domains={0: [0]}), backend="widen")
    for name in ("forgetful", "just-one"):
        with pytest.raises(InputError, match="must"):
            prover.prove(TWO_OF_FOUR, backend=name)


# Against brute force


def test_the_examples_and_our_own_connectivity_agree_with_brute_force(cli):
    names = ("--cardinality=bdd", "--connectivity=cuts", "--connectivity=flow", "--backend=everything")
    result = cli("crosscheck", "--plugin", BDD, "--plugin", SOLVERS, *names, "--cases=40")
    assert (result.status, result.out.count("agrees with brute force")) == (0, 4)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["cadical", "glucose", "cpsat", "search", "maple"])
def test_back_ends_agree_with_brute_force(name):
    runpy.run_path(SOLVERS)
    assert crosscheck(backend=name, cases=60).certified == (name not in ("cpsat", "search"))


def without_repeats(formula, count):
    binomial(formula, count._replace(literals=list(dict.fromkeys(count.literals))), reason=lambda side: None)


def with_an_idle_wrong_reason(formula, count):
    """No refutation would use the clause, so no certificate would show the fault."""
    binomial(formula, count)
    formula.add(formula.fresh(1), (count.why_most,))


@pytest.mark.parametrize(
    ("encode", "fault", "vertices"),
    [
        (partial(binomial, slack=-1), "loses the solution", 0),
        (partial(binomial, slack=1), "which is not a solution", 0),
        (without_repeats, "solution", 1),
        (with_an_idle_wrong_reason, r"the checker rejects .* for the clause \[2\]", 0),
        (lambda formula, count: count.literals[0], "IndexError", 0),
        (lambda formula, count: os._exit(1), "died", 0),
    ],
)
def test_the_smallest_failing_case_is_named(encode, fault, vertices):
    register_cardinality("mine", encode)
    with pytest.raises(Mismatch, match=fault) as caught:
        crosscheck(cardinality="mine")
    assert caught.value.problem.vertices == vertices
    written = str(caught.value).partition("The smallest case that fails is ")[2]
    assert eval(written, {"Problem": Problem, "Count": Count}) == caught.value.problem


def test_an_encoding_that_needs_the_colour_to_occur_is_caught(cli):
    Path("mine.py").write_text(
        "from prover.plugins import register_connectivity\n"
        "register_connectivity('mine', lambda graph: graph.formula.add(list(graph.literals.values()), None))"
    )
    result = cli("crosscheck", "--plugin=mine.py")
    assert (result.status, result.out.startswith("connectivity mine: it loses the solution []")) == (1, True)


def test_a_back_end_that_stops_early_is_caught():
    everything = runpy.run_path(SOLVERS)["try_everything"]
    register_backend("mine", lambda problem: list(everything(problem))[:1])
    with pytest.raises(Mismatch, match=r"loses the solution \[1\]"):
        crosscheck(backend="mine")


def test_an_export_with_a_plugin_is_certified_with_it(cli):
    assert cli("export", "grid:4,2", "--plugin", BDD, "--cardinality=bdd", "--out=f.cnf").status == 0
    with solvers.Solver("glucose4", CNF(from_file="f.cnf").clauses, with_proof=True) as solver:
        assert not solver.solve()
        Path("p.drat").write_text("\n".join([*solver.get_proof(), "0\n"]))
    PLUGINS.clear()
    FILES.clear()
    assert "unknown cardinality 'bdd'" in cli("certify", "grid:4,2", "p.drat", "--formula=f.cnf").err
    assert cli("certify", "grid:4,2", "p.drat", "--formula=f.cnf", "--plugin", BDD, "--json").json["certified"]
