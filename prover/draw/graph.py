"""The picture of a graph, with its colours and the edges and regions that are chosen. A vertex is one unit across."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import cos, inf, pi, sin
from typing import NamedTuple

from ..errors import InputError
from ..flat.analysis.disequality import disequality_graph
from ..flat.graph import Edge
from ..flat.problem import Problem
from .chosen import Chosen, colours_of
from .palette import DIFFERENCE, INK, PAPER, THIN_LINE, pale, tint, tint_of_value
from .shapes import POINTS_PER_INCH, Discs, Lines, Picture, Point, Primitive, Segment, Texts
from .style import named_values

MOST_VERTICES = 2_000
SMALLEST_NAMED_VERTEX = 12.6  # points across, which is what 200 vertices get
SPRING_LAYOUT_NEEDS_SCIPY = 500  # from this many vertices on


class Layout(NamedTuple):
    points: Sequence[Point]
    edges: Sequence[Edge]
    reach: float
    """From the middle of the picture to each of its sides."""
    scale: float


def drawn_vertices(problem: Problem) -> int:
    """How many there are. They come first."""
    scene = problem.legend.scene
    return len(scene.places) if scene else problem.visible


def spread_out(problem: Problem) -> Layout:
    """It fits a page, and is the same on every run."""
    size = drawn_vertices(problem)
    if size > MOST_VERTICES:
        raise InputError(f"a picture holds at most {MOST_VERTICES:,} vertices, and this graph has {size:,}")
    edges = _edges(problem)
    scale = min(520, 30_000 / (size + 1) + 10) ** 0.5
    reach = min(12, 3.5 + 0.4 * size**0.5) * POINTS_PER_INCH / 2 / scale
    radius = reach / 1.15
    is_featureless = len(edges) in (0, size * (size - 1) // 2)  # so the vertices' order is all there is
    if size >= SPRING_LAYOUT_NEEDS_SCIPY or is_featureless:
        return Layout(_circle(size, radius), edges, reach, scale)
    import networkx

    graph: networkx.Graph[int] = networkx.empty_graph(size)
    graph.add_edges_from(edges)
    positions = networkx.spring_layout(graph, seed=1, k=2.5 / (size + 1) ** 0.5, iterations=200)
    return Layout([(-radius * float(y), radius * float(x)) for x, y in positions.values()], edges, reach, scale)


def round_a_circle(size: int) -> Layout:
    """It grows to make room for every name, and has only the edges that are chosen."""
    radius = max(2.5, size / 4)
    return Layout(_circle(size, radius), (), radius + 1, 24)


def _circle(size: int, radius: float) -> list[Point]:
    """Clockwise from the top."""
    return [(-radius * cos(2 * pi * n / size), radius * sin(2 * pi * n / size)) for n in range(size)]


def _edges(problem: Problem) -> list[Edge]:
    """Two vertices are joined if they must differ, if the problem has that edge, or if it can be chosen."""
    size, scene, must_differ = drawn_vertices(problem), problem.legend.scene, disequality_graph(problem)
    edges = {(u, v) for u in range(size) for v in (*must_differ[u], *problem.neighbours[u]) if u < v < size}
    for group in scene.groups if scene else ():
        if group.kind == "edges":
            edges.update((min(ends), max(ends)) for ends in group.members)
    return sorted(edges)


def graph_picture(problem: Problem, layout: Layout, chosen: Chosen) -> Picture:
    """Each vertex has the tint of its value. Givens and marks get a thick ring."""
    points, scene, names = layout.points, problem.legend.scene, named_values(problem)
    edges = Lines([(points[u], points[v]) for u, v in layout.edges], stroke=THIN_LINE, width=0.8 / layout.scale)
    shapes = [*_regions(problem, layout, chosen), edges, *_chosen_edges(problem, layout, chosen)]
    alike = defaultdict(list)
    for vertex, point in enumerate(points):
        is_given = len(problem.domains.get(vertex, ())) == 1 and (scene is None or scene.coloured)
        fill = tint_of_value(chosen.values[vertex], names) if chosen.values else PAPER
        ring = DIFFERENCE if vertex in chosen.marked else INK
        alike[fill, ring, 2.4 if is_given or vertex in chosen.marked else 0.7].append(point)
        if layout.scale >= SMALLEST_NAMED_VERTEX:
            shapes.append(Texts([point], problem.vertex_name(vertex), size=0.42, room=inf, fill=INK))
    for (fill, ring, width), at in alike.items():
        shapes.append(Discs(at, 0.5, fill=fill, stroke=ring, width=width / layout.scale))
    return Picture(shapes, (-layout.reach, -layout.reach), (layout.reach, layout.reach), layout.scale)


def _regions(problem: Problem, layout: Layout, chosen: Chosen) -> Iterator[Primitive]:
    """A region is a broad band of its own tint, round its vertices and along its edges. A marked one has a rim."""
    points, rims, bands = layout.points, list[Segment](), []
    for layer in (layer for layer in chosen.layers if layer.kind != "edges"):
        for number, part in enumerate(layer.parts):
            region = set(part.places)
            segments = [(points[u], (points[u][0], points[u][1] + 0.01)) for u in part.places]  # a line needs a length
            segments += [(points[u], points[v]) for u in part.places for v in problem.neighbours[u] if v in region]
            rims += segments if part in layer.marked else []
            bands.append(Lines(segments, stroke=pale(tint(number), 0.5), width=1.45))
    yield from (Lines(rims, stroke=DIFFERENCE, width=1.63), *bands)


def _chosen_edges(problem: Problem, layout: Layout, chosen: Chosen) -> Iterator[Primitive]:
    """An earlier group is wider, so that it shows on both sides of a later one."""
    layers = zip(chosen.layers, colours_of(problem, chosen.layers), strict=True)
    joined = [(layer, colour) for layer, colour in layers if layer.kind == "edges"]
    for number, (layer, colour) in enumerate(joined):
        width = 3 * (len(joined) - number) / layout.scale
        for edges, stroke in ((layer.parts, colour), (filter(layer.marked.__contains__, layer.parts), DIFFERENCE)):
            ends = (edge.places for edge in edges)
            yield Lines([(layout.points[u], layout.points[v]) for u, v in ends], stroke=stroke, width=width)
