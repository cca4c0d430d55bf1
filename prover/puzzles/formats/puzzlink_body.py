"""A cursor in the body of a puzz.link URL, and the ways to write one, from which the genres build their codecs.

No body at all is a blank board. One that stops part of the way has been cut short, since puzz.link writes out even
the last blanks. Surplus text is ignored, as some published links have it.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import Generic, TypeVar

from ...errors import InputError
from ...frozen import frozen
from .puzzlink import Address

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"

T_co = TypeVar("T_co", covariant=True)
T = TypeVar("T")
P = TypeVar("P")


@frozen
class Code(Generic[T_co]):
    """What a character or a few stand for: the clues of the next places, and then so many blank places."""

    clues: Sequence[T_co] = ()
    blanks: int = 0


class Body:
    def __init__(self, address: Address) -> None:
        self.genre, self.flags = address.genre, address.flags
        self.rows, self.columns = address.rows, address.columns
        self._text = address.body
        self._position = 0

    @property
    def is_finished(self) -> bool:
        return self._position == len(self._text)

    def fill(
        self,
        places: Sequence[P],
        read_code: Callable[["Body"], Code[T]],
        is_complete: Callable[[dict[P, T]], bool] = lambda found: False,
    ) -> dict[P, T]:
        """Read codes until the places are used up, and return the clue of each place that has one.

        The body may stop sooner only if `is_complete` can tell from the clues so far that none is missing.
        """
        found: dict[P, T] = {}
        filled = 0
        while self._text and filled < len(places):
            if self.is_finished and is_complete(found):
                break
            if self.is_finished:
                raise InputError(
                    "the URL ends before the board does; copy all of it, "
                    "or open it on puzz.link and export it again if the rest is meant to be blank"
                )
            code = read_code(self)
            found.update(zip(places[filled : filled + len(code.clues)], code.clues, strict=False))
            filled += len(code.clues) + code.blanks
        return found

    def skip(self, characters: str) -> bool:
        """Pass the next character if it is one of these."""
        if self.is_finished or self._text[self._position] not in characters:
            return False
        self._position += 1
        return True

    def character(self) -> str:
        if self.is_finished:
            raise InputError("the URL ends in the middle of a clue")
        self._position += 1
        return self._text[self._position - 1]

    def number(self, base: int, length: int = 1) -> int:
        value = 0
        for _ in range(length):
            digit = DIGITS.find(self.character(), 0, base)
            if digit < 0:
                raise self.unexpected()
            value = value * base + digit
        return value

    def unexpected(self) -> InputError:
        """The error for the character just read."""
        character = self._text[self._position - 1]
        return InputError(f"character {self._position} of the URL's body, {character!r}, is no {self.genre} clue")


def digits_of(value: int, base: int, length: int) -> list[int]:
    """The value's last digits in this base, the most significant first."""
    return [(value // base**place) % base for place in reversed(range(length))]


def in_base(value: int, base: int, length: int) -> str:
    if not 0 <= value < base**length:
        raise InputError(f"a puzz.link URL has no code for this clue, as {value} is too large")
    return "".join(DIGITS[digit] for digit in digits_of(value, base, length))


def packed(digits: Sequence[int], base: int, per_character: int) -> str:
    """Several digits to a character, with zeros to fill the last."""
    groups = (digits[start : start + per_character] for start in range(0, len(digits), per_character))
    return "".join(
        DIGITS[sum(digit * base ** (per_character - place) for place, digit in enumerate(group, 1))] for group in groups
    )


def with_runs_of_blanks(codes: Iterable[str | None], one_blank: str = "g") -> str:
    """The codes in order, where None is a blank. The letters from `one_blank` to z stand for ever more blanks."""
    letters = DIGITS[DIGITS.index(one_blank) :]
    text = []
    for is_blank, run in groupby(codes, key=lambda code: code is None):
        if is_blank:
            whole_letters, rest = divmod(len(list(run)), len(letters))
            text += [letters[-1] * whole_letters, letters[rest - 1] if rest else ""]
        else:
            text += filter(None, run)
    return "".join(text)
