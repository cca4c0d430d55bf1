"""A balanced grid of any size, as an instance of the theorems in `prover/theorem`.

What is decided here only chooses which of two claims the file makes. Lean would reject the wrong one.
"""

from dataclasses import replace
from textwrap import fill
from typing import NamedTuple

from ..frozen import frozen
from ..io.reading import Reading
from ..model.standard.balanced import variant_suffix
from ..solve.balanced.construction import exists
from ..sources import kind_of, read_source
from .statements.grid import GridStatement
from .syntax import WIDTH

LARGEST_SMALL = 20
"""Up to this side a grid gets a file that stands alone, which Lean checks far sooner than it builds the theorem."""
LARGEST_SMALL_IF_SPARSE = {
    ("orthogonal", 2): 8,
    ("orthogonal", 3): 8,
    ("king", 2): 12,
    ("king", 3): 12,
    ("torus", 2): 12,
    ("torus", 3): 8,
}
"""The same by adjacency and K, where the search for a refutation or a witness grows long sooner."""


class Criterion(NamedTuple):
    theorem: str
    condition: str
    """When a grid exists, as the theorem says it."""


CONNECTED = {
    "orthogonal": Criterion("exists_iff", "N = 0 ∨ K = 0 ∨ K = N ∨ (4 ≤ K ∧ K ≤ N) ∨ (N = 4 ∧ K = 3)"),
    "king": Criterion("king_exists_iff", "N = 0 ∨ K ≤ N"),
    "torus": Criterion("torus_exists_iff", "N = 0 ∨ (K ≤ N ∧ (K = 1 → N = 1))"),
}
BOTH = Criterion("both_exists_iff", "N = 0 ∨ K = 0 ∨ K = N")
UNCONNECTED = Criterion("unconnected_exists_iff", "N = 0 ∨ K ≤ N")


@frozen
class Instance:
    grid: GridStatement
    possible: bool

    @property
    def verdict(self) -> str:
        return "possible" if self.possible else "impossible"

    @property
    def name(self) -> str:
        return f"grid-{self.grid.n}-{self.grid.k}{variant_suffix(self.grid.connect, self.grid.adjacency)}"

    @property
    def is_small(self) -> bool:
        sparse = {} if self.grid.connect == "none" else LARGEST_SMALL_IF_SPARSE
        return 1 <= self.grid.n <= sparse.get((self.grid.adjacency, self.grid.k), LARGEST_SMALL)

    def source(self) -> str:
        claim = self.grid.claim() if self.possible else f"¬ {self.grid.claim()}"
        headline = fill(f"Theorem: {self.grid.in_words(self.possible)}.", WIDTH)
        return f"""\
/-
{headline}

  {claim}

The definitions below are all that it depends on. It is an instance of a theorem for every N and K, which is in the
Lean project that comes with prover, in the folder `prover/theorem`. To check it from the sources, run `lake build` in a
copy of that folder, and then `lake env lean` on this file.
-/
import BalancedGrids.Variants
set_option autoImplicit false

{self.grid.definitions()}
namespace Prover

{self._general_theorem()}
end Prover

theorem {self.verdict} : {claim} :=
  {self._proof()}

#print axioms {self.verdict}
"""

    def _general_theorem(self) -> str:
        """The theorem for every size, at this one and in the file's own terms, as `criterion`."""
        if self.grid.connect == "none":
            theorem, condition = UNCONNECTED
            return f"theorem criterion : ({self.grid.claim()}) ↔ {condition} :=\n  BalancedGrids.{theorem} N K\n"
        theorem, condition = BOTH if _is_planar(self.grid) else CONNECTED[self.grid.adjacency]
        settled = self.grid if _is_planar(self.grid) else replace(self.grid, connect="black")
        return f"""\
theorem same_paths : @Joined = @BalancedGrids.Joined := by
  ext
  exact ⟨Joined.rec .start fun _ next inside path => path.step next inside,
    BalancedGrids.Joined.rec .start fun _ next inside path => path.step next inside⟩

theorem criterion : ({settled.claim()}) ↔
    {condition} := by
  unfold OnePiece
  rw [same_paths]
  exact BalancedGrids.{theorem} N K
"""

    def _proof(self) -> str:
        if self.possible:
            return "Prover.criterion.2 (by decide)"
        if self.grid.connect == "both" and not _is_planar(self.grid):
            return "fun ⟨black, counts, piece, _⟩ => absurd (Prover.criterion.1 ⟨black, counts, piece⟩) (by decide)"
        return "fun grid => absurd (Prover.criterion.1 grid) (by decide)"


def instance_of(grid: GridStatement | None) -> Instance | None:
    """None unless the theorems settle the grid. With both colours connected off the plane, they only refute it."""
    if grid is None:
        return None
    if _is_planar(grid):
        return Instance(grid, grid.n == 0 or grid.k in (0, grid.n))
    possible = _black_can_connect(grid)
    return None if possible and grid.connect == "both" else Instance(grid, possible)


def _is_planar(grid: GridStatement) -> bool:
    return (grid.connect, grid.adjacency) == ("both", "orthogonal")


def _black_can_connect(grid: GridStatement) -> bool:
    if grid.connect == "none":
        return grid.n == 0 or grid.k <= grid.n
    return grid.n == 0 or exists(grid.n, grid.k, grid.adjacency)


def large_instance_named(source: str, reading: Reading) -> Instance | None:
    """The instance that a plain grid:N,K asks for, unless it is small. No Problem is built, so N has no limit."""
    if kind_of(source, reading.format, graph_wanted=reading.colours is not None) != "grid":
        return None
    if reading.fix or reading.colours not in (None, 2):
        return None
    read_source(source, reading)  # it refuses bad numbers and options, and builds nothing
    n, k = map(int, source.partition(":")[2].split(","))
    instance = instance_of(GridStatement(n, k, reading.connect or "black", reading.adjacency or "orthogonal"))
    return None if instance is None or instance.is_small else instance
