"""Putting a finished result in its place, and deciding what becomes of the one that is there.

The place gets the new result, unless it holds a stronger one about the same problem. Whichever of the two does not get
the place is kept beside it. Only a result that the new one covers is deleted, or a certificate of another problem in a
folder that the user named.

Each step is one rename, so no lock is needed, and a run that is killed between two steps has deleted nothing. A folder
is deleted only after it has been renamed out of other runs' reach, and seen to be the one that was judged.
"""

import errno
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum, auto
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ..run.cleanup import interrupts_held
from ..run.files import writing
from .contents import Contents, contents_of
from .folders import ATTEMPTS, Place, foreign_file

OCCUPIED = (errno.ENOTEMPTY, errno.EEXIST, errno.ENOTDIR)
PAUSE = 0.01  # seconds between attempts


class Published(NamedTuple):
    folder: Path
    """Where the new result is."""
    earlier: Path | None
    """Where the result that it found in its place is now, unless there was none or it was replaced."""


class Fate(Enum):
    """Of the earlier result."""

    STAYS = auto()
    MOVES = auto()
    GOES = auto()


def fate_of(earlier: Contents | None, new: Contents | None, place: Place) -> Fate:
    if earlier is None or new is None:
        return Fate.MOVES
    if new.covers(earlier):
        has_more_to_show = new.is_a_sweep and not earlier.is_a_sweep and earlier.covers(new)
        return Fate.MOVES if has_more_to_show else Fate.GOES
    if not earlier.has_problem_of(new):
        return Fate.GOES if place.named_by_user and new.is_certificate else Fate.MOVES
    if earlier.covers(new) or (earlier.is_certificate and not new.is_certificate):
        return Fate.STAYS
    return Fate.MOVES


def publish(built: Path, place: Place) -> Published:
    """Move a folder out of its staging. What is to be deleted goes into that staging, and is removed with it."""
    target, staging = Path(os.path.realpath(place.folder)), built.parent
    with writing(place.folder), interrupts_held():
        kept = _start_batch(target.parent, staging) if place.in_batch else None
        for _ in range(ATTEMPTS):
            if _renamed(built, target):
                break
            judged = _stamp(target)
            new, earlier = contents_of(built), contents_of(target)
            # A file of the user's own may have been put there since the run began.
            fate = Fate.STAYS if foreign_file(target) else fate_of(earlier, new, place)
            if fate is Fate.STAYS:
                return Published(_as_typed(_keep_beside(target, built, new, staging), place), place.folder)
            displaced = _displace(target, built)
            if displaced is None:
                time.sleep(PAUSE)
                continue
            if _stamp(displaced) != judged:  # another run came between
                earlier = contents_of(displaced)
                fate = fate_of(earlier, new, place)
            if fate is Fate.GOES:
                displaced.rename(staging / displaced.name)
            else:
                kept = _keep_beside(target, displaced, earlier, staging)
            if not built.exists():
                break
        else:
            return Published(_as_typed(_keep_beside(target, built, contents_of(built), staging), place), place.folder)
    return Published(place.folder, kept and _as_typed(kept, place))


def _start_batch(folder: Path, staging: Path) -> Path | None:
    """Make the folder of a batch. If a single certificate has that name, say where it has gone."""
    kept = None
    if (folder / "claim.json").exists() and (displaced := _take_out(folder)):
        kept = _keep_beside(folder, displaced, contents_of(displaced), staging)
    folder.mkdir(exist_ok=True)
    return kept


def _keep_beside(target: Path, folder: Path, contents: Contents | None, staging: Path) -> Path:
    """Give the folder the first spare name that is free, or that holds only what it covers."""
    names = _spare_names(target, folder, contents)
    while True:
        spare = next(names)
        if _renamed(folder, spare):
            return spare
        judged, there = _stamp(spare), contents_of(spare)
        if contents and there and contents.covers(there) and not foreign_file(spare):
            displaced = _displace(spare, folder)
            if displaced is not None and _stamp(displaced) == judged:
                displaced.rename(staging / displaced.name)
            if not folder.exists():
                return spare


def _spare_names(target: Path, folder: Path, contents: Contents | None) -> Iterator[Path]:
    """What `check` would reject gets a hidden name, so that checking the folder around it passes it by."""
    if contents is not None:
        name = f"{'' if contents.is_certificate else '.'}{target.name}.{contents.label}"
    elif (folder / "claim.json").exists():
        name = f".{target.name}.unreadable"
    else:
        name = f"{target.name}.batch"
    yield target.with_name(name)
    for number in count(2):
        yield target.with_name(f"{name}-{number}")


def _displace(target: Path, folder: Path) -> Path | None:
    """Take out what is at the target and, unless another run is quicker, put the folder there with the same mode."""
    displaced = _take_out(target)
    if displaced is not None:
        try:
            shutil.copymode(displaced, folder)
            _renamed(folder, target)
        except OSError:
            with suppress(OSError):
                displaced.rename(target)
            raise
    return displaced


def _take_out(target: Path) -> Path | None:
    """Give a folder a name that no other run knows. None if it has gone or, on Windows, has a file that is open."""
    private = target.with_name(f"{target.name}.{os.urandom(6).hex()}")
    try:
        return target.rename(private)
    except (FileNotFoundError, PermissionError):
        return None


def _renamed(folder: Path, target: Path) -> bool:
    """False if there is more at the target than an empty folder."""
    with suppress(OSError):  # Windows renames nothing onto a folder, even an empty one
        if not any(target.iterdir()):
            shutil.copymode(target, folder)
            target.rmdir()
    try:
        folder.rename(target)
    except OSError as error:
        if error.errno not in OCCUPIED:
            raise
        return False
    return True


def _stamp(folder: Path) -> tuple[int, int] | None:
    """It tells one certificate from another, and a rename does not change it."""
    try:
        status = (folder / "claim.json").stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns


def _as_typed(path: Path, place: Place) -> Path:
    """A real path beside the place or its batch, as the user would write it. Past a link, there is no such way."""
    spellings = (folder / path.name for folder in place.folder.parents)
    return next((each for each in spellings if os.path.realpath(each) == str(path)), path)
