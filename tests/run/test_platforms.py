"""The commands in a Python that lacks what macOS or Windows lacks, or that has no ortools."""

import json
import os
import signal
import sys
from pathlib import Path

import pytest

from processes import all_ended, descendants, start, until

LIKE_WINDOWS = """
import os, select, selectors, signal, subprocess, sys, types
import psutil

psutil.signal = types.SimpleNamespace(**vars(signal))  # its part for Linux needs what is taken away here

for module, names in {
    os: "fork forkpty register_at_fork waitid wait3 wait4 killpg setsid setpgid getpgid getpgrp getuid",
    signal: "SIGHUP SIGPIPE SIGKILL SIGALRM SIGCHLD pthread_sigmask alarm setitimer",
    selectors: "PollSelector EpollSelector",
}.items():
    for name in names.split():
        if hasattr(module, name):
            delattr(module, name)
for name in ("resource", "fcntl", "termios"):
    sys.modules[name] = None

start = subprocess.Popen.__init__

def start_plainly(self, *arguments, **options):
    assert not {"preexec_fn", "process_group", "start_new_session"} & options.keys()
    start(self, *arguments, **options)

subprocess.Popen.__init__ = start_plainly
"""
WITHOUT_ORTOOLS = """
import importlib.metadata, sys

sys.modules["ortools"] = None
version = importlib.metadata.version
importlib.metadata.version = lambda name: version("no-such-package" if name == "ortools" else name)
"""


def customise(text, monkeypatch):
    """Have every new interpreter run this first."""
    Path("site").mkdir()
    Path("site/sitecustomize.py").write_text(text)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(Path("site").absolute()), *sys.path]))


def output_of(*arguments):
    run = start(*arguments)
    out, err = run.communicate()
    assert (run.returncode, err) == (0, "")
    return out


def test_the_commands_need_nothing_that_windows_lacks(monkeypatch):
    customise(LIKE_WINDOWS, monkeypatch)
    assert "compare" in output_of("--help")
    assert "verified" in output_of("prove", "grid:4,2", "--out", "c")
    assert "accepts" in output_of("check", "c", "--with", f"{sys.executable} -c \"print('s VERIFIED')\"")
    row = json.loads(output_of("compare", "grid:4,2", "--backend=glucose", "--connectivity=cuts", "--json"))
    assert (row["verdict"], row["certified"], row["megabytes"]) == ("impossible", True, None)
    assert row["cpu_seconds"] > 0


def test_an_interrupt_needs_nothing_that_windows_lacks(monkeypatch):
    customise(LIKE_WINDOWS, monkeypatch)
    run = start("prove", "grid:36,3", preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    children = until(lambda: descendants(run))
    run.send_signal(signal.SIGINT)
    assert (run.communicate()[1], run.returncode) == ("interrupted\n", 130)
    assert (all_ended(children), os.listdir("certificates")) == (True, [])


def test_a_fresh_interpreter_may_print_as_it_starts(monkeypatch):
    customise("print('Welcome', end='', flush=True)", monkeypatch)
    monkeypatch.setenv("PROVER_START_METHOD", "spawn")
    assert "verified" in output_of("prove", "grid:4,2")


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_cpsat_says_that_ortools_is_missing(method, monkeypatch):
    customise(WITHOUT_ORTOOLS, monkeypatch)
    monkeypatch.setenv("PROVER_START_METHOD", method)
    run = start("prove", "grid:4,2", "--backend=cpsat")
    err = run.communicate()[1]
    assert (run.returncode, err.count("\n"), err.startswith("error: the cpsat back end needs ortools")) == (2, 1, True)


def test_compare_works_without_ortools(monkeypatch):
    customise(WITHOUT_ORTOOLS, monkeypatch)
    out = output_of("compare", "grid:4,2", "--backend=cadical,cpsat", "--connectivity=cuts", "--json", "--out=runs.csv")
    cadical, cpsat = map(json.loads, out.splitlines())
    assert (cadical["verdict"], cadical["versions"]["ortools"]) == ("impossible", None)
    assert (cpsat["verdict"], "needs ortools" in cpsat["reason"]) == ("error", True)
