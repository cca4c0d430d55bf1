from typing import IO

def accepts(variables: int, formula: tuple[tuple[int, ...], ...], lrat: IO[bytes], drat: IO[bytes], /) -> bool:
    """True only if `checker.replay.replay` would accept the proof. False says nothing."""

def start() -> object:
    """What keeps the marks on one trace."""

def mark(marks: object, lines: bytes, /) -> None:
    """Take the whole lines of the trace that come just before those of the last call."""

def core(marks: object, /) -> list[tuple[int, int]] | None:
    """The id of each input clause that is used, with its number among the inputs. None if there is no empty clause."""

def write(
    marks: object,
    core: tuple[tuple[int, bytes], ...],
    most_kept: int,
    trace: IO[bytes],
    lrat: IO[bytes],
    drat: IO[bytes],
    /,
) -> None:
    """`core` has the ids and texts of the input clauses in their new order. The trace is read from where it stands."""
