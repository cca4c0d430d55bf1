/-! ### Witnesses

A colour is shown to be in one piece by a spanning tree: each member but the root has a neighbour,
its parent, that is a member too and is nearer to the root. -/

theorem joined_trans {α : Type} {r : α → α → Prop} {s : α → Prop} {a b c : α}
    (first : Joined r s a b) (second : Joined r s b c) : Joined r s a c := by
  induction second with
  | start => exact first
  | step _ edge member ih => exact ih.step edge member

theorem onePiece_of_tree {α : Type} {r : α → α → Prop} {s : α → Prop} (root : α) (parent : α → α) (depth : α → Nat)
    (tree : ∀ a, s a → a = root ∨ (s (parent a) ∧ r a (parent a) ∧ r (parent a) a ∧ depth (parent a) < depth a)) :
    OnePiece r s := by
  have both : ∀ d a, depth a < d → s a → Joined r s a root ∧ Joined r s root a := by
    intro d
    induction d with
    | zero => exact fun _ h => absurd h (Nat.not_lt_zero _)
    | succ d ih =>
      intro a deep member
      rcases tree a member with rfl | ⟨above, up, down, nearer⟩
      · exact ⟨.start, .start⟩
      · have ih := ih (parent a) (by omega) above
        exact ⟨joined_trans (.step .start up above) ih.1, ih.2.step down member⟩
  exact fun a b ha hb =>
    joined_trans (both _ a (Nat.lt_succ_self _) ha).1 (both _ b (Nat.lt_succ_self _) hb).2
