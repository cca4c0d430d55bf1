"""Pajek's .net files: `*Vertices N`, a line for any vertex that has a label, and then sections of edges."""

import re
from collections.abc import Iterator

from ...errors import InputError
from ...flat.problem import check_size
from ..table import Row
from ..text import decode, located, whole_number
from .adjacency_matrix import square_of
from .graph import Graph, data_lines, declared_graph, within_limit

WORD = re.compile(r'"([^"]*)"|(\S+)')


def read(content: bytes) -> Graph:
    sections = _sections(decode(content))
    if sections and _kind(sections[0][0]) == "*network":  # it only gives the graph a name
        del sections[0]
    if not sections or _kind(sections[0][0]) != "*vertices":
        raise InputError("a Pajek file starts with *Vertices and their number")
    labels = _labels(*sections[0])
    if len(sections) == 1:
        raise InputError("it ends before its edges, so it may be cut short; if there are none, add the line *Edges")
    edges = within_limit(edge for head, rows in sections[1:] for edge in _edges(head, rows, list(labels)))
    directed = any(rows and _kind(head).startswith("*arcs") for head, rows in sections)
    return declared_graph("a Pajek graph", labels, edges, directed=directed)


def _sections(text: str) -> list[tuple[Row, list[Row]]]:
    """Each line that starts with a star, with the rows below it. What stands above the first is a title."""
    sections: list[tuple[Row, list[Row]]] = []
    for number, line in data_lines(text):
        row = Row(number, [quoted or word for quoted, word in WORD.findall(line)])
        if line.lstrip().startswith("*"):
            sections.append((row, []))
        elif sections:
            sections[-1][1].append(row)
    return sections


def _kind(head: Row) -> str:
    return head.fields[0].lower()


def _labels(head: Row, rows: list[Row]) -> dict[str, str]:
    """By id. The vertices are numbered from 1, unless each has a line."""
    with located(f"line {head.number}"):
        size = whole_number("".join(head.fields[1:2]), "the number of vertices")
        check_size(size, 0)
    labels = {row.fields[0]: "".join(row.fields[1:2]) for row in rows}
    every = labels if len(labels) == size else dict.fromkeys(map(str, range(1, size + 1)), "") | labels
    if len(labels) < len(rows) or len(every) != size:
        raise InputError(f"line {head.number}: each line below it needs a number of its own, from 1 to {size}")
    return every


def _edges(head: Row, rows: list[Row], ids: list[str]) -> Iterator[tuple[str, str]]:
    kind, stated = _kind(head), "".join(head.fields[1:2])
    if kind in ("*edges", "*arcs"):
        if stated.isdecimal() and whole_number(stated, "the number of edges") > len(rows):
            raise InputError(f"line {head.number}: it says {stated} edges, but {len(rows)} follow; is it cut short?")
        for row in rows:
            if len(row.fields) < 2:
                raise InputError(f"line {row.number}: expected the numbers of two vertices, not {str(row)!r}")
            yield row.fields[0], row.fields[1]
    elif kind in ("*edgeslist", "*arcslist"):
        yield from ((row.fields[0], neighbour) for row in rows for neighbour in row.fields[1:])
    elif kind == "*matrix" and len(rows) == len(ids):
        for u, entries in zip(ids, square_of(rows), strict=True):
            yield from ((u, v) for v, entry in zip(ids, entries, strict=True) if entry)
    else:
        raise InputError(f"line {head.number}: expected *Edges, *Arcs, their lists, or a *Matrix of {len(ids)} rows")
