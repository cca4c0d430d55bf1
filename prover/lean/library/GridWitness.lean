/-! ### Checking a grid -/

instance (black : Cell → Bool) : Decidable (Balanced black) := by unfold Balanced; infer_instance

theorem onePiece_of_tables {black : Cell → Bool} {shade : Bool} (root : Nat) (parent depth : Nat → Nat)
    (tree : ∀ i j, black (i, j) = shade → (i, j) = cell root ∨
      let above := cell (parent (number (i, j)))
      black above = shade ∧ Neighbours (i, j) above ∧ Neighbours above (i, j) ∧
        depth (number above) < depth (number (i, j))) :
    OnePiece Neighbours (black · = shade) :=
  onePiece_of_tree (cell root) (fun a => cell (parent (number a))) (fun a => depth (number a)) fun a => tree a.1 a.2
