"""The page for a solution that chooses edges, tiles or regions."""

from collections import Counter

from ..checker.statement import plural
from ..draw.board import board_picture
from ..draw.chosen import Chosen, chosen_in
from ..draw.graph import graph_picture, round_a_circle
from ..flat.problem import Colouring, Problem
from ..flat.scene import Scene
from ..solve.questions.faults import colour_name
from .drawing import inline, with_rulers
from .grammar import listed
from .markup import FOUND, bullets, framed, paragraphs, roomy_panel, text


def scene_page(problem: Problem, scene: Scene, colouring: Colouring) -> str:
    sections = [FOUND]
    solutions, puzzle = [problem.solution(colouring)], problem.origin.puzzle
    (chosen,) = chosen_in(problem, solutions)
    whole = puzzle.solved(solutions)[0].picture() if puzzle and puzzle.has_own_look else None
    shape = whole.bottom_right if whole else scene.shape  # a loop may run along the corners of a puzzle's cells
    for layer in chosen.layers:
        words = paragraphs([f"It has {plural(len(layer.parts), layer.kind.removesuffix('s'))}."])
        if layer.kind == "tiles":
            copies = Counter(part.piece for part in layer.parts)
            words += bullets(f"{number} × {piece}" for piece, number in copies.items())
        alone = Chosen(None, [layer])
        if shape:
            drawing = with_rulers(whole or board_picture(problem, shape, alone), shape, "A solution")
        else:
            drawing = inline(graph_picture(problem, round_a_circle(len(scene.places)), alone), "A solution")
            words += bullets(listed(list(map(problem.vertex_name, part.places))) for part in layer.parts)
        sections.append(f"<h2>{text(layer.name)}</h2>{roomy_panel(drawing, words)}")
    if scene.coloured:
        having: dict[str, list[str]] = {}
        for place in sorted(set(range(len(scene.places))) - problem.legend.holes):
            having.setdefault(colour_name(problem, colouring[place]), []).append(problem.vertex_name(place))
        sections.append("<h2>Colours</h2>" + bullets(f"{colour}: {listed(each)}" for colour, each in having.items()))
    return framed(problem, shape, "has a solution", sections)
