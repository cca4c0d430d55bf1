"""Limits, signals, full disks and closed pipes."""

import os
import pty
import resource
import signal
import sys
from pathlib import Path

import pytest

from processes import all_ended, descendants, start, until


@pytest.mark.parametrize("backend", ["cadical", "glucose", "cpsat", "search"])
def test_a_time_limit_gives_unknown(backend, cli):
    result = cli("prove", "grid:60,3", "--backend", backend, "--time-limit", 0.4, "--json")
    assert (result.status, result.json["verdict"], result.json["certified"]) == (3, "unknown", False)
    assert list(Path("certificates").iterdir()) == []


@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_a_signal_leaves_nothing_behind(number, status):
    run = start("prove", "grid:60,3", preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    children = until(lambda: descendants(run))
    os.killpg(run.pid, number)
    assert "Traceback" not in run.communicate()[1]
    assert (run.returncode, all_ended(children), list(Path("certificates").iterdir())) == (status, True, [])


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux ends a child with its parent")
def test_a_kill_leaves_the_earlier_certificate(cli):
    cli("prove", "grid:4,2", "--out", "c")
    run = start("prove", "grid:60,3", "--out", "c")
    children = until(lambda: descendants(run))
    run.kill()
    run.communicate()
    until(lambda: all_ended(children))
    assert cli("check", "c", "--problem", "grid:4,2").status == cli("prove", "grid:4,2", "--out", "c").status == 0
    assert os.listdir() == ["c"]


def test_a_dead_solver_is_not_a_refutation():
    run = start("prove", "grid:60,3")
    until(lambda: descendants(run))[0].kill()
    assert (run.communicate()[0].startswith("unknown: the solver's process died"), run.returncode) == (True, 3)


@pytest.mark.parametrize("room", [100, 20_000, 70_000])
def test_a_full_disk_leaves_no_half_certificate(room):
    run = start("prove", "grid:6,3", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
    out, err = run.communicate()
    assert (run.returncode, out, err.count("\n"), list(Path("certificates").iterdir())) == (2, "", 1, [])


def test_a_closed_pipe_ends_a_listing_quietly():
    run = start("solutions", "grid:10,5", "--connect", "none", "--backend", "search")
    assert "#" in run.stdout.readline()
    run.stdout.close()
    assert (run.stderr.read(), run.wait()) == ("", 0)


def test_a_closed_pipe_is_never_taken_for_verified():
    reader, writer = os.pipe()
    os.close(reader)
    assert start("check", ".", stdout=writer).wait() == 141


def test_a_terminal_shows_progress():
    screen, terminal = pty.openpty()
    run = start("prove", "grid:60,3", "--time-limit", 2, stderr=terminal, env=os.environ | {"TERM": "xterm"})
    assert run.communicate()[0].startswith("unknown")
    os.set_blocking(screen, False)
    assert b" s  " in os.read(screen, 1 << 16)
