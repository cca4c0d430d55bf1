"""The lemmas of a trimmed proof, and the layout in which they are spooled to disk.

A proof can have millions of lemmas, and most of its text is only ever copied. So the fields stay bytes, as the
solver wrote them, and are parsed only where they are needed.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..frozen import frozen
from ..native.proofs import MarkedTrace

EMPTY_CLAUSE = b"0"


class Lemma(NamedTuple):
    name: bytes
    """The id by which later lemmas cite it."""
    text: bytes
    """Its literals, and a closing 0."""
    hints: bytes
    """The ids of the clauses from which it follows by unit propagation, in order, with spaces between them.

    In a RAT step, the negative id of each clause that is resolved with comes before the hints for that resolvent.
    """
    last_uses: bytes = b""
    """Those of its hints that no later lemma cites."""

    @staticmethod
    def of(name: bytes, literals: Iterable[int], hints: Sequence[bytes]) -> "Lemma":
        return Lemma(name, b" ".join(b"%d" % literal for literal in (*literals, 0)), b" ".join(hints))

    def literals(self) -> list[int]:
        return list(map(int, self.text.split()[:-1]))


def packed(name: bytes, text: bytes, hints: bytes, last_uses: bytes) -> bytes:
    """A lemma as a line, with its line break."""
    return b"%b|%b|%b|%b\n" % (name, text, hints, last_uses)


def unpacked(lines: Iterable[bytes]) -> Iterator[Lemma]:
    return (Lemma._make(line.split(b"|")) for line in lines)


@frozen
class TrimmedProof:
    """A refutation with nothing that it does not use."""

    core: dict[bytes, int]
    """For the id of each input clause that it uses, that clause's position in the formula."""
    lemmas: Iterable[Lemma] | MarkedTrace
    """They can be read once, or written once by the compiled code."""
    variables: int = 0
    """The highest variable, if the lemmas may have some that the formula lacks."""
    may_have_rat_steps: bool = False

    @property
    def positions(self) -> list[int]:
        """Those of the clauses that it uses, in order."""
        return sorted(self.core.values())
