"""A pzprv3 file with an answer entered, or a link that holds one, offered as a solution."""

import re
from collections.abc import Callable
from functools import partial

from ..flat.problem import Problem, Solution
from .entries import solution_in
from .formats.puzzlink import read_link
from .formats.pzprv3 import is_saved_file

LINK_TO_A_SAVED_FILE = r"\A\S{0,200}\?(v:[^/]*/)?pzprv3.*"


def solved_board(text: str) -> Callable[[Problem], Solution] | None:
    """What reads this board's entries as a solution of a problem. None if the text is no such board."""
    if is_saved_file(text):
        return partial(solution_in, text)
    if link := re.search(LINK_TO_A_SAVED_FILE, text):
        return partial(solution_in, read_link(link[0]).rest)
    return None
