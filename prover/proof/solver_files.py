"""Reading a proof as solvers write it: DRAT or LRAT, as text or in binary, and perhaps compressed.

In binary, a step is the byte `a` or `d` and then numbers, and a zero byte ends each list. A number n is written as
2|n|, plus 1 if it is negative, seven bits to a byte from the lowest, with the top bit set on all but the last byte.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import IO, NamedTuple

from ..errors import CertificationError
from ..io.text import NotDecompressed, decompressing

BLOCK = 1 << 16
RECORDS_LOOKED_AT = 100
BYTE_ORDER_MARK = b"\xef\xbb\xbf"


class BadProof(CertificationError):
    """The message goes on from "the proof"."""


class Step(NamedTuple):
    deletes: bool
    numbers: list[int]
    """A clause's literals. In LRAT, a lemma's id comes before them, and a deletion has ids instead."""
    hints: list[int] | None = None
    """Only a lemma of LRAT has them."""

    @property
    def is_empty_clause(self) -> bool:
        return not self.deletes and len(self.numbers) == (0 if self.hints is None else 1)


@contextmanager
def open_result(path: Path) -> Iterator[IO[bytes]]:
    """What a solver wrote, which is compressed if its name says so."""
    try:
        with path.open("rb") as raw, decompressing(raw, str(path)) as file:
            yield file
    except NotDecompressed as error:
        raise CertificationError(str(error)) from None


def is_binary(file: IO[bytes]) -> bool:
    """Text has no zero byte. This leaves the file at its start."""
    start = file.read(BLOCK)
    file.seek(0)
    return b"\0" in start


def steps_in(path: Path) -> Iterator[Step]:
    """The steps up to the empty clause, which has to come."""
    with open_result(path) as file:
        for step in _binary_steps(file) if is_binary(file) else text_steps(file):
            yield step
            if step.is_empty_clause:
                return
        is_empty = file.tell() == 0
    raise BadProof("is empty" if is_empty else "ends before the empty clause, so it is cut short")


def text_steps(file: IO[bytes]) -> Iterator[Step]:
    for number, line in enumerate(file, 1):
        words = line.removeprefix(BYTE_ORDER_MARK).split()
        if not words or words[0] in (b"c", b"s"):  # a proof on standard output comes with the solver's own lines
            continue
        if words[-1] != b"0":
            raise BadProof(f"is cut short, or is neither DRAT nor LRAT: line {number} does not end in 0")
        deletes = b"d" in words[:2]
        try:
            numbers = list(map(int, words[words.index(b"d") + 1 if deletes else 0 : -1]))
        except ValueError:
            raise BadProof(f"is neither DRAT nor LRAT: line {number} has more than numbers") from None
        if deletes or 0 not in numbers:
            yield Step(deletes, numbers)
        else:
            end = numbers.index(0)
            yield Step(False, numbers[:end], numbers[end + 1 :])


def _binary_steps(file: IO[bytes]) -> Iterator[Step]:
    records = _records(file)
    first = list(islice(records, RECORDS_LOOKED_AT))
    is_lrat = any(record[:1] not in (b"a", b"d") for record in first)  # a list of hints has no such letter
    records = chain(first, records)
    for record in records:
        if record[:1] not in (b"a", b"d"):
            raise BadProof("is neither DRAT nor LRAT: a step neither adds nor deletes")
        deletes = record.startswith(b"d")
        if deletes or not is_lrat:
            yield Step(deletes, _numbers(record[1:]))
        elif (hints := next(records, None)) is not None:
            yield Step(False, _numbers(record[1:]), _numbers(hints))


def _records(file: IO[bytes]) -> Iterator[bytes]:
    """What stands before each zero byte."""
    unfinished = b""
    while block := file.read(BLOCK + len(unfinished)):
        *records, unfinished = (unfinished + block).split(b"\0")
        yield from records


def _numbers(record: bytes) -> list[int]:
    numbers = []
    value = shift = 0
    for byte in record:
        value |= (byte & 0x7F) << shift
        if byte & 0x80:
            shift += 7
            if shift > 64:
                raise BadProof("is neither DRAT nor LRAT: a number is too long")
        else:
            numbers.append(-(value // 2) if value % 2 else value // 2)
            value = shift = 0
    return numbers
