"""Trimming and replaying proofs in compiled code, where that was built."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO

from ..checker import refutation
from ..checker.replay import Clause

try:
    from . import _proofs
except ImportError:
    IS_BUILT = False
else:
    IS_BUILT = True

BLOCK = 1 << 20


def check_proof(folder: Path, variables: int, formula: list[Clause], version: int) -> None:
    """The checker's own replay judges any proof that the compiled one does not accept."""
    if IS_BUILT:
        with (folder / "proof.lrat").open("rb") as lrat, (folder / "proof.drat").open("rb") as drat:
            if _proofs.accepts(variables, tuple(formula), lrat, drat):
                return
    refutation.check_proof(folder, variables, formula, version)


class MarkedTrace:
    """CaDiCaL's trace, with marks on the lemmas that its refutation uses. Raises ValueError if it is malformed."""

    def __init__(self, trace: IO[bytes]) -> None:
        self._trace, self._marks = trace, _proofs.start()
        for lines in blocks_from_the_end(trace):
            _proofs.mark(self._marks, lines)
        self.core = _proofs.core(self._marks)

    def write(self, core: Sequence[tuple[int, bytes]], most_kept: int, lrat: IO[bytes], drat: IO[bytes]) -> None:
        """This is the end of the trace."""
        with self._trace as trace:
            trace.seek(0)
            _proofs.write(self._marks, tuple(core), most_kept, trace, lrat, drat)


def blocks_from_the_end(file: IO[bytes]) -> Iterator[bytes]:
    """Each begins where a line does."""
    position = file.seek(0, os.SEEK_END)
    first_line = b""  # of what has been read: it may begin in an earlier block
    while position > 0:
        size = min(BLOCK, position)
        position = file.seek(position - size)
        start, line_break, rest = (file.read(size) + first_line).partition(b"\n")
        first_line = start + line_break
        yield rest
    yield first_line
