"""A solution as `verify` and `show` take it: rows of values, a colour for each vertex by name, or JSON."""

import json
import os
import re
from collections.abc import Container
from typing import Any

from ..errors import InputError
from ..flat.problem import Problem, Solution
from ..flat.scene import Scene
from .grid_text import rows_in
from .names import colour_written, colours_named, vertices_by_name
from .text import STANDARD_INPUT, decode, located, normal_form, read_bytes

# "answer.txt" is meant as a file even if there is none, and the error should say so. No grid ends like that.
LIKE_A_FILE_NAME = r"\w\.([A-Za-z]{3,4}|pzprv3)$"
# "Spain=red" or "New York = 2". Commas, semicolons or line breaks part the pairs.
EQUALS_COLOUR = r"=[ \t]*+([^\s,;]+)"
# "colour 0: a b c" or "red: a b c", as prover prints it, with the indented lines that a long class is wrapped onto.
COLOUR_CLASS = r"(?m)^[ \t]*+(?:colour (\d+)|({names})):(.*(?:\n {{4,}}.*)*)"
V_LINE = r"(?m)^[ \t]*v[ \t](.*)"
LITERAL = r"([-~]?)x?([1-9][0-9]{0,17})"
NO_NAME = "(?!)"
# What prover prints between the names in a class, if any name has a space in it.
COMMA_AND_SPACE = r",\s+"
MOST_PIECES = 12  # that commas cut one name into


def solution_from(text: str, problem: Problem) -> Solution:
    if problem.legend.scene is not None:
        return _equations_in(text, problem.legend.scene) or _chosen_from(text, problem.legend.scene)
    text = normal_form(text)
    if problem.visible == 0 and not text.strip("[]{} \r\n"):
        return []
    if problem.markings.style == "literals" and (listed := re.findall(V_LINE, text)):
        return _values_of_literals(" ".join(listed).split(), problem.visible)
    if problem.shape is None and ("=" in text or _colour_classes(text, problem)):
        return _values_by_name(text, problem)
    return _rows_of_values(text, problem)


def _values_of_literals(words: list[str], variables: int) -> list[int]:
    """A solver's model: a literal for each variable, or since the MaxSAT Evaluation of 2020 a string of bits."""
    if len(words) == 1 and re.fullmatch(f"[01]{{{variables}}}", words[0]):
        return list(map(int, words[0]))
    values: dict[int, int] = {}
    for word in words[:-1] if words[-1:] == ["0"] else words:
        literal = re.fullmatch(LITERAL, word)
        if literal is None or int(literal[2]) > variables:
            raise InputError(f"{word!r:.40} is no literal of the variables 1 to {variables}")
        if int(literal[2]) in values:
            raise InputError(f"variable {literal[2]} is given twice; give one model")
        values[int(literal[2])] = 0 if literal[1] else 1
    for variable in range(1, variables + 1):
        if variable not in values:
            raise InputError(f"variable {variable} is given no value")
    return [values[variable] for variable in range(1, variables + 1)]


def _rows_of_values(text: str, problem: Problem) -> list[list[int]]:
    """A number that names a colour means that colour. A list that cannot be read so is JSON's, which has numbers."""
    names = problem.legend.colour_names
    largest = max((problem.value(colour) for colour in range(problem.colours)), default=0)
    several_digits = largest > 9 or any(name.isdecimal() and len(name) > 1 for name in names)
    as_numbers = rows_in(text, several_digits=several_digits)
    try:
        rows = rows_in(text, several_digits=several_digits, value_of=lambda cell: colour_written(int(cell), names))
    except InputError:
        if text.lstrip().startswith("[") and all(value <= largest for row in as_numbers for value in row):
            return as_numbers
        raise
    for vertex in problem.legend.holes:  # a hole shows a value that may also be a colour's name
        row, column = divmod(vertex, len(rows[0]) or 1)
        if row < len(rows) and as_numbers[row][column : column + 1] == [problem.legend.hole]:
            rows[row][column] = as_numbers[row][column]
    return rows


def grid_from(argument: str) -> list[list[int]]:
    """A black-and-white rectangle. The argument is as for `text_of`."""
    rows = rows_in(text_of(argument), several_digits=False)
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]) or not row:
            raise InputError(f"row {number} has {len(row)} cells, but row 1 has {len(rows[0])}")
        if max(row) > 1:
            raise InputError(f"row {number} has the value {max(row)}, but a cell is 0 or 1")
    return rows


def text_of(argument: str) -> str:
    """The argument is the solution itself, a file, or "-" for standard input."""
    if argument == STANDARD_INPUT or os.path.isfile(argument) or re.search(LIKE_A_FILE_NAME, argument):
        content = read_bytes(argument)
        with located(argument):
            return decode(content)
    return argument


def _values_by_name(text: str, problem: Problem) -> list[int]:
    """The value of each vertex in order. The text must give each of them exactly one."""
    vertices = vertices_by_name(problem)
    values: dict[int, int] = {}
    for name, colour in _names_and_colours(text, problem, vertices):
        if name not in vertices:
            raise InputError(f"there is no vertex {name!r:.80}")
        vertex = vertices[name]
        value = problem.value(colours_named(colour, problem)[0])
        if vertex in values and values[vertex] != value:
            raise InputError(f"vertex {name} is given two colours")
        values[vertex] = value
    for name, vertex in vertices.items():
        if vertex not in values:
            raise InputError(f"vertex {name} is given no colour")
    return [values[vertex] for vertex in range(problem.visible)]


def _names_and_colours(text: str, problem: Problem, known: Container[str]) -> list[tuple[str, str]]:
    parts = re.split(EQUALS_COLOUR, text)
    pairs = [(_name_at_end(before, known), colour) for before, colour in zip(parts[::2], parts[1::2], strict=False)]
    names_have_spaces = any(" " in name for name in problem.legend.vertex_names)
    for colour, members in _colour_classes(text, problem):
        names = _names_between_commas(members, known) if names_have_spaces else members.split()
        pairs += [(name, colour) for name in names]
    return pairs


def _colour_classes(text: str, problem: Problem) -> list[tuple[str, str]]:
    names = "|".join(re.escape(normal_form(name)) for name in problem.legend.colour_names)
    classes = re.findall(COLOUR_CLASS.format(names=names or NO_NAME), text)
    return [(number or name, members) for number, name, members in classes]


def _name_at_end(text: str, known: Container[str]) -> str:
    """What follows the last separator, or an earlier comma if that gives a name such as (0, 1)."""
    pieces = re.split("[;\n]", text.rstrip())[-1].split(",")[-MOST_PIECES:]
    endings = (_tidied(",".join(pieces[start:])) for start in range(len(pieces)))
    return next((ending for ending in endings if ending in known), _tidied(pieces[-1]))


def _names_between_commas(members: str, known: Container[str]) -> list[str]:
    """Pieces are put together again where they make a name such as (0, 1)."""
    pieces = [_tidied(piece) for piece in re.split(COMMA_AND_SPACE, members)]
    names = []
    start = 0
    while start < len(pieces):
        ends = range(min(start + MOST_PIECES, len(pieces)), start, -1)
        end = next((end for end in ends if ", ".join(pieces[start:end]) in known), start + 1)
        names.append(", ".join(pieces[start:end]))
        start = end
    return names


def _tidied(name: str) -> str:
    """It may have been wrapped onto the next line."""
    return " ".join(name.split())


def _equations_in(text: str, scene: Scene) -> dict[str, Any] | None:
    """A solution that is only integers may be written as prover prints it, as in "x = 3, y = -1"."""
    if scene.coloured or scene.groups or text.lstrip().startswith("{"):
        return None
    *parts, rest = re.split(r"\s*=\s*([+-]?[0-9]{1,19})\b[\s,;]*", text.strip())
    if rest or not parts:
        raise InputError(f'write a solution of this problem as in "{scene.keys[0]} = 3, …", or in JSON')
    return _without_repeats([(name, int(value)) for name, value in zip(parts[::2], parts[1::2], strict=True)])


def _chosen_from(text: str, scene: Scene) -> dict[str, Any]:
    """Edges, tiles or regions are in JSON, as --json prints them: the solution itself, or an answer that holds one."""
    integers = {integer.name for integer in scene.integers}
    wanted = ", ".join(f"{json.dumps(key)}: {'…' if key in integers else '[…]'}" for key in scene.keys[:MOST_PIECES])
    advice = f"write a solution of this problem in JSON, as --json prints it: {{{wanted}}}"
    try:
        data = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise InputError(f"{advice} (line {error.lineno}: {error.msg})") from None
    except InputError:
        raise
    except (ValueError, RecursionError):  # a number is too long, or the lists are nested too deeply
        raise InputError(advice) from None
    if isinstance(data, dict) and "verdict" in data and "solutions" in data and set(data) != set(scene.keys):
        data = data["solutions"]
        if not isinstance(data, list) or len(data) != 1:
            raise InputError('the answer does not hold exactly one solution; give one of its "solutions"')
        (data,) = data
    if not isinstance(data, dict):
        raise InputError(advice)
    return data


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table = dict(pairs)
    if len(table) < len(pairs):
        raise InputError("the solution gives a key twice")
    return table
