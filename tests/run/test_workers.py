"""Batches and cubes on workers. Each test runs on the processes of this machine, and again on a Dask cluster."""

import json
import os
import pickle
import signal
import sys
from itertools import combinations
from pathlib import Path

import dratify
import networkx
import psutil
import pytest

import prover
from clusters import Cluster
from processes import all_ended, descendants, start, until
from prover import balanced_grid
from prover.checker.parts import require_cover
from prover.solve.backends import schedule
from prover.solve.backends.cadical import Cadical
from prover.solve.backends.cdcl import methods
from prover.solve.backends.cubes import coordinator, trial
from prover.solve.backends.cubes.worker import CubeTask
from prover.solve.backends.interface import Task
from prover.solve.meter import Meter
from prover.solve.options import Options

# Small slices, so that small problems are split and narrowed, whatever the trial says.
ALWAYS_SPLIT = """
from prover.solve.backends import schedule
from prover.solve.backends.cdcl import methods
from prover.solve.backends.cubes import coordinator

methods.FIRST_SLICE = methods.FIRST_TRY = 20
coordinator.CUBE_CONFLICTS, coordinator.CUBES_PER_WORKER = 150, 3
coordinator.Coordinator.should_take_over = lambda self: True
"""
# The fourth part to be written is left unfinished by a worker that then hangs.
ONE_WORKER_HANGS = """
import os, time
from pathlib import Path
from prover.solve.backends.cubes import worker

def write_part(*arguments, write=worker.write_part):
    write(*arguments)
    if len(list(Path().glob(".c.cubes/*/*.part"))) >= 3 and not os.path.lexists("hanging"):
        try:
            os.symlink(str(os.getpid()), "hanging")
        except FileExistsError:
            return
        time.sleep(600)

worker.write_part = write_part
"""
SUDOKUS = ".2.4.4.221434321\n12\n1234341221434320\n11..............\n"


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    running = Cluster(tmp_path_factory.mktemp("cluster"))
    running.add_worker()
    running.add_worker()
    yield running
    running.end()


@pytest.fixture(params=["processes", pytest.param("cluster", marks=pytest.mark.slow)])
def workers(request):
    """The flags that ask for them."""
    return (
        ["--workers", "2"]
        if request.param == "processes"
        else ["--cluster", request.getfixturevalue("cluster").address]
    )


@pytest.fixture
def split(workers, tmp_path_factory):
    """Starts a command that splits its problem, in a fork and in a fresh interpreter alike."""

    def start_splitting(*arguments, hanging=False):
        site = tmp_path_factory.mktemp("site")
        (site / "sitecustomize.py").write_text(ALWAYS_SPLIT + (ONE_WORKER_HANGS if hanging else ""))
        environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(site), *sys.path])}
        return start(*arguments, *workers, "--out=c", "--json", env=environment)

    return start_splitting


def long_enough_to_interrupt(workers):
    """Our own workers can be made to hang. Those of the cluster need a problem that takes a while."""
    return ["grid:16,3"] if "--cluster" in workers else ["grid:6,3", "--no-walls"]


def answer_of(run):
    out, err = run.communicate(timeout=120)
    assert "Traceback" not in err
    return json.loads(out)


def kept_parts():
    return sorted(Path().glob(".c.cubes/*/*.part"))


@pytest.mark.parametrize("backend", ["cadical", "glucose"])
def test_each_cube_is_a_part_that_any_checker_can_take(backend, split):
    answer = answer_of(split("prove", "grid:6,3", "--no-walls", "--backend", backend))
    assert (answer["verdict"], os.listdir()) == ("impossible", ["c"])
    assert prover.check("c", balanced_grid(6, 3)).sha256 == prover.check("c", workers=2).sha256 == answer["sha256"]
    parts = sorted(Path("c/parts").iterdir())
    assert len(parts) == len(answer["statistics"]["cube_seconds"]) >= 2
    for part in parts:
        formula = dratify.parse_dimacs_file(str(part / "formula.cnf"))
        assert dratify.check_proof(formula, (part / "proof.drat").read_text()).ok


def test_a_witness_ends_the_search(split):
    answer = answer_of(split("prove", "grid:8,4", "--no-witness-first", "--no-construction"))
    assert (answer["verdict"], answer["certified"], os.listdir()) == ("possible", True, ["c"])


def test_a_count_is_split(split):
    answer = answer_of(split("count", "grid:5,4"))
    assert (answer["count"], answer["certified"], Path("c/parts").is_dir()) == (88, True, True)
    assert answer_of(split("count", "grid:5,4", "--no-certificate"))["count"] == 88


def test_an_optimum_is_split(split):
    networkx.write_edgelist(networkx.mycielski_graph(5), "m.edges", data=False)
    assert "chromatic number is 5" in answer_of(split("chromatic", "m.edges"))["statement"]
    assert (Path("c/parts").is_dir(), prover.check("c", "m.edges").verified) == (True, True)


def test_an_encoding_on_trust_gives_files_but_no_certificate(split):
    answer = answer_of(split("prove", "grid:6,3", "--no-walls", "--cardinality", "pysat-totalizer"))
    assert (answer["verdict"], answer["certified"], answer["files"]) == ("impossible", False, "c")
    assert not prover.check("c")


def test_a_killed_worker_costs_only_its_cube(split, workers, request):
    on_a_cluster = "--cluster" in workers
    victim = request.getfixturevalue("cluster").add_worker() if on_a_cluster else None
    run = split("prove", *long_enough_to_interrupt(workers), hanging=True)
    if on_a_cluster:
        until(lambda: descendants(victim))
    else:
        until(Path("hanging").is_symlink)
        victim = psutil.Process(int(os.readlink("hanging")))
    victim.kill()
    answer = answer_of(run)
    assert (answer["verdict"], answer["certified"]) == ("impossible", True)


def test_a_killed_run_resumes_and_redoes_a_damaged_part(split, workers):
    problem = long_enough_to_interrupt(workers)
    first = split("prove", *problem, hanging=True)
    until(lambda: len(kept_parts()) >= 3)
    children = descendants(first)
    first.kill()
    first.communicate()
    until(lambda: all_ended(children))
    Path("hanging").unlink(missing_ok=True)
    damaged, *sound = kept_parts()
    assert not Path("c").exists()
    (damaged / "proof.lrat").write_bytes((damaged / "proof.lrat").read_bytes()[:-9])
    answer = answer_of(split("prove", *problem))
    assert (answer["verdict"], answer["certified"], os.listdir()) == ("impossible", True, ["c"])
    assert answer["statistics"]["cubes_resumed"] == len(sound)


def test_a_batch_comes_back_in_order(workers, cli):
    Path("many.sdm").write_text(SUDOKUS * 3)
    result = cli("unique", "many.sdm", *workers, "--json")
    assert [each["verdict"] for each in result.objects] == ["multiple", "error", "unique", "impossible"] * 3
    assert cli("check", "certificates/many", "--problem", "many.sdm").out.count("verified") == 9


def test_each_problem_of_a_batch_has_its_own_time_limit(workers, cli):
    sizes = "from prover import balanced_grid\n\ndef problem(n):\n    return balanced_grid(n, 3)\n"
    Path("grids.py").write_text(sizes)
    result = cli("prove", "grids.py", "--set", "n=6,150,7", *workers, "--time-limit", 3, "--json")
    assert [each["verdict"] for each in result.objects] == ["impossible", "unknown", "impossible"]
    assert sorted(os.listdir("certificates/grids")) == ["1", "3"]


# On one machine


def test_workers_open_no_socket_and_end_with_the_run():
    run = start("table", "--max-n", 60, "--workers", 2, "--json")
    assert [json.loads(run.stdout.readline())["k"] for _ in range(5)] == [0, 1, 0, 1, 2]
    family = [psutil.Process(run.pid), *descendants(run)]
    sockets = [each for process in family for each in process.net_connections("all")]
    run.terminate()
    assert (run.communicate()[1], len(family) >= 3, sockets) == ("", True, [])
    until(lambda: all_ended(family))


def test_workers_need_no_dask(cli, monkeypatch, forked):
    monkeypatch.setitem(sys.modules, "distributed", None)
    Path("many.sdm").write_text(SUDOKUS)
    assert len(cli("unique", "many.sdm", "--workers", 2, "--json").objects) == 4
    assert prover.prove(balanced_grid(6, 3), workers=2).certified


def test_a_batch_outlives_the_killing_of_its_workers_both_busy_and_idle():
    Path("waits.py").write_text(
        "import os, time\nfrom prover import balanced_grid\n\ndef problem(n):\n"
        "    while n == 5 and not os.path.exists('killed'):\n        time.sleep(0.02)\n"
        "    return balanced_grid(n, 2)\n"
    )
    run = start("prove", "waits.py", "--set", "n=2..5", "--workers", 4, "--json")
    first = [run.stdout.readline() for _ in range(3)]
    victims = descendants(run)
    run.send_signal(signal.SIGSTOP)  # so that it finds them all dead at once
    for worker in victims:
        worker.kill()
    until(lambda: all_ended(victims))
    Path("killed").touch()
    run.send_signal(signal.SIGCONT)
    answers = [json.loads(line) for line in [*first, *run.stdout]]
    assert (run.wait(), len(victims) > 1, [answer["certified"] for answer in answers]) == (0, True, [True] * 4)


def test_a_batch_keeps_its_workers_warm(cli):
    Path("who.py").write_text(
        "import os\nfrom prover import balanced_grid\n\n"
        "def problem(n):\n    open(f'{os.getpid()}.pid', 'w').close()\n    return balanced_grid(n, 2)\n"
    )
    assert len(cli("prove", "who.py", "--set", "n=2..9", "--workers", 2, "--json").objects) == 8
    assert len({path.stem for path in Path().glob("*.pid")} - {str(os.getpid())}) <= 2


def plan_for(graph, colours):
    problem = prover.graph_colouring(graph, colours)
    problem_and_recipe = pickle.dumps((problem, Task(problem, Options(), Meter()).recipe))
    plans = []
    trial.make_plan(CubeTask(problem_and_recipe, Cadical, 0, False), 20, 2, None, plans.append)
    require_cover(plans[0].cubes)
    return plans[0]


@pytest.mark.slow
def test_the_trial_splits_a_random_graph_but_not_the_queens():
    cells = [(r, c) for r in range(9) for c in range(9)]
    attacks = [
        (a, b)
        for a, b in combinations(cells, 2)
        if a[0] == b[0] or a[1] == b[1] or abs(a[0] - b[0]) == abs(a[1] - b[1])
    ]
    assert plan_for(networkx.gnp_random_graph(110, 0.5, seed=2), 12).pays
    assert not plan_for(networkx.Graph(attacks), 9).pays


@pytest.mark.parametrize(
    ("size", "first_slice"), [(10, 100), pytest.param(24, methods.FIRST_SLICE, marks=pytest.mark.slow)]
)
def test_a_problem_that_is_not_split_gets_the_same_proof_as_on_one_core(size, first_slice, forked, monkeypatch):
    def make_plan(*arguments):
        Path("tried").touch()
        trial.make_plan(*arguments)

    def should_take_over(self, as_it_is=coordinator.Coordinator.should_take_over):
        until(Path("tried").exists)
        return as_it_is(self)

    monkeypatch.setattr(coordinator, "make_plan", make_plan)
    monkeypatch.setattr(coordinator.Coordinator, "should_take_over", should_take_over)
    monkeypatch.setattr(methods, "FIRST_SLICE", first_slice)
    monkeypatch.setattr(schedule, "ARGUMENTS", schedule.Method("arguments", share=1e9))  # splitting waits for them
    monkeypatch.setattr(methods, "FIRST_TRY", min(first_slice, methods.FIRST_TRY))
    one, two = (prover.prove(balanced_grid(size, 3), workers=workers, out=str(workers)) for workers in (1, 2))
    assert (one.certified, two.certified, Path("tried").exists()) == (True, True, True)
    assert Path("1/proof.lrat").read_bytes() == Path("2/proof.lrat").read_bytes()
