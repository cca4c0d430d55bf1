"""The statement for graph colouring, which lists the edges whose ends must differ."""

from itertools import combinations
from math import comb

from ...checker.statement import plural
from ...flat.graph import Edge
from ...flat.problem import Problem
from ...frozen import frozen
from ..certified import Certified
from ..limits import MAX_ENTRIES, check_limit
from ..syntax import checker, checkers_definitions, library, table, wrapped
from .interface import Bridge, refuting, vertex_remarks


@frozen
class GraphStatement:
    problem: Problem
    edges: tuple[Edge, ...]
    """The edges of the disequality graph, in order, each with its smaller end first."""

    def words(self, certified: Certified) -> str:
        vertices = plural(self.problem.vertices, "vertex", "vertices")
        edges = plural(len(self.edges), "edge")
        colours = plural(self.problem.colours, "colour")
        quantifier = "a" if certified.solutions else "no"
        return f"this graph, of {vertices} and {edges}, has {quantifier} colouring with {colours}"

    def definitions(self) -> str:
        return f"""\
abbrev N : Nat := {self.problem.vertices}
abbrev C : Nat := {self.problem.colours}

{vertex_remarks(self.problem)}noncomputable def edges : List (Nat × Nat) := {wrapped(self.edges)}

/-- Each of the vertices 0 to `N - 1` has one of `C` colours, and the ends of each edge differ. -/
def Colouring (colour : Nat → Nat) : Prop := (∀ v < N, colour v < C) ∧ ∀ e ∈ edges, colour e.1 ≠ colour e.2
"""

    def proposition(self, certified: Certified) -> str:
        return ("" if certified.solutions else "¬ ") + "∃ colour : Nat → Nat, Colouring colour"

    def by_evaluation(self, certified: Certified) -> str | None:
        if not certified.solutions:
            return None
        return f"""\
{checker("Checker.Index")}{library("GraphWitness")}
def witness : Nat → Nat := {table(certified.solutions[0])}

theorem shown : {self.proposition(certified)} :=
  ⟨witness, colouring_of_checks (by decide +kernel) (by decide +kernel)⟩
"""

    def bridge(self, certified: Certified) -> Bridge:
        proof = "fun ⟨_, proper⟩ => established ⟨_, graph_solution (P := problem) (by decide +kernel) proper⟩"
        return Bridge("\n".join(checkers_definitions()), f"{library('GraphRefutation')}\n{refuting(certified)}", proof)


def graph_statement(problem: Problem) -> GraphStatement | None:
    """The problem's statement as a graph, or None if it has domains or any constraint but differs."""
    if problem.domains or not problem.only_differs:
        return None
    differs = problem.differs.values()
    pairs = sum(comb(len(differ.vertices), 2) for differ in differs)
    check_limit(10 * MAX_ENTRIES, pairs, "{} pairs must differ")
    edges: set[Edge] = set()
    for differ in differs:
        edges.update(combinations(sorted(differ.vertices), 2))
    check_limit(MAX_ENTRIES, len(edges), "the graph has {} edges")
    return GraphStatement(problem, tuple(sorted(edges)))
