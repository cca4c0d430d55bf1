"""What the graph formats share: the Graph that each of them reads, and the step from there to a Problem."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import field, replace
from itertools import islice
from typing import TypeVar

from ...checker.statement import plural
from ...errors import InputError
from ...flat.problem import Problem
from ...frozen import frozen
from ...model.standard.graph import graph_colouring
from ..names import split_given
from ..reading import Reading
from ..text import normal_form, numbered_lines, whole_number

MAX_EDGES = 5_000_000
COMMENT_MARKS = ("#", "%", "//")
# A comment, an empty line or row such as ,, or "";"", Excel's sep=; or the fence round a block of Markdown.
NO_DATA = re.compile(r'\s*+(?:(?:#|%|//).*|[\s,;"]*+|"?sep=."?|```\w{0,20})\s*+')
NUMBER = re.compile(r"[-+]?(\d*+,\d++|\d++\.?\d*+|\.\d++)(e[-+]?\d++)?", re.IGNORECASE)
# A name that loses nothing by becoming an integer. "007" would, and might then be confused with "7".
PLAIN_NUMBER = re.compile(r"0|[1-9][0-9]{0,17}")

Name = int | str
T = TypeVar("T")


@frozen
class Graph:
    """A graph in its file's own names."""

    kind: str
    """What the file was taken for, such as "an edge list"."""
    vertices: Sequence[Name]
    """The vertices that the file declares, in order. The cliques may name more."""
    cliques: Sequence[Sequence[Name]] = field(repr=False)
    """An edge is a clique of two, and a lone vertex is a clique of one."""
    directed: bool = False
    """Adjacent vertices differ whichever way an edge points, so this only changes what the user is told."""
    unit: str = "edge"
    """What the file calls a clique."""


def within_limit(edges: Iterable[T]) -> list[T]:
    """The edges as a list. They are counted as they come, so that too many never fill the memory."""
    listed = list(islice(edges, MAX_EDGES + 1))
    if len(listed) > MAX_EDGES:
        raise InputError(f"the graph is over the limit of {MAX_EDGES:,} edges")
    return listed


def declared_graph(kind: str, labels: Mapping[str, str], edges: Iterable[Sequence[str]], *, directed: bool) -> Graph:
    """For a file that declares its nodes by id. Their labels name them if each has one of its own, else their ids."""
    has_names = len(set(labels.values()) - {""}) == len(labels)
    names = {node: normal_form(label if has_names else node) for node, label in labels.items()}
    try:
        pairs = within_limit((names[u], names[v]) for u, v in edges)
    except KeyError as unknown:
        raise InputError(f"an edge ends at {unknown.args[0]!r:.40}, which is no node's id") from None
    return named_graph(kind, [*((name,) for name in names.values()), *pairs], directed=directed)


def named_graph(kind: str, cliques: Sequence[Sequence[str]], *, directed: bool = False, unit: str = "edge") -> Graph:
    """If every name is a number, the names become integers, so that solutions list them in numerical order."""
    names = {name for clique in cliques for name in clique}
    if all(map(PLAIN_NUMBER.fullmatch, names)):
        numbers = {name: int(name) for name in names}
        return Graph(kind, (), [tuple(map(numbers.__getitem__, clique)) for clique in cliques], directed, unit)
    return Graph(kind, (), cliques, directed, unit)


def colouring_problem(graph: Graph, reading: Reading) -> Problem:
    """The problem of colouring the graph so that adjacent vertices differ."""
    problem = graph_colouring(
        colours=reading.colours, cliques=graph.cliques, vertices=graph.vertices, drop_loops=reading.drop_loops
    )
    if reading.colours is None and reading.fix:  # make room for the colours that are about to be fixed
        fixed = [whole_number(colour, "a fixed colour") for _, colour in map(split_given, reading.fix)]
        problem = replace(problem, colours=max(problem.colours, max(fixed) + 1))
    return problem.with_origin(read_as=_in_words(graph, problem, reading.drop_loops))


def _in_words(graph: Graph, problem: Problem, drop_loops: bool) -> str:
    """Such as "an edge list: 5 vertices, 5 edges", with whatever the file has that a colouring has no use for."""
    listed = [clique for clique in graph.cliques if len(clique) > 1]
    loops = sum(len(set(clique)) == 1 for clique in listed) if drop_loops else 0
    kept = len(problem.differs)
    repeats = len(listed) - loops - kept
    parts = [f"{graph.kind}: {plural(problem.visible, 'vertex', 'vertices')}, {plural(kept, graph.unit)}"]
    if graph.directed:
        parts.append("directions ignored")
    if repeats > 0:
        parts.append(f"{plural(repeats, 'repeat')} merged")
    if loops > 0:
        parts.append(f"{plural(loops, 'loop')} dropped")
    return "; ".join(parts)


def data_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are neither empty nor comments, each with its number."""
    for number, line in numbered_lines(text):
        if not NO_DATA.fullmatch(line):
            yield number, line


def vertex_numbered(word: str, vertices: int) -> int:
    """For the formats that number their vertices from 1."""
    vertex = whole_number(word, "a vertex")
    if not 1 <= vertex <= vertices:
        raise InputError(f"vertex {vertex} is out of range (1 to {vertices})")
    return vertex
