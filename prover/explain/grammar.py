"""Lists, articles, capitals and signs, as a page writes them."""

from collections.abc import Sequence

VOWELS = ("a", "e", "i", "o", "u")


def listed(names: Sequence[str], conjunction: str = "and") -> str:
    if len(names) <= 1:
        return "".join(names)
    return f"{', '.join(names[:-1])} {conjunction} {names[-1]}"


def with_article(noun: str) -> str:
    return f"an {noun}" if noun.startswith(VOWELS) else f"a {noun}"


def capital(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]


def figure(number: int | None) -> str:
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    return f"+{number}" if number > 0 else figure(number)
