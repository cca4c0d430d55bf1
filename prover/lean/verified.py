"""The checker that is proved sound in Lean, which is compiled once into the user's cache.

Only the program is kept, with a digest of it that is written last. One whose digest is missing or wrong is built again.
"""

import hashlib
import os
import shutil
from functools import partial
from pathlib import Path

from ..checker.strict import sha256_of
from ..errors import CertificationError, InputError, Stopped
from ..run.child import Report, call_with_reports
from ..run.commands import run_program
from ..run.files import write_whole
from . import project
from .cache import TESTED_WITH, building, cache_home
from .running import HOW_TO_GET

PROGRAM = "checker.exe" if os.name == "nt" else "checker"
LAKE_FILES = ("lakefile.toml", "lake-manifest.json", "lean-toolchain")
REJECTED = "rejected: "


def objection_to(certificate: Path, progress: Report | None = None) -> str | None:
    """Why the verified checker rejects the certificate. None if it accepts it."""
    work = partial(_check, _lake(), certificate.absolute(), project.THEOREM, cache_home())
    said = call_with_reports(work, None, progress)
    return None if said == "verified" else said.removeprefix(REJECTED)


def compiled_checker() -> Path:
    return _compiled(_lake(), project.THEOREM, cache_home(), lambda line: None)


def _lake() -> str:
    lake = shutil.which("lake")
    if lake is None:
        raise InputError(f"the verified checker needs Lean, but there is no `lake` on the path; {HOW_TO_GET}")
    return lake


def _check(lake: str, certificate: Path, sources: Path, home: Path, report: Report) -> str:
    program = _compiled(lake, sources, home, report)
    report("the verified checker is running")
    done = run_program([str(program), str(certificate)])
    said = done.stdout.strip()
    if (done.status, said) != (0, "verified") and not (done.status == 1 and said.startswith(REJECTED)):
        why = done.stderr.strip()[:300] or "perhaps for lack of memory"
        raise Stopped(f"the verified checker ended with status {done.status} and no verdict: {why}")
    return said


def _compiled(lake: str, sources: Path, home: Path, report: Report) -> Path:
    """The program may load libraries from beside the Lean that built it, so each Lean has its own."""
    checker = project.read_project(sources, "Checker")
    key = hashlib.sha256(os.fsencode(os.path.realpath(lake)) + checker.digest.encode()).hexdigest()
    program = home / f"checker-{key[:20]}" / PROGRAM
    if not _is_intact(program):
        with building("the checker", program.parent, report):
            if not _is_intact(program):
                report("building the verified checker, once; this takes a few minutes")
                _build(lake, checker, program)
    return program


def _build(lake: str, checker: project.Project, program: Path) -> None:
    """In a copy of the sources, as an installed package may be read-only. An interrupted build goes on from there."""
    copy = program.with_name("build")
    for source in [*(module.source for module in checker.modules), *(checker.root / name for name in LAKE_FILES)]:
        write_whole(copy / source.relative_to(checker.root), source.read_bytes())
    done = run_program([lake, "--dir", str(copy), "build", "checker"])
    if done.status != 0:
        lines = (done.stdout + done.stderr).splitlines() or [f"exit status {done.status}"]
        objection = next((line for line in lines if "error" in line), lines[-1])[:300]
        shutil.rmtree(copy)
        raise CertificationError(f"Lean could not build the checker, which is tested with {TESTED_WITH}: {objection}")
    (copy / ".lake" / "build" / "bin" / PROGRAM).replace(program)
    write_whole(program.with_suffix(".seal"), sha256_of(program).encode())
    shutil.rmtree(copy)


def _is_intact(program: Path) -> bool:
    try:
        return os.access(program, os.X_OK) and sha256_of(program).encode() == program.with_suffix(".seal").read_bytes()
    except OSError:
        return False
