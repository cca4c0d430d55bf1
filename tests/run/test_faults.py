"""Limits, signals, full disks and closed pipes."""

import os
import pty
import resource
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import prover
from processes import all_ended, descendants, start, until
from prover.solve.backends.cadical import Cadical
from prover.solve.backends.cdcl.loop import Loop
from prover.solve.backends.glucose import Glucose
from prover.solve.encode.pipeline import encode
from prover.solve.encode.strategies import Recipe


@pytest.mark.parametrize("backend", ["cadical", "glucose", "cpsat", "search"])
def test_a_time_limit_gives_unknown(backend, cli):
    result = cli("prove", "grid:60,3", "--backend", backend, "--time-limit", 0.4, "--json")
    assert (result.status, result.json["verdict"], result.json["certified"]) == (3, "unknown", False)
    assert list(Path().glob("certificates/*")) == []


@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_a_signal_leaves_nothing_behind(number, status):
    run = start("prove", "grid:60,3", preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    children = until(lambda: descendants(run))
    os.killpg(run.pid, number)
    assert "Traceback" not in run.communicate()[1]
    assert (run.returncode, all_ended(children), list(Path().glob("certificates/*"))) == (status, True, [])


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


CALLERS = {
    "main thread": "prover.prove(prover.balanced_grid(60, 3))",
    "another thread": "threading.Thread(target=prover.prove, args=[prover.balanced_grid(60, 3)]).start()",
    "paused listing": "next(grids := prover.solutions(prover.balanced_grid(8, 4), certificate=True)); pause()",
    "outside solver": "prover.prove(prover.balanced_grid(4, 2), solver=SLEEPER)",
    "outside checker": "prover.check(prover.prove(prover.balanced_grid(4, 2), out='c').certificate, outside=SLEEPER)",
}
PRELUDE = """
import sys, threading, time, warnings, prover
warnings.filterwarnings("ignore", "a theorem says")  # it may or may not come before the signal
SLEEPER = f'{sys.executable} -c "import time; open(\\'ready\\', \\'w\\'); time.sleep(600)"'
def pause():
    open('ready', 'w')
    time.sleep(600)
"""


def start_caller(caller):
    """A Python program in the midst of a question, and the processes that it has started."""
    for name in ("temporary", "certificates"):
        Path(name).mkdir()
    environment = os.environ | {"TMPDIR": str(Path("temporary").absolute())}
    run = subprocess.Popen([sys.executable, "-c", PRELUDE + CALLERS[caller]], env=environment, stderr=subprocess.PIPE)
    expected = {"main thread": 1, "another thread": 2}.get(caller)
    until(lambda: len(descendants(run)) >= expected if expected else Path("ready").exists())
    return run, descendants(run)


@pytest.mark.parametrize("caller", CALLERS)
def test_sigterm_to_a_python_caller_leaves_nothing_behind(caller):
    run, children = start_caller(caller)
    run.terminate()
    assert (run.communicate()[1], run.returncode) == (b"", -signal.SIGTERM)
    assert os.listdir("temporary") == os.listdir("certificates") == []
    until(lambda: all_ended(children))


def test_an_outside_program_ends_with_a_caller_that_is_killed():
    run, children = start_caller("outside solver")
    run.kill()
    run.communicate()
    until(lambda: all_ended(children))


@pytest.mark.parametrize("handler", [signal.SIG_DFL, signal.SIG_IGN, print])
def test_the_callers_handler_is_as_it_was(handler, request):
    before = signal.signal(signal.SIGTERM, handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGTERM, before))
    prover.prove(prover.balanced_grid(4, 2))
    assert signal.getsignal(signal.SIGTERM) == handler


def with_room(size):
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))}


@pytest.mark.parametrize("backend", ["cadical", "glucose"])
@pytest.mark.parametrize("room", [0, 100, 5_000, 15_000])
def test_a_full_disk_says_so_and_leaves_no_half_certificate(backend, room):
    run = start("prove", "grid:6,3", "--backend", backend, **with_room(room))
    out, err = run.communicate()
    assert (run.returncode, out, err.count("\n"), list(Path().glob("certificates/*"))) == (2, "", 1, [])
    assert err.startswith("error: the disk is full")


@pytest.mark.parametrize("engine", [Cadical, Glucose])
def test_a_gap_in_the_solvers_log_is_a_full_disk_even_if_there_is_room_again(engine):
    loop = Loop(engine, encode(prover.balanced_grid(6, 3), Recipe("totalizer", "cuts")), 0, proof=True)
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (5_000, before[1]))
    try:
        list(loop.run([], 10**6))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    with pytest.raises(prover.ProverError, match="the disk is full"):
        loop.engine.trimmed()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has /dev/full")
@pytest.mark.parametrize("command", ["--help", "prove grid:4,2", "export grid:4,2"])
def test_output_to_a_full_disk_says_so(command):
    with open("/dev/full", "w") as file:
        run = start(*command.split(), stdout=file, env=os.environ | {"PYTHONUNBUFFERED": ""})
    err = run.communicate()[1]
    assert (run.returncode, err.count("\n"), err.startswith("error: the disk is full")) == (2, 1, True)


@pytest.mark.parametrize("command", ["--help", "check .", "prove grid:4,2"])
def test_no_standard_output_gets_one_line(command):
    run = start(*command.split(), preexec_fn=lambda: os.close(1))
    assert (run.communicate()[1], run.returncode, os.listdir()) == ("error: standard output is closed\n", 2, [])


@pytest.mark.parametrize(
    ("closed", "problem", "status"), [(2, "grid:4,2", 0), (2, "nonsense", 2), (0, "grid:4,2", 0), (0, "-", 2)]
)
def test_the_other_streams_may_be_closed(closed, problem, status):
    run = start("prove", problem, preexec_fn=lambda: os.close(closed))
    out, err = run.communicate()
    assert (run.returncode, "verified" in out, "Traceback" in err) == (status, status == 0, False)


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
    run = start("prove", "grid:60,3", "--time-limit", 60, stderr=terminal, env=os.environ | {"TERM": "xterm"})
    os.close(terminal)
    shown = b""
    while b" s  " not in shown and (more := os.read(screen, 1 << 16)):
        shown += more
    run.terminate()
    assert (b" s  " in shown, run.communicate()[0], run.returncode) == (True, "", 143)
