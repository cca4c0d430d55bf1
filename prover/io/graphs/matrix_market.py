"""Matrix Market's .mtx files: a banner, the size of a square matrix, and its entries. Any entry but 0 is an edge."""

import re
from collections.abc import Iterator

from ...errors import InputError
from ...flat.problem import check_size
from ..text import located, whole_number
from .adjacency_matrix import entry_in
from .graph import Graph, data_lines, vertex_numbered

BANNER = re.compile(
    r"(?im)^[ \t]*+%+MatrixMarket\s+matrix\s+(coordinate|array)\s+(pattern|(?:unsigned-)?integer|real|double|complex)"
    r"\s+(general|symmetric|skew-symmetric|hermitian)"
)


def read(content: bytes) -> Graph:
    text = content.decode("utf-8-sig", errors="replace")  # only comments hold words, so any encoding will do
    banner = BANNER.search(text)
    lines = list(data_lines("\n" * text.count("\n", 0, banner.end()) + text[banner.end() :])) if banner else []
    if not banner or not lines:
        raise InputError("expected a banner such as '%%MatrixMarket matrix coordinate pattern symmetric', and a size")
    layout, field, symmetry = map(str.lower, banner.groups())
    (first, size_line), *entries = lines
    with located(f"line {first}"):
        size, expected = _size(size_line, layout, symmetry)
    if len(entries) != expected:
        raise InputError(f"line {first} calls for {expected} entries, but {len(entries)} follow")
    places, edges = _places_in_an_array(size, symmetry), []
    for number, line in entries:
        words = line.split() if layout == "coordinate" else [*map(str, next(places)), *line.split()]
        values = [entry_in(word) for word in words[2:]]
        with located(f"line {number}"):
            # Some collections add weights to a pattern. Beside a weight of 0, there may be an edge or none.
            fits = len(words) == 2 or any(values) if field == "pattern" else len(words) > 2
            if not fits or None in values:
                raise InputError(f"{line.strip()[:40]!r} is no entry of a {field} matrix in {layout} form")
            edge = vertex_numbered(words[0], size), vertex_numbered(words[1], size)
        if field == "pattern" or any(values):
            edges.append(edge)
    directed = symmetry == "general" and set(edges) != {(v, u) for u, v in edges}
    return Graph("a Matrix Market graph", range(1, size + 1), edges, directed)


def _size(line: str, layout: str, symmetry: str) -> tuple[int, int]:
    """The number of vertices, and that of the entries which the file should list."""
    numbers = [whole_number(word, "a size") for word in line.split()]
    if len(numbers) != (3 if layout == "coordinate" else 2):
        raise InputError("expected the numbers of rows and columns and, in coordinate form, that of the entries")
    rows, columns, *stated = numbers
    if rows != columns:
        raise InputError(f"a graph's matrix is square, but this has {rows} rows and {columns} columns")
    check_size(rows, 0)
    in_an_array = {"general": rows * rows, "skew-symmetric": rows * (rows - 1) // 2}
    return rows, stated[0] if stated else in_an_array.get(symmetry, rows * (rows + 1) // 2)


def _places_in_an_array(size: int, symmetry: str) -> Iterator[tuple[int, int]]:
    """An array goes column by column, and leaves out what its symmetry implies."""
    for column in range(1, size + 1):
        top = {"general": 1, "skew-symmetric": column + 1}.get(symmetry, column)
        yield from ((row, column) for row in range(top, size + 1))
