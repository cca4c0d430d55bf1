/-! ### Checking a grid -/

instance (black : Cell → Bool) : Decidable (Balanced black) := by unfold Balanced; infer_instance

theorem onePiece_of_tables {black : Cell → Bool} {shade : Bool} (root : Nat) (parent depth : Nat → Nat)
    (tree : ∀ i j, black (i, j) = shade → (i, j) = cell root ∨
      let above := cell (parent (number (i, j)))
      black above = shade ∧ Neighbours (i, j) above ∧ depth (number above) < depth (number (i, j))) :
    OnePiece Neighbours (black · = shade) :=
  onePiece_of_ranks (fun a b => by unfold Neighbours Next; grind only) (cell root) (fun a => depth (number a))
    fun a member => (tree a.1 a.2 member).imp_right (⟨_, ·⟩)
