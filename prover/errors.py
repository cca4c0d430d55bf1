"""The errors that prover raises on purpose."""

import errno
import traceback
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

OUT_OF_MEMORY = "memory ran out"
SIGNS_OF_NO_MEMORY = (
    "failed to map segment",
    "cannot map zero-fill pages",
    "cannot allocate memory",
    "can't start new thread",
    "std::bad_alloc",
    "error return without exception set",
    "returned null without setting an exception",
)
"""What compiled libraries and their loader say, and Python when it has no room for a stack or a MemoryError."""


class ProverError(Exception):
    """Something that a user should be told in one line."""


class InputError(ProverError, ValueError):
    """A problem, solution, option or folder that cannot be used as given."""


class FalseLemma(InputError):
    """What was stated in `implied()` does not follow from the rules. `solution` obeys them, and breaks it."""

    def __init__(self, message: str, solution: Any = None) -> None:
        super().__init__(message)
        self.solution = solution


class Interrupted(KeyboardInterrupt):
    """Ctrl-C came while an optimum's bounds were moving. `answer` has them, and their certificate is in its place."""

    def __init__(self, answer: Any) -> None:
        super().__init__(answer.headline())
        self.answer = answer


class CertificationError(ProverError):
    """A back end's answer failed its check. This is a bug in prover or in a solver, and no answer is given."""


class Stopped(ProverError):
    """A limit was reached before the work was done."""


class Misfit(Exception):
    """What is offered as a solution is not even of the form of one. The message says where."""


def is_lack_of_memory(error: BaseException) -> bool:
    """A MemoryError is only one of the ways in which it shows."""
    if isinstance(error, MemoryError) or (isinstance(error, OSError) and error.errno == errno.ENOMEM):
        return True
    if any(sign in str(error).lower() for sign in SIGNS_OF_NO_MEMORY):
        return True
    return error.__cause__ is not None and is_lack_of_memory(error.__cause__)


@contextmanager
def needing_memory() -> Iterator[None]:
    """Memory is a limit like any other, so running out of it raises Stopped."""
    try:
        yield
    except Exception as error:
        if not is_lack_of_memory(error):
            raise
        _release_frames(error)
        raise Stopped(OUT_OF_MEMORY) from None


def _release_frames(error: BaseException | None) -> None:
    """A traceback keeps alive all that its functions had built, and even a message needs some memory."""
    while error is not None:
        traceback.clear_frames(error.__traceback__)
        error = error.__context__


def check_choice(what: str, chosen: object, known: Collection[str]) -> None:
    if chosen not in list(known):
        raise InputError(f"unknown {what} {chosen!r}; choose from {', '.join(known)}")


def suggestion(word: object, known: Iterable[object]) -> str:
    """The end of a message about a misspelt word, or nothing if no known word is close to it."""
    from difflib import get_close_matches

    if not isinstance(word, str):
        return ""
    spellings = {each.casefold(): each for each in known if isinstance(each, str)}
    close = get_close_matches(word.casefold(), spellings, 1)
    return f"; did you mean {spellings[close[0]]!r}?" if close else ""
