"""Write a trimmed proof as standard LRAT and DRAT, numbered without gaps and with deletions of our own."""

from collections.abc import Sequence
from typing import IO

from ..native.proofs import MarkedTrace
from .lemmas import TrimmedProof
from .trim import MINUS

DELETED_TOGETHER = 200  # clauses


def write_proof(proof: TrimmedProof, core: Sequence[bytes], lrat: IO[bytes], drat: IO[bytes]) -> None:
    """`core` has the text of each clause that the proof uses, in the order of their positions."""
    if isinstance(proof.lemmas, MarkedTrace):
        names = map(int, sorted(proof.core, key=proof.core.__getitem__))
        proof.lemmas.write(list(zip(names, core, strict=True)), DELETED_TOGETHER, lrat, drat)
        return
    numbers = {position: b"%d" % number for number, position in enumerate(proof.positions, 1)}
    ids = {name: numbers[position] for name, position in proof.core.items()}  # the new id of each clause in use
    texts = dict(zip(numbers.values(), core, strict=True))  # by the new ids
    last_id = len(core)
    done_with: list[bytes] = []
    most_kept = 0 if proof.may_have_rat_steps else DELETED_TOGETHER  # a RAT step is sound only once those have gone
    for name, text, hints, last_uses in proof.lemmas:
        if len(done_with) > most_kept:
            deleted = list(map(ids.pop, dict.fromkeys(done_with)))
            lrat.write(b"%d d %b 0\n" % (last_id, b" ".join(deleted)))
            # DRAT checkers ignore the deletion of a unit, some with a warning. A unit's text has one space.
            drat.write(b"".join([b"d %b\n" % each for each in map(texts.pop, deleted) if each.count(b" ") > 1]))
            done_with.clear()
        if MINUS in hints:
            cited = [b"-" + ids[hint[1:]] if hint.startswith(b"-") else ids[hint] for hint in hints.split()]
        else:
            cited = list(map(ids.__getitem__, hints.split()))
        last_id += 1
        ids[name] = new_id = b"%d" % last_id
        texts[new_id] = text
        lrat.write(b"%b %b %b 0\n" % (new_id, text, b" ".join(cited)))
        drat.write(text + b"\n")
        done_with += last_uses.split()
