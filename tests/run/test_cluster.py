"""What can go wrong with a Dask cluster. `test_workers` has what it shares with the processes of one machine."""

import os
import socket
import sys
from pathlib import Path

import pytest

from clusters import Cluster
from processes import descendants, start, until

pytestmark = pytest.mark.slow


def test_a_lost_scheduler_gives_unknown(tmp_path, request):
    doomed = Cluster(tmp_path)
    request.addfinalizer(doomed.end)
    worker, run = doomed.add_worker(), start("prove", "grid:34,3", "--cluster", doomed.address)
    until(lambda: descendants(worker))
    doomed.processes[0].kill()
    out, err = run.communicate()
    assert (run.returncode, out.startswith("unknown: the cluster"), err) == (3, True, "")


def test_an_unreachable_cluster_is_an_error(cli, monkeypatch, forked):
    monkeypatch.setattr("prover.run.cluster.CONNECT_SECONDS", 0.5)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        result = cli("prove", "grid:4,2", "--cluster", f"127.0.0.1:{unused.getsockname()[1]}")
        Path("two.sdm").write_text(".2.4.4.221434321\n" * 2)
        cli("prove", "two.sdm", "--out", "c")
        batch = cli("prove", "two.sdm", "--out", "c", "--cluster", f"127.0.0.1:{unused.getsockname()[1]}")
    assert (result.status, "cannot reach a Dask scheduler" in result.err) == (2, True)
    assert (batch.status, sorted(os.listdir("c"))) == (2, ["1", "2"])


INSTALLATIONS = {  # what makes a process's installation differ, and what is then said of it
    "no prover": ("import sys; sys.modules['prover'] = None", "lacks prover"),
    "old prover": ("import prover; prover.__version__ = '0.0.1'", "has prover 0.0.1, but this machine has"),
    "other build": (
        "import prover.run.installations as i; i.source_digest = str",
        "has another build of prover",
    ),
    "old Dask": (
        "import distributed.versions as v; info = v.get_package_info\n"
        "v.get_package_info = lambda names: info(names) | {'distributed': '2020.1.0'}",
        "has Dask 2020.1.0, but this machine has",
    ),
}


def installation(name):
    Path("site").mkdir()
    Path("site/sitecustomize.py").write_text(INSTALLATIONS[name][0])
    return {"PYTHONPATH": os.pathsep.join([str(Path("site").absolute()), *sys.path])}


@pytest.mark.parametrize("name", ["no prover", "old Dask"])
def test_an_unfit_scheduler_is_named(name, tmp_path, request, cli):
    unfit = Cluster(tmp_path, **installation(name))
    request.addfinalizer(unfit.end)
    result = cli("prove", "grid:4,2", "--cluster", unfit.address)
    assert (result.status, result.err.count("\n")) == (2, 1)
    assert result.err.startswith(f"error: the scheduler at {unfit.address} {INSTALLATIONS[name][1]}")


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("no prover", "prove grid:34,3"),
        ("old prover", "table --max-n 3"),
        ("other build", "prove grid:34,3"),
    ],
)
def test_an_unfit_worker_is_named_whenever_it_joins(name, command, tmp_path, request):
    empty = Cluster(tmp_path)
    request.addfinalizer(empty.end)
    run = start(*command.split(), "--cluster", empty.address)
    request.addfinalizer(run.kill)
    empty.add_worker(**installation(name))
    err = run.communicate(timeout=90)[1]
    assert (run.returncode, err.count("\n"), err.startswith("error: the worker at tcp://127.0.0.1:")) == (2, 1, True)
    assert INSTALLATIONS[name][1] in err


def test_a_worker_without_prover_is_named_when_it_joins_a_batch_under_way(tmp_path, request):
    busy = Cluster(tmp_path)
    request.addfinalizer(busy.end)
    worker, run = busy.add_worker(), start("table", "--max-n", 40, "--cluster", busy.address)
    request.addfinalizer(run.kill)
    until(lambda: descendants(worker))
    busy.add_worker(**installation("no prover"))
    assert ("lacks prover" in run.communicate(timeout=90)[1], run.returncode) == (True, 2)
