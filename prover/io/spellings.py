"""Names such as Lima and LIMA, which may be one vertex or two. Only the file's author knows, so they are asked."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Set

from ..errors import InputError

# What a name may have in one spelling and lack in another.
INCIDENTAL = re.compile(
    r"[\u0300-\u036f]"  # accents
    r"|\x1b\[[\d;]*+m"  # a terminal's colour codes
    r"|^(?=\+?\d++$)\+?0*(?=\d)"  # leading zeros
    r"|(?<=[^\W\d_])[\s_.'’‘–-]++(?=\w)"  # spaces and punctuation after a letter
    r"|(?<=\D)\s|\s(?=\D)"  # any other space, unless it keeps two numbers apart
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
    plain = INCIDENTAL.sub("", IN_QUOTES.sub(r"\1", unicodedata.normalize("NFKD", name).rstrip(".,;:") or name))
    return "".join(filter(str.isprintable, plain)).casefold()
