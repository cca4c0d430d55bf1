"""Random sequences of a user's calls to a Board or a Model, and what they mean, worked out from the calls alone.

Nothing here looks at the Problem that the calls are lowered to. A colour is a number; a look-alike is a number too,
from `colours` on, and is mapped to the builder's own when the calls are made.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, product

import networkx
from hypothesis import strategies as st

from prover import Board, Model


@dataclass(frozen=True)
class Calls:
    shape: tuple | None
    adjacency: str
    places: list
    """Every cell or vertex in order, holes included."""
    holes: list
    edges: list
    """For a Model. A Board's follow from its adjacency."""
    colours: int
    look_alikes: list
    """The colour that each one shows."""
    restrictions: list
    flags: int
    hubs: list
    counts: list
    """(least, most, facts), where a fact is (place or flag's number, colour or None for a flag, affirmed)."""
    differs: list
    connected: list

    def build(self):
        if self.shape:
            model = Board(*self.shape, colours=self.colours, adjacency=self.adjacency, holes=self.holes)
        else:
            model = Model(self.places, self.edges, colours=self.colours)
        flags = [model.flag() for _ in range(self.flags)]
        colour = [*range(self.colours), *map(model.look_alike, self.look_alikes)]
        for place, allowed in self.restrictions:
            model.restrict(place, [colour[each] for each in allowed])
        for shade, joined in self.hubs:
            model.hub(shade, joined)
        for least, most, facts in self.counts:
            stated = [(flags[what] if c is None else model.has(what, colour[c]), yes) for what, c, yes in facts]
            model.between(least, most, [fact if yes else ~fact for fact, yes in stated])
        for places in self.differs:
            model.differ(places)
        for shade in self.connected:
            model.connected(colour[shade])
        return model

    @property
    def cells(self):
        return [place for place in self.places if place not in self.holes]

    def touch(self, a, b):
        if not self.shape:
            return (a, b) in self.edges or (b, a) in self.edges
        gaps = [abs(x - y) for x, y in zip(a, b, strict=True)]
        if self.adjacency == "torus":
            gaps = [min(gap, side - gap) for gap, side in zip(gaps, self.shape, strict=True)]
        return max(gaps) == 1 if self.adjacency == "king" else sum(gaps) == 1

    def allowed(self, place, colours):
        lists = [set(allowed) for where, allowed in self.restrictions if where == place]
        return sorted(set.intersection(*lists)) if lists else range(colours)

    def holds(self, colour_of):
        if any(len({colour_of[p] for p in kept}) < len(kept) for kept in self.differs_without_holes):
            return False
        for shade in self.connected:
            graph = networkx.Graph()
            graph.add_nodes_from(place for place in self.cells if colour_of[place] == shade)
            graph.add_edges_from([pair for pair in combinations(graph, 2) if self.touch(*pair)])
            for number, (hub_shade, joined) in enumerate(self.hubs):
                if hub_shade == shade:
                    graph.add_node(f"hub {number}")
                    graph.add_edges_from((f"hub {number}", p) for p in joined if colour_of.get(p) == shade)
            if networkx.number_connected_components(graph) > 1:
                return False

        def is_met(least, most, facts, flags):
            total = sum((flags[what] if c is None else colour_of.get(what) == c) == yes for what, c, yes in facts)
            return least <= total <= most

        choices = product((False, True), repeat=self.flags)
        return any(all(is_met(*count, flags) for count in self.counts) for flags in choices)

    @cached_property
    def differs_without_holes(self):
        return [[place for place in places if place not in self.holes] for places in self.differs]

    @cached_property
    def solutions(self):
        """What each solution shows, as a flat list. Two that differ only in look-alikes are both here."""
        shows, found = [*range(self.colours), *self.look_alikes], []
        for choice in product(*(self.allowed(place, self.colours) for place in self.cells)):
            colour_of = dict(zip(self.cells, choice, strict=True))
            if self.holds(colour_of):
                found.append([shows[colour_of[p]] if p in colour_of else self.colours for p in self.places])
        return sorted(found)

    def fewest_colours(self):
        """With nothing but differs it is a graph, and a place that was not restricted may take ever more colours."""
        if self.counts or self.connected:
            used = ([value for value in each if value != self.colours] for each in self.solutions)
            return min((max(values, default=-1) + 1 for values in used), default=None)
        shows = {~number: shade for number, shade in enumerate(self.look_alikes)}
        restricted = {place for place, _ in self.restrictions}
        for colours in range(self.colours + len(self.cells) + 1):
            domains = []
            for place in self.cells:
                domain = self.allowed(place, colours)
                if place in restricted:  # look-alikes are set apart from the further colours
                    domain = [c if c < self.colours else ~(c - self.colours) for c in domain]
                domains.append([c for c in domain if shows.get(c, c) < colours])
            if any(self.holds(dict(zip(self.cells, choice, strict=True))) for choice in product(*domains)):
                return colours
        return None


@st.composite
def calls(draw, only_differs=False):
    shape = draw(st.sampled_from([(2, 3), (3, 2), (2, 2), (3, 3), (1, 4), (3, 1), None]))
    places = list(product(*map(range, shape))) if shape else list("abcde")
    colours = 2 if len(places) > 6 else draw(st.sampled_from([2, 2, 3]))
    place, shade = st.sampled_from(places), st.integers(0, colours - 1)
    holes = draw(st.lists(place, max_size=2, unique=True)) if shape else []
    cells = [each for each in places if each not in holes]
    look_alikes = draw(st.lists(shade, max_size=1))
    any_colour = st.integers(0, colours + len(look_alikes) - 1)
    restrictions = draw(st.lists(st.tuples(st.sampled_from(cells), st.lists(any_colour, min_size=1)), max_size=2))
    flags = draw(st.integers(0, 2))
    fact = st.tuples(place, any_colour, st.booleans())
    if flags:
        fact |= st.tuples(st.integers(0, flags - 1), st.none(), st.booleans())
    counts = []
    if not only_differs:
        if shape and draw(st.booleans()):  # black in every row, and perhaps column, is what the speed-ups look for
            for axis in range(draw(st.integers(1, 2))):
                lines = [[each for each in cells if each[axis] == i] for i in range(shape[axis])]
                most = draw(st.integers(1, 3))
                counts += [(1, most, [(each, 1, True) for each in line]) for line in lines if line]
        for facts in draw(st.lists(st.lists(fact, min_size=2, max_size=5), max_size=2)):
            least = draw(st.integers(0, len(facts) - 1))
            counts.append((least, least + draw(st.integers(0, 1)), facts))
    differ = st.lists(place, min_size=2, max_size=3 if only_differs else 2, unique=True)
    return Calls(
        shape=shape,
        adjacency=draw(st.sampled_from(["orthogonal", "orthogonal", "king", "torus"])),
        places=places,
        holes=holes,
        edges=[] if shape else draw(st.lists(st.tuples(place, place), max_size=6)),
        colours=colours,
        look_alikes=look_alikes,
        restrictions=restrictions,
        flags=flags,
        hubs=draw(st.lists(st.tuples(st.sampled_from([1, 0]), st.lists(place, max_size=2)), max_size=2)),
        counts=counts,
        differs=draw(st.lists(differ, min_size=2, max_size=5) if only_differs else st.lists(differ, max_size=1)),
        connected=[] if only_differs else draw(st.sampled_from([[1], [1], [], [0], [0, 1]])),
    )
