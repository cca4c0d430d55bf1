"""Questions from several threads, and children that are fresh interpreters."""

import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

import prover
from processes import until
from prover import balanced_grid
from prover.proof.folders import Place, staging
from prover.proof.publishing import publish
from prover.run.child import call_in_child
from prover.run.files import require_writable


def test_threads_ask_at_once():
    def count(backend):
        return prover.count(balanced_grid(5, 4), backend=backend, out=backend, time_limit=100).count

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(count, ["cpsat", "search", "cadical"])) == [88] * 3


def test_threads_with_one_folder_leave_one_certificate():
    with ThreadPoolExecutor(2) as pool:
        answers = list(pool.map(lambda k: prover.prove(balanced_grid(4, k), out="c"), [2, 3, 2, 3]))
    assert prover.check("c").sha256 in [answer.sha256 for answer in answers]
    assert os.listdir() == ["c"]


@pytest.mark.parametrize("entry", ["c", "c/1"])
def test_publishing_loses_nothing_under_any_amount_of_rivalry(entry):
    place = Place(Path(entry), in_batch=entry != "c")

    def keep_publishing(name):
        for number in range(40):
            with staging(place) as scratch:
                (scratch / "built").mkdir()
                text = f'{{"format": 1, "claim": "possible", "solutions": [], "colours": "{name}{number % 20}"}}'
                for file in ("problem.json", "claim.json"):
                    (scratch / "built" / file).write_text(text)
                publish(scratch / "built", place)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(keep_publishing, "abcd"))
    claims = {path.parent: path.read_text() for path in Path().rglob("claim.json")}
    assert (len(set(claims.values())), Path(entry) in claims, list(Path().rglob(".*"))) == (80, True, [])
    assert all((folder / "problem.json").read_text() == text for folder, text in claims.items())


@pytest.mark.parametrize("comes_back", [False, True])
def test_a_folder_that_a_rival_has_just_taken_away_is_not_read_only(monkeypatch, comes_back):
    def access_during_a_rivals_renames(path, mode):
        path.rename("taken")
        if comes_back:
            Path("rival").rename(path)
        return False

    for name in ("c", "rival"):
        Path(name).mkdir()
    monkeypatch.setattr(os, "access", access_during_a_rivals_renames)
    require_writable(Path("c"))
    monkeypatch.setattr(os, "access", lambda path, mode: False)
    with pytest.raises(PermissionError):
        require_writable(Path("taken"))


def test_a_listing_outlives_the_thread_that_began_it():
    grids = prover.solutions(balanced_grid(6, 3, connect="none"), limit=500)
    first = threading.Thread(target=next, args=[grids])
    first.start()
    first.join()
    assert (len(list(grids)), grids.answer.extra["listed"]) == (499, 500)


def test_threads_share_a_listing():
    grids = prover.solutions(balanced_grid(5, 4))
    with ThreadPoolExecutor(3) as pool:
        shares = list(pool.map(list, [grids] * 3))
    assert len({str(grid) for share in shares for grid in share}) == sum(map(len, shares)) == 88


def test_a_fresh_interpreter_never_runs_the_callers_script():
    Path("script.py").write_text("from prover import *\nprint('once')\nprint(prove(balanced_grid(4, 2)).verdict)")
    environment = os.environ | {"PROVER_START_METHOD": "spawn"}
    run = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True, env=environment)
    assert (run.stdout, run.stderr) == ("once\nimpossible\n", "")


def test_a_fresh_interpreter_follows_the_caller_and_then_retires(monkeypatch):
    monkeypatch.setenv("PROVER_START_METHOD", "spawn")
    with pytest.raises(prover.InputError, match="no colour"):
        prover.minimise(balanced_grid(4, 3), "green")
    for folder in ("first", "second"):
        Path(folder).mkdir()
        monkeypatch.chdir(folder)
        assert prover.check(prover.prove(balanced_grid(4, 2)).certificate)
    monkeypatch.setattr("prover.run.cleanup.IDLE_SECONDS", 0.1)
    child = call_in_child(os.getpid)
    until(lambda: not psutil.pid_exists(child))
