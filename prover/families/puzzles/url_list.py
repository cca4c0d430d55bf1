"""A .urls file: one puzzle a line."""

import re
from functools import partial

from ...problem import Problem
from ..text import Entry, located
from .catalogue import puzzle

SEPARATORS = r"""[\s,;"'<>()“”‘’]+"""  # none of these occurs in a puzzle's URL
LIKE_A_URL = r"://|\?\w+/|\w/(v:[^/]*/)?([a-z]/)?\d+/\d+"


def url_entries(text: str, standard_rules: bool) -> list[Entry]:
    """Lines that start with # are comments. Text beside a URL is ignored, and so is a title above the first one."""
    entries: list[Entry] = []
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text), 1):
        words = [word for word in re.split(SEPARATORS, re.split(r"(?:^|\s)#", line)[0]) if word]
        urls = [word for word in words if re.search(LIKE_A_URL, word) and not re.fullmatch(r"[\d/]+", word)]
        if words and not urls and (entries or (len(words) == 1 and re.search("[a-z]/", line))):
            urls = [line.strip()]  # no title, so it is reported
        entries += [partial(_build, number, url, standard_rules) for url in urls]
    return entries


def _build(number: int, url: str, standard_rules: bool) -> Problem:
    with located(f"line {number}"):
        return puzzle(url, standard_rules=standard_rules)
