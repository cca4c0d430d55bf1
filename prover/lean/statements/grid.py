"""The statement for a balanced grid, which speaks of rows, columns and neighbours and lists no constraint."""

from collections.abc import Sequence
from typing import NamedTuple

from ...flat.analysis.grid import adjacency_of, line_sums
from ...flat.grid import SHADES
from ...flat.problem import Problem
from ...frozen import frozen
from ...model.standard.balanced import CONNECTS
from ..certified import Certified
from ..syntax import checker, checkers_definitions, inline, library, table
from .forest import spanning_forest
from .interface import Bridge, refuting


class Adjacency(NamedTuple):
    next: str
    """The definition of `Next`, for two rows or two columns."""
    neighbours: str
    """The definition of `Neighbours`, for two cells."""
    words: str


BESIDE = "i.val + 1 = j.val ∨ j.val + 1 = i.val"
BESIDE_WRAPPING = "(i.val + 1) % N = j.val ∨ (j.val + 1) % N = i.val"
BY_A_SIDE = "(a.1 = b.1 ∧ Next a.2 b.2) ∨ (a.2 = b.2 ∧ Next a.1 b.1)"
BY_A_CORNER = "(Next a.1 b.1 ∧ Next a.2 b.2)"
ADJACENCIES = {
    "orthogonal": Adjacency(BESIDE, BY_A_SIDE, "share a side"),
    "king": Adjacency(BESIDE, f"{BY_A_SIDE} ∨ {BY_A_CORNER}", "share a side or a corner"),
    "torus": Adjacency(BESIDE_WRAPPING, BY_A_SIDE, "share a side on the torus"),
}
IS_BLACK = {0: "false", 1: "true"}
"""Each colour, as the value of Lean's function `black`."""
HUGE = 10**18
PICTURED = {0: ".", 1: "#"}


@frozen
class GridStatement:
    """Its fields are the arguments of `balanced_grid`."""

    n: int
    k: int
    connect: str
    adjacency: str

    def words(self, certified: Certified) -> str:
        return self.in_words(bool(certified.solutions))

    def in_words(self, possible: bool) -> str:
        quantifier = "some" if possible else "no"
        balanced = f"{quantifier} {self.n}×{self.n} grid has {self.k} black in each row and column"
        if not self._connected_colours:
            return balanced
        connected = " and ".join(f"its {SHADES[colour]} cells in one piece" for colour in self._connected_colours)
        return f"{balanced}, with {connected}, where neighbours {ADJACENCIES[self.adjacency].words}"

    def definitions(self) -> str:
        counts = f"""\
abbrev N : Nat := {self.n}
abbrev K : Nat := {self.k}
abbrev Cell := Fin N × Fin N

/-- Each row and each column has `K` black cells. -/
def Balanced (black : Cell → Bool) : Prop :=
  ∀ i, (List.finRange N).countP (fun j => black (i, j)) = K ∧ (List.finRange N).countP (fun j => black (j, i)) = K
"""
        if not self._connected_colours:
            return counts
        return f"{counts}\n{self._connectivity_definitions()}"

    def claim(self) -> str:
        conjuncts = ["Balanced black"]
        conjuncts += [f"OnePiece Neighbours (black · = {IS_BLACK[colour]})" for colour in self._connected_colours]
        return f"∃ black : Cell → Bool, {' ∧ '.join(conjuncts)}"

    def proposition(self, certified: Certified) -> str:
        return ("" if certified.solutions else "¬ ") + self.claim()

    def by_evaluation(self, certified: Certified) -> str | None:
        if not certified.solutions:
            return None
        (colouring,) = certified.solutions
        forest = spanning_forest(certified.as_modelled, colouring)
        proofs = ["witness", "by decide +kernel"]
        for colour in self._connected_colours:
            proofs.append(f"onePiece_of_tables {forest.roots[colour]} parent depth (by decide +kernel)")
        return f"""\
{self._definitions_for_the_checker()}
{checker("Checker.Solutions")}{library("Cells", "GridWitness")}
{self._picture(colouring)}
def witness (a : Cell) : Bool := Nat.beq ({table(colouring)} (number a)) 1
def parent : Nat → Nat := {table(forest.parents)}
def depth : Nat → Nat := {table(forest.depths)}

theorem shown : {self.claim()} :=
  ⟨{", ".join(proofs)}⟩
"""

    def bridge(self, certified: Certified) -> Bridge:
        shades = inline(IS_BLACK[colour] for colour in self._connected_colours)
        hypotheses = [f"{SHADES[colour]}Joined" for colour in self._connected_colours]
        all_connected = "List.forall_mem_nil _"
        for hypothesis in reversed(hypotheses):
            all_connected = f"List.forall_mem_cons.2 ⟨{hypothesis}, {all_connected}⟩"
        pattern = ", ".join(["_", "balanced", *hypotheses])
        solution = f"grid_solution (P := problem) (shades := {shades}) (by decide +kernel) balanced ({all_connected})"
        after = f"{library('Cells', 'GridRefutation')}\n{refuting(certified)}"
        proof = f"fun ⟨{pattern}⟩ => established ({solution})"
        return Bridge(self._definitions_for_the_checker(), after, proof, needed=("Checker.Sameness",))

    @property
    def _connected_colours(self) -> tuple[int, ...]:
        return CONNECTS[self.connect]

    def _connectivity_definitions(self) -> str:
        adjacency = ADJACENCIES[self.adjacency]
        return f"""\
def Next (i j : Fin N) : Prop := {adjacency.next}
def Neighbours (a b : Cell) : Prop := {adjacency.neighbours}

{checkers_definitions()[0]}"""

    def _definitions_for_the_checker(self) -> str:
        """It needs connectivity to be defined, even where the claim does without it."""
        return ("" if self._connected_colours else self._connectivity_definitions()) + checkers_definitions()[1]

    def _picture(self, colouring: Sequence[int]) -> str:
        """The witness as a comment, with a line for each row."""
        lines = []
        for start in range(0, len(colouring), self.n):
            row = colouring[start : start + self.n]
            lines.append("--   " + " ".join(PICTURED[colour] for colour in row))
        return "\n".join(lines)


def grid_statement(problem: Problem) -> GridStatement | None:
    """The problem's statement as a balanced grid, or None if it is not one."""
    sums = line_sums(problem)
    if sums is None or len(sums.rows) != len(sums.columns):
        return None
    n = len(sums.rows)
    k = sums.rows[0]
    if {*sums.rows, *sums.columns} != {k} or not 0 <= k < HUGE:
        return None
    connects = {frozenset(colours): connect for connect, colours in CONNECTS.items()}
    if sums.connected not in connects:
        return None
    # With no connected colour, the edges mean nothing.
    adjacency = adjacency_of(problem, (n, n)) if sums.connected else "orthogonal"
    if adjacency is None:
        return None
    return GridStatement(n, k, connects[sums.connected], adjacency)
