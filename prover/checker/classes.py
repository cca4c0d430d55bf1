"""Counting solutions once under the board's rotations and reflections, or under renaming of the colours, or both.

Two solutions are in one class exactly if they have the same least image.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from .problem import Problem, Scene
from .reflections import Reflections
from .strict import Rejected


class Symmetry(NamedTuple):
    moved_to: Sequence[int]
    """For each place."""
    comes_from: Sequence[int]
    recoloured: dict[int, int]


class Classes:
    def __init__(self, problem: Problem, up_to: Sequence[str]) -> None:
        self.problem = problem
        self.scene = problem.scene or Scene(problem.visible, problem.shape, ())
        self.turning, self.renaming = "symmetry" in up_to, "renaming" in up_to
        self.hole_colours = problem.hole_colours
        places = range(self.scene.places)
        self.symmetries = [Symmetry(places, places, {})]
        if self.turning:
            self.symmetries = list(_turns_and_flips(self.scene, problem.reflections or Reflections()))
        # An object can be moved only onto one of its own kind: of the same group and, if that is named, the same piece.
        # Objects that are still alike, and lie on the same places, are told apart by their rank among those.
        seen: Counter[Hashable] = Counter()
        numbers: dict[Hashable, int] = {}
        self.kinds = []
        for number, (group, _, own_places) in enumerate(self.scene.objects):
            piece = self.scene.named_pieces.get(number)
            self.kinds.append(numbers.setdefault((group, piece, seen[group, piece, own_places]), len(numbers)))
            seen[group, piece, own_places] += 1
        self._has_ranks = len(seen) < len(self.kinds)

    def least_image(self, solution: Sequence[int]) -> Hashable:
        objects = zip(self.scene.objects, self.kinds, solution[self.scene.places :], strict=False)
        chosen = [(kind, places) for (_, if_chosen, places), kind, colour in objects if colour == if_chosen]
        forms = []
        for moved_to, comes_from, recoloured in self.symmetries:
            colours = [solution[place] for place in comes_from]
            if recoloured:
                colours = [recoloured.get(colour, colour) for colour in colours]
            moved = sorted((kind, tuple(sorted(moved_to[place] for place in places))) for kind, places in chosen)
            forms.append((tuple(self._renamed(colours) if self.renaming else colours), tuple(moved)))
        return min(forms)

    def _renamed(self, colours: list[int]) -> list[int]:
        """Number the colours in order of first appearance. A hole stays a hole."""
        numbers: dict[int, int] = {}
        return [-1 if colour in self.hole_colours else numbers.setdefault(colour, len(numbers)) for colour in colours]

    def in_words(self) -> str:
        ways = []
        if self.turning:
            provisos = " and ".join(self._provisos())
            ways.append(f"rotation and reflection (with {provisos})" if provisos else "rotation and reflection")
        if self.renaming:
            ways.append("renaming of colours")
        return " and ".join(ways)

    def _provisos(self) -> Iterator[str]:
        """Where colours or pieces stand for something, a reader could expect a symmetry to treat them otherwise."""
        problem, scene = self.problem, self.scene
        has_colours = any(len(domain) > 1 for domain in problem.domains[: scene.places])
        if problem.reflections is not None:
            yield "colours turned as problem.json says"
        elif problem.values is not None and has_colours and not self.renaming:
            yield "no colour turned"
        if scene.named_pieces:
            yield "pieces told apart by name"
        if self._has_ranks:
            yield "objects on the same cells told apart by their order in problem.json, not by name"
        elif scene.has_nameless_pieces:
            yield "tiles matched by shape and not by name"


def _turns_and_flips(scene: Scene, reflections: Reflections) -> Iterator[Symmetry]:
    """Those that keep the board's shape. Each is up to three reflections in turn."""
    if scene.shape is None:
        raise Rejected("only a problem with a shape has rotations and reflections")
    height, width = scene.shape
    for top_bottom, left_right, diagonal in product((False, True), repeat=3):
        if diagonal and height != width:
            continue
        rows = range(height)[::-1] if top_bottom else range(height)
        columns = range(width)[::-1] if left_right else range(width)
        moved_to = [c * width + r if diagonal else r * width + c for r in rows for c in columns]
        comes_from = sorted(range(scene.places), key=moved_to.__getitem__)
        yield Symmetry(moved_to, comes_from, reflections.recolouring(top_bottom, left_right, diagonal))
