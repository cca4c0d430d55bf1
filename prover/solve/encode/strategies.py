"""The choices in an encoding: a table of strategies for each axis, and the Recipe that picks from them."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from prover_encodings import adders, cuts, flow, pysat_counters, unary_counter
from prover_encodings.cardinality import CardinalityEncoding
from prover_encodings.subgraph import ColourSubgraph, ColourVertices

from ...flat.analysis.automorphisms import Permutation
from ...frozen import frozen
from ...run.registration.table import Table


class LazyClauses(Protocol):
    """What adds a colour's clauses later, as models violate them."""

    added: int

    @property
    def subgraph(self) -> ColourVertices: ...

    def separate(self, coloured: set[int]) -> bool:
        """Add clauses against these coloured vertices. False if there are none, because they are connected."""


@frozen
class CardinalityStrategy:
    encode: CardinalityEncoding


@frozen
class ConnectivityStrategy:
    encode: Callable[[ColourSubgraph], LazyClauses | None]
    lazy: bool


_OWN_CARDINALITY = {
    "totalizer": CardinalityStrategy(unary_counter.totalizer),
    "sequential": CardinalityStrategy(unary_counter.sequential),
    "adders": CardinalityStrategy(adders.adders),
    **{
        f"pysat-{name}": CardinalityStrategy(partial(pysat_counters.pysat_counter, name))
        for name in pysat_counters.NAMES
    },
}

CUTS = ConnectivityStrategy(cuts.LazyCuts, lazy=True)
_OWN_CONNECTIVITY = {
    "cuts": CUTS,
    "flow": ConnectivityStrategy(flow.add_flow, lazy=False),
}

CARDINALITY = Table("cardinality", _OWN_CARDINALITY)
CONNECTIVITY = Table("connectivity", _OWN_CONNECTIVITY)


@frozen
class Recipe:
    cardinality: str
    connectivity: str
    walls: bool = False
    break_symmetry: bool = False
    """This loses solutions, but never all of them."""
    kernel_only: bool = False
    """Leave out what has no bearing on the verdict, such as the vertices of a graph that can be coloured last."""
    planarity: bool = False
    automorphisms: tuple[Permutation, ...] = ()
    """The symmetries to break, if they have been searched for. Otherwise those of the board or the colours are used."""
    leading: tuple[int, ...] = ()
    """The vertices of a graph on which its colours are to appear in order, if those have been searched for."""
