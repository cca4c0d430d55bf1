"""How a board's rotations and reflections change colours that point somewhere, as a triangle or an arrow does.

Every one of those is made of two reflections: from left to right, and in the diagonal from the top left corner.
"""

from typing import Any, NamedTuple

from .strict import as_index, as_list, require, require_keys

Swaps = tuple[tuple[int, int], ...]
"""Pairs of colours that change places. Any other colour stays as it is."""


class Reflections(NamedTuple):
    left_right: Swaps = ()
    diagonal: Swaps = ()

    def recolouring(self, top_bottom: bool, left_right: bool, diagonal: bool) -> dict[int, int]:
        """What becomes of each colour that can change, when the board is reflected in these ways, in this order."""
        steps = [self.diagonal, self.left_right, self.diagonal] if top_bottom else []
        steps += [self.left_right] if left_right else []
        steps += [self.diagonal] if diagonal else []
        return self._after(steps)

    def _after(self, steps: list[Swaps]) -> dict[int, int]:
        images = {colour: colour for pair in self.left_right + self.diagonal for colour in pair}
        for swaps in steps:
            partner = dict(swaps) | {second: first for first, second in swaps}
            images = {colour: partner.get(image, image) for colour, image in images.items()}
        return images

    def require_consistent(self) -> None:
        """They must combine as the board's own reflections do, or else being alike would not make classes."""
        for swaps in self:
            colours = [colour for pair in swaps for colour in pair]
            require(len(set(colours)) == len(colours), "a reflection gives a colour two images")
        whole_turn = self._after([self.left_right, self.diagonal] * 4)
        require(whole_turn == self._after([]), "four quarter turns do not bring every colour back")


def read_reflections(data: Any, colours: int, hole_colours: set[int]) -> Reflections:
    require_keys(data, *Reflections._fields)

    def pair(entry: Any) -> tuple[int, int]:
        first, second = sorted(as_index(colour, colours, "a colour") for colour in as_list(entry, 2))
        require(hole_colours.isdisjoint((first, second)), "a reflection changes the colour of a hole")
        return first, second

    reflections = Reflections(*(tuple(sorted(map(pair, as_list(data[key])))) for key in Reflections._fields))
    reflections.require_consistent()
    return reflections
