"""One panel of a figure: a graph, and perhaps a colouring of it."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import networkx
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from ..errors import InputError
from ..flat.analysis.disequality import disequality_graph
from ..flat.problem import Problem
from .palette import DIFFERENCE, INK, PAPER, THIN_LINE, tint_of_value
from .style import named_values, printable

MOST_VERTICES = 2_000
MOST_NAMED_VERTICES = 200
SPRING_LAYOUT_NEEDS_SCIPY = 500  # from this many vertices on


def graph_inches(vertices: int) -> tuple[float, float]:
    """The width and height of the panel, which is a square that grows with the graph."""
    side = min(12, 3.5 + 0.4 * vertices**0.5)
    return side, side


def drawn_vertices(problem: Problem) -> int:
    """How many there are. They come first."""
    scene = problem.legend.scene
    return len(scene.places) if scene else problem.visible


def draw_graph(
    axes: Axes, problem: Problem, values: Sequence[int] | None, marked: Collection[int]
) -> Mapping[int, Any]:
    """Fill each vertex with the tint of its value, and return where each is. Givens and marks get a thick ring."""
    size, scene, names = drawn_vertices(problem), problem.legend.scene, named_values(problem)
    if size > MOST_VERTICES:
        raise InputError(f"a picture holds at most {MOST_VERTICES:,} vertices, and this graph has {size:,}")
    graph = _visible_graph(problem)
    positions = _positions(graph)
    axes.set(xlim=(-1.15, 1.15), ylim=(-1.15, 1.15))
    segments = [(positions[u], positions[v]) for u, v in graph.edges]
    axes.add_collection(LineCollection(segments, colors=THIN_LINE, linewidths=0.8, zorder=1))

    disc_area = min(520, 30_000 / (size + 1) + 10)  # in square points
    font_size = 0.42 * disc_area**0.5
    for vertex, (x, y) in positions.items():
        is_given = len(problem.domains.get(vertex, ())) == 1 and (scene is None or scene.coloured)
        fill = tint_of_value(values[vertex], names) if values else PAPER
        ring = DIFFERENCE if vertex in marked else INK
        ring_width = 2.4 if is_given or vertex in marked else 0.7
        axes.scatter([x], [y], s=disc_area, color=fill, edgecolors=ring, linewidths=ring_width, zorder=2)
        if size <= MOST_NAMED_VERTICES:
            name = printable(problem.vertex_name(vertex))
            axes.text(x, y, name, ha="center", va="center", size=font_size, parse_math=False)
    return positions


def _visible_graph(problem: Problem) -> networkx.Graph[int]:
    """The vertices other than helpers. Two are joined if they must differ, or if the problem has that edge."""
    size, scene = drawn_vertices(problem), problem.legend.scene
    must_differ = disequality_graph(problem)
    graph: networkx.Graph[int] = networkx.empty_graph(size)
    for u in range(size):
        joined = (*must_differ[u], *problem.neighbours[u])
        graph.add_edges_from((u, v) for v in joined if v < size)
    for group in scene.groups if scene else ():
        if group.kind == "edges":
            graph.add_edges_from((u, v) for u, v in group.members)
    return graph


def _positions(graph: networkx.Graph[int]) -> Mapping[int, Any]:
    """Each vertex's x and y, from −1 to 1. They are the same on every run."""
    is_featureless = graph.size() in (0, len(graph) * (len(graph) - 1) // 2)  # so the vertices' order is all there is
    if len(graph) >= SPRING_LAYOUT_NEEDS_SCIPY or is_featureless:
        return {vertex: (y, x) for vertex, (x, y) in networkx.circular_layout(graph).items()}  # clockwise from the top
    spring_length = 2.5 / (len(graph) + 1) ** 0.5
    return networkx.spring_layout(graph, seed=1, k=spring_length, iterations=200)
