"""Trim an LRAT trace to what its refutation uses, with deletions of our own.

A trace numbers its clauses as CaDiCaL does: input clauses take, in order, the ids that lemmas did
not. Its own deletions are ignored, because an incremental CaDiCaL restores clauses silently. The
trace is read backwards in blocks and the useful lines are spooled to disk, so memory holds ids only.
"""

import os
import tempfile
from array import array
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import IO

from ..errors import ProverError

BLOCK = 1 << 20


@dataclass(frozen=True)
class Trimmed:
    core: dict[bytes, int]
    """For the id of each input clause that the refutation uses, its position in the input. In input order."""
    spool: IO[bytes]

    def lemmas(self) -> Iterator[tuple[bytes, bytes, list[bytes], list[bytes]]]:
        """Each useful lemma in order: its id, its literals with their 0, its hints, and the ids it uses last."""
        with self.spool:
            for line in reversed_lines(self.spool):
                name, literals, hints, dead = line.split(b"|")
                yield name, literals, hints.split(), dead.split()


def trim(trace: IO[bytes]) -> Trimmed:
    spool = tempfile.TemporaryFile(buffering=BLOCK)  # noqa: SIM115 (Trimmed.lemmas closes it)
    needed: set[bytes] = set()
    lemma_ids = array("q")
    refuted = False
    for line in reversed_lines(trace):
        name, _, rest = line.partition(b" ")
        if rest[:1] == b"d":
            continue
        lemma_ids.append(int(name))
        if name in needed:
            needed.remove(name)
        elif refuted or rest[:2] != b"0 ":
            continue
        refuted = True
        cut = 1 if rest[:1] == b"0" else rest.index(b" 0 ") + 2
        hints = rest[cut:-1]
        fresh = set(hints.split()) - needed
        needed |= fresh
        spool.write(b"%b|%b|%b|%b\n" % (name, rest[:cut], hints, b" ".join(sorted(fresh))))
    if not refuted:
        raise ProverError("the solver's proof is cut short; is the disk that holds temporary files full?")
    lemma_ids.reverse()
    return Trimmed({name: int(name) - 1 - bisect_left(lemma_ids, int(name)) for name in sorted(needed, key=int)}, spool)


def write_proofs(trimmed: Trimmed, clauses: Sequence[Sequence[int]], lrat: IO[bytes], drat: IO[bytes]) -> None:
    """Write both text forms, with the core's clauses numbered from 1 and the lemmas following without gaps."""
    ids = {name: b"%d" % number for number, name in enumerate(trimmed.core, 1)}
    texts = {name: (" ".join(map(str, clauses[place])) + " 0").encode() for name, place in trimmed.core.items()}
    renumber, join = ids.__getitem__, b" ".join
    for number, (name, literals, hints, dead) in enumerate(trimmed.lemmas(), len(ids) + 1):
        lrat.write(b"%d %b %b 0\n" % (number, literals, join(map(renumber, hints))))
        drat.write(literals + b"\n")
        ids[name], texts[name] = b"%d" % number, literals
        if dead and literals != b"0":
            lrat.write(b"%d d %b 0\n" % (number, join(map(ids.pop, dead))))
            # DRAT checkers ignore the deletion of a unit, some with a warning.
            drat.writelines([b"d %b\n" % text for text in map(texts.pop, dead) if text.count(b" ") > 1])


def reversed_lines(file: IO[bytes]) -> Iterator[bytes]:
    position, partial = file.seek(0, os.SEEK_END), b""
    while position:
        size = min(BLOCK, position)
        position = file.seek(position - size)
        partial, *lines = (file.read(size) + partial).split(b"\n")
        yield from filter(None, reversed(lines))
    if partial:
        yield partial
