"""Trim an LRAT trace to what its refutation uses, and find where each clause is last needed.

A line of the trace is `ID LITERALS 0 HINTS 0`. It numbers its clauses as CaDiCaL does: input clauses
take, in order, the ids that lemmas did not. Its own deletions are ignored, because an incremental
CaDiCaL restores clauses silently. The trace is read backwards in blocks and the useful lines are
spooled to disk, so memory holds ids only.
"""

import tempfile
from array import array
from bisect import bisect_left
from collections.abc import Iterator
from itertools import filterfalse
from typing import IO

from ..errors import ProverError
from ..native.proofs import IS_BUILT, MarkedTrace, blocks_from_the_end
from .lemmas import EMPTY_CLAUSE, TrimmedProof, packed, unpacked

BLOCK = 1 << 20
DELETION, MINUS = b"d-"
CUT_SHORT = "the solver's proof is cut short; is the disk that holds temporary files full?"


def trim_from_cadical(trace: IO[bytes]) -> TrimmedProof:
    """Like `trim`, in compiled code if that was built. Then the trace has to stay open until the proof is written."""
    if not IS_BUILT:
        return trim(trace)
    try:
        marked = MarkedTrace(trace)
    except ValueError:
        raise ProverError(CUT_SHORT) from None
    if marked.core is None:
        raise ProverError(CUT_SHORT)
    return TrimmedProof({b"%d" % name: number for name, number in marked.core}, marked)


def trim(trace: IO[bytes]) -> TrimmedProof:
    spool = tempfile.TemporaryFile(buffering=BLOCK)  # noqa: SIM115 (reversed_lines closes it)
    needed: set[bytes] = set()  # the ids that later lemmas cite, and that we have not come to yet
    lemma_ids = array("q")
    seen_empty_clause = False
    for line in reversed_lines(trace):
        name, _, rest = line.partition(b" ")
        if not rest or rest[0] == DELETION:
            continue
        lemma_ids.append(int(name))
        if name in needed:
            needed.remove(name)
            literals, _, hints = rest.partition(b" 0 ")
            text = literals + b" 0"
        elif not seen_empty_clause and rest.startswith(b"0 "):
            seen_empty_clause = True
            text, hints = EMPTY_CLAUSE, rest[2:]
        else:
            continue
        hints = hints[: hints.rindex(b"0")]  # without the closing 0, and any carriage return
        if MINUS in hints:
            hints, cited = _without_idle_resolvents(hints, needed)
        else:
            cited = hints.split()
        last_uses = list(filterfalse(needed.__contains__, cited))
        needed.update(last_uses)
        spool.write(packed(name, text, hints, b" ".join(last_uses)))
    if not seen_empty_clause:
        raise ProverError(CUT_SHORT)
    spool.flush()  # so that a full disk is met here
    lemma_ids.reverse()
    core = {}
    for name in needed:  # what is still needed is input clauses
        earlier_lemmas = bisect_left(lemma_ids, int(name))
        core[name] = int(name) - 1 - earlier_lemmas
    return TrimmedProof(core, unpacked(reversed_lines(spool)))


def _without_idle_resolvents(hints: bytes, needed: set[bytes]) -> tuple[bytes, list[bytes]]:
    """A RAT step's hints for just the clauses that are still there once it is trimmed, and the ids that they cite."""
    shared, *resolvents = hints.split(b"-")
    groups = {group[0]: group[1:] for group in map(bytes.split, resolvents)}
    cited = dict.fromkeys(shared.split())
    kept: set[bytes] = set()
    while more := [name for name in groups if name not in kept and (name in needed or name in cited)]:
        kept.update(more)
        cited.update((hint, None) for name in more for hint in groups[name])
    words = [word for name, group in groups.items() if name in kept for word in (b"-" + name, *group)]
    return b" ".join([*shared.split(), *words]), list(cited)


def reversed_lines(file: IO[bytes]) -> Iterator[bytes]:
    """The lines that are not empty, from the last, without their line breaks. The file is closed at the end."""
    with file:
        for lines in blocks_from_the_end(file):
            yield from filter(None, reversed(lines.split(b"\n")))
