"""nauty's graph6 and sparse6 formats, which have a graph on each line and may share a file. networkx decodes them."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from ...errors import InputError
from ...flat.problem import Problem, check_size
from ..reading import Entry, Reading
from ..text import decode, located
from .graph import Graph, colouring_problem, data_lines

# networkx, and nauty if asked, write the format's name in front.
HEADER = r"^>>(graph6|sparse6|digraph6)<<"
# Each character from ? to ~ holds six bits.
SIX_BIT_CHARACTERS = r"[?-~]+"
SPARSE = ":"
NOT_READ = {"&": "digraph6", ";": "incremental sparse6"}
"""nauty's other formats, by their first character."""


def entries(content: bytes, reading: Reading) -> list[Entry]:
    return [partial(_problem_on_line, number, line, reading) for number, line in data_lines(decode(content))]


def _problem_on_line(number: int, line: str, reading: Reading) -> Problem:
    with located(f"line {number}"):
        return colouring_problem(_decoded(re.sub(HEADER, "", line.strip())), reading)


def _decoded(line: str) -> Graph:
    if line[:1] in NOT_READ:
        raise InputError(f"{NOT_READ[line[0]]} is not read; save the graph as graph6 or sparse6")
    name = "sparse6" if line.startswith(SPARSE) else "graph6"
    data = line.removeprefix(SPARSE)
    if not re.fullmatch(SIX_BIT_CHARACTERS, data):
        raise InputError(f"this is not {name}: it has other characters than ? to ~")
    check_size(_vertices(data), 0)

    import networkx  # it is slow to import, and the process that only lists the entries has no need of it

    decoder: Callable[..., Any] = networkx.from_sparse6_bytes if name == "sparse6" else networkx.from_graph6_bytes
    try:
        graph = decoder(line.encode())
    except (networkx.NetworkXError, ValueError, IndexError) as error:
        raise InputError(f"this is not {name}: {error}") from None
    return Graph(f"a {name} graph", list(graph.nodes), list(graph.edges()))


def _vertices(data: str) -> int:
    """The number that comes first: one character, or ~ and three, or ~~ and six. networkx would build them all."""
    if data.startswith("~~"):
        digits = data[2:8]
    elif data.startswith("~"):
        digits = data[1:4]
    else:
        digits = data[0]
    return sum((ord(digit) - ord("?")) * 64**place for place, digit in enumerate(reversed(digits)))
