"""Writing a file whole or not at all, in folders that do not outlast their use, on disks that can fill up."""

import errno
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import TextIO

from ..errors import ProverError
from .cleanup import interrupts_held, remove, swept_if_killed

NO_ROOM = {
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "the disk is full, up to your quota",
    errno.EFBIG: "the disk is full, or limits the size of a file",
}
TEMPORARY_FILES = "temporary files, whose folder TMPDIR sets"
LOCK_PAUSE = 0.01  # seconds


class DiskFull(ProverError, OSError):
    """A write found no room."""

    def __str__(self) -> str:
        return str(self.strerror)


@contextmanager
def needing_room_for(what: object) -> Iterator[None]:
    """Turn a write that finds no room into an error that says so, and says what was being written."""
    try:
        yield
    except OSError as error:
        if isinstance(error, DiskFull) or error.errno not in NO_ROOM:
            raise
        raise DiskFull(error.errno, f"{NO_ROOM[error.errno]} ({error.strerror}): cannot write {what}") from None


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """An error in the block names this path, which the user knows, and not a hidden one that stands in for it."""
    try:
        with needing_room_for(path):
            yield
    except OSError as error:
        if error.filename is None:
            raise
        raise OSError(error.errno, error.strerror, str(path)) from None


def require_writable(path: Path) -> None:
    """A rename would replace even a file or a folder that its owner has made read-only.

    `access` also says no if another run has just taken the path away, so its answer counts only if none did.
    """
    before = identity(path)
    if before is not None and not os.access(path, os.W_OK) and identity(path) == before:
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))


def identity(path: Path) -> tuple[int, int] | None:
    """It changes when what is at the path is replaced or renamed. None if nothing is there."""
    try:
        status = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    return status.st_ino, status.st_ctime_ns


def open_text(path: Path) -> TextIO:
    """Open a file for writing text, which gets the same bytes on every system."""
    return path.open("w", encoding="utf-8", newline="\n")


@contextmanager
def _passing(path: Path) -> Iterator[Path]:
    """Whatever is at this path is removed when the block ends, however it ends."""
    absolute = os.path.abspath(path)
    with swept_if_killed(absolute):
        try:
            yield path
        finally:
            with interrupts_held():
                remove(absolute)


@contextmanager
def scratch_folder(parent: Path, prefix: str, suffix: str = "", purpose: Path | None = None) -> Iterator[Path]:
    """If it cannot be made, the error names the path that is its `purpose`, or else its parent."""
    with _passing(parent / f"{prefix}{os.urandom(6).hex()}{suffix}") as folder:
        with writing(purpose or parent):
            folder.mkdir(mode=0o700)
        yield folder


@contextmanager
def temporary_folder() -> Iterator[Path]:
    try:
        parent = Path(tempfile.gettempdir()).absolute()
    except FileNotFoundError:  # it tries to write in each of the usual folders
        raise DiskFull(errno.ENOSPC, f"the disk is full, or read-only: cannot write {TEMPORARY_FILES}") from None
    with scratch_folder(parent, "prover-") as folder:
        yield folder


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A path to write to, which takes the real one's place if all goes well. Missing folders are made."""
    with writing(path):
        if path.exists() and not path.is_file():  # a device or a pipe has no place to take
            yield path
            return
        real = Path(os.path.realpath(path))
        real.parent.mkdir(parents=True, exist_ok=True)
        require_writable(real)
        with _passing(real.with_name(f".{os.urandom(8).hex()}.partial")) as partial:
            yield partial
            _copy_access(real, partial)
            partial.replace(real)


def _copy_access(source: Path, target: Path) -> None:
    """Give the target the owner and the mode of the source, if there is one, as far as the system allows."""
    if hasattr(os, "chown"):
        with suppress(OSError):
            status = source.stat()
            os.chown(target, status.st_uid, status.st_gid)
    with suppress(OSError):
        shutil.copymode(source, target)


def write_whole(path: Path, content: bytes) -> None:
    with replacing(path) as partial:
        partial.write_bytes(content)


def keep_beside(path: Path, content: bytes) -> Path:
    """Save what a file holds before it is replaced: for runs.csv, as runs.1.csv or the next name that is free."""
    names = (path.with_stem(f"{path.stem}.{number}") for number in count(1))
    spare = next(name for name in names if not name.exists() or (name.is_file() and name.read_bytes() == content))
    if not spare.exists():
        write_whole(spare, content)
        _copy_access(path, spare)
    return spare


@contextmanager
def keeping_what_is_replaced(path: Path, warn: Callable[[str], None]) -> Iterator[None]:
    """If the block changes the file, what it held stays beside it. The copy is made first, in case of a kill."""
    if not path.is_file():
        yield
        return
    content, before = path.read_bytes(), set(path.parent.iterdir())
    spare = keep_beside(path, content)
    try:
        yield
    finally:
        if not path.is_file() or path.read_bytes() != content:
            warn(f"what {path} held is now in {spare}")
        elif spare not in before:
            spare.unlink(missing_ok=True)


@contextmanager
def locked(path: Path, waiting: Callable[[], None] = lambda: None) -> Iterator[None]:
    """Keep other runs out of the block, by a lock on this file. The system frees it if its holder is killed."""
    with path.open("ab") as file:
        while not _try_lock(file.fileno()):
            waiting()
            time.sleep(LOCK_PAUSE)
        yield


def _try_lock(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except (OSError, ImportError):  # some file systems have no locks, and the work must still be saved
        return True
    return True
