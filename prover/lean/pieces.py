"""The kernel remembers all that it works out for a theorem. So a long list is defined and checked a piece at a time."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

PIECE_WORK = 30_000


class Item(NamedTuple):
    term: str
    work: int = 1
    """What it costs the kernel to check, in the steps that `limits` counts."""


def pieces_of(items: Iterable[Item], most_items: int = 200) -> Iterator[list[str]]:
    piece: list[str] = []
    work = 0
    for item in items:
        piece.append(item.term)
        work += item.work
        if work >= PIECE_WORK or len(piece) >= most_items:
            yield piece
            piece, work = [], 0
    if piece:
        yield piece


class CheckedList:
    """A list, of which a theorem called NAME_ok says that every item passes a test."""

    def __init__(self, name: str, kind: str, items: Sequence[Item], test: str) -> None:
        self.name, self._kind, self._test, self.work = name, kind, test, sum(item.work for item in items)
        self._pieces = {f"{name}{number}": piece for number, piece in enumerate(list(pieces_of(items)) or [[]])}

    def definitions(self) -> str:
        lines = (
            f"noncomputable def {name} : List {self._kind} := {listed(piece)}\n" for name, piece in self._pieces.items()
        )
        whole = halves(list(self._pieces), "({} ++ {})")
        return "".join(lines) + f"noncomputable def {self.name} : List {self._kind} := {whole}\n"

    def theorems(self) -> str:
        test = self._test
        lines = (f"theorem {name}_ok : {name}.all ({test}) = true := by decide +kernel\n" for name in self._pieces)
        whole = halves([f"{name}_ok" for name in self._pieces], "(all_append {} {})")
        return "".join(lines) + f"theorem {self.name}_ok : {self.name}.all ({test}) = true := {whole}\n"


def listed(terms: Sequence[str]) -> str:
    return "[" + ",".join(f"\n  {term}" for term in terms) + "]"


def halves(names: Sequence[str], joined: str) -> str:
    middle = len(names) // 2
    return joined.format(halves(names[:middle], joined), halves(names[middle:], joined)) if middle else names[0]
