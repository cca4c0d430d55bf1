"""The page for a solution that chooses edges, tiles or regions."""

from collections import Counter

from ..flat.graph import components, neighbour_lists
from ..flat.problem import Colouring, Problem
from ..flat.scene import Scene
from ..solve.questions.faults import colour_name
from .grammar import counted, listed
from .markup import bullets, roomy_panel, text
from .sketch import parts_on_board, parts_on_circle
from .totals import framed, paragraphs


def scene_page(problem: Problem, scene: Scene, colouring: Colouring) -> str:
    places = [place for place in range(len(scene.places)) if place not in problem.legend.holes]
    names = [problem.vertex_name(place) for place in range(len(scene.places))]
    sections = ["<p>Here is one. It has been checked against every rule. There may be others.</p>"]
    for group in scene.groups:
        chosen = [number for number, vertex in enumerate(group.vertices) if colouring[vertex] == group.colour]
        parts = [group.members[number] for number in chosen]
        if group.kind == "regions":
            joined = neighbour_lists(len(names), ((u, v) for u, v in parts))
            parts = [tuple(sorted(region)) for region in components(joined, places)]
        words = paragraphs([f"It has {counted(len(parts), group.kind.removesuffix('s'))}."])
        if group.kind == "tiles":
            copies = Counter(group.pieces[number] for number in chosen)
            words += bullets(f"{number} × {piece}" for piece, number in copies.items())
        if scene.shape is None:
            drawing = parts_on_circle(names, parts, group.kind == "edges")
            words += bullets(listed([names[place] for place in part]) for part in parts)
        else:
            drawing = parts_on_board(scene.shape, places, parts, group.kind == "edges")
        sections.append(f"<h2>{text(group.name)}</h2>{roomy_panel(drawing, words)}")
    if scene.coloured:
        having: dict[str, list[str]] = {}
        for place in places:
            having.setdefault(colour_name(problem, colouring[place]), []).append(names[place])
        sections.append("<h2>Colours</h2>" + bullets(f"{colour}: {listed(each)}" for colour, each in having.items()))
    return framed(problem, scene.shape, "has a solution", sections)
