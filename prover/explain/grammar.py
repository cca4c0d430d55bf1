"""Lists, plurals, articles and capitals in English."""

from collections.abc import Sequence

VOWELS = ("a", "e", "i", "o", "u")


def listed(names: Sequence[str], conjunction: str = "and") -> str:
    if len(names) <= 1:
        return "".join(names)
    return f"{', '.join(names[:-1])} {conjunction} {names[-1]}"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def with_article(noun: str) -> str:
    return f"an {noun}" if noun.startswith(VOWELS) else f"a {noun}"


def capital(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"
