"""A finished cube, as it travels and as it is kept: a line of JSON and then its lemmas, compressed."""

import gzip
import hashlib
import io
import json
import zlib
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Cube = tuple[int, ...]


@dataclass(frozen=True)
class Piece:
    cube: Sequence[int]
    """What was refuted: the cube that was asked for, perhaps narrowed by more literals."""
    split: int = 0
    """If not 0, nothing was refuted, and the cube is to be split on this variable."""
    seconds: float = 0
    base: dict[str, int] = field(default_factory=dict)
    """For each input id in the proof: the clause's position in the formula that all workers share,"""
    assumed: dict[str, int] = field(default_factory=dict)
    """or the literal of the cube,"""
    cuts: dict[str, tuple[Sequence[int], dict[str, Any]]] = field(default_factory=dict)
    """or the clause and reason of a cut,"""
    blocks: dict[str, Sequence[int]] = field(default_factory=dict)
    """or the solution that the clause blocks."""

    def pack(self, lemmas: Iterable[bytes]) -> bytes:
        packed = io.BytesIO()
        with io.BufferedWriter(gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=1), 1 << 20) as file:
            file.write(json.dumps(vars(self)).encode() + b"\n")
            file.writelines(line + b"\n" for line in lemmas)
        return packed.getvalue()

    def remainder(self, asked: Cube) -> list[Cube]:
        """The parts of the cube that was asked for that are still open, largest first."""
        if self.split:
            return [(*asked, -self.split), (*asked, self.split)]
        return [(*self.cube[:depth], -self.cube[depth]) for depth in range(len(asked), len(self.cube))]


def read_piece(path: Path) -> Piece:
    with gzip.open(path) as file:
        return Piece(**json.loads(file.readline()))


def is_whole(path: Path) -> bool:
    try:
        read_piece(path)
        deque(lemmas_in(path), 0)  # gzip tests its checksum at the end
    except (OSError, EOFError, ValueError, TypeError, zlib.error):
        return False
    return True


def lemmas_in(path: Path) -> Iterator[bytes]:
    with io.BufferedReader(gzip.open(path), 1 << 20) as file:
        file.readline()
        yield from file


def fingerprint(thing: object) -> str:
    return hashlib.sha256(repr(thing).encode()).hexdigest()[:24]
