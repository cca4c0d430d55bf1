import BalancedGrids
import BalancedGrids.Both
import BalancedGrids.King
import BalancedGrids.Torus
import BalancedGrids.Unconnected

/-! # The same question, with other neighbours or other pieces

`Cell`, `Balanced`, `Next` and `OnePiece` are those of `BalancedGrids.lean`.
-/

namespace BalancedGrids

/-- Neighbours share a side or a corner, as for a king in chess. -/
def KingNeighbours {N : Nat} (a b : Cell N) : Prop :=
  (a.1 = b.1 ∧ Next a.2 b.2) ∨ (a.2 = b.2 ∧ Next a.1 b.1) ∨ (Next a.1 b.1 ∧ Next a.2 b.2)

theorem king_exists_iff (N K : Nat) :
    (∃ black : Cell N → Bool, Balanced K black ∧ OnePiece KingNeighbours (black · = true)) ↔ N = 0 ∨ K ≤ N :=
  (Proof.restate (J := Joined KingNeighbours) ⟨.start, .step, Joined.rec⟩).trans (Proof.king N K)

/-- On the torus, the last row or column is next to the first. -/
def TorusNext {N : Nat} (i j : Fin N) : Prop := (i.val + 1) % N = j.val ∨ (j.val + 1) % N = i.val
def TorusNeighbours {N : Nat} (a b : Cell N) : Prop :=
  (a.1 = b.1 ∧ TorusNext a.2 b.2) ∨ (a.2 = b.2 ∧ TorusNext a.1 b.1)

theorem torus_exists_iff (N K : Nat) :
    (∃ black : Cell N → Bool, Balanced K black ∧ OnePiece TorusNeighbours (black · = true)) ↔
      N = 0 ∨ (K ≤ N ∧ (K = 1 → N = 1)) :=
  (Proof.restate (J := Joined TorusNeighbours) ⟨.start, .step, Joined.rec⟩).trans (Proof.torus N K)

/-- The white cells must be in one piece too. -/
theorem both_exists_iff (N K : Nat) :
    (∃ black : Cell N → Bool, Balanced K black ∧ OnePiece Neighbours (black · = true) ∧
      OnePiece Neighbours (black · = false)) ↔ N = 0 ∨ K = 0 ∨ K = N := by
  have same : @Joined = @Proof.Joined := by
    ext
    exact ⟨Joined.rec .start fun _ next inside path => path.step next inside,
      Proof.Joined.rec .start fun _ next inside path => path.step next inside⟩
  unfold OnePiece
  rw [same]
  exact Proof.both N K

/-- The black cells need not be in one piece. -/
theorem unconnected_exists_iff (N K : Nat) : (∃ black : Cell N → Bool, Balanced K black) ↔ N = 0 ∨ K ≤ N :=
  Proof.unconnected N K

/-- info: 'BalancedGrids.king_exists_iff' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms king_exists_iff
/-- info: 'BalancedGrids.torus_exists_iff' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms torus_exists_iff
/-- info: 'BalancedGrids.both_exists_iff' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms both_exists_iff
/-- info: 'BalancedGrids.unconnected_exists_iff' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms unconnected_exists_iff

end BalancedGrids
