/-- Vertices and colours are numbered from 0. A pair `(v, c)` speaks of vertex `v` and colour `c`. -/
inductive Constraint
  | among (vertex : Nat) (colours : List Nat)
  | count (is isNot : List (Nat × Nat)) (min max : Int)
  | differ (vertices : List Nat)
  | connected (colour : Nat)

structure Problem where
  vertices : Nat
  colours : Nat
  edges : List (Nat × Nat)
  constraints : List Constraint

def Problem.Edge (P : Problem) (u v : Nat) : Prop := (u, v) ∈ P.edges ∨ (v, u) ∈ P.edges

/-- What each constraint asks of the colouring `x`, which gives vertex `v` the colour `x v`. -/
def Problem.Holds (P : Problem) (x : Nat → Nat) : Constraint → Prop
  | .among v colours => x v ∈ colours
  | .count is isNot min max =>
    let total : Nat := is.countP (fun s => x s.1 == s.2) + isNot.countP (fun s => x s.1 != s.2)
    min ≤ total ∧ total ≤ max
  | .differ vertices => (vertices.map x).Nodup
  | .connected c => OnePiece P.Edge fun v => v < P.vertices ∧ x v = c

def Problem.Solution (P : Problem) (x : Nat → Nat) : Prop :=
  (∀ v < P.vertices, x v < P.colours) ∧ ∀ k ∈ P.constraints, P.Holds x k
