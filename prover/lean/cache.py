"""The user's compiled copy of a Lean project, which is built once for each version of its sources and of Lean.

Lean believes the compiled modules that a file imports. So each has a *seal* beside it: a digest of its bytes and of the
seals of its imports, written only after Lean has accepted it. A module whose seal is missing or wrong is compiled
again. That covers an interrupted build and a damaged file alike, and an interrupted build keeps what it finished.
"""

import hashlib
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from ..errors import CertificationError, InputError, Stopped
from ..frozen import frozen
from ..run.child import Report
from ..run.commands import run_program
from ..run.files import locked, replacing, write_whole
from .project import Module, Project
from .running import errors_in

TESTED_WITH = "4.33"


class NotBuilt(CertificationError):
    """Lean did not accept a module of the project."""


def cache_home() -> Path:
    """As the XDG specification asks, a relative XDG_CACHE_HOME is ignored."""
    chosen = Path(os.environ.get("XDG_CACHE_HOME", ""))
    return (chosen if chosen.is_absolute() else Path.home() / ".cache") / "prover"


@frozen
class Cache:
    project: Project
    program: str
    folder: Path
    """What LEAN_PATH must be, for `program` to find the compiled modules."""

    def compiled(self, module: Module) -> Path:
        return self.folder.joinpath(*module.name.split(".")).with_suffix(".olean")

    def seal_file(self, module: Module) -> Path:
        return self.compiled(module).with_suffix(".seal")

    def is_whole(self) -> bool:
        """Whether every module is as Lean wrote it, with nothing else that Lean might load in its place."""
        seals: dict[str, bytes] = {}
        for module in self.project.modules:
            seal = self._intact_seal(module, seals)
            if seal is None:
                return False
            seals[module.name] = seal
        return not self._strays()

    def complete(self, report: Report) -> None:
        """Compile whatever is missing or damaged. LEAN_PATH must be the folder."""
        if not self.is_whole():
            with building("the theorem", self.folder, report):
                self._build(report)

    def _build(self, report: Report) -> None:
        for stray in self._strays():
            _remove(stray)
        seals: dict[str, bytes] = {}
        for number, module in enumerate(self.project.modules, start=1):
            seal = self._intact_seal(module, seals)
            if seal is None:
                report(f"building the theorem, once: module {number} of {len(self.project.modules)}, {module.name}")
                self._compile(module)
                seal = self.seal(module, seals)
                write_whole(self.seal_file(module), seal)
            seals[module.name] = seal

    def _compile(self, module: Module) -> None:
        with replacing(self.compiled(module)) as output:
            arguments = [f"--root={self.project.root}", *self.project.flags, "-o", str(output), str(module.source)]
            done = run_program([self.program, *arguments])
            lines = (done.stdout + done.stderr).splitlines()
            errors = errors_in(lines)
            if output.exists() and not errors:  # Lean writes it last, and only for a module that it accepts
                return
            if not lines:
                raise Stopped("Lean was killed, perhaps for lack of memory")
            objection = (errors or lines)[0][:300]
            raise NotBuilt(f"it could not build {module.name}, which is tested with Lean {TESTED_WITH}: {objection}")

    def seal(self, module: Module, seals: Mapping[str, bytes]) -> bytes:
        context = (self.folder.name, module.name, [seals[name] for name in module.imports])
        return hashlib.sha256(repr(context).encode() + self.compiled(module).read_bytes()).hexdigest().encode()

    def _intact_seal(self, module: Module, seals: Mapping[str, bytes]) -> bytes | None:
        try:
            seal = self.seal(module, seals)
            return seal if seal == self.seal_file(module).read_bytes() else None
        except OSError:
            return None

    def _strays(self) -> list[Path]:
        """What a build does not leave there: a half-written file, say, or a folder in a file's place."""
        files = {path for module in self.project.modules for path in (self.compiled(module), self.seal_file(module))}
        folders = {folder for path in files for folder in path.parents}
        present = [self.folder, *self.folder.rglob("*")] if os.path.lexists(self.folder) else []
        return [path for path in present if path.is_symlink() or path not in (folders if path.is_dir() else files)]


def cache_for(project: Project, program: str, home: Path) -> Cache:
    asked = run_program([program, "--version"])
    if not asked.stdout.startswith("Lean"):
        said = (asked.stdout + asked.stderr).strip()[:300]
        raise NotBuilt(f"`lean --version` printed {said!r}")
    key = hashlib.sha256(f"{asked.stdout}{project.digest}".encode()).hexdigest()
    return Cache(project, program, home / f"theorem-{key[:20]}")


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    elif os.path.lexists(path):
        path.unlink()


@contextmanager
def building(what: str, folder: Path, report: Report) -> Iterator[None]:
    """One run at a time builds in a folder. The system gives the lock up when its holder ends, however that happens."""
    lock = folder.with_suffix(".lock")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        if not lock.is_file() and os.path.lexists(lock):
            _remove(lock)
        with locked(lock, lambda: report("waiting for another run to finish the build")):
            yield
    except OSError as error:
        why = error.strerror or error
        raise InputError(f"cannot build {what} in {folder}: {why}; XDG_CACHE_HOME sets where") from None
