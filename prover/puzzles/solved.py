"""A pzprv3 file with an answer entered, or a link that holds one, offered as a solution."""

import re
from collections.abc import Callable
from functools import partial

from ..errors import InputError
from ..flat.problem import Problem, Solution
from ..io.text import sized
from .decoding import from_file
from .entries import solution_of
from .formats.puzzlink import read_link
from .formats.pzprv3 import is_saved_file
from .puzzle import Entries
from .stating import source_of
from .writing import saved_text

LINK_TO_A_SAVED_FILE = r"\A\S{0,200}\?(v:[^/]*/)?pzprv3.*"


def solved_board(text: str) -> Callable[[Problem], Solution] | None:
    """What reads this board's entries as a solution of a problem. None if the text is no such board."""
    if is_saved_file(text):
        return partial(solution_in, text)
    if link := re.search(LINK_TO_A_SAVED_FILE, text):
        return partial(solution_in, read_link(link[0]).rest)
    return None


def solution_in(text: str, problem: Problem) -> Solution:
    """What has been entered in a pzprv3 file, which has to be of the problem's own puzzle."""
    source, saved = source_of(problem), from_file(text, standard_rules=True)
    if saved_text(source, Entries()) != saved_text(saved.puzzle, Entries()):
        size = sized(saved.puzzle.rows, saved.puzzle.columns)
        raise InputError(f"the solution is entered on another puzzle, {size} {saved.puzzle.genre}")
    return solution_of(source, problem, saved.entries)
