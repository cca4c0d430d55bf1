"""Where certificates go. One is built in a hidden *staging* folder beside its place, checked there, and renamed."""

import hashlib
import json
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..checker.certificate import FILES
from ..checker.parts import LEMMAS, PART_FILES, PARTS
from ..errors import InputError
from ..flat.problem import Problem
from ..frozen import frozen
from ..run.cleanup import is_running
from ..run.files import identity, require_writable, scratch_folder, writing

STAGING_NAME = re.compile(r"\.(?P<certificate>.*)\.(?P<process>\d+)\.\w+\.partial")
ENTRY_NAME = re.compile(r"\.?\d+(\.[\w.-]+)?")  # a batch's entry, or what is kept beside one
START_OF_A_CLAIM = re.compile(rb'\s*\{\s*"format":\s*\d+,\s*"claim":')
ATTEMPTS = 100  # at a folder that other runs keep replacing


@frozen
class Place:
    """Where a run means to put its certificate. `publishing` decides whether it may."""

    folder: Path
    named_by_user: bool = False
    """Was this very folder given with --out? An entry of a batch or a table has a name that prover chose."""
    in_batch: bool = False
    """Then the folder around it is the batch's, which is left untouched until there is an answer to put in it."""


def default_folder(name: str) -> Path:
    safe = re.sub(r"[^\w.-]+", "-", name).strip(".-")[:100]
    return Path("certificates", safe or "problem")


def name_of(problem: Problem) -> str:
    if problem.origin.name:
        return problem.origin.name
    return "problem-" + hashlib.sha256(json.dumps(problem.to_json()).encode()).hexdigest()[:8]


def prepare(folder: Path) -> None:
    """Refuse a folder that cannot take a certificate or a batch, before any time is spent on solving."""
    real = Path(os.path.realpath(folder))
    with writing(folder):
        if (foreign := foreign_file(real)) is not None:
            raise InputError(f"{foreign} is not part of a certificate; choose another folder with --out")
        if Path.cwd().is_relative_to(real):
            raise InputError("the certificate needs a folder of its own, not the current one; name one with --out")
        real.parent.mkdir(parents=True, exist_ok=True)
        require_writable(real.parent)
        require_writable(real)
    _remove_abandoned_stagings(real)


@contextmanager
def staging(place: Place) -> Iterator[Path]:
    """A scratch folder beside the certificate's place, or beside its batch, which is prepared once for all entries."""
    if not place.in_batch:
        prepare(place.folder)
    folder = place.folder.parent if place.in_batch else place.folder
    real = Path(os.path.realpath(folder))
    with scratch_folder(real.parent, f".{real.name}.{os.getpid()}.", ".partial", folder) as scratch:
        yield scratch


class ResumeFolder:
    """Where finished cubes wait for the next run. Each search has a folder of its own in it."""

    def __init__(self, place: Place) -> None:
        real = Path(os.path.realpath(place.folder))
        self.path = real.with_name(f".{real.name}.cubes")
        self._at_the_start = self._last_changes()

    def remove_what_was_used(self) -> None:
        """The searches that this run did not work on are another problem's, or another question's, and stay."""
        for search, _ in self._last_changes() - self._at_the_start:
            shutil.rmtree(search, ignore_errors=True)
        with suppress(OSError):
            self.path.rmdir()

    def _last_changes(self) -> set[tuple[Path, int]]:
        try:
            return {(search, search.stat().st_mtime_ns) for search in self.path.iterdir()}
        except OSError:
            return set()


def foreign_file(place: Path) -> Path | None:
    """Something at this path that is no part of a certificate or a batch, if there is anything.

    Another run may replace the folder while it is looked through. What was seen counts only if none did.
    """
    for _ in range(ATTEMPTS):
        before = identity(place)
        if before is None:
            return None
        with suppress(FileNotFoundError):
            foreign = _foreign_file(place)
            if foreign is None or identity(place) == before:
                return foreign
    raise InputError(f"{place} keeps changing; choose another folder with --out")


def _foreign_file(folder: Path) -> Path | None:
    if not folder.is_dir():
        return folder if folder.exists() else None
    for entry in sorted(folder.iterdir()):
        if entry.is_symlink():
            return entry
        if not entry.is_dir():
            if not (entry.name in FILES and entry.is_file() and _has_claim(folder)):
                return entry
        elif entry.name in (PARTS, LEMMAS) and _has_claim(folder):
            if found := _foreign_file_among_parts(entry):
                return found
        elif _is_batch_entry(entry):
            if found := _foreign_file(entry):
                return found
        elif not STAGING_NAME.fullmatch(entry.name):
            return entry
    return None


def _foreign_file_among_parts(parts: Path) -> Path | None:
    for part in sorted(parts.iterdir()):
        if part.is_symlink() or not part.is_dir() or not part.name.isdecimal():
            return part
        for entry in sorted(part.iterdir()):
            if entry.is_symlink() or not entry.is_file() or entry.name not in PART_FILES:
                return entry
    return None


def _is_batch_entry(folder: Path) -> bool:
    """A folder that merely has a number for its name is not one."""
    return ENTRY_NAME.fullmatch(folder.name) is not None and _has_claim(folder) and not _has_claim(folder.parent)


def _has_claim(folder: Path) -> bool:
    try:
        with (folder / "claim.json").open("rb") as file:
            return START_OF_A_CLAIM.match(file.read(200)) is not None
    except OSError:
        return False


def _remove_abandoned_stagings(place: Path) -> None:
    """A run that was killed leaves its staging behind."""
    for entry in place.parent.glob(".*.partial"):
        named = STAGING_NAME.fullmatch(entry.name)
        if named and named["certificate"] == place.name and not is_running(int(named["process"])):
            shutil.rmtree(entry, ignore_errors=True)
