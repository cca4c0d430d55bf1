"""Where results come from: the versions, the machine and the command. The host and the user are not named."""

import hashlib
import os
import platform
import re
import shutil
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

from ..errors import ProverError
from ..run.commands import words_of
from ..run.measuring import measured
from ..run.registration.loading import FILES, installed
from ..version import VERSION

LIBRARIES = ("python-sat", "ortools", "highspy", "pybliss")
VERSIONS = ("prover", "python", *LIBRARIES)
MACHINE = ("cpu", "cores", "memory_gigabytes", "os")
PATIENCE = 3  # seconds for a program to say its version


@dataclass(frozen=True)
class Provenance:
    """Early releases recorded only versions."""

    versions: dict[str, Any] = field(default_factory=dict)
    solvers: dict[str, dict[str, Any]] = field(default_factory=dict)
    """For each outside solver's command, its program's `version` and `sha256`."""
    plugins: dict[str, Any] = field(default_factory=dict)
    """The version of each plugin's package, and the hash of each file of plugins."""
    machine: dict[str, Any] = field(default_factory=dict)
    command: str = ""
    """A line for each different command that added rows."""

    def differences(self, other: "Provenance") -> list[str]:
        """What makes the times of the two incomparable. A new kernel, or more memory, does not."""
        ours, theirs = self._what_times_depend_on(), other._what_times_depend_on()
        return [
            f"{name} {ours[name]}, not {theirs[name]}"
            for name in ours
            if name in theirs and str(ours[name]) != str(theirs[name])
        ]

    def _what_times_depend_on(self) -> dict[str, Any]:
        facts = self.versions | self.plugins | {name: self.machine.get(name) for name in ("cpu", "cores")}
        for command, program in self.solvers.items():
            facts[f"the program of {command!r} with SHA-256"] = str(program.get("sha256") or "")[:12]
        return {name: value for name, value in facts.items() if value}

    def continued_by(self, later: "Provenance") -> "Provenance":
        commands = dict.fromkeys([*self.command.splitlines(), later.command])
        versions = self.versions | {name: number for name, number in later.versions.items() if number}
        solvers, plugins = self.solvers | later.solvers, self.plugins | later.plugins
        return Provenance(versions, solvers, plugins, self.machine or later.machine, "\n".join(commands))


def provenance_now(solvers: list[str], plugins: list[tuple[str, str]], command: str) -> Provenance:
    machine = dict(zip(MACHINE, (_cpu_model(), os.cpu_count(), _memory_gigabytes(), platform.platform()), strict=True))
    programs = {solver: _program_of(solver) for solver in solvers}
    return Provenance(versions(), programs, _sources_of(plugins), machine, " ".join(command.splitlines()))


def versions() -> dict[str, str | None]:
    libraries = {name: _installed_version(name) for name in LIBRARIES}
    return {"prover": VERSION, "python": platform.python_version(), **libraries}


def _installed_version(library: str) -> str | None:
    try:
        return version(library)
    except PackageNotFoundError:
        return None


def _sources_of(plugins: list[tuple[str, str]]) -> dict[str, str]:
    """A plugin that the caller's own script registers has no source to record."""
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
        run = measured(argv, PATIENCE)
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


def _memory_gigabytes() -> float | None:
    try:
        import psutil  # type: ignore[import-untyped]
    except ImportError:
        return None
    return round(float(psutil.virtual_memory().total) / 2**30, 1)
