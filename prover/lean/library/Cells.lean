/-! ### Cells -/

instance (i j : Fin N) : Decidable (Next i j) := by unfold Next; infer_instance

instance (a b : Cell) : Decidable (Neighbours a b) := by unfold Neighbours; infer_instance

/-- Cells are numbered in reading order. -/
def number (a : Cell) : Nat := Nat.add (Nat.mul a.1.val N) a.2.val

def cell (v : Nat) : Cell := (Fin.ofNat N (v / N), Fin.ofNat N v)
