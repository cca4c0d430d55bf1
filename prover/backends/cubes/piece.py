"""A finished cube, as it travels and as it is kept: a line of JSON and then its lemmas, compressed."""

import gzip
import hashlib
import io
import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

Cube = tuple[int, ...]


@dataclass(frozen=True)
class Piece:
    cube: Sequence[int]
    """What was refuted: the cube that was asked for, perhaps narrowed by more literals."""
    seconds: float
    base: dict[str, int]
    """For each input id in the proof: the clause's position in the formula that all workers share,"""
    assumed: dict[str, int]
    """or the literal of the cube,"""
    cuts: dict[str, tuple[Sequence[int], dict[str, Any]]]
    """or the clause and reason of a cut,"""
    blocks: dict[str, Sequence[int]]
    """or the solution that the clause blocks."""

    def pack(self, lemmas: Iterable[bytes]) -> bytes:
        packed = io.BytesIO()
        with io.BufferedWriter(gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=1), 1 << 20) as file:
            file.write(json.dumps(asdict(self)).encode() + b"\n")
            file.writelines(line + b"\n" for line in lemmas)
        return packed.getvalue()

    def remainder(self, asked: Cube) -> list[Cube]:
        """The parts of the cube that was asked for that are still open, largest first."""
        return [(*self.cube[:depth], -self.cube[depth]) for depth in range(len(asked), len(self.cube))]


def read_piece(path: Path) -> Piece:
    with gzip.open(path) as file:
        return Piece(**json.loads(file.readline()))


def is_whole(path: Path) -> bool:
    try:
        return sum(1 for _ in lemmas_in(path)) >= 0 and bool(read_piece(path).cube)
    except (OSError, EOFError, ValueError, TypeError, zlib.error):
        return False


def lemmas_in(path: Path) -> Iterator[bytes]:
    with io.BufferedReader(gzip.open(path), 1 << 20) as file:
        file.readline()
        yield from file


def fingerprint(thing: object) -> str:
    return hashlib.sha256(repr(thing).encode()).hexdigest()[:24]
