import Checker.Problems

/-! # Constraints that differ only in the order of their lists -/

namespace Prover
variable {P : Problem} {x : List Nat}

def keyOfStatement (s : Statement) : Nat := s.vertex + 1048576 * (s.colour + 16384 * (s.affirmed.toNat + 2 * s.weight))

/-- It does not depend on the order of a constraint's list. -/
def keyOfConstraint : Constraint → Nat
  | .count statements _ _ => (statements.map (scramble <| keyOfStatement ·)).sum
  | .differ vertices => (vertices.map scramble).sum
  | .connected colour => colour

/-- A turn or a flip of a board often leaves a line in order, or reverses it, and then there is no need to sort. -/
def areAlike {α : Type} [BEq α] (key : α → Nat) (one other : List α) : Bool :=
  one == other || one == other.reverse || sortBy key one == sortBy key other

theorem perm_of_areAlike {α : Type} [BEq α] [LawfulBEq α] {key : α → Nat} {one other : List α}
    (h : areAlike key one other = true) : one.Perm other := by
  simp only [areAlike, Bool.or_eq_true, beq_iff_eq] at h
  rcases h with (rfl | rfl) | sorted
  · exact .refl _
  · exact List.reverse_perm _
  · exact (sortBy_perm key one).symm.trans (sorted ▸ sortBy_perm key other)

def isSameConstraint : Constraint → Constraint → Bool
  | .count s least most, .count t least' most' => least == least' && most == most' && areAlike keyOfStatement s t
  | .differ one, .differ other => areAlike id one other
  | .connected one, .connected other => one == other
  | _, _ => false

theorem meets_same {k k' : Constraint} (h : isSameConstraint k k' = true) (meets : P.Meets x k') : P.Meets x k := by
  unfold isSameConstraint at h
  split at h <;> try simp only [Bool.and_eq_true, beq_iff_eq] at h
  · simpa only [Problem.Meets, total, h.1.1, h.1.2, ((perm_of_areAlike h.2).map _).sum_nat] using meets
  · exact ((perm_of_areAlike h).map _).symm.nodup meets
  · exact h ▸ meets
  · cases h

end Prover
