"""Where results come from: the versions, the machine and the command. The host and the user are not named."""

import hashlib
import os
import platform
import re
import shutil
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, partial
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

from ..errors import ProverError
from ..run.child import call_in_child
from ..run.commands import run_program, words_of
from ..run.installations import source_digest
from ..run.registration.loading import FILES
from ..run.registration.table import PLUGINS, installed
from ..version import VERSION
from .rows import Row, solvers_in

LIBRARIES = ("python-sat", "ortools", "highspy", "pybliss")
VERSIONS = ("prover", "python", *LIBRARIES, "build")
MACHINE = ("cpu", "cores", "memory_gigabytes", "os")
TIME_TO_SAY_VERSION = 3  # seconds

Provenance = dict[str, Any]
"""It has the keys of a JSON file of results that `provenance_of` gives."""


def provenance_of(configurations: Sequence[Row], command: str) -> Provenance:
    import psutil  # type: ignore[import-untyped]

    gigabytes = round(psutil.virtual_memory().total / 2**30, 1)
    return {
        "versions": versions(),
        "solvers": {solver: _program_of(solver) for solver in solvers_in(configurations)},
        "plugins": _plugins_in(configurations),
        "machine": dict(zip(MACHINE, (_cpu_model(), os.cpu_count(), gigabytes, platform.platform()), strict=True)),
        "command": " ".join(command.splitlines()),
    }


def differences(one: Provenance, other: Provenance) -> str:
    """What makes the times of the two incomparable, if anything. A new kernel, or more memory, does not."""
    ours, theirs = _what_times_depend_on(one), _what_times_depend_on(other)
    differing = [name for name in ours if ours[name] != theirs.get(name, ours[name])]
    return "; ".join(f"{name} {ours[name]}, not {theirs[name]}" for name in differing)


def _what_times_depend_on(provenance: Provenance) -> dict[str, str]:
    facts = {"build": "unrecorded"} | provenance["versions"] | provenance["plugins"]
    facts |= {name: provenance["machine"].get(name) for name in ("cpu", "cores")}
    for command, program in provenance["solvers"].items():
        facts[f"the program of {command!r} with SHA-256"] = str(program.get("sha256") or "")[:12]
    return {name: str(value) for name, value in facts.items() if value}


def versions() -> dict[str, str | None]:
    libraries = {name: _installed_version(name) for name in LIBRARIES}
    return {"prover": VERSION, "python": platform.python_version(), **libraries, "build": _build()}


@cache
def _build() -> str:
    """Two clones can have the same version number, and still differ in speed."""
    return f"sha256:{source_digest()[:12]}"


def _installed_version(library: str) -> str | None:
    try:
        return version(library)
    except PackageNotFoundError:
        return None


def _plugins_in(configurations: Sequence[Row]) -> dict[str, str]:
    """The version of each one's package, and the hash of each file. One that a script registers has neither."""
    plugins = [(kind, name) for kind, name in PLUGINS if any(each[kind] == name for each in configurations)]
    if not plugins:
        return {}
    packages = [point.dist for kind, name in plugins for point in installed(kind) if point.name == name and point.dist]
    hashes = {Path(path).name: f"sha256:{hashlib.sha256(content).hexdigest()[:12]}" for path, content in FILES.items()}
    return {package.name: package.version for package in packages} | hashes


def _program_of(command: str) -> dict[str, Any]:
    """The hash tells two builds apart, and serves for a program that does not know --version."""
    program = shutil.which(words_of(command)[0])
    if program is None:
        return {"version": None, "sha256": None}
    sha256 = None
    with suppress(OSError), open(program, "rb") as file:
        sha256 = hashlib.file_digest(file, "sha256").hexdigest()
    said = _first_line_from([program, "--version"])
    return {"version": said if said and re.search(r"\d", said) else None, "sha256": sha256}


def _first_line_from(argv: list[str]) -> str | None:
    try:
        run = call_in_child(partial(run_program, argv), time.monotonic() + TIME_TO_SAY_VERSION)
    except ProverError:
        return None
    lines = run.stdout.strip().splitlines()
    return lines[0][:200] if lines and run.status == 0 else None


def _cpu_model() -> str:
    if sys.platform == "darwin" and (model := _first_line_from(["sysctl", "-n", "machdep.cpu.brand_string"])):
        return model
    with suppress(OSError):
        if found := re.search(r"^model name\s*: (.+)", Path("/proc/cpuinfo").read_text("utf-8"), re.MULTILINE):
            return found[1].strip()
    return platform.processor() or platform.machine()
