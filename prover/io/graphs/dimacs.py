"""The DIMACS format for graphs: a header `p edge VERTICES EDGES`, and then `e U V` for each edge, counting from 1.

In the binary form, the first line gives the length of a preamble, which is DIMACS text. The lower triangle of the
adjacency matrix follows. Row v has a bit for each vertex from 1 to v, the most significant first, in whole bytes.
"""

import io
import re
from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from ...errors import InputError
from ...flat.graph import Edge
from ...flat.problem import check_size
from ..text import whole_number
from .graph import Graph, data_lines, vertex_numbered, within_limit

HEADER_WORDS = ("edge", "edges", "col", "clq", "graph")
"""What files have after the p. The standard says "edge"."""
WEIGHTS_AND_GEOMETRY = ("n", "d", "v", "x")
"""The kinds of line that the standard allows, but that do not bear on a colouring."""


class Header(NamedTuple):
    vertices: int
    edges: int


def read(content: bytes) -> Graph:
    text = content.decode("utf-8-sig", errors="replace")  # only comments hold words, so any encoding will do
    return _complete_graph(*_header_and_edges(text))


def read_binary(content: bytes) -> Graph:
    first_line, _, rest = content.partition(b"\n")
    preamble_length = whole_number(first_line[:40].decode("latin-1").strip(), "the first line")
    header, edges = _header_and_edges(rest[:preamble_length].decode("latin-1"))
    matrix = rest[preamble_length:]
    wanted = sum(ceil(v / 8) for v in range(1, header.vertices + 1))
    if len(matrix) != wanted:
        raise InputError(f"the matrix should have {wanted} bytes, but has {len(matrix)}")
    return _complete_graph(header, edges + within_limit(_edges_in_matrix(matrix, header.vertices)))


def _header_and_edges(text: str) -> tuple[Header, list[Edge]]:
    """Above the header any line but an edge is passed over, since it may be a title. Below it, each must make sense."""
    header: Header | None = None
    edges = []
    for number, line in data_lines(text):
        words = line.lower().replace(",", " ").replace(";", " ").split()  # it may have been through a spreadsheet
        kind = words[0]
        try:  # `located` would take as long as reading the edge does
            if kind == "e":
                if header is None or len(words) < 3:
                    raise InputError("an edge is 'e U V', and comes after the line 'p edge VERTICES EDGES'")
                if "e" in words[3:]:
                    raise InputError("each edge needs a line of its own")
                edges.append((vertex_numbered(words[1], header.vertices), vertex_numbered(words[2], header.vertices)))
            elif kind == "p":
                if header is not None or len(words) != 4 or words[1] not in HEADER_WORDS:
                    raise InputError("there must be one line 'p edge VERTICES EDGES'")
                header = Header(whole_number(words[2], "a size"), whole_number(words[3], "a size"))
                check_size(header.vertices, 0)
            elif header is not None and not kind.startswith("c") and kind not in WEIGHTS_AND_GEOMETRY:
                raise InputError(f"expected an edge 'e U V', not {line.strip()[:40]!r}")
        except InputError as error:
            raise InputError(f"line {number}: {error}") from None
    if header is None:
        raise InputError("there is no line 'p edge VERTICES EDGES'; is this DIMACS, in UTF-8?")
    return header, edges


def _edges_in_matrix(matrix: bytes, vertices: int) -> Iterator[Edge]:
    rows = io.BytesIO(matrix)
    for v in range(1, vertices + 1):
        row = rows.read(ceil(v / 8))
        bits = format(int.from_bytes(row), "b").zfill(8 * len(row))
        yield from ((one.start() + 1, v) for one in re.finditer("1", bits[:v]))


def _complete_graph(header: Header, edges: Sequence[Edge]) -> Graph:
    """No edge may be missing. Published headers count the lines, or the distinct edges, or each of those twice."""
    if header.edges != len(edges):
        distinct = len({(min(edge), max(edge)) for edge in edges})
        if distinct < header.edges != 2 * distinct:
            raise InputError(
                f"the header says {header.edges} edges, but the file has {distinct}, so it may be cut short; "
                f"if it is whole, write 'p edge {header.vertices} {distinct}'"
            )
    return Graph("a DIMACS graph", range(1, header.vertices + 1), edges)
