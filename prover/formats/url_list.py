"""A .urls file: one puzzle's URL on each line."""

import re

from .other_sites import other_site
from .reading import Warn
from .text import lines_in_words

SEPARATORS = r"""[\s,;"'<>()“”‘’]+"""  # none of these occurs in a puzzle's URL
# Unless it holds a saved file, whose spaces and commas need not be escaped.
WITH_A_SAVED_FILE = r"""(?<![^\s,;"'<(])[^\s,;"'<(]*pzprv3[\d.]*/[^"<>\t]*"""
LIKE_A_URL = r"://|\?\w+[/=]|\w/(v:[^/]*/)?([a-z]{1,2}/)?\d+/\d+|%2[Ff]\d+%2[Ff]\d"
LIKE_A_DATE = r"[\d/]+"
COMMENT = r"(?:^|\s)#"


def urls_in(text: str, warn: Warn) -> list[tuple[int, str]]:
    """Each URL with the number of its line.

    A # starts a comment. Text beside a URL is ignored, and so is a title above the first one. Any other line is
    returned as if it were a URL, so that it is reported when its turn comes.
    """
    found: list[tuple[int, str]] = []
    doubtful = []
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text), 1):
        words = _words(line)
        urls = [word for word in words if _is_like_a_url(word)]
        if words and not urls:
            like_a_broken_url = len(words) == 1 and re.search("[a-z]/", line)
            if found or like_a_broken_url:
                urls = [line.strip()]
            elif re.search(r"[a-z]/|\?\w", line):
                doubtful.append(number)
        found += [(number, url) for url in urls]
    if doubtful:
        warn(f"{lines_in_words(doubtful)}: skipped as a title, but it may be a broken URL")
    return found


def _words(line: str) -> list[str]:
    before_comment = re.split(COMMENT, line, maxsplit=1)[0]
    saved = re.search(WITH_A_SAVED_FILE, line) if "pzprv3" in before_comment else None
    if saved and " " in saved[0].strip() and "%20" not in saved[0]:
        return [*_words(line[: saved.start()]), saved[0].strip()]
    return [word for word in re.split(SEPARATORS, before_comment) if word]


def _is_like_a_url(word: str) -> bool:
    if re.search(LIKE_A_URL, word):
        return not re.fullmatch(LIKE_A_DATE, word)
    return "/" in word and other_site(word) is not None
