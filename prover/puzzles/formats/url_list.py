"""A .urls file: one puzzle's URL on each line."""

import re

from ...io.text import numbered_lines
from .puzzlink import other_site

SEPARATORS = r"""[\s,;"'<>()“”‘’]+"""  # none of these occurs in a puzzle's URL
# Unless it holds a saved file, whose spaces and commas need not be escaped.
WITH_A_SAVED_FILE = r"""(?<![^\s,;"'<(])[^\s,;"'<(]*pzprv3[\d.]*/[^"<>\t]*"""
LIKE_A_URL = r"://|\?\w+[/=]|\w/(v:[^/]*/)?([a-z]{1,2}/)?\d+/\d+|%2[Ff]\d+%2[Ff]\d"
PART_OF_A_URL = r"[a-z]/|\?\w"
LIKE_A_DATE = r"[\d/]+"
COMMENT = r"(?:^|\s)#"


def urls_in(text: str) -> list[tuple[int, str]]:
    """Each URL with the number of its line.

    A # starts a comment. Text beside a URL is ignored, and so is a title above the first one, unless it may be a broken
    URL. Any other line is returned as if it were a URL, so that it is reported when its turn comes.
    """
    found: list[tuple[int, str]] = []
    for number, line in numbered_lines(text):
        words = _words(line.rstrip("\n"))
        urls = [word for word in words if _is_like_a_url(word)]
        if words and not urls and (found or re.search(PART_OF_A_URL, line)):
            urls = [line.strip()]
        found += [(number, url) for url in urls]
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
