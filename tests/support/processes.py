"""Running prover as a real process, and watching what it starts."""

import subprocess
import sys
import time

import psutil


def start(*arguments, **options):
    defaults = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, "start_new_session": True}
    return subprocess.Popen([sys.executable, "-m", "prover", *map(str, arguments)], **(defaults | options))


def until(condition, patience=90):
    """Wait for something that has to happen. The patience only keeps a failure from hanging."""
    give_up = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < give_up
        time.sleep(0.02)
    return result


def descendants(process):
    return psutil.Process(process.pid).children(recursive=True)


def all_ended(processes):
    def has_ended(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return all(map(has_ended, processes))
