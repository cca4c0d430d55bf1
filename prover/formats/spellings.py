"""Names such as Lima and LIMA, which may be one vertex or two. Only the file's author knows, so they are asked."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Set

from ..errors import InputError

# What one name may have in one spelling and lack in another: accents, a terminal's colour codes, leading zeros, spaces
# and punctuation between letters, and stray marks at the end.
INCIDENTAL = re.compile(
    r"[\u0300-\u036f]|\x1b\[[\d;]*m|^\+?0*(?=\d+$)|(?<=[^\W\d])[\s_.'’‘–-]+(?=\w)|(?<=\D)\s|\s(?=\D)|[.,;:]+$"
)
IN_QUOTES = re.compile(r"""^['"‘“](.+)['"’”]$""")


def check_spellings(names: Iterable[str], declared: Set[str]) -> None:
    """Refuse two names that look alike, unless each is declared by a line of its own."""
    spellings = defaultdict(list)
    for name in names:
        spellings[_appearance(name)].append(name)
    twins = [group for group in spellings.values() if len(group) > 1]
    letters = [group for group in twins if all(len(name) == 1 and name.isalpha() for name in group)]
    if len(letters) > 1:  # a, A, b and B are two series of names
        twins = [group for group in twins if group not in letters]
    for group in twins:
        if not declared >= set(group):
            first, second, *_ = sorted(group, key=lambda name: name in declared)
            raise InputError(
                f"{first!r:.40} and {second!r:.40} look like one name; "
                "spell them alike, or give each a line of its own if they are two"
            )


def _appearance(name: str) -> str:
    plain = INCIDENTAL.sub("", IN_QUOTES.sub(r"\1", unicodedata.normalize("NFKD", name)))
    return "".join(filter(str.isprintable, plain)).casefold()
