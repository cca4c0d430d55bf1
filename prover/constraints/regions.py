"""Division into connected regions.

What tells two divisions apart is which adjacent places share a region, so those pairs are what a solution chooses.
Each region is named after its *leader*: the given place that it holds or, if none are given, its first place. So no
division has two names. In the lowering, each place has a helper whose colour names its leader, and each such colour is
connected.
"""

from collections.abc import Mapping, Sequence

from ..flat.graph import Edge, components
from ..frozen import frozen
from .counts import require_count
from .literals import TRUE, Assignment, Bounds, Literal, is_within
from .lowering import Binding, Has, Lowering
from .statement import Choice, Constraint, Definition

NO_LEADER = -1


@frozen(eq=False, slots=True)
class Partition(Choice):
    """For each pair of adjacent places, a variable that says that they share a region. Those run from `first` on."""

    name: str
    first: int
    places: tuple[int, ...]
    pairs: tuple[Edge, ...]

    def regions_in(self, solution: Assignment) -> dict[int, list[int]] | None:
        """The region of each place. None if two places of one region are said to be apart."""
        joined: dict[int, list[int]] = {place: [] for place in self.places}
        apart = []
        for variable, (u, v) in enumerate(self.pairs, self.first):
            if solution.values[variable] == TRUE:
                joined[u].append(v)
                joined[v].append(u)
            else:
                apart.append((u, v))
        region_of = {place: region for region in components(joined, self.places) for place in region}
        return None if any(region_of[u] is region_of[v] for u, v in apart) else region_of

    def lower(self, flat: Lowering) -> None:
        flat.objects("regions", self.name, self.first, self.pairs)

    def lowered(self, flat: Lowering) -> dict[Edge, Has]:
        return {pair: flat.has(Literal(variable)) for variable, pair in enumerate(self.pairs, self.first)}


@frozen(eq=False)
class Division(Definition, Constraint):
    """It defines a variable for each place, whose value is the leader of its region. Those run from `variable` on."""

    variable: int
    partition: Partition
    sizes: Mapping[int, Bounds]
    """Each possible leader, with the bounds on the size of its region."""
    leaders_are_given: bool
    scopes: Mapping[int, frozenset[int]]
    """For some leaders, the only places that their regions may hold."""
    reach: Mapping[int, Sequence[int]]
    """For each leader, the places that are near enough to be in its region, from itself on. Only `lower` uses it."""

    def define(self, solution: Assignment) -> None:
        region_of = self.partition.regions_in(solution) or {}
        leaders = {region[0]: self._leader(region) for place, region in region_of.items() if place == region[0]}
        for variable, place in enumerate(self.partition.places, self.variable):
            solution.values[variable] = leaders[region_of[place][0]] if region_of else NO_LEADER

    def _leader(self, region: list[int]) -> int:
        candidates = [place for place in region if place in self.sizes] if self.leaders_are_given else [min(region)]
        return candidates[0] if len(candidates) == 1 else NO_LEADER

    def holds(self, solution: Assignment) -> bool:
        regions: dict[int, set[int]] = {}
        for variable, place in enumerate(self.partition.places, self.variable):
            regions.setdefault(solution.values[variable], set()).add(place)
        return NO_LEADER not in regions and all(
            is_within(len(region), self.sizes[leader]) and region <= self.scopes.get(leader, region)
            for leader, region in regions.items()
        )

    def lower(self, flat: Lowering) -> None:
        name, places = self.partition.name, self.partition.places
        colours = {leader: flat.hidden_colour() for leader in self.sizes}
        domains: dict[int, list[int]] = {place: [] for place in places}
        for leader, reached in self.reach.items():
            for place in reached:
                domains[place].append(colours[leader])
        labels = {place: flat.new_vertex(domain) for place, domain in domains.items()}
        for variable, place in enumerate(places, self.variable):
            flat.bindings[variable] = Binding(labels[place], colours)
        flat.edges += [(labels[u], labels[v]) for u, v in self.partition.pairs]
        for (u, v), together in self.partition.lowered(flat).items():
            _require_same_label(flat, labels[u], labels[v], together, f"{name}: which neighbours share one")
        for leader, size in self.sizes.items():
            _require_region(flat, [Has(labels[place], colours[leader]) for place in self.reach[leader]], size, name)


@frozen(slots=True)
class SameRegion(Definition):
    """That two places, which are not adjacent, have the same leader."""

    variable: int
    leaders: tuple[int, int]
    """The variables that a Division defines for them."""
    name: str

    def define(self, solution: Assignment) -> None:
        first, second = self.leaders
        solution.values[self.variable] = solution.values[first] == solution.values[second]

    def lower(self, flat: Lowering) -> None:
        together = flat.flag()
        flat.bind(self.variable, together)
        first, second = (flat.bindings[variable].vertex for variable in self.leaders)
        with flat.definitions(f"{self.name}: which places share one"):
            _require_same_label(flat, first, second, together, "")


def _require_region(flat: Lowering, members: Sequence[Has], size: Bounds, name: str) -> None:
    """`members` says of each place within reach that it is in the region. The first is its leader."""
    least, most = size
    exists, *others = members
    is_certain = len(flat.domains[exists.vertex]) == 1
    if not is_certain:
        for member in others:
            flat.clause([~member, exists], f"{name}: each is named after its first place")
    if others:
        flat.connected(exists.colour, f"{name}: each is in one piece")
    label = f"{name}: their sizes"
    if most is not None and most < len(members):
        flat.count(members, most=most, label=label)
    if least is not None and least > 1:
        require_count(flat, others, [1] * len(others), (least - 1, None), [] if is_certain else [exists], label)


def _require_same_label(flat: Lowering, first: int, second: int, together: Has, label: str) -> None:
    """`together` holds exactly if the two helpers have the same colour."""
    shared = set(flat.domains[first]).intersection(flat.domains[second])
    for one, other in ((first, second), (second, first)):
        for colour in flat.domains[one]:
            agrees = [Has(other, colour)] if colour in shared else []
            flat.clause([~together, ~Has(one, colour), *agrees], label)
    for colour in sorted(shared):
        flat.clause([together, ~Has(first, colour), ~Has(second, colour)], label)
