"""Problem files for people who do not program. docs/toml.md describes the keys.

`values` parses the file, and `layout` reads the board or the map, with any `areas`. `rules` states the rules about its
colours, `choices` a tiling or a loop, and `weights` the objective. A key may hold a value of any type, so each value is
checked before it is used, and each error says what to write instead.
"""

from functools import partial
from typing import Any

from ...errors import InputError
from ...flat.grid import SHADES
from ...flat.problem import Problem
from ..reading import Entry, Reading
from ..text import decode
from .choices import state_choice
from .keys import BOARD_KEYS, CHOICE_KEYS, SHARED_KEYS, SPELLINGS, Table, check_keys
from .layout import read_board, read_map
from .rules import cage_sums, state_rules
from .values import top_table
from .weights import state_objective


def entries(content: bytes, reading: Reading) -> list[Entry]:
    return [partial(read_toml, decode(content))]


def read_toml(text: str) -> Problem:
    data = _parsed(text)
    check_keys(data, (*SHARED_KEYS, *BOARD_KEYS, *CHOICE_KEYS, "sum", "neighbours"))
    colours = _colours(data)
    layout = read_map(data, colours) if "neighbours" in data else read_board(data, colours)
    state_rules(data, layout)
    choice = state_choice(data, layout)
    state_objective(data, layout, choice)
    problem = layout.model.problem()
    if choice is not None and problem.legend.scene is not None and problem.legend.scene.coloured:
        advice = "mark a hole with x, and use a script to relate the two"
        raise InputError(f"givens and rules about colours would have no bearing on the {choice[0]}; {advice}")
    sums = {name: str(least) for name, (least, most) in cage_sums(data, layout).items() if least == most}
    cages = tuple((frozenset(cells), sums.get(name, "")) for name, cells in layout.groups.get("cages", {}).items())
    if isinstance(colours, list) and all(map(str.isdecimal, colours)) and len(colours) > 2 and problem.shape:
        problem = problem.with_markings(style="digits")
    return problem.with_origin(read_as=layout.in_words).with_markings(cages=cages)


def _parsed(text: str) -> Table:
    """The file's top table, with its keys in British spelling."""
    data = top_table(text)
    for american, british in SPELLINGS.items():
        if american in data and british in data:
            raise InputError(f"give {british} or {american}, not both")
    return {SPELLINGS.get(key, key): value for key, value in data.items()}


def _colours(data: Table) -> Any:
    """A number or a list. The Model checks that the list holds names."""
    if "colours" not in data:
        return list(SHADES)
    colours = data["colours"]
    if type(colours) not in (int, list):
        raise InputError('colours: write a number, or a list of names such as ["white", "black"]')
    if colours in (0, []):
        raise InputError("colours: there must be at least one")
    return colours
